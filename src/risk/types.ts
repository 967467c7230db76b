import type { Change, SymbolChange } from "../change/types.js";
import type { Codebase } from "../codebase.js";
import type { Evidence, TargetEvidence } from "../evidence/types.js";
import type { Facts } from "../facts/types.js";
import type { CodeSymbol } from "../graph/types.js";
import type { Priority } from "../report/types/common.js";
import type { Category, Gap, Gate, Risk, RiskFactor, Trend } from "../report/types/risk.js";
import type { Effects } from "./effects.js";
import type { Unreliable } from "./unreliable-tests.js";

export interface AssessedTarget {
  symbol: CodeSymbol;
  category: Category;
  risk: Risk;
  priority: Priority;
  gaps: Gap[];
}

export interface Assessment {
  /** Every target in scope, in the order in which to act on them: those with an unwaived gap first, by risk. */
  targets: AssessedTarget[];
  gate: Gate | null;
  trend: Trend | null;
}

/** The earlier stages' results that the assessment rests on. */
export interface Findings {
  scope: CodeSymbol[];
  facts: Facts;
  change: Change | null;
  evidence: Evidence;
}

/** One target, with what every rule asks of it. */
export interface Subject {
  symbol: CodeSymbol;
  evidence: TargetEvidence;
  change: SymbolChange | undefined;
  /** What its calls do outside the project, by the first call of each kind. */
  effects: Effects;
  /** The words of its own name, in lower case. */
  nameWords: string[];
  isPublic: boolean;
  /** Set if it has tests, and none of them passes reliably. */
  unreliable: Unreliable | undefined;
}

/** A gap before it is ranked, waived or compared with a baseline. */
export interface FoundGap extends Pick<Gap, "gap_type" | "confidence" | "detail" | "line" | "branch"> {
  /** What is lacking, in terms that outlast an edit, where the type does not say it. */
  aspect?: string;
}

/** A rule is set up once per analysis, so that what it shares between targets is computed once. */
type Rule<Check> = (code: Codebase, findings: Findings) => Check;

export type GapRule = Rule<(subject: Subject) => FoundGap | FoundGap[] | undefined>;

export type FactorRule = Rule<(subject: Subject, gaps: FoundGap[]) => RiskFactor | RiskFactor[] | undefined>;
