import type { SelectedTest } from "./change.js";
import type { RunnerName } from "./common.js";

export interface Command {
  kind: "test" | "lint" | "typecheck";
  cwd: string;
  argv: string[];
  /** Variables that the project's own script sets. */
  env?: Record<string, string>;
  /** The file that tells us of this command. */
  source: string;
  runner?: RunnerName;
  /** The test files that it runs. */
  tests?: string[];
}

export type Outcome =
  "PASS" | "FAIL_PRODUCT" | "FAIL_TEST_HARNESS" | "FLAKY" | "BLOCKED" | "INCONCLUSIVE" | "ABORTED_SAFETY";

export interface Execution {
  cwd: string;
  argv: string[];
  runner: RunnerName;
  runner_version: string | null;
  exit_code: number | null;
  outcome: Outcome;
  /** The end of its output, capped and redacted. */
  log: string;
}

export interface Failure {
  name: string;
  path: string | null;
  message: string;
  /** Ids of the changed functions that its test reaches. */
  reaches: string[];
}

export interface RunSection {
  tests: SelectedTest[];
  commands: Command[];
  /** This and the fields below are set by `test-insight run` alone. Null when no test needed to run. */
  outcome?: Outcome | null;
  recommendation?: { decision: "go" | "no_go"; reasons: string[] };
  commit?: string | null;
  executions?: Execution[];
  failures?: Failure[];
}
