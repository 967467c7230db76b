import type { RunnerName, SourceLanguage } from "../report/types/common.js";

/** `support` is test code that is no test: helpers, fixtures, mocks, setup files and `conftest.py`. */
export type FileKind = "source" | "test" | "support" | "generated" | "vendored" | "config" | "docs" | "other";

/** One test runner as one project configures it. All paths are relative to the analysed folder. */
export interface RunnerSetup {
  name: RunnerName;
  /** The folder to run it in. */
  cwd: string;
  /** The file that tells us of it. */
  source: string;
  /** Code that it loads before each test file. */
  setupFiles: string[];
  /** Import aliases from its config: `replacement` is a path, which may use the groups of `find`. */
  aliases: { find: RegExp; replacement: string }[];
  /** Further folders from which it resolves bare imports: `pythonpath`, `modulePaths`. */
  importRoots: string[];
  /** Python: what names a test function and a test class. */
  testNames?: { functions: RegExp; classes: RegExp };
  /** Python: modules that it loads by name, such as the Django settings and pytest plugins. */
  preloadedModules?: string[];
}

/** The folder of a manifest. A file belongs to the nearest one of its language. */
export interface Workspace {
  /** `.` for the analysed folder. */
  dir: string;
  language: SourceLanguage;
  manifest: string | null;
  /** The package's name, or the Go module's path. */
  name: string | null;
  /** Declared dependencies of every kind; for Python in lower case. */
  dependencies: ReadonlySet<string>;
  /** The parsed `package.json`. */
  packageJson?: Record<string, unknown>;
  /** Python: the folders from which its packages are imported. */
  importRoots: string[];
  /** The commands that it installs: a path for JS, `module:function` for Python. */
  binaries: Record<string, string>;
  runners: RunnerSetup[];
}

export interface ProjectFile {
  /** Relative to the analysed folder, with `/`. */
  path: string;
  kind: FileKind;
  /** Null for a file that is not code. Vue and Svelte files are `javascript`. */
  language: SourceLanguage | null;
  workspace: Workspace;
  /** For a test: the runner that collects it, if one is known. */
  runner: RunnerSetup | null;
  /** An example, benchmark, documentation sample or build script: source, but not the product. */
  auxiliary: boolean;
}

export interface Project {
  root: string;
  /** Every file that is not ignored or excluded, by path. */
  files: ProjectFile[];
  byPath: ReadonlyMap<string, ProjectFile>;
  workspaces: Workspace[];
  /** The text of one of `files`, without a byte order mark; null if it is missing, unreadable or too large. */
  readText(path: string): string | null;
}
