// A node:test reporter for `test-insight run`. Node's JUnit reporter names no file, and counts an empty file as a test.
import path from "node:path";
import { fileURLToPath } from "node:url";

const MAX_DETAILS = 4000;

export default async function* report(events) {
  const records = [];
  const errorOutput = new Map();
  // The names of the suites and tests around the current one. Starts are reported in the order of results.
  const titles = [];
  for await (const { type, data } of events) {
    const file = data?.file && path.resolve(data.file.startsWith("file:") ? fileURLToPath(data.file) : data.file);
    if (type === "test:stderr")
      errorOutput.set(file, `${errorOutput.get(file) ?? ""}${data.message}`.slice(-MAX_DETAILS));
    if (type === "test:start") titles[data.nesting] = data.name;
    if (type !== "test:pass" && type !== "test:fail") continue;

    const { error, type: kind } = data.details;
    const name = [...titles.slice(0, data.nesting), data.name].join(" > ");
    const isWholeFile = data.nesting === 0 && path.resolve(data.name) === file;
    if (data.skip || data.todo) records.push({ name, file, status: "skipped" });
    else if (!error && !isWholeFile && kind !== "suite") records.push({ name, file, status: "passed" });
    else if (error && isWholeFile) {
      const details = errorOutput.get(file) ?? error.message;
      const message = /^\w*Error\b.*/m.exec(details)?.[0] ?? "";
      records.push({ name: path.basename(file), file, status: "failed", isError: true, message, details });
    } else if (error && error.failureType !== "subtestsFailed") {
      const isError = kind === "suite" || /^(hookFailed|cancelledByParent)$/.test(error.failureType);
      records.push({ name, file, status: "failed", isError, details: String(error.cause?.stack ?? error.message) });
    }
  }
  yield JSON.stringify({ version: process.versions.node, records });
}
