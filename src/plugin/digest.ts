import { itemLines } from "../report/text.js";
import type { Report } from "../report/types/report.js";
import type { Target } from "../report/types/target.js";
import { type View, viewOf } from "../report/view/index.js";
import { nextSteps, type Step } from "../report/view/next-steps.js";
import { coverageOf, lineRanges, place, signed } from "../report/view/phrases.js";
import { printable, shorten } from "../report/view/printable.js";
import { commandLine } from "../report/view/shell.js";
import { type Statement, verdictOf } from "../report/view/verdict.js";

/** The host trims a result above 8,192 characters. The rest is for the list of files written. */
const BUDGET = 7000;
const MAX_LINE = 700;
const MAX_ROWS = 12;
const MAX_COMMANDS_LENGTH = 3500;
const LONG_COMMAND = "The commands are long: test_insight_run runs them, and output writes a plan that has them.";
const PROMPT = "   $ ";
const CUT = "(Cut to fit. test_insight_analyze with output writes everything.)";

/** `plan` is about many targets, and `targets` says all that is known of a few. */
export type DigestKind = "plan" | "targets";

/** What a model needs of a report: what to do next, then why. Each statement keeps its label. */
export function digest(report: Report, kind: DigestKind): string {
  const view = viewOf(report);
  const hasRun = report.run.outcome !== undefined;
  const lead = hasRun ? [verdict(view), log(view), steps(view)] : [steps(view, MAX_COMMANDS_LENGTH), verdict(view)];
  const sections =
    kind === "plan"
      ? [...lead, warnings(view), drafts(view), gaps(view), selection(view)]
      : [steps(view), warnings(view), ...view.ranked.map((target) => explain(view, target))];
  const lines = sections.filter((section) => section.length > 1).flatMap((section) => [...section, ""]);

  let text = "";
  for (const line of lines) {
    // Half a command would run half the tests.
    const shown = line.startsWith(PROMPT) ? printable(line) : shorten(printable(line), MAX_LINE);
    if (text.length + shown.length > BUDGET) return `${text}${CUT}\n`;
    text += `${shown}\n`;
  }
  return text;
}

function labelled({ say }: View, { label, text }: Statement): string {
  return `[${say.term.label(label)}] ${text}`;
}

function firstRows<T>({ say }: View, items: T[], show: (item: T) => string): string[] {
  const rest = items.length > MAX_ROWS ? [`- ${say.more(items.length - MAX_ROWS)}`] : [];
  return [...items.slice(0, MAX_ROWS).map((item) => `- ${show(item)}`), ...rest];
}

/** Our own command is not on PATH inside the host, so a step that names it gets the tool instead. */
function steps(view: View, roomForCommands = 0): string[] {
  const { report, say } = view;
  const testCommands = report.run.commands.filter((command) => command.kind === "test").map(commandLine);
  const forModel = (step: Step): Step => {
    if (step.asksForDraft) return { ...step, text: `${step.text} (test_insight_drafts)`, commands: [] };
    if (!step.text.includes(say.longCommand)) return step;
    const fits = testCommands.join(PROMPT).length <= roomForCommands;
    const text = step.text.replace(say.longCommand, fits ? "" : LONG_COMMAND).trim();
    return { ...step, text, commands: fits ? testCommands : [] };
  };
  const lines = nextSteps(view)
    .map(forModel)
    .flatMap((step, index) => [
      `${index + 1}. ${labelled(view, step)}`,
      ...itemLines(view, step.items),
      ...(step.commands ?? []).map((command) => PROMPT + command),
    ]);
  return [`${say.nextSteps}:`, ...lines];
}

function verdict(view: View): string[] {
  const isStatic = view.report.run.outcome === undefined;
  return [isStatic ? "Findings (nothing was run):" : "Findings:", ...verdictOf(view).map((one) => labelled(view, one))];
}

