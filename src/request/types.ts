import type { Lang, Mode, Priority } from "../report/types/common.js";

export interface ChangedFileInput {
  status?: string;
  old_path?: string;
  new_path?: string;
}

/** A finding of another tool, such as `dsh-change-impact`, that becomes a risk factor. */
export interface ExternalRisk {
  source: string;
  path: string;
  symbol?: string;
  level: "high" | "medium" | "low";
  reason: string;
}

export interface RiskRule {
  /** A glob of paths. */
  path?: string;
  /** A glob of symbols. */
  symbol?: string;
  /** Points added to the impact, from -4 to 4. */
  impact?: number;
  likelihood?: number;
  reason: string;
}

export interface Waiver {
  /** A target id, or a glob of them. */
  target: string;
  gap_type?: string;
  reason: string;
  /** The last day on which it holds, as YYYY-MM-DD. */
  expires: string;
}

export interface AnalyzeOptions {
  repoPath?: string;
  mode?: Mode;
  targets?: string[];
  changedFiles?: (string | ChangedFileInput)[];
  statusText?: string;
  diffText?: string;
  maxTargets?: number;
  maxTests?: number;
  coverage?: string[];
  results?: string[];
  baseline?: string;
  failOn?: Priority;
  generateDrafts?: boolean;
  cache?: boolean;
  cacheDir?: string;
  signal?: AbortSignal;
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
  scanner: "builtin" | "dsh-repo-scanner";
  generateDrafts: boolean;
  /** Where drafts will be written, relative to `root`. */
  draftsDir: string;
  /** Null when the cache is off. */
  cacheDir: string | null;
  signal: AbortSignal | undefined;
  onProgress: (stage: string, done: number, total: number) => void;
}
