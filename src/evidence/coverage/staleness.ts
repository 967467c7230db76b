import { createHash } from "node:crypto";
import type { Definition } from "../../languages/file-index.js";
import type { Block, CoverageRecord, FunctionRecord } from "./record.js";
import type { SourceLines } from "./source-lines.js";

/** Reports made from V8's ranges list every line, or nearly; the others list only where statements start. */
export function listsEveryLine({ lines }: CoverageRecord, source: SourceLines): boolean {
  let brackets = 0;
  for (const line of lines.keys()) if (source.kind(line) === "bracket") brackets++;
  return source.language === "javascript" && brackets > 0 && brackets >= source.brackets * 0.8;
}

function misplacedLine(record: CoverageRecord, source: SourceLines): string | undefined {
  const lines = [...record.lines.keys()];
  // c8 counts the empty line after a final newline, and coverage.py gives an empty module a line.
  const beyond = lines.find(
    (line) => line > source.count + 1 || (line > Math.max(source.count, 1) && !record.lines.has(line - 1)),
  );
  if (beyond !== undefined) return `it has line ${beyond}, and the file has ${source.count} lines`;
  // Converters of Go profiles list all the lines of a block.
  if (source.language === "go" || lines.length >= source.count) return undefined;

  const isDense = listsEveryLine(record, source);
  const isMisplaced = (line: number): boolean =>
    line > 1 && (isDense ? source.kind(line) === "blank" : source.kind(line) !== "code");
  const misplaced = lines.filter(isMisplaced);
  // Source maps put an odd statement in the wrong place; an edit shifts all the statements after it.
  const tolerated = source.language === "python" ? 0 : Math.floor(lines.length / 100);
  return misplaced.length > tolerated ? `it has line ${misplaced[0]}, where no statement starts` : undefined;
}

function alteredLine({ checksums }: CoverageRecord, source: SourceLines): string | undefined {
  for (const [line, checksum] of checksums) {
    const actual = createHash("md5").update(source.text(line)).digest("base64");
    if (!actual.startsWith(checksum)) return `line ${line} has another checksum`;
  }
  return undefined;
}

function isMisplacedBlock({ line, column, endLine, endColumn }: Block, source: SourceLines): boolean {
  const fits = (at: number, offset: number): boolean =>
    source.kind(at) !== "blank" && offset <= Buffer.byteLength(source.text(at)) + 1;
  return !fits(line, column) || !fits(endLine, endColumn);
}

/** `get size` and `Shelf.size` are both `size`. */
export function plainName({ name }: FunctionRecord): string {
  return name.slice(Math.max(name.lastIndexOf("."), name.lastIndexOf(" ")) + 1);
}

/** A compiler gives a class without a constructor one, to set its fields in. */
function lacksConstructorAt(line: number, definitions: Definition[], constructors: Definition[]): boolean {
  return definitions.some(
    (one, id) =>
      one.kind === "class" &&
      one.line <= line &&
      line <= one.endLine &&
      !constructors.some(({ parent }) => parent === id),
  );
}

function misplacedFunction(record: CoverageRecord, source: SourceLines, definitions: Definition[]): string | undefined {
  if (source.language === "go" || record.functions.length === 0) return undefined;
  const named = definitions.filter(({ kind, symbol }) => kind === "function" && symbol !== null);
  const byName = Map.groupBy(named, ({ name }) => name);
  const starts = new Set(named.map(({ line }) => line));
  for (const entry of record.functions) {
    const name = plainName(entry).replace(/_\d+$/, "");
    // Tools make up names for anonymous functions, and compilers add helpers that start with an underscore.
    if (!/^[\w$]+$/.test(name) || /^(anonymous|__|_[a-z]+[A-Z])/.test(name) || source.text(entry.line).includes(name))
      continue;
    if (name === "constructor" && lacksConstructorAt(entry.line, definitions, byName.get(name) ?? [])) continue;
    const isHere = ({ line, bodyLine }: Definition): boolean =>
      entry.line === line || (line < entry.line && entry.line < bodyLine);
    const isFunctionLine = /=>|\bfunction\b/.test(source.text(entry.line)) && !starts.has(entry.line);
    const namesakes = byName.get(name);
    if (namesakes && !namesakes.some(isHere) && !isFunctionLine) return `it has ${name} at line ${entry.line}`;
    if (starts.has(entry.line) && !source.whole.includes(name)) return `it has ${name}, which the file does not define`;
  }
  return undefined;
}

/** Why the record cannot have been made from the file as it is now, if so. */
export function misfitOf(record: CoverageRecord, source: SourceLines, definitions: Definition[]): string | undefined {
  if (record.totals && record.totals.lines > source.count + 1) return "it counts more lines than the file has";
  const block = record.blocks.find((one) => isMisplacedBlock(one, source));
  if (block) return `its block at line ${block.line} does not fit the code there`;
  return misplacedLine(record, source) ?? alteredLine(record, source) ?? misplacedFunction(record, source, definitions);
}
