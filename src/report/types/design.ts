import type { Confidence, Location, Priority, RunnerName } from "./common.js";

export type CaseKind = "happy_path" | "error_path" | "boundary" | "integration" | "security";

export interface DesignCase {
  name: string;
  kind: CaseKind;
  input: string;
  expected: string;
  /** The code does not state the result, so a person must confirm it. */
  to_confirm: boolean;
  source: Location;
  /** A test that already has this case. */
  existing_test?: Location;
}

export interface Design {
  target: string;
  priority: Priority;
  reason: string[];
  confidence: Confidence;
  /** For a private target: the public caller through which to test it. */
  via?: string;
  cases: DesignCase[];
  /** Minimal valid values, and where each comes from. */
  data: { name: string; value: string; source: Location }[];
  /** The categories for which the code gives no reason. */
  skipped_categories: string[];
}

export interface Draft {
  /** Relative to the analysed folder. */
  path: string;
  framework: RunnerName;
  syntax: "checked" | "unverified";
  targets: string[];
  /** Those of `targets` that have a case which is not skipped. */
  asserted_targets: string[];
  asserting_cases: number;
  todo_cases: number;
  /** Where it must be moved to run, if it cannot run where it is written. */
  move_to?: string;
  /** What a person must still adjust. */
  notes: string[];
  content: string;
  /** Set by `test-insight run`. */
  status?: "passing" | "failing" | "not_loadable";
}
