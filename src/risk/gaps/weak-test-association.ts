import { focusLine, isMeasured } from "../subject.js";
import type { GapRule } from "../types.js";

export const weakTestAssociation: GapRule = () => (subject) => {
  if (subject.evidence.reach !== "possible" || isMeasured(subject)) return;
  const detail = "A test may reach it, but only by a call that cannot be resolved without running it.";
  return { gap_type: "weak_test_association", confidence: "low", detail, line: focusLine(subject) };
};
