import type { CodeSymbol } from "../../graph/types.js";
import type { Definition } from "../../languages/file-index.js";
import type { TargetCoverage } from "../../report/types/evidence.js";
import type { FileCoverage } from "./file-coverage.js";
import type { FunctionRecord } from "./record.js";

export interface Measurement {
  coverage: TargetCoverage;
  /** Its changed lines that belong to a listed statement. */
  changedLines: number;
}

export const noData = (): Measurement => ({ coverage: { state: "no_data", missed_lines: [] }, changedLines: 0 });

const percent = (part: number, whole: number): number => Math.floor((part / whole) * 1000) / 10;

function listedBetween({ lines }: FileCoverage, first: number, last: number): number[] {
  const listed: number[] = [];
  for (let line = first; line <= last; line++) if (lines.has(line)) listed.push(line);
  return listed;
}

/** The first line that runs only when the function does. Its header also runs when it is merely defined. */
function firstOwnLine({ source }: FileCoverage, { line, bodyLine }: Definition): number {
  if (source.language === "go") return line;
  return source.indent(bodyLine) > source.indent(line) ? bodyLine : bodyLine + 1;
}

function wasCalled(
  file: FileCoverage,
  definition: Definition,
  own: number[],
  sharesLine: boolean,
): boolean | undefined {
  const { name, line, bodyLine, endLine } = definition;
  // coverage.py derives its function counts from lines, so it calls a one-line function run on import.
  const entries: FunctionRecord[] = [];
  if (file.source.language === "javascript") {
    for (let at = line; at <= bodyLine; at++) entries.push(...(file.functions.get(at) ?? []));
  }
  const named = entries.find((entry) => entry.name === name);
  if (named) return named.hit;
  // In a dense report the last line also holds what follows the function.
  const telling = own.filter((at) => !(file.isDense && at === endLine && file.lines.get(at)));
  if (telling.length > 0) return telling.some((at) => file.lines.get(at));
  if (entries.length > 0 && (!sharesLine || entries.every(({ hit }) => hit === entries[0].hit))) return entries[0].hit;
  return file.lines.get(bodyLine) === false ? false : undefined;
}

/** Top-level code, a class or a variable: its lines, less those of the symbols within it. */
function linesOutsideOthers(file: FileCoverage, symbol: CodeSymbol, siblings: CodeSymbol[]): number[] {
  const { line, endLine } = symbol.definition;
  const own = new Set(listedBetween(file, line, endLine));
  for (const { definition: other, name } of siblings) {
    if (other === symbol.definition || name === null || other.line < line || other.endLine > endLine) continue;
    if (symbol.name !== null && other.line === line && other.endLine === endLine) continue;
    for (let at = other.line; at <= other.endLine; at++) own.delete(at);
  }
  return [...own];
}

function fromTotals({ totals }: FileCoverage, symbol: CodeSymbol): Measurement {
  if (!totals?.whole || !symbol.isTarget) return noData();
  const coverage = { state: totals.whole, missed_lines: [], line_percent: totals.whole === "executed" ? 100 : 0 };
  return { coverage, changedLines: 0 };
}

/** What coverage says of one symbol. `siblings` are the symbols of its file, and `changed` its changed lines. */
export function measure(
  file: FileCoverage,
  symbol: CodeSymbol,
  siblings: CodeSymbol[],
  changed?: number[],
): Measurement {
  const { definition } = symbol;
  const isFunction = definition.kind === "function";
  const start = isFunction ? firstOwnLine(file, definition) : definition.line;
  const own = isFunction ? listedBetween(file, start, definition.endLine) : linesOutsideOthers(file, symbol, siblings);
  const sharesLine =
    own.length === 0 &&
    siblings.some((one) => one !== symbol && one.isTarget && one.definition.line === definition.line);
  let ran = own.length > 0 ? own.some((line) => file.lines.get(line)) : undefined;
  if (isFunction) ran = wasCalled(file, definition, own, sharesLine);
  if (ran === undefined) return fromTotals(file, symbol);

  const lines = own.length > 0 ? own : [definition.bodyLine];
  const isMissed = (line: number): boolean => !ran || (own.length > 0 && file.lines.get(line) === false);
  const missed = lines.filter(isMissed);
  const coverage: TargetCoverage = {
    state: !ran ? "not_executed" : missed.length > 0 ? "partial" : "executed",
    missed_lines: missed,
    line_percent: percent(lines.length - missed.length, lines.length),
  };

  const ways = lines.flatMap((line) => file.branches.get(line) ?? []);
  if (ran && ways.length > 0) {
    coverage.branch_percent = percent(ways.filter(Boolean).length, ways.length);
    const partial = lines.filter((line) => !isMissed(line) && file.branches.get(line)?.includes(false));
    if (partial.length > 0) Object.assign(coverage, { state: "partial", partial_lines: partial });
  }
  if (!changed) return { coverage, changedLines: 0 };

  const listed = new Map(lines.map((line) => [line, isMissed(line)]));
  const judged = changed.flatMap((line) => {
    const statement = file.source.statementAt(line, listed, lines[0]);
    return statement === undefined ? [] : [{ line, isMissed: listed.get(statement) }];
  });
  coverage.missed_changed_lines = judged.filter((one) => one.isMissed).map((one) => one.line);
  const executed = judged.length - coverage.missed_changed_lines.length;
  if (judged.length > 0) coverage.changed_line_percent = percent(executed, judged.length);
  return { coverage, changedLines: judged.length };
}
