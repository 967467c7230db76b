import type { CodeSymbol } from "../graph/types.js";
import type { Priority } from "../report/types/common.js";
import type { Category, Gap, Gate, Risk, Trend } from "../report/types/risk.js";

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
