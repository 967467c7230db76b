import type { View } from "../view/index.js";
import { nextSteps, type Step } from "../view/next-steps.js";
import { baseOf } from "../view/phrases.js";
import { verdictOf } from "../view/verdict.js";
import { labelled } from "./pieces.js";
import { type Block, bullets, code, codeBlock, text } from "./syntax.js";

export function header({ report, say }: View): Block {
  const { input, tool } = report;
  const targets = input.targets.map(code).join(say.comma);
  const fields = [
    [say.header.repo, code(input.repo)],
    [say.header.mode, say.term.mode(input.mode) + (targets && say.aside(targets))],
    [say.header.base, text(baseOf(say, report))],
    [say.header.tool, `${tool.name} ${tool.version} / ${report.schema_version}`],
  ];
  return fields.map(([name, value]) => `> ${name}${say.colon}${value}`).join("  \n");
}

export function summarySection(view: View): Block[] {
  const { say } = view;
  const steps = nextSteps(view);
  return [
    bullets(verdictOf(view).map((statement) => labelled(say, statement.label, statement.text))),
    steps.length > 0 && `**${say.nextSteps}**`,
    steps.map((step, index) => `${index + 1}. ${stepLines(view, step).join("\n")}`).join("\n"),
  ];
}

function stepLines({ say }: View, step: Step): string[] {
  const items = (step.items ?? []).map(({ name, note, priority, example }) => {
    const start = example ? `<br>${say.firstCase} ${text(example)}` : "";
    return `   - ${priority ? `**${priority}** ` : ""}${code(name)}${say.colon}${text(note)}${start}`;
  });
  return [
    labelled(say, step.label, step.text),
    ...items,
    ...(step.commands ? [codeBlock("sh", step.commands, "   ")] : []),
  ];
}
