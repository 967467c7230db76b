import { focusLine, isMeasured } from "../subject.js";
import type { FoundGap, GapRule } from "../types.js";

const UNRELIABLE = {
  failed: "No test that reaches it passes.",
  flaky: "No test that reaches it passes reliably.",
  skipped: "The tests that reach it were skipped.",
};

/** A test leads to it, but that says little: the way is a guess, or the test does not pass. */
export const weakTestAssociation: GapRule = () => (subject) => {
  const { evidence, unreliable } = subject;
  if (evidence.reach === "none" || evidence.coverage?.state === "not_executed") return;
  const gap = (confidence: FoundGap["confidence"], detail: string): FoundGap => ({
    gap_type: "weak_test_association",
    confidence,
    detail,
    line: focusLine(subject),
  });
  if (unreliable) return gap("medium", UNRELIABLE[unreliable.outcome]);
  if (evidence.reach !== "possible" || isMeasured(subject)) return;
  return gap("low", "A test may reach it, but only by a call that cannot be resolved without running it.");
};
