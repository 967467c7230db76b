import { explainTargets } from "./explain.js";
import type { Report } from "./types/report.js";
import { type View, viewOf } from "./view/index.js";
import { nextSteps, type Step, type StepItem } from "./view/next-steps.js";
import { printable, shorten } from "./view/printable.js";
import { asOperand } from "./view/shell.js";
import { verdictOf } from "./view/verdict.js";

const MAX_WARNING_KINDS = 5;

/** The summary for a terminal. No line starts with repository text, which a CI runner could read as a command. */
export function renderText(report: Report): string {
  const view = viewOf(report);
  const isExplained = report.input.mode === "target";
  // A list of targets would only repeat the paragraphs that explain them.
  const steps = nextSteps(view).filter((step) => !(isExplained && step.items?.some((item) => item.priority)));
  const paragraphs = [
    verdictOf(view).map((statement) => statement.text),
    ...(isExplained ? explainTargets(view) : []),
    steps.flatMap((step, index) => stepLines(view, step, steps.length > 1 ? `${index + 1}. ` : "")),
    warningLines(view),
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.map(printable).join("\n")}\n`)
    .join("\n");
}

/** The tests that must or should run, one path a line. */
export function renderTestList({ run }: Report): string {
  const needed = run.tests.filter((test) => test.need !== "optional");
  return needed.map((test) => `${printable(asOperand(test.path))}\n`).join("");
}

function stepLines(view: View, { text, items, commands = [] }: Step, number: string): string[] {
  return [number + text, ...itemLines(view, items), ...commands.map((command) => `     ${command}`)];
}

export function itemLines({ say }: View, items: StepItem[] = []): string[] {
  return items.flatMap(({ name, note, priority = "-", line, example }) => [
    `   ${priority} ${name}${line ? say.aside(say.line(line)) : ""}${say.colon}${note}`,
    ...(example ? [`      ${say.firstCase} ${example}`] : []),
  ]);
}

function warningLines({ report, say }: View): string[] {
  const kinds = [...Map.groupBy(report.warnings, (warning) => warning.code)];
  const lines = kinds.slice(0, MAX_WARNING_KINDS).map(([code, [{ path, message }, ...others]]) => {
    const where = path && !message.includes(path) ? `${path}: ` : "";
    const rest = others.length > 0 ? say.aside(say.more(others.length)) : "";
    return `! ${code}: ${where}${shorten(say.finding(message), 300)}${rest}`;
  });
  return kinds.length > lines.length ? [...lines, `! ${say.more(kinds.length - lines.length)}`] : lines;
}
