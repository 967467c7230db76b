import type { Priority } from "../types/common.js";
import type { Draft } from "../types/design.js";
import type { Gap } from "../types/risk.js";
import type { Target } from "../types/target.js";
import { caseLine, examplesFor } from "./cases.js";
import type { View } from "./index.js";
import { coverageOf, isAuxiliary, some } from "./phrases.js";
import { shorten } from "./printable.js";
import { commandLine, targetCommand } from "./shell.js";
import type { Statement } from "./verdict.js";

export interface StepItem {
  /** A target's id, a path, or the name of a test. */
  name: string;
  note: string;
  /** Set for a target. */
  priority?: Priority;
  line?: number;
  /** The first case to write. */
  example?: string;
}

export interface Step extends Statement {
  items?: StepItem[];
  commands?: string[];
  /** The step is to ask for a draft, which a host may do by other means than our command. */
  asksForDraft?: true;
}

const MAX_ITEMS = 5;
const MAX_GUESSES = 3;
const MAX_COMMAND_LENGTH = 600;

/** What the reader should do, in order. Short enough for one screen. */
export function nextSteps(view: View): Step[] {
  if (view.report.scope.change?.clean) return [];
  const steps = [reviewConfig, fixFailures, fixImports, runTests, addTests, reviewDrafts, askForDraft, confirmGuesses];
  return steps.flatMap((step) => step(view) ?? []);
}

function reviewConfig({ report, say }: View): Step | undefined {
  const files = report.scope.change?.files.filter((file) => file.effect === "config") ?? [];
  if (files.length === 0) return;
  const items = files.map(({ path, detail, status }) => ({ name: path, note: detail ?? say.term.change(status) }));
  return { label: "confirm", text: say.reviewConfig, items };
}

function fixFailures({ report, say }: View): Step | undefined {
  const recorded = report.evidence.results.filter(({ outcome }) => outcome === "failed" || outcome === "flaky");
  const items = report.run.failures?.length
    ? report.run.failures.map(({ name, message, reaches }) => {
        const changed = reaches.length > 0 ? say.aside(`${say.reaches} ${some(say, reaches, 3, (id) => id)}`) : "";
        return { name, note: shorten(message.split("\n")[0], 160) + changed };
      })
    : recorded.map(({ name, outcome, path }) => ({
        name,
        note: say.term.result(outcome) + (path ? say.aside(path) : ""),
      }));
  if (items.length === 0) return;
  return {
    label: "suggestion",
    text: say.fixFailures(
      items.length,
      recorded.some(({ outcome }) => outcome === "flaky"),
    ),
    items: items.slice(0, MAX_ITEMS),
  };
}

/** Only for a change: in a whole repository most such imports name files that a build makes. */
function fixImports({ report, say }: View): Step | undefined {
  const broken = report.warnings.filter((warning) => warning.code === "broken_import");
  if (!report.scope.change || broken.length === 0) return;
  const items = broken
    .slice(0, MAX_ITEMS)
    .map(({ path = "", message }) => ({ name: path, note: say.finding(message) }));
  return { label: "suggestion", text: say.fixImports(broken.length), items };
}

function runTests({ report, say }: View): Step | undefined {
  const { run, scope, summary, warnings } = report;
  if (run.outcome !== undefined) return;
  const needed = run.tests.filter((test) => test.need !== "optional");
  if (needed.length === 0) return scope.change ? { label: "inference", text: say.nothingToRun } : undefined;

  const commands = run.commands.filter((command) => command.kind === "test").map(commandLine);
  const fits = commands.length <= MAX_ITEMS && commands.join("").length <= MAX_COMMAND_LENGTH;
  const sentences = [
    say.runTests(needed.length, summary.test_files),
    warnings.some((warning) => warning.code === "selection_widened") && say.widened,
    commands.length === 0 && say.noCommand,
    !fits && say.longCommand,
  ];
  const step: Step = { label: "suggestion", text: sentences.filter(Boolean).join(say.space) };
  if (commands.length > 0) return fits ? { ...step, commands } : step;
  const items = needed.slice(0, MAX_ITEMS).map(({ path, reason }) => ({ name: path, note: say.finding(reason) }));
  return { ...step, items };
}

