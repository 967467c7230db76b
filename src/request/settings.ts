import type { Lang, Priority } from "../report/types/common.js";
import type { GapType } from "../report/types/risk.js";

export type ScannerName = "builtin" | "dsh-repo-scanner";

/**
 * @asType integer
 * @minimum 0
 */
type Count = number;

/**
 * @minimum 0
 * @maximum 100
 */
type Percent = number;

/**
 * @asType integer
 * @minimum -4
 * @maximum 4
 */
type Points = number;

/** @pattern \S */
type Text = string;

/** Needs `path` or `symbol`, and `impact` or `likelihood`. */
export interface RiskRule {
  /** A glob of paths. */
  path?: Text;
  /** A glob of symbols. */
  symbol?: Text;
  /** Points added to the impact, from -4 to 4. */
  impact?: Points;
  /** Points added to the likelihood, from -4 to 4. */
  likelihood?: Points;
  /** Shown beside the factor in the plan. */
  reason: Text;
}

export interface Waiver {
  /** A target id, or a glob of them. */
  target: Text;
  /** Without it, every gap of the target is waived. */
  gap_type?: GapType;
  reason: Text;
  /**
   * The last day on which it holds, as YYYY-MM-DD.
   * @pattern ^\d{4}-\d{2}-\d{2}$
   */
  expires: string;
}

/** What both the config file and a caller can set. */
export interface Settings {
  /** Report only on these folders. */
  includeDirs?: Text[];
  /** Leave these folders out. */
  excludeDirs?: Text[];
  /** Globs that make a file a test, or test support, whatever the runner's own patterns say. */
  testPatterns?: { tests?: Text[]; support?: Text[] };
  /** Targets listed; 0 is all. Default: 50. */
  maxTargets?: Count;
  /** Tests listed per target; 0 is all. Default: 10. */
  maxTests?: Count;
  /** How many steps from a changed function an impacted one may be and still be listed. Default and most: 3. */
  maxPropagation?: Count;
  /** Past this time the report warns and claims nothing with high confidence; 0 is no budget. Default: 60000. */
  perfBudgetMs?: Count;
  /** Coverage reports: lcov, Istanbul JSON, Cobertura or Go cover profiles. */
  coverage?: Text[];
  /** Test results as JUnit XML. */
  results?: Text[];
  /** An earlier JSON report. Only gaps that it lacks fail the gate. */
  baseline?: Text;
  /** Percent of a function's lines and branches that must be executed. Default: 80 and 50. */
  thresholds?: { lines?: Percent; branches?: Percent };
  riskRules?: RiskRule[];
  waivers?: Waiver[];
  /** The gate fails on an unwaived gap of this priority or higher. */
  failOn?: Priority;
  /** The language of the plan. Default: `en`. */
  lang?: Lang;
  /** Where repository facts come from. Default: `builtin`. */
  scanner?: ScannerName;
  /** Keep parsed files between runs. Default: true. */
  cache?: boolean;
}

/** `test-insight.config.json`. Paths start at the analysed folder, and stay inside it. */
export interface Config extends Settings {
  $schema?: string;
}
