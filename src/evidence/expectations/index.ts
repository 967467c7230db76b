import type { Codebase } from "../../codebase.js";
import type { CodeSymbol } from "../../graph/types.js";
import type { Location } from "../../report/types/common.js";
import { testPassing } from "./arguments.js";
import { ErrorPaths } from "./error-paths.js";
import type { ErrorShape } from "./raised-errors.js";

/** What the existing tests check, read from the index alone and only as far as it is asked for. */
export interface Expectations {
  errors: ErrorPaths;
  /** A test that calls it and surely expects this error. */
  testExpecting(symbol: CodeSymbol, error: ErrorShape): Location | undefined;
  /** A test's call with these literals, by the name of their parameter. */
  testPassing(symbol: CodeSymbol, values: Record<string, string>): Location | undefined;
}

const known = new WeakMap<Codebase, Expectations>();

export function expectationsOf(code: Codebase): Expectations {
  const errors = new ErrorPaths(code);
  const expectations = known.get(code) ?? {
    errors,
    testExpecting: (symbol, error) => errors.testExpecting(symbol, error),
    testPassing: (symbol, values) => testPassing(code.graph, symbol, values),
  };
  known.set(code, expectations);
  return expectations;
}
