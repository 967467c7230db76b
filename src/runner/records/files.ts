import { readFileSync } from "node:fs";
import { readJUnit, type TestCaseRecord } from "../../evidence/results/junit.js";
import type { Reading } from "../types.js";

// A runner that crashed leaves no file, or half of one. Both read as no records.

export function makeRecord(fields: Pick<TestCaseRecord, "name" | "status"> & Partial<TestCaseRecord>): TestCaseRecord {
  const unnamed = { classname: "", suites: [], file: undefined, report: "" };
  return { ...unnamed, isError: false, retries: 0, message: "", details: "", ...fields };
}

export function readJson<T>(file: string): T | null {
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch {
    return null;
  }
}

export function readJUnitRecords(file: string, root: string): Promise<TestCaseRecord[] | null> {
  return readJUnit(file, { root }).catch(() => null);
}

/** Reads what the scripts in `harness/` write. */
export function readHarnessFile(file: string): Reading {
  const written = readJson<Reading>(file);
  return { ...written, records: written?.records?.map(makeRecord) ?? null };
}
