import { groupBy } from "../collections.js";
import type { Report } from "./types/report.js";
import { type View, viewOf } from "./view/index.js";
import { nextSteps, type Step } from "./view/next-steps.js";
import { place } from "./view/phrases.js";
import { printable, shorten } from "./view/printable.js";
import { asOperand } from "./view/shell.js";
import { verdictOf } from "./view/verdict.js";

const MAX_EXPLAINED = 5;
const MAX_CHAINS = 3;
const MAX_WARNING_KINDS = 5;

/** The summary for a terminal. No line starts with repository text, which a CI runner could read as a command. */
export function renderText(report: Report): string {
  const view = viewOf(report);
  const steps = nextSteps(view);
  const paragraphs = [
    verdictOf(view).map((statement) => statement.text),
    report.input.mode === "target" ? explainTargets(view) : [],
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

function stepLines({ say }: View, { text, items = [], commands = [] }: Step, number: string): string[] {
  return [
    number + text,
    ...items.flatMap(({ name, note, priority = "-", line, example }) => [
      `   ${priority} ${name}${line ? say.aside(say.line(line)) : ""}${say.colon}${note}`,
      ...(example ? [`      ${say.firstCase} ${example}`] : []),
    ]),
    ...commands.map((command) => `     ${command}`),
  ];
}

function explainTargets({ ranked, say }: View): string[] {
  const lines = ranked.slice(0, MAX_EXPLAINED).flatMap(({ id, reach, evidence_level, tests, test_count }) => {
    const shown = ranked.length === 1 ? tests : tests.slice(0, MAX_CHAINS);
    const chains = shown.map(({ path, chain = [] }) => {
      const steps = chain.map(
        (step) => `${step.guessed ? "?" : ""}${step.symbol ? `${step.symbol}${say.aside(place(step))}` : place(step)}`,
      );
      return `  - ${(chain[0]?.path === path ? steps : [path, ...steps]).join(" → ")}`;
    });
    const grade = `${say.column.reach} ${say.term.reach(reach)}${say.comma}${say.column.grade} ${evidence_level}`;
    const rest = test_count > shown.length ? [`  - ${say.moreTests(test_count - shown.length)}`] : [];
    return [
      `* ${id}${say.colon}${grade.replace(/^\w|(?<=, )\w/g, (first) => first.toLowerCase())}`,
      ...chains,
      ...rest,
    ];
  });
  return ranked.length > MAX_EXPLAINED ? [...lines, `* ${say.more(ranked.length - MAX_EXPLAINED)}`] : lines;
}

function warningLines({ report, say }: View): string[] {
  const kinds = [...groupBy(report.warnings, (warning) => warning.code)];
  const lines = kinds.slice(0, MAX_WARNING_KINDS).map(([code, [{ path, message }, ...others]]) => {
    const where = path && !message.includes(path) ? `${path}: ` : "";
    const rest = others.length > 0 ? say.aside(say.more(others.length)) : "";
    return `! ${code}: ${where}${shorten(say.finding(message), 300)}${rest}`;
  });
  return kinds.length > lines.length ? [...lines, `! ${say.more(kinds.length - lines.length)}`] : lines;
}
