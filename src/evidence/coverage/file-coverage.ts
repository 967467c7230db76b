import { append } from "../../collections.js";
import type { Block, CoverageRecord, FunctionRecord } from "./record.js";
import type { SourceLines } from "./source-lines.js";
import { listsEveryLine, plainName } from "./staleness.js";

/** Tools that count differently cannot be combined way by way; then the better result stands. */
function mergeWays(known: boolean[], ways: boolean[]): boolean[] {
  if (known.length === ways.length) return known.map((taken, way) => taken || ways[way]);
  const share = (list: boolean[]): number => list.filter(Boolean).length / list.length;
  return share(ways) > share(known) ? ways : known;
}

/** What all the records of one file say together. Whatever ran in any of them ran. */
export class FileCoverage {
  readonly lines = new Map<number, boolean>();
  readonly branches = new Map<number, boolean[]>();
  /** By the line on which they start, the outer first. */
  readonly functions = new Map<number, FunctionRecord[]>();
  totals: CoverageRecord["totals"];
  /** All records so far list every line, so a line counts as run if any part of it did. */
  isDense = false;
  /** For a line on which Go blocks meet: whether each ran, by its start. */
  private readonly blocksByLine = new Map<number, Map<string, boolean>>();

  constructor(readonly source: SourceLines) {}

  add(record: CoverageRecord, isDense = listsEveryLine(record, this.source)): void {
    // Where the two styles meet only statements count, or the rest of a statement that ran would stay missed.
    const addsNoLine = isDense && !this.isDense && this.lines.size > 0;
    if (this.isDense && !isDense && record.lines.size > 0) {
      for (const line of this.lines.keys()) if (!record.lines.has(line)) this.lines.delete(line);
      for (const line of this.branches.keys()) if (!record.branches.has(line)) this.branches.delete(line);
    }
    if (record.lines.size > 0) this.isDense = isDense && !addsNoLine;

    for (const [line, hit] of record.lines) {
      if (this.source.kind(line) === "code" && (!addsNoLine || this.lines.has(line))) this.mark(line, hit);
    }
    for (const [line, ways] of record.branches) {
      const known = this.branches.get(line);
      if (known || !addsNoLine) this.branches.set(line, known ? mergeWays(known, ways) : ways);
    }
    for (const block of record.blocks) this.addBlock(block);
    this.addFunctions(record.functions);
    if (record.totals && record.totals.executed >= (this.totals?.executed ?? 0)) this.totals = record.totals;
  }

  /** Whether all that starts on the line ran. Undefined if the line is not listed. */
  ranFully(line: number): boolean | undefined {
    const parts = [...(this.branches.get(line) ?? []), ...(this.blocksByLine.get(line)?.values() ?? [])];
    return this.lines.get(line) && parts.every(Boolean);
  }

  /** A block starts at the brace that ends the line before its code, and may end at the brace that starts a line. */
  private addBlock({ line, column, endLine, endColumn, hit }: Block): void {
    const bytesOf = (at: number): Buffer => Buffer.from(this.source.text(at));
    const opensOnly = /^\s*\{?\s*(\/\/.*)?$/.test(bytesOf(line).toString("utf8", column - 1));
    const closesOnly = /^\s*\}?$/.test(bytesOf(endLine).toString("utf8", 0, endColumn - 1));
    const lines: number[] = [];
    for (let at = opensOnly ? line + 1 : line; at <= (closesOnly ? endLine - 1 : endLine); at++) {
      if (this.source.kind(at) === "code") lines.push(at);
    }
    if (lines.length === 0 && /^func\b/.test(this.source.text(line))) lines.push(line);
    for (const at of lines) {
      this.mark(at, hit);
      if (at !== line && at !== endLine) continue;
      const blocks = this.blocksByLine.get(at) ?? new Map<string, boolean>();
      const start = `${line}.${column}`;
      this.blocksByLine.set(at, blocks.set(start, hit || blocks.get(start) === true));
    }
  }

  /** Each tool names anonymous functions its own way, so functions are told apart by their place on the line. */
  private addFunctions(functions: FunctionRecord[]): void {
    const seen = new Map<number, number>();
    for (const entry of functions) {
      if (entry.name === "(empty-report)") continue;
      const position = seen.get(entry.line) ?? 0;
      seen.set(entry.line, position + 1);
      const known = this.functions.get(entry.line)?.[position];
      if (known) known.hit ||= entry.hit;
      else append(this.functions, entry.line, { ...entry, name: plainName(entry) });
    }
  }

  private mark(line: number, hit: boolean): void {
    if (hit || !this.lines.has(line)) this.lines.set(line, hit);
  }
}
