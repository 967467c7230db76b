import type { Priority } from "../report/types/common.js";
import type { PriorityCounts, Risk, RiskFactor } from "../report/types/risk.js";

/** What ordinary, tested product code scores before any factor. */
const BASE = { impact: 2, likelihood: 1 };

function total(factors: RiskFactor[], axis: RiskFactor["axis"]): number {
  let sum = BASE[axis];
  for (const factor of factors) if (factor.axis === axis) sum += factor.points;
  return Math.max(1, sum);
}

export function scoreRisk(factors: RiskFactor[]): Risk {
  const impact = Math.min(5, total(factors, "impact"));
  const likelihood = Math.min(5, total(factors, "likelihood"));
  return { impact, likelihood, score: impact * likelihood, factors };
}

/** The score without the caps at 5, which orders targets of equal score. */
export function uncappedScore({ factors }: Risk): number {
  return total(factors, "impact") * total(factors, "likelihood");
}

export function priorityOf({ score }: Risk): Priority {
  return score >= 20 ? "P0" : score >= 10 ? "P1" : "P2";
}

export const noGaps = (): PriorityCounts => ({ P0: 0, P1: 0, P2: 0 });
