// https://pkg.go.dev/golang.org/x/tools/cover#ParseProfiles
import { type CoverageReader, CoverageRecord, isLineNumber } from "./record.js";

const BLOCK = /^(\d+)\.(\d+),\s*(\d+)\.(\d+)\s+\d+\s+(\d+)$/;
/** A longer run of one file's blocks is handed on in parts, which are merged like any two records. */
const MAX_BLOCKS = 200_000;

export const readGoProfile: CoverageReader = async (report, take) => {
  let record: CoverageRecord | undefined;
  await report.eachLine((text, number) => {
    // Profiles that were joined repeat their header.
    if (text.startsWith("mode:")) return;
    const colon = text.lastIndexOf(":");
    const [, line, column, endLine, endColumn, hits] = BLOCK.exec(text.slice(colon + 1).trimStart())?.map(Number) ?? [];
    if (colon < 1 || !isLineNumber(line) || !isLineNumber(endLine) || endLine < line) {
      throw report.fault("it is not of the form file:line.column,line.column statements count", `line ${number}`);
    }
    const name = text.slice(0, colon);
    if (record?.name !== name || record.blocks.length >= MAX_BLOCKS) {
      if (record) take(record);
      record = new CoverageRecord(name);
    }
    record.blocks.push({ line, column, endLine, endColumn, hit: hits > 0 });
  });
  if (record) take(record);
  return "go";
};
