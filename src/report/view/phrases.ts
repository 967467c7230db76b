import type { Location } from "../types/common.js";
import type { Report } from "../types/report.js";
import type { Gap } from "../types/risk.js";
import type { Target } from "../types/target.js";
import type { Wording } from "../wording/index.js";

const LOG_LINES = 20;

export const place = ({ path, line }: Location): string => `${path}:${line}`;

export const signed = (points: number): string => (points < 0 ? `−${-points}` : `+${points}`);

/** The change edits it, as opposed to moving it, or only depending on an edit. */
export function isEdited({ change }: Pick<Target, "change">): boolean {
  return change === "added" || change === "modified" || change === "deleted";
}

/** It is in an example, a benchmark or a script. */
export function isAuxiliary({ risk }: Pick<Target, "risk">): boolean {
  return risk.factors.some(({ name }) => name === "auxiliary");
}

/** The first few, and how many are left. */
export function some<T>(say: Wording, items: T[], limit: number, show: (item: T) => string): string {
  const shown = items.slice(0, limit).map(show).join(say.comma);
  return items.length > limit ? `${shown} ${say.more(items.length - limit)}` : shown;
}

/** Sorted lines as `3-5, 9`. */
export function lineRanges(lines: number[]): string {
  return lineRuns(lines).join(", ");
}

export function lineRuns(lines: number[]): string[] {
  const ranges: [number, number][] = [];
  for (const line of lines) {
    const last = ranges.at(-1);
    if (last?.[1] === line - 1) last[1] = line;
    else ranges.push([line, line]);
  }
  return ranges.map(([from, to]) => (from === to ? `${from}` : `${from}-${to}`));
}

export function coverageOf(say: Wording, coverage: NonNullable<Target["coverage"]>): string {
  const { state, line_percent: lines, branch_percent: branches } = coverage;
  if (state !== "partial" || lines === undefined) return say.term.coverage(state);
  return say.percentages(`${lines}%`, branches === undefined ? "" : `${branches}%`);
}

/** The error or comparison that a gap is about, unless its sentence names it. */
export function branchOf({ branch, gap_type }: Gap): string {
  return branch && gap_type !== "integration_path_untested" ? `\`${branch.replaceAll("`", "'")}\`` : "";
}

export function gapSentence(say: Wording, gap: Gap): string {
  return (branchOf(gap) && branchOf(gap) + say.colon) + say.finding(gap.detail);
}

/** What the change is compared with. */
export function baseOf(say: Wording, { input, scope }: Pick<Report, "input" | "scope">): string {
  if (!scope.change) return say.noBase;
  if (input.base) return `${input.base} → ${input.head ?? say.workingTree}`;
  return scope.change.channel === "statusText" ? `HEAD → ${say.workingTree}` : say.givenChange;
}

/** Where no failed test can be named, the end of the runner's output is the only account of what went wrong. */
export function unexplainedLog({ outcome, executions = [], failures = [] }: Report["run"]): string[] {
  const isUnexplained = failures.length === 0 && /^(FAIL_.*|INCONCLUSIVE|ABORTED_SAFETY)$/.test(`${outcome}`);
  const log = isUnexplained && executions.find((one) => one.outcome === outcome)?.log.trimEnd();
  return log ? log.replaceAll("\t", "  ").split(/\r?\n/).slice(-LOG_LINES) : [];
}

/** Splits a sentence at its backticks: the odd parts are code. */
export function splitCode(text: string): string[] {
  return text.split(/`([^`]+)`/);
}
