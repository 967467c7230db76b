import type { Definition, FileIndex, Use } from "../languages/file-index.js";
import type { ProjectFile } from "../project/types.js";
import type { Location, ReachKind, TestReach } from "../report/types/common.js";
import type { ChainStep, EntryPoint } from "../report/types/target.js";
import type { Def } from "./model.js";
import type { Mention } from "./term.js";

/** A definition that no function encloses, or a file's top-level code. */
export interface CodeSymbol {
  /** `path:name`, or the path alone for top-level code. Unique. */
  id: string;
  file: ProjectFile;
  /** As `Invoice.total`. Null for top-level code. */
  name: string | null;
  definition: Definition;
  /** A function or method with a body, in a source file. */
  isTarget: boolean;
  entry: EntryPoint | null;
  /** Its place in the graph; -1 for a symbol that a change deleted. */
  node: number;
}

export interface BrokenImport extends Location {
  specifier: string;
  /** The paths at which the file was looked for. */
  candidates: string[];
}

/** An argument as far as the source shows it. */
export interface CallArgument {
  /** The keyword, if it is passed by one. */
  name: string | null;
  /** Numbers, booleans and null as written, texts as JSON. Null when it is not a constant. */
  literal: string | null;
}

export interface CallSite extends Location {
  /** The symbol whose code holds the call. */
  caller: CodeSymbol;
  arguments: CallArgument[];
}

/** A call that leaves the project. */
export interface ExternalCall extends Location {
  /** The package, then the members used, as in `node:fs.writeFile` or `requests.post`; `?.save` if the receiver is unknown. */
  name: string;
}

export interface Graph {
  /** The symbols of every code file, by path and then line. A file that has no index has only its top-level code. */
  symbols: CodeSymbol[];
  /** Its top-level code comes first. */
  symbolsIn(path: string): CodeSymbol[];
  indexOf(path: string): FileIndex | undefined;
  /** The symbols that refer to it by resolved references, in source and tests alike. */
  callersOf(symbol: CodeSymbol): CodeSymbol[];
  calleesOf(symbol: CodeSymbol): CodeSymbol[];
  /** The resolved calls of a function. */
  callSitesOf(symbol: CodeSymbol): CallSite[];
  externalCallsOf(symbol: CodeSymbol): ExternalCall[];
  /** The references of one use in its code, enclosed functions included, in the order of the source. */
  mentionsOf(symbol: CodeSymbol, use: Use): Mention[];
  /** The symbol that a definition is, or lies in. */
  symbolOf(def: Def): CodeSymbol;
  defOf(symbol: CodeSymbol): Def | undefined;
  /** What a dotted name means at the top level of a file, through imports, re-exports and its package. */
  lookup(path: string, names: string[]): CodeSymbol | undefined;
  /** The files that it loads, code or not. Type-only imports load nothing. */
  importsOf(path: string): string[];
  importersOf(path: string): string[];
  /** The files that import only types from it. */
  typeImportersOf(path: string): string[];
  /** Imports of the project's own files that lead nowhere. */
  brokenImports: BrokenImport[];
  /** Users of the package can name it: through the package's entry, or as a public name of a public module. */
  isPublicApi(symbol: CodeSymbol): boolean;
  /** Go: the Test, Example and Fuzz functions of a test file, skipped ones aside. */
  testFunctionsIn(path: string): CodeSymbol[];
}

export interface ReachingTest {
  path: string;
  reach: TestReach;
}

export interface Reach {
  /** The best that any test has. Holds for variables, classes and top-level code as for functions. */
  of(symbol: CodeSymbol): ReachKind;
  /** Resolved before possible, then nearest first. `limit` 0 is all. */
  testsOf(symbol: CodeSymbol, limit?: number): ReachingTest[];
  countOf(symbol: CodeSymbol): number;
  /** The shortest way from a test that reaches it. */
  chain(symbol: CodeSymbol, testPath: string): ChainStep[];
  /** The tests that load the file, directly or not; in Go also those of its package. */
  testsLoading(path: string): string[];
  /** The tests that would reach it if their skipped cases ran, and do not otherwise. */
  skippedTestsOf(symbol: CodeSymbol): string[];
}
