import path from "node:path";
import { pathToFileURL } from "node:url";
import { readHarnessFile } from "../records/files.js";
import type { Driver, Step } from "../types.js";
import { missingCoverageTool, nodeCommand, underCoverageTool } from "./node-packages.js";
import { HARNESS, without } from "./shared.js";

const reporter = (name: string, destination: string): string[] => [
  `--test-reporter=${name}`,
  `--test-reporter-destination=${destination}`,
];

export const driveNodeTest: Driver = (assignment) => {
  const { launch, scratch, measured } = assignment;
  const results = path.join(scratch, "results.json");
  const stepWith = (...more: string[]): Step => {
    const flags = [
      ...without(launch.flags, /^--(test-reporter|test-coverage|experimental-test-coverage)/),
      ...reporter("spec", "stdout"),
      ...reporter(pathToFileURL(path.join(HARNESS, "node-test-reporter.mjs")).href, results),
      ...more,
    ];
    return {
      // With this variable, Node takes itself for the child of another test run and reports to that.
      ...nodeCommand(assignment, [...flags, ...launch.operands], { NODE_TEST_CONTEXT: undefined }),
      read: async () => readHarnessFile(results),
    };
  };
  const step = stepWith();
  if (measured.length === 0) return step;
  const wrapped = underCoverageTool(assignment, step);
  if (wrapped) return wrapped;
  // Node's own coverage counts the lines of the code that a loader hands it, and not those of the file.
  const words = [...launch.launcher, ...launch.flags, launch.setup.invocation.env.NODE_OPTIONS];
  if (/\b(tsx|ts-node|babel|swc|esbuild|loader|transform-types)\b/.test(words.join(" "))) {
    return { ...step, noCoverage: missingCoverageTool(assignment, "c8") };
  }
  const coverageFile = path.join(scratch, "lcov.info");
  return { ...stepWith("--experimental-test-coverage", ...reporter("lcov", coverageFile)), coverageFile };
};
