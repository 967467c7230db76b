import { isMeasured } from "../subject.js";
import type { FactorRule } from "../types.js";
import { likelihood } from "./factor.js";

/** The weaker the evidence of a test, the likelier that a fault gets through. */
export const testEvidence: FactorRule = () => (subject) => {
  const { symbol, evidence } = subject;
  if (symbol.node < 0) return;
  if (isMeasured(subject)) {
    const state = evidence.coverage?.state;
    return state === "not_executed" ? likelihood("not_executed", 2, "no test executed it", symbol) : undefined;
  }
  if (evidence.reach === "none") return likelihood("no_test", 2, "no test reaches it", symbol);
  if (evidence.reach === "possible") return likelihood("weak_test", 1, "only a guess leads a test to it", symbol);
  return undefined;
};
