import type { Codebase } from "../codebase.js";
import type { ErrorFacts } from "../design/cases/expectation.js";
import type { Check, Names } from "../design/notation.js";
import type { CodeSymbol } from "../graph/types.js";
import type { ProjectFile, RunnerSetup } from "../project/types.js";
import type { Location } from "../report/types/common.js";
import type { Style } from "./style.js";

/** Names the file to which probes append what they see, one JSON object a line. */
export const OBSERVATIONS_VARIABLE = "TEST_INSIGHT_OBSERVATIONS";

/** A call of the code under test. */
export interface Call {
  code: string;
  isAsync?: boolean;
  /** It does its work only as it is iterated. */
  isGenerator?: boolean;
  /** The variables for its results, less a Go error. */
  results: string[];
  returnsError?: boolean;
  /** Go: its one result is a number, text or boolean. */
  isPlain?: boolean;
}

/** One test. Statements are written with tabs to indent and, in JS, with semicolons; the file's style is applied later. */
export interface DraftCase {
  title: string;
  source: Location;
  body: string[];
  /** JS: the body awaits. */
  isAsync?: boolean;
  /** What a person must still do. The case is then skipped, so that it cannot pass by accident. */
  todo?: string;
  /** A remark above the case. */
  remark?: string;
  /** pytest's fixtures, or Playwright's, such as `page`. */
  fixtures?: string[];
  /** Set if only the result is unknown, and the call is safe to make. */
  probe?: { setup: string[]; call: Call };
}

export interface Suite {
  target: CodeSymbol;
  cases: DraftCase[];
}

/** What a probe saw: a literal of the language, the text of another value, or an error's class and message. */
export interface Observation {
  kind: "literal" | "text" | "error";
  text: string;
  type?: string;
}

/** What a writer knows of its draft. */
export interface Site {
  code: Codebase;
  source: ProjectFile;
  setup: RunnerSetup;
  style: Style;
  /** The file's name without folder, prefix or extension. */
  stem: string;
  /** What must be seen to before the source may be loaded. Until then every case is skipped. */
  obstacle: string | undefined;
}

/** Writes one draft in one language. What is named through `names` is imported, if the rendered text uses it. */
export interface DraftWriter {
  /** Where it is written, and where it must be moved if it cannot run there. */
  path: string;
  moveTo?: string;
  names: Names;

  /** Starts a comment. */
  comment: string;
  check(check: Check): string[];
  /** Makes the call, which must not fail, and keeps those results that `checks` look at. */
  accept(call: Call, checks: Check[]): string[];
  /** Makes the call, which must fail so. Go returns most errors, and throws few. */
  refuse(call: Call, error: ErrorFacts, isThrown: boolean): string[];
  /** Makes the call, and records what it gives under `id`. */
  observe(call: Call, id: string): string[];
  /** The function that `observe` calls. */
  observer(): string[];
  /** Asserts what was observed. */
  expectObserved(call: Call, observation: Observation): string[];
  /** `preamble` stands between the imports and the tests. */
  render(header: string[], preamble: string[], suites: Suite[]): string;
  /** Whether the text is valid code. */
  parses(text: string): Promise<boolean>;
}
