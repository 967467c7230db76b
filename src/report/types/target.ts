import type { ChangeKind } from "./change.js";
import type { EvidenceLevel, Location, Priority, ReachKind, SourceLanguage, TestReach } from "./common.js";
import type { TargetCoverage } from "./evidence.js";
import type { Category, Risk } from "./risk.js";

/** A way into the program from outside. */
export interface EntryPoint {
  kind: "route" | "page" | "command" | "task" | "schedule";
  framework: string;
  /** `GET /orders/:id`, or the name of a command or task. */
  name: string;
  /** Where it is registered. */
  at: Location;
}

/** One step from a test to a target: `symbol` refers to the next step at `path:line`. The last step is the target. */
export interface ChainStep extends Location {
  symbol: string | null;
  /** This step is reached from the one before it only by a guess. */
  guessed?: true;
}

export interface TargetTest {
  path: string;
  reach: TestReach;
  /** Given for the nearest test, and in mode `target` for every test. */
  chain?: ChainStep[];
}

export interface Target {
  /** `path:symbol`, or the path alone for a file's top-level code. */
  id: string;
  path: string;
  symbol: string | null;
  line: number;
  end_line: number;
  language: SourceLanguage;
  category: Category;
  entry: EntryPoint | null;
  change: ChangeKind | null;
  reach: ReachKind;
  evidence_level: EvidenceLevel;
  priority: Priority;
  risk: Risk;
  /** All the test files that reach it, of which `tests` lists the nearest. */
  test_count: number;
  tests: TargetTest[];
  /** Null when no coverage report was given. */
  coverage: TargetCoverage | null;
}
