import { stripVTControlCharacters } from "node:util";
import { compareText } from "../../collections.js";
import type { TestResult } from "../../report/types/evidence.js";
import type { TestCaseRecord } from "./junit.js";

const MAX_MESSAGE = 300;

/** The first line that says something. gotestsum's message is always "Failed", and Go's log starts with a banner. */
export function failureMessage({ message, details }: TestCaseRecord): string {
  const lines = stripVTControlCharacters(`${message === "Failed" ? "" : message}\n${details}`).split(/\r?\n/);
  const first = lines.map((line) => line.trim()).find((line) => line !== "" && !/^(===|---) [A-Z]/.test(line));
  return (first ?? message).slice(0, MAX_MESSAGE);
}

/** With the class or suites, unless those only repeat the name or the file. */
export function fullName({ name, classname, suites }: TestCaseRecord): string {
  // node:test gives every case the class `test`.
  const context = classname === "test" ? suites.join(" > ") : classname;
  return context === "" || name.startsWith(context) || /\.[cm]?[jt]sx?$|\//.test(context)
    ? name
    : `${context} > ${name}`;
}

/** One result per test, over all its runs. A test that both passed and failed is flaky. */
export function tally(cases: TestCaseRecord[], pathOf: (record: TestCaseRecord) => string | null): TestResult[] {
  const located = cases.map((record) => ({ record, path: pathOf(record), name: fullName(record) }));
  const tests = Map.groupBy(located, ({ record, path, name }) => `${path ?? record.classname}\0${name}`);
  const results = [...tests.values()].map((runs): TestResult => {
    const records = runs.map(({ record }) => record);
    const count = (status: TestCaseRecord["status"]): number => records.filter((one) => one.status === status).length;
    const passes = count("passed");
    const failures = records.reduce((sum, { retries }) => sum + retries, count("failed"));
    const outcome = failures === 0 ? (passes > 0 ? "passed" : "skipped") : passes > 0 ? "flaky" : "failed";
    const latest = failures > 0 && records.findLast(({ message, details }) => message !== "" || details.trim() !== "");
    const { name, path } = runs[0];
    return {
      name,
      path,
      outcome,
      runs: passes + failures,
      failures,
      ...(latest && { message: failureMessage(latest) }),
    };
  });
  return results.sort((a, b) => compareText(a.path ?? "", b.path ?? "") || compareText(a.name, b.name));
}
