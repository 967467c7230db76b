import type { Gap } from "../report/types/risk.js";
import { touchesData } from "./effects.js";
import type { FoundGap, Subject } from "./types.js";

/** The work of closing a gap: it grows with the cases to write, and with what must be stood in for. */
export function estimateCost({ symbol, effects }: Subject, gap: FoundGap): Gap["cost"] {
  const needsStandIn = touchesData(effects) || effects.process;
  const isolation = (needsStandIn ? 5 : 0) + (effects.concurrency ? 5 : 0) + (symbol.entry ? 2 : 0);
  const work = isolation + (gap.branch === undefined ? symbol.definition.branches : 1);
  return work <= 4 ? "small" : work <= 12 ? "medium" : "large";
}
