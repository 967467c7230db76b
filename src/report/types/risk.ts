import type { Confidence, Location, Priority } from "./common.js";

export type Category =
  | "utility"
  | "service"
  | "entry_point"
  | "data_access"
  | "configuration"
  | "public_api"
  | "concurrency"
  | "persistence_model";

export interface RiskFactor extends Location {
  /** A stable name such as `money`. Later versions may add names. */
  name: string;
  axis: "impact" | "likelihood";
  points: number;
  /** The evidence, in a few words. */
  detail: string;
}

export interface Risk {
  impact: number;
  likelihood: number;
  score: number;
  factors: RiskFactor[];
}

export type GapType =
  | "no_test_found"
  | "weak_test_association"
  | "changed_without_test_change"
  | "public_api_untested"
  | "error_path_untested"
  | "boundary_case_unknown"
  | "integration_path_untested"
  | "coverage_below_threshold"
  | "unscannable";

/** `path` and `line` are the place to look at: the branch, or for a change a changed line. */
export interface Gap extends Location {
  target: string;
  gap_type: GapType;
  priority: Priority;
  confidence: Confidence;
  /** The fact behind the gap, in one sentence. */
  detail: string;
  /** For a gap in one branch: the error or the comparison, as in `RangeError` or `qty <= 0`. */
  branch?: string;
  cost: "small" | "medium" | "large";
  /** Stays the same when the function moves. */
  fingerprint: string;
  waived: boolean;
  waiver?: { reason: string; expires: string };
  /** With a baseline: the baseline lacks this gap. */
  new?: boolean;
  /** In mode `change`: the change only impacts its target, so `line` is not one of the change's own. */
  impacted?: true;
  /** It is one of the gaps that fail `--fail-on`. */
  fails_gate?: true;
}

export type PriorityCounts = Record<Priority, number>;

export interface Trend {
  new: PriorityCounts;
  closed: PriorityCounts;
  unchanged: PriorityCounts;
}

export interface Gate {
  fail_on: Priority;
  passed: boolean;
  /** The number of gaps that fail the gate. */
  failing: number;
}
