// https://jestjs.io/docs/configuration#testresultsprocessor-string; Vitest's `json` reporter has the same form.
import { basename } from "node:path";
import type { TestCaseRecord } from "../../evidence/results/junit.js";
import { makeRecord, readJson } from "./files.js";

interface AssertionResult {
  title: string;
  ancestorTitles: string[];
  status: string;
  failureMessages: string[] | null;
  /** Jest counts the attempts; Vitest keeps the messages of those that failed. */
  invocations?: number;
}

interface FileResult {
  name: string;
  status: string;
  message: string;
  assertionResults: AssertionResult[];
}

export function readJestJson(file: string): TestCaseRecord[] | null {
  return readJson<{ testResults?: FileResult[] }>(file)?.testResults?.flatMap(recordsOfFile) ?? null;
}

function recordsOfFile({ name: file, status, message, assertionResults }: FileResult): TestCaseRecord[] {
  const records = assertionResults.map((result) => recordOf(file, result));
  if (status !== "failed" || records.some((record) => record.status === "failed")) return records;
  const details = message.replace(/^.*Test suite failed to run.*/, "") || "A hook of the file or of a suite failed.";
  return [...records, makeRecord({ name: basename(file), file, status: "failed", isError: true, details })];
}

function recordOf(file: string, result: AssertionResult): TestCaseRecord {
  const status = result.status === "passed" || result.status === "failed" ? result.status : "skipped";
  const messages = result.failureMessages ?? [];
  const retried = result.invocations === undefined ? messages.length : result.invocations - 1;
  const details = messages.join("\n");
  return makeRecord({
    name: [...result.ancestorTitles, result.title].filter(Boolean).join(" > "),
    file,
    status,
    details,
    isError: details.includes("Unexpected .only modifier"),
    retries: status === "passed" ? retried : 0,
  });
}
