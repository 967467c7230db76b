import type { Lang, Mode, Priority } from "../report/types/common.js";
import type { RiskRule, ScannerName, Settings, Waiver } from "./settings.js";

export type { RiskRule, Waiver };

export interface ChangedFileInput {
  /** As Git gives it: `M`, `A`, `D`, `R`, or the word. Default: modified. */
  status?: string;
  old_path?: string;
  new_path?: string;
}

/** A finding of another tool, such as `dsh-change-impact`, that becomes a risk factor. */
export interface ExternalRisk {
  /** The tool's name. */
  source: string;
  /** Relative to the analysed folder. */
  path: string;
  /** Without it, the finding holds for the whole file. */
  symbol?: string;
  level: "high" | "medium" | "low";
  reason: string;
}

/** Told of each stage as it starts, and of files done while indexing. `total` is 0 where nothing is counted. */
export type ProgressListener = (stage: string, done: number, total: number) => void;

/** An option wins over the same key of the config file. Relative paths start at `repoPath`. */
export interface AnalyzeOptions extends Settings {
  /** The folder to analyse. Default: the current one. */
  repoPath?: string;
  /** Default: `change` with a change, `target` with `targets` alone, else `all`. */
  mode?: Mode;
  /** Files, folders, or `path:symbol`. */
  targets?: string[];
  /** A change as a list of files. It wins over `statusText` and `diffText`, even when empty. */
  changedFiles?: (string | ChangedFileInput)[];
  /** A change as the output of `git status --porcelain -uall`. It wins over `diffText`, even when empty. */
  statusText?: string;
  /** A change as a unified diff that ends at the files on disk. Only this form tells which functions changed. */
  diffText?: string;
  /** The analysed folder within its Git repository, such as `packages/shop/`. Default: found from `.git`. */
  gitPrefix?: string;
  /** The name of the revision that the change starts from. It is only recorded. */
  base?: string;
  /** The name of the revision that the change ends at. It is only recorded. */
  head?: string;
  /** Files that the caller writes or reads, and that are therefore no part of the change. */
  ownPaths?: string[];
  externalRisks?: ExternalRisk[];
  /** The config file, or `false` for none. Default: `test-insight.config.json` in `repoPath`, if it exists. */
  config?: string | false;
  /** Put test drafts into `report.drafts`. The library does not write them. */
  generateDrafts?: boolean;
  /** Where the caller will write the drafts, which decides their imports. Default: `tests/generated`. */
  draftsDir?: string;
  /** Default: `test-insight` in the user's cache folder. */
  cacheDir?: string;
  signal?: AbortSignal;
  onProgress?: ProgressListener;
}

/** The one change channel that is in force. */
export type ChangeInput =
  { channel: "changedFiles"; files: ChangedFileInput[] } | { channel: "statusText" | "diffText"; text: string };

/** Options and config file, validated and with every default filled in. */
export interface Request {
  /** The analysed folder: absolute, with links resolved. */
  root: string;
  mode: Mode;
  targets: string[];
  change: ChangeInput | null;
  /** The analysed folder within its Git repository, as `packages/shop/` or empty. Paths of a change start with it. */
  gitPrefix: string;
  base: string | null;
  head: string | null;
  /** Our outputs and the files given as inputs, relative to `root`. They are never part of a change. */
  ownPaths: string[];
  /** The config file in force, relative to `root`. */
  configPath: string | null;
  includeDirs: string[];
  excludeDirs: string[];
  /** Globs that make a file a test, or test support, whatever the runner's own patterns say. */
  testPatterns: { tests: string[]; support: string[] };
  maxTargets: number;
  maxTests: number;
  maxPropagation: number;
  perfBudgetMs: number;
  /** Absolute paths. */
  coverage: string[];
  results: string[];
  baseline: string | null;
  /** Percent of a target's lines and branches that must be executed. */
  thresholds: { lines: number; branches: number };
  riskRules: RiskRule[];
  waivers: Waiver[];
  externalRisks: ExternalRisk[];
  failOn: Priority | null;
  lang: Lang;
  scanner: ScannerName;
  generateDrafts: boolean;
  /** Where drafts will be written, relative to `root`. */
  draftsDir: string;
  /** Null when the cache is off. */
  cacheDir: string | null;
  signal: AbortSignal | undefined;
  onProgress: ProgressListener;
}
