// https://pkg.go.dev/cmd/test2json
import type { TestCaseRecord } from "../../evidence/results/junit.js";
import { makeRecord } from "./files.js";

interface GoEvent {
  Action: string;
  Package?: string;
  Test?: string;
  Output?: string;
  /** From Go 1.24, compiler output comes as events of the package that was built. */
  ImportPath?: string;
  FailedBuild?: string;
}

const MAX_DETAILS = 4000;
const STATUSES: Record<string, TestCaseRecord["status"]> = { pass: "passed", fail: "failed", skip: "skipped" };

function eventOf(line: string): GoEvent {
  try {
    if (line.startsWith("{")) return JSON.parse(line);
  } catch {
    // The first line of output that was cut, or text of a test that looks like an event.
  }
  return { Action: "output", Output: `${line}\n` };
}

/** The records of `go test -json`, and what it would have printed without that flag. */
export function readGoEvents(stdout: string, stderr: string): { records: TestCaseRecord[]; text: string } {
  const all = new Map<string, TestCaseRecord>();
  let loose = "";
  for (const event of stdout.split("\n").filter(Boolean).map(eventOf)) {
    const { Action, Package = event.ImportPath ?? "", Test = "", Output = "" } = event;
    // A test with no result was running when its process died.
    const record = all.getOrInsertComputed(`${Package} ${Test}`, () =>
      makeRecord({ name: Test, classname: Package, status: Test ? "failed" : "skipped" }),
    );
    record.status = STATUSES[Action] ?? record.status;
    // With `-count`, a test has several results.
    if (Action === "fail") record.retries++;
    if (record.details.length < MAX_DETAILS) record.details += Output.replace(/^(=== [A-Z]|# ).*\n/, "");
    if (event.FailedBuild) record.details = all.get(`${event.FailedBuild} `)?.details ?? record.details;
    if (!Test) loose += Output;
  }
  const records = withoutEchoes([...all.values()], stderr);
  const failures = records.filter((record) => record.status === "failed" && !record.isError);
  return { records, text: failures.map((record) => record.details).join("") + loose };
}

/** A failure is repeated by each test around it and by its package. A package counts only if no test explains it. */
function withoutEchoes(records: TestCaseRecord[], stderr: string): TestCaseRecord[] {
  const explained = new Map<string, TestCaseRecord>();
  for (const record of records.filter((one) => one.status === "failed" && one.name)) {
    const parts = record.name.split("/");
    for (const at of parts.keys()) explained.set(`${record.classname} ${parts.slice(0, at).join("/")}`, record);
  }
  return records.flatMap((record) => {
    const inner = explained.get(`${record.classname} ${record.name}`);
    // A panic is printed under the outermost test.
    if (inner && record.name) inner.details += record.details;
    if (inner || (!record.name && record.status !== "failed")) return [];
    if (record.status !== "passed") record.retries = 0;
    if (record.name) return record;
    return {
      ...record,
      name: record.classname,
      isError: true,
      details: stderr.replace(/^# .*\n/gm, "") + record.details,
    };
  });
}
