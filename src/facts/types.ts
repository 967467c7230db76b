/** What the core knows through the three scanner calls. */
export interface Facts {
  scanner: { name: string; version: string };
  /** Source path to the tests whose file name matches it. */
  stemMatches: ReadonlyMap<string, string[]>;
  modules: { name: string; path: string; file_count: number }[];
  entryPoints: { type: string; path: string }[];
  runMethods: { name: string; command: string; source: string; type: string }[];
  /** Files that import a changed one, with the number of imports between them. */
  impactedFiles: { path: string; via: string; depth: number }[];
}
