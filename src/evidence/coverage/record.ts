import type { ReportFile } from "../report-file.js";

export interface FunctionRecord {
  name: string;
  line: number;
  hit: boolean;
}

/** A Go block. Columns count bytes from 1, and the end is exclusive. */
export interface Block {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  hit: boolean;
}

/** What a report says of one file, in the same terms for every format. */
export class CoverageRecord {
  readonly lines = new Map<number, boolean>();
  /** Whether each way out of a line was taken. */
  readonly branches = new Map<number, boolean[]>();
  readonly functions: FunctionRecord[] = [];
  readonly blocks: Block[] = [];
  /** The MD5 of a line's text, in base64. */
  readonly checksums = new Map<number, string>();
  /** A summary knows only how much of the file ran. */
  totals?: { lines: number; executed: number; whole: "executed" | "not_executed" | null };
  /** The source map of a built file, if the report carries it. */
  sourceMap?: unknown;

  /** `roots` are the folders that `name` may be relative to. */
  constructor(
    readonly name: string,
    readonly roots: string[] = [],
  ) {}

  /** A line ran if any of its statements did. */
  addLine(line: number, hit: boolean): void {
    if (hit || !this.lines.has(line)) this.lines.set(line, hit);
  }
}

/** Hands each record on as soon as it is complete, so that a large report is never held whole. */
export type CoverageReader = (report: ReportFile, take: (record: CoverageRecord) => void) => Promise<string>;

/** No file that we analyse has more lines, which also bounds the memory that one record can take. */
const MAX_LINE = 2 ** 21;

export function isLineNumber(value: unknown): value is number {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) <= MAX_LINE;
}

/** `Number`, except that blank or missing text is no number. */
export function numberIn(text: string | undefined): number {
  return text?.trim() ? Number(text) : Number.NaN;
}
