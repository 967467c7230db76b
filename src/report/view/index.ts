import type { Lang } from "../types/common.js";
import type { Design } from "../types/design.js";
import type { Report } from "../types/report.js";
import type { Gap } from "../types/risk.js";
import type { Target } from "../types/target.js";
import { type Wording, wordingIn } from "../wording/index.js";

/** A report with its lists joined, and the words to say it in. */
export interface View {
  report: Report;
  say: Wording;
  /** The listed targets, riskiest first. */
  ranked: Target[];
  /** The gaps of a target that are not waived. */
  openGaps(id: string): Gap[];
  designOf(id: string): Design | undefined;
}

export function viewOf(report: Report, lang: Lang = report.input.lang): View {
  const targets = new Map(report.targets.map((target) => [target.id, target]));
  const designs = new Map(report.designs.map((design) => [design.target, design]));
  const open = report.gaps.filter((gap) => !gap.waived);
  const gaps = Map.groupBy(open, (gap) => gap.target);
  return {
    report,
    say: wordingIn(lang),
    ranked: report.summary.ranking.flatMap((id) => targets.get(id) ?? []),
    openGaps: (id) => gaps.get(id) ?? [],
    designOf: (id) => designs.get(id),
  };
}
