import path from "node:path";
import { readHarnessFile } from "../records/files.js";
import type { Driver, Step } from "../types.js";
import { installedVersion, missingCoverageTool, nodeCommand, underCoverageTool } from "./node-packages.js";
import { HARNESS, without } from "./shared.js";

export const driveMocha: Driver = (assignment) => {
  const { launch, scratch, measured } = assignment;
  const results = path.join(scratch, "results.json");
  const flags = [
    ...without(launch.flags, /^(-[RO]|--reporter.*|--forbid-only)$/),
    // One `.only` would silence every other selected file.
    ...["--forbid-only", `--reporter=${path.join(HARNESS, "mocha-reporter.cjs")}`],
  ];
  const step: Step = {
    ...nodeCommand(assignment, [...flags, ...launch.operands], { TEST_INSIGHT_RECORDS: results }),
    version: installedVersion(assignment, "mocha"),
    read: async () => readHarnessFile(results),
  };
  if (measured.length === 0) return step;
  return underCoverageTool(assignment, step) ?? { ...step, noCoverage: missingCoverageTool(assignment, "c8") };
};
