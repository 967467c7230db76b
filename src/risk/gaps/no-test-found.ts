import { focusLine, isMeasured } from "../subject.js";
import type { GapRule, Subject } from "../types.js";

function describe({ symbol, evidence, change, unreliable }: Subject): string {
  if (change?.lostLastTest) return "The change took away the last test that reached it.";
  if (unreliable) return "Only skipped tests reach it.";
  if (evidence.level === "D") return "A test is named after its file, but does not reach it.";
  if (evidence.level !== "C") return "No test reaches it or imports its file.";
  const tests = symbol.file.language === "go" ? "Its package has tests" : "Tests import its file";
  return `${tests}, but none reaches it.`;
}

export const noTestFound: GapRule = () => (subject) => {
  if (subject.evidence.reach !== "none" || isMeasured(subject)) return;
  return {
    gap_type: "no_test_found",
    confidence: "high",
    detail: describe(subject),
    line: focusLine(subject),
    aspect: "untested",
  };
};
