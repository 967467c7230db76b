import type { ChangeSummary } from "./change.js";
import type { EvidenceLevel, Lang, Mode, ReachKind, RunnerName, SourceLanguage, Warning } from "./common.js";
import type { Design, Draft } from "./design.js";
import type { EvidenceSection } from "./evidence.js";
import type { Gap, Gate, PriorityCounts, Trend } from "./risk.js";
import type { RunSection } from "./run.js";
import type { Target } from "./target.js";

export interface Input {
  mode: Mode;
  /** The name of the analysed folder. Its full path is never recorded. */
  repo: string;
  /** The analysed folder's path within its Git repository; empty at the top. */
  git_prefix: string;
  base: string | null;
  head: string | null;
  targets: string[];
  lang: Lang;
}

export interface Scope {
  files: Record<"source" | "test" | "support" | "generated" | "vendored", number>;
  languages: SourceLanguage[];
  projects: { path: string; name: string | null; runners: RunnerName[] }[];
  include_dirs: string[];
  exclude_dirs: string[];
  /** What the scanner reported. */
  facts: {
    modules: { name: string; path: string; file_count: number }[];
    entry_points: { type: string; path: string }[];
  };
  /** Null outside mode `change`. */
  change: ChangeSummary | null;
}

/** Counts for one source file, over all its targets in scope, listed or not. */
export interface FileSummary {
  path: string;
  /** Lines in its targets. */
  lines: number;
  reach: Record<ReachKind, number>;
  not_executed: number;
  /** Not executed, or without coverage data and reached by no test. */
  untested: number;
  /** Without coverage data, and of reach `possible` or `unknown`. */
  undecided: number;
  gaps: PriorityCounts;
}

/** Counts over everything in scope, however short the lists are cut. */
export interface Summary {
  targets: number;
  /** Added, modified or deleted. */
  changed_targets: number;
  impacted_targets: number;
  test_files: number;
  reach: Record<ReachKind, number>;
  /** Of the targets of reach `none`, those in examples, benchmarks and scripts. */
  unreached_auxiliary: number;
  evidence: Record<EvidenceLevel, number>;
  /** Unwaived gaps. */
  gaps: PriorityCounts;
  waived_gaps: number;
  /** Ids of the listed targets, riskiest first. */
  ranking: string[];
  files: FileSummary[];
  gate: Gate | null;
  trend: Trend | null;
}

export interface Limits {
  /** 0 is all. */
  max_targets: number;
  max_tests: number;
  max_propagation: number;
  max_file_bytes: number;
  /** Targets in scope that `max_targets` left out of `targets` and `designs`. */
  targets_omitted: number;
  perf_budget_ms: number;
  budget_exceeded: boolean;
}

export interface Timing {
  total_ms: number;
  stages_ms: Record<string, number>;
  files_parsed: number;
  files_from_cache: number;
}

/** The one result of an analysis. Every other format is rendered from it. */
export interface Report {
  schema_version: "1.0";
  tool: { name: "test-insight"; version: string; scanner: { name: string; version: string } };
  input: Input;
  scope: Scope;
  summary: Summary;
  /** The listed targets, by path and symbol. */
  targets: Target[];
  evidence: EvidenceSection;
  /** Every gap in scope, riskiest first, also of targets that are not listed: a baseline needs them all. */
  gaps: Gap[];
  designs: Design[];
  run: RunSection;
  drafts: Draft[];
  warnings: Warning[];
  limits: Limits;
  timing: Timing;
}
