import { groupBy } from "../../collections.js";
import type { Gap } from "../types/risk.js";
import type { Target } from "../types/target.js";
import type { View } from "../view/index.js";
import { some } from "../view/phrases.js";
import type { Wording } from "../wording/index.js";
import { at, labelled, shortTable, tag } from "./pieces.js";
import { type Block, code, table, text } from "./syntax.js";

const MAX_FILES = 8;
const MAX_WAIVED = 30;
const COSTS: Gap["cost"][] = ["large", "medium", "small"];

export function gapsSection(view: View): Block[] {
  const { report, ranked, say, openGaps } = view;
  if (report.gaps.length === 0) return [labelled(say, "inference", say.noGaps)];
  const rows = ranked.map((target) => ({ target, gaps: openGaps(target.id) })).filter(({ gaps }) => gaps.length > 0);
  return [
    table(rows, [
      [say.column.priority, ({ gaps }) => gaps[0].priority],
      [say.column.target, ({ target }) => code(target.id)],
      [`${say.column.gap} ${tag(say, "inference")}`, ({ target, gaps }) => describeGaps(say, target, gaps)],
      [say.column.confidence, ({ gaps }) => say.term.confidence(gaps[0].confidence)],
      [
        say.column.cost,
        ({ gaps }) => say.term.cost(COSTS.find((cost) => gaps.some((gap) => gap.cost === cost)) ?? "small"),
      ],
    ]),
    unlisted(view),
    ...waived(view),
  ];
}

function describeGaps(say: Wording, target: Target, gaps: Gap[]): string {
  const kinds = [...groupBy(gaps, (gap) => gap.gap_type)].map(([type, ofType]) => {
    const details = ofType.map((gap) => {
      const notes = [gap.line !== target.line && at(say, gap, target.path), gap.new && say.isNew].filter(Boolean);
      return text(say.finding(gap.detail)) + (notes.length > 0 ? say.aside(notes.join(say.comma)) : "");
    });
    return `**${say.term.gap(type)}**${say.colon}${details.join(" ")}`;
  });
  return kinds.join("<br>");
}

function unlisted({ report, say }: View): Block {
  const listed = new Set(report.summary.ranking);
  const gaps = report.gaps.filter((gap) => !gap.waived && !listed.has(gap.target));
  if (gaps.length === 0) return;
  const files = [...groupBy(gaps, (gap) => gap.path)].sort(([, a], [, b]) => b.length - a.length);
  const where = some(
    say,
    files.slice(0, MAX_FILES),
    MAX_FILES,
    ([path, all]) => code(path) + say.aside(`${all.length}`),
  );
  return `${labelled(say, "inference", say.otherGaps(gaps.length))} ${where}`;
}

function waived({ report, say }: View): Block[] {
  const gaps = report.gaps.filter((gap) => gap.waived);
  if (gaps.length === 0) return [];
  return [
    `### ${say.waived}`,
    ...shortTable(say, gaps, MAX_WAIVED, [
      [say.column.priority, (gap) => gap.priority],
      [say.column.target, (gap) => code(gap.target)],
      [say.column.gap, (gap) => say.term.gap(gap.gap_type)],
      [say.column.reason, (gap) => text(gap.waiver?.reason ?? "")],
      [say.column.expires, (gap) => text(gap.waiver?.expires ?? "")],
    ]),
  ];
}
