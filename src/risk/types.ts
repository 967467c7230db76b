import type { Change, SymbolChange } from "../change/types.js";
import type { Codebase } from "../codebase.js";
import type { Evidence, TargetEvidence } from "../evidence/types.js";
import type { Facts } from "../facts/types.js";
import type { CodeSymbol } from "../graph/types.js";
import type { Priority } from "../report/types/common.js";
import type { Category, Gap, Gate, Risk, RiskFactor, Trend } from "../report/types/risk.js";
import type { Effects } from "./effects.js";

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
}

/** A rule is set up once per analysis, so that what it shares between targets is computed once. */
export type Rule<Result> = (code: Codebase, findings: Findings) => (subject: Subject) => Result;

export type FactorRule = Rule<RiskFactor | RiskFactor[] | undefined>;

/** A gap before it is ranked, waived or compared with a baseline. */
export type FoundGap = Pick<Gap, "gap_type" | "confidence" | "detail" | "line" | "branch">;

export type GapRule = Rule<FoundGap | FoundGap[] | undefined>;