/** Without a failing test to name, the log is the only account of what went wrong. */
function log({ report }: View): string[] {
  const { executions = [], failures = [] } = report.run;
  const broken = failures.length > 0 ? undefined : executions.find((one) => one.outcome !== "PASS" && one.log.trim());
  const lines = broken?.log.split(/\r?\n/).filter((line) => /\S/.test(line) && !/^\s+at /.test(line)) ?? [];
  return ["The end of the runner's output:", ...lines.slice(-MAX_ROWS).map((line) => `> ${shorten(line, 200)}`)];
}

function warnings(view: View): string[] {
  const { report, say } = view;
  const kinds = [...Map.groupBy(report.warnings, (warning) => warning.code)];
  return [
    "Warnings:",
    ...firstRows(view, kinds, ([code, [{ path, message }, ...others]]) => {
      const rest = others.length > 0 ? say.aside(say.more(others.length)) : "";
      return `${code}${path ? say.aside(path) : ""}: ${shorten(say.finding(message), 200)}${rest}`;
    }),
  ];
}

function drafts(view: View): string[] {
  return [
    "Drafts, not run:",
    ...firstRows(view, view.report.drafts, ({ path, framework, asserting_cases, todo_cases, move_to, notes }) => {
      const where = move_to ? ` It runs only in ${move_to}.` : "";
      return `${path} (${framework}): ${asserting_cases} asserting, ${todo_cases} to do.${where} ${notes.join(" ")}`;
    }),
  ];
}

function gaps(view: View): string[] {
  const open = view.report.gaps.filter((gap) => !gap.waived);
  return [
    labelled(view, { label: "inference", text: "Gaps, riskiest first (test_insight_explain takes a target's id):" }),
    ...firstRows(view, open, (gap) => `${gap.priority} ${gap.target} ${gap.gap_type}: ${view.say.finding(gap.detail)}`),
  ];
}

function selection(view: View): string[] {
  const needed = view.report.run.tests.filter((test) => test.need !== "optional");
  return [
    labelled(view, { label: "inference", text: "Selected tests:" }),
    ...firstRows(view, needed, (test) => `${test.need} ${test.path}: ${view.say.finding(test.reason)}`),
  ];
}

function explain(view: View, target: Target): string[] {
  const { say, openGaps, designOf } = view;
  const { id, line, end_line, reach, evidence_level, priority, risk, tests, test_count, coverage } = target;
  const state = (label: Statement["label"], text: string): string => labelled(view, { label, text });
  const design = designOf(id);
  const missed = coverage?.missed_lines.length ? `; missed lines ${lineRanges(coverage.missed_lines)}` : "";
  return [
    `${id} (lines ${line}-${end_line}):`,
    state("inference", `Reach ${reach}, grade ${evidence_level}, from ${test_count} test files. Nothing was run.`),
    ...(coverage ? [state("fact", `Coverage: ${coverageOf(say, coverage)}${missed}`)] : []),
    ...openGaps(id).map((gap) => state("inference", `${gap.gap_type} at ${place(gap)}: ${say.finding(gap.detail)}`)),
    state("inference", `${priority}: impact ${risk.impact} × likelihood ${risk.likelihood}`),
    ...risk.factors.map((one) => `- ${signed(one.points)} ${one.axis}, ${place(one)}: ${say.finding(one.detail)}`),
    ...(design?.via ? [state("suggestion", `Test it through ${design.via}.`)] : []),
    ...(design?.cases ?? []).map(({ kind, input, expected, source, to_confirm, existing_test }) => {
      const where = existing_test ? `already in ${place(existing_test)}` : place(source);
      return state(
        to_confirm ? "confirm" : "suggestion",
        `${kind}: ${say.finding(input)} → ${say.finding(expected)} (${where})`,
      );
    }),
    // Last, since long chains are what can best be cut.
    ...(tests.length > 0 ? [state("inference", "Its tests, nearest first:")] : []),
    ...firstRows(view, tests, ({ path, chain = [] }) => {
      const calls = chain.map((step) =>
        `${step.guessed ? "(guessed) " : ""}${step.symbol ?? ""} ${place(step)}`.trim(),
      );
      return `${path}: ${calls.join(" → ")}`;
    }),
  ];
}
