import path from "node:path";
import type { TestCaseRecord } from "../../evidence/results/junit.js";
import { readJUnitRecords } from "../records/files.js";
import type { Driver } from "../types.js";
import { installedVersion, nodeCommand } from "./node-packages.js";
import { without } from "./shared.js";

export const drivePlaywright: Driver = (assignment) => {
  const { launch, scratch, project } = assignment;
  const results = path.join(scratch, "results.xml");
  const flags = [
    ...without(launch.flags, /^--(reporter|retries|output|forbid-only)$/),
    // Its JUnit report shows a test that passed on a retry of its own as a plain pass.
    ...["--forbid-only", "--retries=0", "--reporter=line,junit", `--output=${path.join(scratch, "output")}`],
  ];
  // The variable was renamed in version 1.45.
  const env = { PLAYWRIGHT_JUNIT_OUTPUT_FILE: results, PLAYWRIGHT_JUNIT_OUTPUT_NAME: results };
  return {
    ...nodeCommand(assignment, [...flags, ...launch.operands], env),
    version: installedVersion(assignment, "@playwright/test") ?? installedVersion(assignment, "playwright"),
    async read({ stdout }) {
      if (/browserType\.launch\w*: Executable doesn't exist/.test(stdout)) {
        return { records: null, blocked: "Playwright has no browser. Run `npx playwright install` first." };
      }
      const records = await readJUnitRecords(results, project.root);
      return { records: records?.map(asTestFailure) ?? null };
    },
  };
};

/** Playwright writes `<error>` for whatever a test throws outside `expect`, and only its first line as the message. */
function asTestFailure(record: TestCaseRecord): TestCaseRecord {
  const start = record.details.indexOf(record.message);
  return { ...record, isError: false, message: start < 0 ? record.message : record.details.slice(start) };
}
