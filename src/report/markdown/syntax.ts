import { splitCode } from "../view/phrases.js";
import { printable } from "../view/printable.js";

/** A paragraph, list or table. Nothing, where a condition does not hold. */
export type Block = string | false | null | undefined;

/** Also what GitHub adds to Markdown: autolinks, formulas, and mentions of people and issues. */
const MARKUP = /[\\`*[\]~$]|<(?![= ])|&(?=#?\w+;)|(?<![a-z\d])_|_(?![a-z\d])|(?<=:)\/(?=\/)|(?<=www)\./gi;
const MENTION = /(@[\w-]+(?:[./][\w-]+)*|#\d+)/;

function fenceFor(content: string, least: number): string {
  const longest = (content.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(least, longest + 1));
}

export function code(content: string): string {
  const line = printable(content);
  const fence = fenceFor(line, 1);
  const padding = /^[` ]|[` ]$|^$/.test(line) ? " " : "";
  return fence + padding + line + padding + fence;
}

/** Any text, shown as it is but for its `code`. It must not start a line. */
export function text(content: string): string {
  const parts = splitCode(content).flatMap((part, index) => (index % 2 ? [part] : part.split(MENTION)));
  // Two code spans that touch would be read as one, with a longer fence.
  return parts
    .map((part, index) => {
      if (index % 2) return code(part);
      const isBetweenSpans = part === "" && index > 0 && index < parts.length - 1;
      return isBetweenSpans ? " " : printable(part).replace(MARKUP, "\\$&");
    })
    .join("");
}

export function codeBlock(language: string, lines: string[], indent = ""): string {
  const fence = fenceFor(lines.join("\n"), 3);
  return [fence + language, ...lines.map(printable), fence].map((line) => indent + line).join("\n");
}

export function bullets(items: Block[]): string {
  return items.flatMap((item) => (item ? `- ${item}` : [])).join("\n");
}

export type Column<Row> = [heading: string, cell: (row: Row) => string];

/** A column that is empty in every row is left out, and so is a table without rows. */
export function table<Row>(rows: Row[], columns: Column<Row>[]): string {
  const filled = columns
    .map(([heading, cell]) => ({ heading, cells: rows.map(cell) }))
    .filter(({ cells }) => cells.some(Boolean));
  if (filled.length === 0) return "";
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [
    line(filled.map(({ heading }) => heading)),
    line(filled.map(() => "---")),
    ...rows.map((_, row) => line(filled.map(({ cells }) => cells[row]))),
  ].join("\n");
}

export function document(blocks: Block[]): string {
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
