import { focusLine, isEdited, isMeasured } from "../subject.js";
import type { GapRule } from "../types.js";

/** Code that no test reaches has a graver gap, and coverage says outright whether the changed lines ran. */
export const changedWithoutTestChange: GapRule =
  ({ reach }, { change }) =>
  (subject) => {
    if (!change || !isEdited(subject) || isMeasured(subject) || subject.evidence.level !== "B") return;
    const { changedTests } = change;
    if (changedTests.size > 0 && reach.testsOf(subject.symbol, 0).some(({ path }) => changedTests.has(path))) return;
    const count = reach.countOf(subject.symbol);
    const tests =
      count === 1 ? "the test file that reaches it did not" : `none of the ${count} test files that reach it did`;
    const detail = `${subject.change?.kind === "added" ? "It is new" : "It changed"}, and ${tests} change.`;
    return { gap_type: "changed_without_test_change", confidence: "medium", detail, line: focusLine(subject) };
  };
