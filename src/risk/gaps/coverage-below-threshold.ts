import type { TargetCoverage } from "../../report/types/evidence.js";
import { lineRuns } from "../../report/view/phrases.js";
import { focusLine, isEdited } from "../subject.js";
import type { FoundGap, GapRule, Subject } from "../types.js";

const MAX_RUNS_SHOWN = 6;

/** As in `lines 7-9, 12`. */
function describeLines(lines: number[]): string {
  const runs = lineRuns(lines);
  const shown = runs.slice(0, MAX_RUNS_SHOWN);
  return `${lines.length === 1 ? "line" : "lines"} ${shown.join(", ")}${runs.length > shown.length ? " and more" : ""}`;
}

function gap(detail: string, line: number, aspect: string): FoundGap {
  return { gap_type: "coverage_below_threshold", confidence: "high", detail, line, aspect };
}

function neverRan(subject: Subject, coverage: TargetCoverage): FoundGap {
  const detail = coverage.disagreement
    ? "It never ran, though a test leads to it: the way is behind a branch that no test takes, or a mock."
    : "It never ran.";
  return gap(detail, coverage.missed_changed_lines?.[0] ?? focusLine(subject), "untested");
}

/** A change answers for its own lines, all of them. Other code answers to the thresholds. */
export const coverageBelowThreshold: GapRule =
  ({ request: { thresholds } }) =>
  (subject) => {
    const { coverage } = subject.evidence;
    if (coverage?.state === "not_executed") return neverRan(subject, coverage);
    if (coverage?.state !== "partial") return;
    const { missed_lines, missed_changed_lines = [], partial_lines = [] } = coverage;
    const { line_percent = 100, branch_percent = 100 } = coverage;
    if (subject.change && missed_changed_lines.length > 0) {
      return gap(`Changed ${describeLines(missed_changed_lines)} never ran.`, missed_changed_lines[0], "changed_lines");
    }
    if (!subject.change && line_percent < thresholds.lines) {
      const detail = `${line_percent}% of its lines ran, below ${thresholds.lines}%; missed: ${describeLines(missed_lines)}.`;
      return gap(detail, missed_lines[0], "partial");
    }
    const untaken = partial_lines.filter(
      (line) => !subject.change || (isEdited(subject) && subject.change.lines.includes(line)),
    );
    if (untaken.length === 0 || branch_percent >= thresholds.branches) return;
    const detail = `${branch_percent}% of its branches were taken, below ${thresholds.branches}%; see ${describeLines(untaken)}.`;
    return gap(detail, untaken[0], "partial");
  };
