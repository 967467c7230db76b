// A Mocha reporter for `test-insight run`. Mocha's own write either a log or records, and older ones name no file.
const { writeFileSync } = require("node:fs");

module.exports = class RecordingReporter {
  constructor(runner) {
    const records = [];
    const record = (test, status, more) =>
      records.push({ name: test.titlePath().filter(Boolean).join(" > "), file: fileOf(test), status, ...more });
    runner.on("pass", (test) => record(test, "passed", { retries: test.currentRetry() }));
    runner.on("pending", (test) => record(test, "skipped"));
    runner.on("fail", (test, error) => {
      const details = String(error?.stack || error?.message || error);
      record(test, "failed", { isError: test.type === "hook", details });
      console.log(`FAIL ${records.at(-1).name}\n${details}\n`);
    });
    runner.on("end", () => {
      const count = (status) => `${records.filter((one) => one.status === status).length} ${status}`;
      console.log(["passed", "failed", "skipped"].map(count).join(", "));
      writeFileSync(process.env.TEST_INSIGHT_RECORDS, JSON.stringify({ records }));
    });
  }
};

function fileOf(node) {
  return node ? (node.file ?? fileOf(node.parent)) : undefined;
}
