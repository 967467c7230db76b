// https://github.com/istanbuljs/istanbuljs/blob/main/docs/raw-output.md
import { append } from "../../collections.js";
import { type CoverageReader, CoverageRecord, isLineNumber } from "./record.js";

interface Range {
  start?: { line?: unknown };
}

interface Total {
  total?: unknown;
  covered?: unknown;
}

/** An entry of `coverage-final.json` or of `coverage-summary.json`, as far as it can be trusted to be one. */
interface Entry {
  data?: Entry;
  statementMap?: Record<string, Range | null>;
  fnMap?: Record<string, { name?: unknown; decl?: Range; loc?: Range } | null>;
  branchMap?: Record<string, { loc?: Range; locations?: Range[] } | null>;
  s?: Record<string, unknown>;
  f?: Record<string, unknown>;
  b?: Record<string, unknown>;
  inputSourceMap?: unknown;
  lines?: Total;
  functions?: Total;
}

function readDetails(name: string, entry: Entry): CoverageRecord | null {
  const record = new CoverageRecord(name);
  record.sourceMap = entry.inputSourceMap;
  for (const [id, range] of Object.entries(entry.statementMap ?? {})) {
    const line = range?.start?.line;
    const hits = entry.s?.[id];
    if (!isLineNumber(line) || typeof hits !== "number") return null;
    record.addLine(line, hits > 0);
  }
  for (const [id, declared] of Object.entries(entry.fnMap ?? {})) {
    const line = (declared?.decl ?? declared?.loc)?.start?.line;
    if (isLineNumber(line)) record.functions.push({ name: `${declared?.name}`, line, hit: Number(entry.f?.[id]) > 0 });
  }
  for (const [id, branch] of Object.entries(entry.branchMap ?? {})) {
    const line = (branch?.loc ?? branch?.locations?.[0])?.start?.line;
    const ways = entry.b?.[id];
    if (isLineNumber(line) && Array.isArray(ways)) for (const hits of ways) append(record.branches, line, hits > 0);
  }
  return record;
}

function readTotals(name: string, { lines, functions }: Entry): CoverageRecord | null {
  if (typeof lines?.total !== "number" || typeof lines.covered !== "number") return null;
  const record = new CoverageRecord(name);
  const noneRan = lines.covered === 0 || (functions?.covered === 0 && functions.total !== 0);
  const allRan = lines.covered === lines.total && functions?.covered === functions?.total;
  const whole = lines.total === 0 ? null : noneRan ? "not_executed" : allRan ? "executed" : null;
  record.totals = { lines: lines.total, executed: lines.covered, whole };
  return record;
}

export const readIstanbul: CoverageReader = async (report, take) => {
  const entries = (await report.json()) as Record<string, Entry | null>;
  const isSummary = entries.total?.lines !== undefined;
  for (const [name, value] of Object.entries(entries)) {
    if (isSummary && name === "total") continue;
    // Some versions of Jest wrap each entry in `data`.
    const entry = value?.data ?? value ?? {};
    const record = entry.statementMap ? readDetails(name, entry) : readTotals(name, entry);
    if (!record)
      throw report.fault("it is no entry of an Istanbul report", `key ${JSON.stringify(name.slice(0, 200))}`);
    take(record);
  }
  return isSummary ? "istanbul-summary" : "istanbul";
};