/** Static analysis cannot tell that a test is missing here, so there may be nothing to write. */
const isUndecided = ({ gap_type }: Gap): boolean => gap_type === "weak_test_association" || gap_type === "unscannable";
const needsTest = (gap: Gap): boolean => !gap.impacted && !isUndecided(gap);

/** Those that fail the gate or are new come first. Examples and scripts are named only when nothing else is. */
function targetsWith({ ranked, openGaps }: View, isWanted: (gap: Gap) => boolean): Target[] {
  const urgency = ({ id }: Target): number =>
    Math.max(...openGaps(id).map((gap) => (gap.fails_gate ? 2 : gap.new ? 1 : 0)));
  const wanted = ranked.filter(({ id }) => openGaps(id).some(isWanted));
  const foremost = wanted.filter((target) => urgency(target) > 0 || !isAuxiliary(target));
  return (foremost.length > 0 ? foremost : wanted).sort((a, b) => urgency(b) - urgency(a));
}

function addTests(view: View): Step | undefined {
  const targets = targetsWith(view, needsTest).slice(0, MAX_ITEMS);
  if (targets.length === 0) return;
  return { label: "suggestion", text: view.say.addTests, items: targets.map((one) => itemOf(view, one)) };
}

function confirmGuesses(view: View): Step | undefined {
  const { report, say, openGaps } = view;
  const isGuess = (gap: Gap): boolean => gap.gap_type === "weak_test_association" && !gap.impacted;
  const count = report.gaps.filter((gap) => !gap.waived && isGuess(gap)).length;
  if (count === 0) return;
  const items = targetsWith(view, isGuess)
    .slice(0, MAX_GUESSES)
    .map(({ id, line, tests }) => ({
      name: id,
      priority: openGaps(id)[0].priority,
      line,
      note: say.perhapsBy(tests[0]?.path ?? ""),
    }));
  return { label: "confirm", text: say.confirmGuesses(count), items };
}

function itemOf({ say, openGaps, designOf }: View, target: Target): StepItem {
  const [gap] = openGaps(target.id).filter(needsTest);
  const stakes = target.risk.factors.filter((factor) => factor.axis === "impact" && factor.points > 0);
  const why = stakes.map((factor) => say.term.factor(factor.name)).join(say.comma);
  const { coverage } = target;
  const measured = coverage && gap.gap_type === "coverage_below_threshold" ? say.comma + coverageOf(say, coverage) : "";
  const first = examplesFor(gap, designOf(target.id)).find(({ kind }) => kind !== "happy_path");
  return {
    name: target.id,
    priority: gap.priority,
    line: gap.line,
    note: say.term.gap(gap.gap_type) + measured + (why && say.aside(why)),
    ...(first && { example: caseLine(say, first) }),
  };
}

function reviewDrafts({ report, say }: View): Step | undefined {
  if (report.drafts.length === 0) return;
  const ranks = new Map(report.summary.ranking.map((id, rank) => [id, rank]));
  const rankOf = ({ targets }: Draft): number => Math.min(...targets.map((id) => ranks.get(id) ?? ranks.size));
  const first = report.drafts.toSorted((a, b) => rankOf(a) - rankOf(b)).slice(0, MAX_ITEMS);
  const items = first.map(({ path, status, asserting_cases, todo_cases }) => ({
    name: path,
    note: say.draftCases(asserting_cases, todo_cases) + (status ? say.aside(say.term.draft(status)) : ""),
  }));
  const canPin = report.run.outcome === undefined && first.some((draft) => draft.todo_cases > 0);
  return { label: "suggestion", text: say.drafts(report.drafts.length) + (canPin ? say.space + say.pin : ""), items };
}

function askForDraft(view: View): Step | undefined {
  const { report, say, designOf } = view;
  if (report.drafts.length > 0) return;
  const designed = targetsWith(view, needsTest)
    .slice(0, MAX_ITEMS)
    .filter(({ id }) => designOf(id)?.cases.length);
  // A draft that asserts something makes the better start.
  const first = designed.find(({ id }) => designOf(id)?.cases.some((one) => !one.to_confirm)) ?? designed[0];
  if (!first) return;
  const command = targetCommand(first.id, "draft");
  return {
    label: "suggestion",
    text: say.makeDraft(first.symbol ?? first.path),
    commands: [command],
    asksForDraft: true,
  };
}
