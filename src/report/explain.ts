import type { ChainStep, Target, TargetTest } from "./types/target.js";
import { caseLine } from "./view/cases.js";
import type { View } from "./view/index.js";
import { coverageOf, gapSentence, lineRanges, place, signed } from "./view/phrases.js";
import type { Wording } from "./wording/index.js";

const MAX_TARGETS = 5;
/** Of each list, when several targets share the screen. */
const MAX_ENTRIES = 3;

/** For a terminal, a paragraph for each named target: who reaches it and how, what is lacking, and what to check. */
export function explainTargets(view: View): string[][] {
  const { ranked, say } = view;
  const limit = ranked.length === 1 ? Number.POSITIVE_INFINITY : MAX_ENTRIES;
  const paragraphs = ranked.slice(0, MAX_TARGETS).map((target) => explain(view, target, limit));
  return ranked.length > MAX_TARGETS ? [...paragraphs, [`* ${say.more(ranked.length - MAX_TARGETS)}`]] : paragraphs;
}

function explain({ say, openGaps, designOf }: View, target: Target, limit: number): string[] {
  const { id, line, priority, risk, reach, evidence_level, coverage } = target;
  const design = designOf(id);
  const factors = risk.factors.map(({ name, points }) => `${say.term.factor(name)} ${signed(points)}`).join(say.comma);
  const cases = (design?.cases ?? [])
    // Without a gap, a case whose result is open tells the reader nothing.
    .filter((one) => !one.existing_test && (!one.to_confirm || openGaps(id).length > 0))
    .map((one) => {
      const notes = [
        one.source.path === target.path ? say.line(one.source.line) : place(one.source),
        one.to_confirm && say.term.label("confirm"),
      ].filter(Boolean);
      return `    - ${caseLine(say, one)}${say.aside(notes.join(say.comma))}`;
    });
  const field = (name: string, value: string): string => `  ${name}${say.colon}${value}`.trimEnd();
  const missed = coverage?.missed_lines.length ? say.column.missed + say.colon + lineRanges(coverage.missed_lines) : "";
  return [
    `* ${id}${say.aside(say.line(line))}`,
    field(say.column.risk, `${priority}${say.comma}${risk.impact}×${risk.likelihood}${factors && say.aside(factors)}`),
    ...(coverage ? [field(say.column.coverage, coverageOf(say, coverage) + (missed && say.aside(missed)))] : []),
    field(say.column.reach, say.term.reach(reach) + say.aside(`${say.column.grade} ${evidence_level}`)),
    ...chainLines(say, target, limit),
    ...openGaps(id).map((gap) => field(say.term.gap(gap.gap_type), gapSentence(say, gap))),
    ...(cases.length > 0
      ? [field(say.sections[5], design?.via ? `${say.via} ${design.via}` : ""), ...cases.slice(0, limit)]
      : []),
    ...(cases.length > limit ? [`    - ${say.more(cases.length - limit)}`] : []),
  ];
}

/** Tests that go the same way are listed together, and a long way is spelt out once. */
function chainLines(say: Wording, { tests, test_count }: Target, limit: number): string[] {
  const stepOf = (step: ChainStep): string =>
    (step.symbol ? step.symbol + say.aside(place(step)) : place(step)) + (step.guessed ? ` [${say.guess}]` : "");
  const split = ({ path, chain = [] }: TargetTest): { start: string; way: string } => {
    const steps = chain[0]?.path === path ? chain.map(stepOf) : [path, ...chain.map(stepOf)];
    return { start: steps[0], way: steps.slice(1).join(" → ") };
  };
  const shown = tests.slice(0, limit).map(split);
  const lines = [...Map.groupBy(shown, ({ way }) => way)].flatMap(([way, group]) =>
    group.map(
      ({ start }, rank) => `    - ${start}${way && ` → ${rank > 0 && way.includes(" → ") ? say.sameWay : way}`}`,
    ),
  );
  return test_count > shown.length ? [...lines, `    - ${say.moreTests(test_count - shown.length)}`] : lines;
}
