import type { ChangeKind } from "../types/change.js";
import type { EvidenceLevel, Lang, Priority } from "../types/common.js";
import type { Design } from "../types/design.js";
import type { Report, Summary } from "../types/report.js";
import type { Gap, GapType } from "../types/risk.js";
import type { Target } from "../types/target.js";
import { viewOf } from "../view/index.js";
import { nextSteps, type Step } from "../view/next-steps.js";
import { baseOf } from "../view/phrases.js";
import { type Statement, verdictOf } from "../view/verdict.js";

/** One target in the table. */
export interface Row {
  path: string;
  /** Empty for a file's top-level code. */
  name: string;
  priority: Priority;
  open: GapType[];
  waived?: GapType[];
  isNew?: true;
  /** These are known only for listed targets. */
  score?: number;
  grade?: EvidenceLevel;
  change?: ChangeKind;
}

export interface Detail {
  gaps: Gap[];
  target?: Target;
  design?: Design;
}

/** What the page reads when it opens. */
export interface PageData extends Pick<Report, "tool" | "input" | "run" | "warnings"> {
  summary: Omit<Summary, "ranking">;
  overview: Record<Lang, { base: string; verdict: Statement[]; steps: Step[] }>;
  /** Riskiest first. */
  rows: Row[];
}

/** Details are most of a large report, so the page parses one batch of them when a target is opened. */
export const DETAILS_PER_BATCH = 100;

/** `details` are in the order of the rows. */
export function pageDataOf(report: Report): { data: PageData; details: Detail[] } {
  const { tool, input, run, warnings } = report;
  const { ranking, ...summary } = report.summary;
  const view = viewOf(report);
  const targets = new Map(view.ranked.map((target) => [target.id, target]));
  const gaps = Map.groupBy(report.gaps, (gap) => gap.target);
  const ids = [...new Set([...ranking, ...gaps.keys()])];
  const details = ids.map((id) => ({ gaps: gaps.get(id) ?? [], target: targets.get(id), design: view.designOf(id) }));
  const overviewIn = (lang: Lang): PageData["overview"][Lang] => {
    const translated = viewOf(report, lang);
    return { base: baseOf(translated.say, report), verdict: verdictOf(translated), steps: nextSteps(translated) };
  };
  const overview = { en: overviewIn("en"), zh: overviewIn("zh") };
  const rows = details.map((detail, index) => rowOf(ids[index], detail));
  return { data: { tool, input, run, warnings, summary, overview, rows }, details };
}

function rowOf(id: string, { gaps, target }: Detail): Row {
  const { path, priority } = gaps[0] ?? target;
  const typesOf = (waived: boolean): GapType[] => [
    ...new Set(gaps.filter((gap) => gap.waived === waived).map((gap) => gap.gap_type)),
  ];
  return {
    path,
    name: id.slice(path.length + 1),
    priority,
    open: typesOf(false),
    ...(gaps.some((gap) => gap.waived) && { waived: typesOf(true) }),
    ...(gaps.some((gap) => gap.new) && { isNew: true }),
    score: target?.risk.score,
    grade: target?.evidence_level,
    change: target?.change ?? undefined,
  };
}
