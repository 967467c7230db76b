import { groupBy } from "../collections.js";
import { itemLines } from "../report/text.js";
import type { Report } from "../report/types/report.js";
import type { Target } from "../report/types/target.js";
import { type View, viewOf } from "../report/view/index.js";
import { nextSteps } from "../report/view/next-steps.js";
import { coverageOf, lineRanges, place, signed } from "../report/view/phrases.js";
import { printable, shorten } from "../report/view/printable.js";
import { type Statement, verdictOf } from "../report/view/verdict.js";

/** The host trims a result above 8,192 characters. The rest is for the list of files written. */
const BUDGET = 7000;
const MAX_LINE = 700;
const MAX_ROWS = 12;
const CUT = "(Cut to fit. test_insight_analyze with output writes everything.)";

/** `plan` is about many targets, and `targets` says all that is known of a few. */
export type DigestKind = "plan" | "targets";

/** What a model needs of a report: what to do next, then why. Each statement keeps its label. */
export function digest(report: Report, kind: DigestKind): string {
  const view = viewOf(report);
  const sections =
    kind === "plan"
      ? [steps(view), verdict(view), warnings(view), drafts(view), gaps(view), selection(view)]
      : [steps(view), warnings(view), ...view.ranked.map((target) => explain(view, target))];
  const lines = sections.filter((section) => section.length > 1).flatMap((section) => [...section, ""]);

  let text = "";
  for (const line of lines) {
    if (text.length > BUDGET - MAX_LINE) return `${text}${CUT}\n`;
    text += `${shorten(printable(line), MAX_LINE)}\n`;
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

function steps(view: View): string[] {
  const { say } = view;
  const lines = nextSteps(view).flatMap((step, index) => [
    `${index + 1}. ${labelled(view, step)}`,
    ...itemLines(view, step.items),
    // Inside the host our own command is not on PATH.
    ...(step.asksForDraft ? ["test_insight_drafts"] : (step.commands ?? [])).map((command) => `   ${command}`),
  ]);
  return [`${say.nextSteps}:`, ...lines];
}

function verdict(view: View): string[] {
  const isStatic = view.report.run.outcome === undefined;
  return [isStatic ? "Findings (nothing was run):" : "Findings:", ...verdictOf(view).map((one) => labelled(view, one))];
}

function warnings(view: View): string[] {
  const { report, say } = view;
  const kinds = [...groupBy(report.warnings, (warning) => warning.code)];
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
  return [
    labelled(view, { label: "inference", text: "Selected tests:" }),
    ...firstRows(view, view.report.run.tests, (test) => `${test.need} ${test.path}: ${view.say.finding(test.reason)}`),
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
    ...firstRows(view, tests, ({ path, chain = [] }) => {
      const calls = chain.map((step) =>
        `${step.guessed ? "(guessed) " : ""}${step.symbol ?? ""} ${place(step)}`.trim(),
      );
      return `${path}: ${calls.join(" → ")}`;
    }),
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
  ];
}
