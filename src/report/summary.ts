import { compareText } from "../collections.js";
import { noGaps } from "../risk/score.js";
import type { ReportParts } from "./assemble.js";
import type { ReachKind } from "./types/common.js";
import type { FileSummary, Summary } from "./types/report.js";
import { isAuxiliary, isEdited } from "./view/phrases.js";

const noReach = (): Record<ReachKind, number> => ({ direct: 0, indirect: 0, possible: 0, none: 0, unknown: 0 });

/** Counts every target in scope, whether or not it is listed. */
export function summarize({ assessment, evidence, change, listed }: ReportParts, testFiles: number): Summary {
  const summary: Summary = {
    targets: assessment.targets.length,
    changed_targets: 0,
    impacted_targets: 0,
    test_files: testFiles,
    reach: noReach(),
    unreached_auxiliary: 0,
    evidence: { A: 0, B: 0, C: 0, D: 0, E: 0 },
    gaps: noGaps(),
    waived_gaps: 0,
    ranking: listed.map((target) => target.symbol.id),
    files: [],
    gate: assessment.gate,
    trend: assessment.trend,
  };
  const files = new Map<string, FileSummary>();
  for (const { symbol, gaps, risk } of assessment.targets) {
    const { reach, level, coverage } = evidence.of(symbol);
    const file = files.getOrInsertComputed(symbol.file.path, (path) => ({
      path,
      lines: 0,
      reach: noReach(),
      not_executed: 0,
      untested: 0,
      undecided: 0,
      gaps: noGaps(),
    }));
    file.lines += symbol.definition.endLine - symbol.definition.line + 1;
    file.reach[reach]++;
    const state = coverage?.state ?? "no_data";
    if (state === "not_executed") file.not_executed++;
    if (state === "not_executed" || (state === "no_data" && reach === "none")) file.untested++;
    if (state === "no_data" && (reach === "possible" || reach === "unknown")) file.undecided++;
    summary.reach[reach]++;
    if (reach === "none" && isAuxiliary({ risk })) summary.unreached_auxiliary++;
    summary.evidence[level]++;
    const kind = change?.symbols.get(symbol)?.kind ?? null;
    if (isEdited({ change: kind })) summary.changed_targets++;
    if (kind === "impacted") summary.impacted_targets++;
    for (const gap of gaps) {
      if (gap.waived) summary.waived_gaps++;
      else for (const counts of [summary.gaps, file.gaps]) counts[gap.priority]++;
    }
  }
  summary.files = [...files.values()].sort((a, b) => compareText(a.path, b.path));
  return summary;
}
