import { compareText } from "../collections.js";
import { uncappedScore } from "./score.js";
import type { AssessedTarget, Findings } from "./types.js";

/** Within a priority the product comes before its examples and scripts, and a sure gap before a doubt. */
function standingOf({ symbol, gaps }: AssessedTarget): number {
  return (symbol.file.auxiliary ? 0 : 2) + Number(gaps.some((gap) => gap.confidence !== "low"));
}

/** What fails the gate, then other open gaps, then what a change edits, then what it only impacts. */
function urgencyOf({ symbol, gaps }: AssessedTarget, { change }: Findings): number {
  const kind = change?.symbols.get(symbol)?.kind;
  const ofGaps = gaps.map((gap) => (gap.fails_gate ? 4 : gap.waived ? 0 : gap.impacted ? 1 : 3));
  return Math.max(kind === "added" || kind === "modified" ? 2 : 0, ...ofGaps);
}

/** The order in which to act. */
export function rank(targets: AssessedTarget[], findings: Findings): AssessedTarget[] {
  const keyed = targets.map((target) => ({
    target,
    urgency: urgencyOf(target, findings),
    standing: standingOf(target),
    uncapped: uncappedScore(target.risk),
  }));
  keyed.sort(
    (a, b) =>
      b.urgency - a.urgency ||
      compareText(a.target.priority, b.target.priority) ||
      b.standing - a.standing ||
      b.target.risk.score - a.target.risk.score ||
      b.uncapped - a.uncapped ||
      b.target.symbol.definition.branches - a.target.symbol.definition.branches ||
      compareText(a.target.symbol.id, b.target.symbol.id),
  );
  return keyed.map(({ target }) => target);
}
