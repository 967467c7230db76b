import { existsSync } from "node:fs";
import path from "node:path";
import type { Codebase } from "../../codebase.js";
import type { CodeSymbol } from "../../graph/types.js";
import type { Trend } from "../../report/types/risk.js";
import { aspectOf, splitFingerprint } from "../fingerprint.js";
import { noGaps } from "../score.js";
import type { AssessedTarget, Findings, FoundGap } from "../types.js";
import { type KnownGap, readBaseline } from "./read.js";
import { findSuccessors } from "./successors.js";

/** These belong to one edit. After another edit the same kind of gap is a new one. */
const OF_ONE_EDIT = new Set(["changed_lines", "changed_without_test_change"]);
/** These say that nothing of the function is known to be tested. */
const WHOLE = new Set(["untested", "weak_test_association", "unscannable"]);

const aspectIn = (gap: { fingerprint: string }): string => splitFingerprint(gap.fingerprint).aspect;

/** A function's first test trades one large gap for smaller ones. Those are not new, or the gate would punish it. */
function accountsFor(old: KnownGap, fingerprint: string): boolean {
  const [before, now] = [aspectIn(old), aspectIn({ fingerprint })];
  if (before === "untested" || old.fingerprint === fingerprint) return true;
  return before === now ? !OF_ONE_EDIT.has(now) : WHOLE.has(before) && now !== "untested";
}

/**
 * Marks each gap as new or not, and counts the trend. `standingGaps` gives a symbol's gaps apart from any change: a
 * change that only adds a test closes gaps of targets that are not in its scope.
 */
export async function compareWithBaseline(
  file: string,
  code: Codebase,
  { evidence }: Findings,
  targets: AssessedTarget[],
  standingGaps: (symbol: CodeSymbol) => FoundGap[],
): Promise<Trend> {
  // A gap that was waived then is the waiver's to excuse, or its expiry would change nothing.
  const unwaived = (await readBaseline(file, code)).filter((gap) => !gap.waived);
  const known = Map.groupBy(unwaived, (gap) => gap.target);
  const successors = findSuccessors(known, code.graph.symbols, (symbol) => standingGaps(symbol).length > 0);
  const before = new Map([...successors].map(([id, symbol]) => [symbol, known.get(id) ?? []]));
  const trend: Trend = { new: noGaps(), closed: noGaps(), unchanged: noGaps() };

  for (const { symbol, gaps } of targets) {
    for (const gap of gaps) {
      gap.new = !before.get(symbol)?.some((old) => accountsFor(old, gap.fingerprint));
      if (!gap.waived) trend[gap.new ? "new" : "unchanged"][gap.priority]++;
    }
  }

  const named = code.request.mode === "target" ? new Set(targets.map(({ symbol }) => symbol)) : undefined;
  const closedOf = (gaps: KnownGap[], symbol: CodeSymbol | undefined): KnownGap[] => {
    if (named && !(symbol && named.has(symbol))) return [];
    if (!symbol) {
      const isExcluded =
        !code.project.byPath.has(gaps[0].path) && existsSync(path.join(code.project.root, gaps[0].path));
      return isExcluded ? [] : gaps;
    }
    const standing = new Set(standingGaps(symbol).map(aspectOf));
    const canTell = (gap: KnownGap): boolean =>
      gap.gap_type !== "coverage_below_threshold" || evidence.of(symbol).level === "A";
    return gaps.filter((gap) => canTell(gap) && !standing.has(aspectIn(gap)));
  };
  for (const [id, gaps] of known) {
    for (const gap of closedOf(gaps, successors.get(id)))
      if (!OF_ONE_EDIT.has(aspectIn(gap))) trend.closed[gap.priority]++;
  }
  return trend;
}
