import type { EvidenceLevel } from "../types/common.js";
import type { Target, TargetTest } from "../types/target.js";
import type { View } from "../view/index.js";
import { coverageOf, lineRanges, place } from "../view/phrases.js";
import { number } from "../wording/count.js";
import type { Wording } from "../wording/index.js";
import { changeGraph } from "./graph.js";
import { labelled, shortTable, tag } from "./pieces.js";
import { type Block, bullets, code, table, text } from "./syntax.js";

const MAX_RESULTS = 30;
const MAX_CHAIN_STEPS = 6;

export function evidenceSection(view: View): Block[] {
  const { report, ranked, say } = view;
  const grades = (Object.entries(report.summary.evidence) as [EvidenceLevel, number][]).filter(
    ([, count]) => count > 0,
  );
  const blocks = [
    table(grades, [
      [say.column.grade, ([grade]) => grade],
      [say.column.targets, ([, count]) => number(count)],
      [say.column.meaning, ([grade]) => say.term.grade(grade)],
    ]),
    ...changeGraph(view),
    ...(report.input.mode === "target" ? ranked.flatMap((target) => everyChain(say, target)) : [nearestTests(view)]),
    ...coverage(view),
    ...results(view),
  ];
  return blocks.some(Boolean) ? blocks : [say.none];
}

/** From the line of the test, through each function on the way. The target itself is left to the heading or row. */
function chainOf(say: Wording, { path, chain = [] }: TargetTest, isBrief: boolean): string {
  const steps = chain.map((step, index) => {
    const guess = step.guessed ? say.aside(say.guess) : "";
    if (!step.symbol || (index === 0 && isBrief)) return code(place(step)) + guess;
    return code(step.symbol) + (isBrief ? "" : ` ${code(place(step))}`) + guess;
  });
  if (chain[0]?.path !== path) steps.unshift(code(path));
  if (isBrief && steps.length > MAX_CHAIN_STEPS) steps.splice(2, steps.length - MAX_CHAIN_STEPS + 1, "…");
  return steps.join(" → ");
}

function nearestTests({ ranked, say }: View): Block {
  const reached = ranked.filter((target) => target.tests.length > 0);
  return table(reached, [
    [say.column.target, (target) => code(target.id)],
    [say.column.reach, (target) => say.term.reach(target.reach)],
    [say.column.tests, (target) => number(target.test_count)],
    [say.column.chain, (target) => chainOf(say, target.tests[0], true)],
  ]);
}

function everyChain(say: Wording, { id, tests, test_count }: Target): Block[] {
  if (tests.length === 0) return [];
  const chains = tests.map((test) => {
    const label = test.reach === "possible" ? "confirm" : "fact";
    return `${tag(say, label)} ${say.term.reach(test.reach)}${say.colon}${chainOf(say, test, false)}`;
  });
  return [
    `### ${code(id)}`,
    bullets([...chains, test_count > tests.length && say.moreTests(test_count - tests.length)]),
  ];
}

function coverage({ ranked, say }: View): Block[] {
  const measured = ranked.flatMap(({ id, coverage }) => (coverage ? { id, ...coverage } : []));
  const disagreements = (["reached_but_not_executed", "executed_but_not_reached"] as const).map((kind) => {
    const ids = measured.filter((target) => target.disagreement === kind).map((target) => code(target.id));
    return ids.length > 0 && `${labelled(say, "confirm", say.term.disagreement(kind))} ${ids.join(say.comma)}`;
  });
  const missed = ({ missed_lines, missed_changed_lines: changed }: (typeof measured)[number]): string =>
    lineRanges(missed_lines) + (changed?.length ? say.aside(say.ofThemChanged + say.colon + lineRanges(changed)) : "");
  return [
    table(measured, [
      [say.column.target, (target) => code(target.id)],
      [`${say.column.coverage} ${tag(say, "fact")}`, (target) => coverageOf(say, target)],
      [say.column.missed, missed],
    ]),
    bullets(disagreements),
  ];
}

function results({ report, say }: View): Block[] {
  // The failures of a run are listed with the run.
  const unwell = (report.run.failures?.length ? ["flaky"] : ["failed", "flaky"]).flatMap((outcome) =>
    report.evidence.results.filter((one) => one.outcome === outcome),
  );
  return shortTable(say, unwell, MAX_RESULTS, [
    [say.column.test, ({ name }) => code(name)],
    [say.column.file, ({ path }) => (path ? code(path) : "")],
    [`${say.column.result} ${tag(say, "fact")}`, ({ outcome }) => say.term.result(outcome)],
    [say.column.failedRuns, ({ failures, runs }) => `${failures}/${runs}`],
    [say.column.message, ({ message }) => text(message ?? "")],
  ]);
}
