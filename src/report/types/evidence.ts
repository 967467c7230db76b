import type { Confidence } from "./common.js";

export interface TargetCoverage {
  state: "executed" | "partial" | "not_executed" | "no_data";
  missed_lines: number[];
  /** Lines that ran, with a branch that was never taken. */
  partial_lines?: number[];
  /** In mode `change`: the changed lines that were not executed. */
  missed_changed_lines?: number[];
  changed_line_percent?: number;
  line_percent?: number;
  branch_percent?: number;
  /** Coverage and static reach contradict each other. */
  disagreement?: "reached_but_not_executed" | "executed_but_not_reached";
}

export interface Mapping {
  test_path: string;
  target_path: string;
  target_symbols: string[];
  evidence: ("import" | "symbol_reference" | "call_chain" | "possible_call" | "same_package" | "name_match")[];
  confidence: Confidence;
}

export interface TestResult {
  name: string;
  /** The test file, where the record lets us find it. */
  path: string | null;
  outcome: "passed" | "failed" | "skipped" | "flaky";
  /** Attempts, retries included and skips aside. */
  runs: number;
  failures: number;
  /** The first line of the latest failure. */
  message?: string;
}

export interface CoverageSummary {
  reports: { path: string; format: string }[];
  files_matched: number;
  lines: { total: number; executed: number };
  /** Null outside mode `change`. */
  changed_lines: { total: number; executed: number } | null;
}

export interface EvidenceSection {
  mappings: Mapping[];
  /** Null when no coverage report was given. */
  coverage: CoverageSummary | null;
  results: TestResult[];
}
