import type { Gap, GapType } from "../types/risk.js";
import type { Target } from "../types/target.js";
import type { View } from "../view/index.js";
import { branchOf, some } from "../view/phrases.js";
import type { Wording } from "../wording/index.js";
import { at, labelled, shortTable, tag } from "./pieces.js";
import { type Block, bullets, code, table, text } from "./syntax.js";

const MAX_FILES = 8;
const MIN_SHARED = 3;
const MAX_WAIVED = 30;
const COSTS: Gap["cost"][] = ["large", "medium", "small"];

export function gapsSection(view: View): Block[] {
  const { report, ranked, say, openGaps } = view;
  if (report.gaps.length === 0) return [labelled(say, "inference", say.noGaps)];
  const rows = ranked.map((target) => ({ target, gaps: openGaps(target.id) })).filter(({ gaps }) => gaps.length > 0);
  const shared = sharedDetails(rows.flatMap(({ gaps }) => gaps));
  return [
    bullets([...shared].map(([type, detail]) => `**${say.term.gap(type)}**${say.colon}${text(say.finding(detail))}`)),
    table(rows, [
      [say.column.priority, ({ gaps }) => gaps[0].priority],
      [say.column.target, ({ target }) => code(target.id)],
      [`${say.column.gap} ${tag(say, "inference")}`, ({ target, gaps }) => describeGaps(say, target, gaps, shared)],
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

/** The sentences that every gap of a type has. They are said once, above the table. */
function sharedDetails(gaps: Gap[]): Map<GapType, string> {
  const types = [...Map.groupBy(gaps, (gap) => gap.gap_type)];
  const uniform = types.filter(
    ([, all]) => all.length >= MIN_SHARED && all.every((gap) => gap.detail === all[0].detail),
  );
  return new Map(uniform.map(([type, [{ detail }]]) => [type, detail]));
}

function describeGaps(say: Wording, target: Target, gaps: Gap[], shared: Map<GapType, string>): string {
  const kinds = [...Map.groupBy(gaps, (gap) => gap.gap_type)].map(([type, ofType]) => {
    const details = ofType.map((gap) => {
      const notes = [
        text(branchOf(gap)),
        gap.line !== target.line && !gap.detail.includes(` ${gap.line}`) && at(say, gap, target.path),
        gap.new && say.isNew,
      ].filter(Boolean);
      const detail = shared.has(type) ? "" : text(say.finding(gap.detail));
      return detail + (notes.length > 0 ? say.aside(notes.join(say.comma)) : "");
    });
    return `**${say.term.gap(type)}**${shared.has(type) ? "" : say.colon}${details.join(" ")}`;
  });
  return kinds.join("<br>");
}

function unlisted({ report, say }: View): Block {
  const listed = new Set(report.summary.ranking);
  const gaps = report.gaps.filter((gap) => !gap.waived && !listed.has(gap.target));
  if (gaps.length === 0) return;
  const files = [...Map.groupBy(gaps, (gap) => gap.path)].sort(([, a], [, b]) => b.length - a.length);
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
