import type { CodeSymbol } from "../graph/types.js";
import type { FileIndex } from "../languages/file-index.js";
import type { SourceLanguage } from "../report/types/common.js";
import type { Invocation } from "./evaluate/calls.js";
import type { Run } from "./evaluate/run.js";
import type { Value } from "./evaluate/values.js";
import type { Stock } from "./inputs/sample.js";
import type { Notation } from "./notation.js";
import type { Declaration, Type } from "./outline.js";
import type { Program } from "./program.js";

/** Outlines the definitions of one file. */
export type Outliner = (symbol: CodeSymbol) => Declaration | undefined;

/** All that designing needs to know of one language. A hook that gives undefined has no certain answer. */
export interface Dialect {
  language: SourceLanguage;
  /** What a missing argument or result is. */
  nothing: null | undefined;
  constructorName?: string;
  /** Whether a variable belongs to its block, rather than to its function. */
  blockScoped: boolean;
  outliner(path: string, text: string, index: FileIndex): Outliner;

  isTruthy(value: Value, run: Run): boolean;
  /** Operators in which it departs from plain arithmetic and comparison. */
  operate(operator: string, left: Value, right: Value, run: Run): Value | undefined;
  /** The value as a template shows it. */
  toText(value: Value): string | undefined;
  /** A constant from outside the project, such as `math.pi`. */
  constant(name: string): Value | undefined;
  /** Whether merely reading this global may fail, because only some hosts have it. */
  mayBeUndeclared?(name: string): boolean;
  /** Calls a function from outside the project, or with `self` a method of a built-in type. */
  call(name: string, invocation: Invocation): Value | undefined;
  /** A member that is neither a field nor a method of the project's. */
  member(object: Value, name: string, run: Run): Value | undefined;
  index(object: Value, key: Value, run: Run): Value | undefined;
  /** The built-in error classes of which `name` is one, itself first; empty if it is none. */
  errorLineage(name: string): string[];
  /** Typed languages: the value as a place of this type holds it, and what such a place holds at first. */
  conform?(value: Value, type: Type, program: Program): Value;
  zero?(type: Type, program: Program): Value;
  /** Typed languages: the value as it replaces another. */
  store?(value: Value, previous: Value | undefined): Value;

  /** A ready value of a well-known type from outside the project. */
  stock(typeName: string): Stock | undefined;
  /** The type that a value must have to have this member, if only built-in types of one kind do. */
  typeWith?(member: string): Type | undefined;
  /** Whether a test of the file at `home` can name this top-level symbol. */
  canName(symbol: CodeSymbol, home: string, program: Program): boolean;
  notation: Notation;
}

export async function loadDialect(language: SourceLanguage | null): Promise<Dialect | undefined> {
  switch (language) {
    case "javascript":
      return (await import("../languages/javascript/design/index.js")).load();
    case "python":
      return (await import("../languages/python/design/index.js")).load();
    case "go":
      return (await import("../languages/go/design/index.js")).load();
    default:
      return undefined;
  }
}
