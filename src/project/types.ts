import type { RunnerName, SourceLanguage } from "../report/types/common.js";

/** `support` is test code that is no test: helpers, fixtures, mocks, setup files and `conftest.py`. */
export type FileKind = "source" | "test" | "support" | "generated" | "vendored" | "config" | "docs" | "other";

/** How the project starts a runner, without the paths that it passes. */
export interface Invocation {
  env: Record<string, string>;
  /** The words that start the runner: `npx --no -- jest`. */
  launcher: string[];
  flags: string[];
  /** The script names paths or filters, so the command without them may run more than it does. */
  isNarrowed?: boolean;
  /** The file that states this command, or failing that the one that tells of the runner. */
  source: string;
}

/**
 * What a runner does with a file: it `collects` it under the project's own command, `accepts` it if it is named,
 * or `rejects` it because its config leaves it out.
 */
export type Claim = "collects" | "accepts" | "rejects" | null;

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
  /** The fixtures that pytest gives to every test. */
  fixtures?: string[];
  /** pytest also runs the examples in docstrings. */
  doctests?: boolean;
  /** Vitest also runs these source files, if they hold tests. */
  includesSource?(path: string): boolean;
  /** The files that configure it. */
  configFiles: string[];
  /** Shared by the projects of one config. */
  invocation: Invocation;
  claim(path: string): Claim;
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
  /** Python: its entry points other than commands, as `module:name` or `module`. */
  plugins: string[];
  runners: RunnerSetup[];
}

export interface ProjectFile {
  /** Relative to the analysed folder, with `/`. */
  path: string;
  kind: FileKind;
  /** Null for a file that is not code. Vue and Svelte files are `javascript`. */
  language: SourceLanguage | null;
  workspace: Workspace;
  /** For a test, or source that holds tests: the runner that collects it, if one is known. */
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
  /** What a file would be if it existed, for one that a change deleted or moved. */
  classify(path: string): ProjectFile;
  /** The setup of this runner that would run a test at this path, which need not exist. */
  runnerFor(path: string, name: RunnerName): RunnerSetup;
  /** The text of one of `files`, without a byte order mark; null if it is missing, unreadable or too large. */
  readText(path: string): string | null;
}

/** The files before their kinds are known. */
export interface FileTree {
  paths: string[];
  has(path: string): boolean;
  /** The names of the files directly in a folder. */
  namesIn(dir: string): string[];
  /** The paths of all files below a folder. */
  below(dir: string): string[];
  readText(path: string): string | null;
}
