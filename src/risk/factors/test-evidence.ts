import { isMeasured } from "../subject.js";
import type { FactorRule } from "../types.js";
import { likelihood } from "./factor.js";

/** The weaker the evidence of a test, the likelier that a fault gets through. Only the weakest point counts. */
export const testEvidence: FactorRule = () => (subject, gaps) => {
  const { symbol, evidence } = subject;
  if (symbol.node < 0) return;
  if (evidence.coverage?.state === "not_executed") return likelihood("not_executed", 2, "it never ran", symbol);
  if (!isMeasured(subject)) {
    if (evidence.reach === "none") return likelihood("no_test", 2, "no test reaches it", symbol);
    if (evidence.reach === "possible") return likelihood("weak_test", 1, "only a guess leads a test to it", symbol);
  }
  const { path } = symbol.file;
  const missed = gaps.find((gap) => gap.gap_type === "coverage_below_threshold");
  if (missed) return likelihood("partly_executed", 1, "a part of it never ran", { path, line: missed.line });
  const open = gaps.find((gap) => gap.branch !== undefined);
  return open && likelihood("untested_branch", 1, `no test is known for \`${open.branch}\``, { path, line: open.line });
};
