import { REDACTED } from "../redact.js";
import type { View } from "../view/index.js";
import { some, unexplainedLog } from "../view/phrases.js";
import { shorten } from "../view/printable.js";
import { commandLine } from "../view/shell.js";
import { labelled, shortTable, tag } from "./pieces.js";
import { type Block, code, codeBlock, table, text } from "./syntax.js";

const MAX_REASONS = 30;
const MAX_TESTS_PER_REASON = 12;
const MAX_FAILURES = 30;

export function runningSection(view: View): Block[] {
  const { report, say } = view;
  const { tests, commands } = report.run;
  const needed = ["must", "should"].flatMap((need) => tests.filter((test) => test.need === need));
  const blocks = [
    ...commandBlocks(view),
    ...shortTable(say, [...Map.groupBy(needed, ({ need, reason }) => need + reason).values()], MAX_REASONS, [
      [say.column.need, ([{ need }]) => say.term.need(need)],
      [`${say.column.reason} ${tag(say, "inference")}`, ([{ reason }]) => text(say.finding(reason))],
      [say.column.tests, (group) => some(say, group, MAX_TESTS_PER_REASON, ({ path }) => code(path))],
    ]),
    tests.length > needed.length && labelled(say, "inference", say.optionalTests(tests.length - needed.length)),
    needed.length > 0 && commands.length === 0 && labelled(say, "confirm", say.noCommands),
    needed.length === 0 && text(report.input.mode === "all" ? say.noSelection : say.nothingToRun),
  ];
  return [...blocks, ...executions(view)];
}

function commandBlocks({ report, say }: View): Block[] {
  const { commands, outcome } = report.run;
  if (commands.length === 0) return [];
  const groups = Map.groupBy(commands, ({ kind, source }) => `# ${say.term.command(kind)}${say.aside(source)}`);
  const lines = [...groups].flatMap(([comment, group]) => [comment, ...group.map(commandLine)]);
  return [
    labelled(say, "suggestion", outcome === undefined ? say.commands + say.space + say.notRun : say.commands),
    codeBlock("sh", lines),
    JSON.stringify(commands).includes(REDACTED) && labelled(say, "confirm", say.redactedCommand),
  ];
}

export function executions({ report, say }: View): Block[] {
  const { executions = [], failures = [], commit } = report.run;
  if (executions.length === 0) return [];
  const log = unexplainedLog(report.run);
  return [
    `### ${say.ran}`,
    commit && `${tag(say, "fact")} ${say.commit}${say.colon}${code(commit)}`,
    table(executions, [
      [say.column.command, (one) => code(shorten(commandLine(one), 200))],
      [say.column.runner, (one) => text(`${one.runner} ${one.runner_version ?? ""}`.trim())],
      [say.column.exitCode, (one) => `${one.exit_code ?? ""}`],
      [`${say.column.result} ${tag(say, "fact")}`, (one) => code(one.outcome)],
    ]),
    ...shortTable(say, failures, MAX_FAILURES, [
      [say.column.test, ({ name }) => code(name)],
      [say.column.file, ({ path }) => (path ? code(path) : "")],
      [say.column.message, ({ message }) => text(shorten(message, 300))],
      [say.column.changedReached, ({ reaches }) => some(say, reaches, 5, code)],
    ]),
    log.length > 0 && codeBlock("text", log),
  ];
}
