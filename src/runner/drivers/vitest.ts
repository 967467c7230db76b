import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { TestCaseRecord } from "../../evidence/results/junit.js";
import { escapeGlob } from "../../project/globs.js";
import { readJestJson } from "../records/jest-json.js";
import type { Assignment, Driver, Step } from "../types.js";
import { installedVersion, missingCoverageTool, nodeCommand } from "./node-packages.js";
import { without } from "./shared.js";

const MAX_STACK = 4000;
const PROVIDERS = ["v8", "istanbul"];

export const driveVitest: Driver = (assignment) => {
  const { launch, scratch } = assignment;
  const results = path.join(scratch, "results.json");
  const version = installedVersion(assignment, "vitest");
  const { flags: coverageFlags, ...coverage } = coverageOf(assignment, version);
  const flags = [
    ...without(launch.flags, /^--(reporter|outputFile|(no-)?coverage)\b/),
    ...["--reporter=default", "--reporter=json", `--outputFile.json=${results}`],
    ...coverageFlags,
  ];
  return {
    // Outside CI, Vitest writes the snapshots that are missing, into test files too.
    ...nodeCommand(assignment, [...flags, ...launch.operands], { CI: "true" }),
    ...coverage,
    version,
    read: async ({ stdout, stderr }) => ({
      records: readJestJson(results)?.map((record) => withStack(record, stderr)) ?? null,
      exitExcused: /ERROR: (Coverage for|Uncovered) /.test(stderr) && !/Unhandled Errors?/.test(stdout + stderr),
    }),
  };
};

/** The JSON has no stack for a file that failed to load, so only the log tells where that happened. */
function withStack(record: TestCaseRecord, stderr: string): TestCaseRecord {
  if (!record.isError) return record;
  const start = stderr.indexOf(record.details);
  const [details] = start < 0 ? [record.details] : stderr.slice(start, start + MAX_STACK).split("⎯⎯⎯");
  return { ...record, message: record.details, details: stripVTControlCharacters(details) };
}

function coverageOf(
  assignment: Assignment,
  version: string | undefined,
): Pick<Step, "coverageFile" | "noCoverage"> & { flags: string[] } {
  const { measured, scratch } = assignment;
  const off = { flags: ["--coverage.enabled=false"] };
  if (measured.length === 0) return off;
  const installed = PROVIDERS.filter((name) => installedVersion(assignment, `@vitest/coverage-${name}`));
  if (installed.length === 0) {
    return { ...off, noCoverage: missingCoverageTool(assignment, `@vitest/coverage-v8@${version}`) };
  }
  const folder = path.join(scratch, "coverage");
  const settings = [
    ...["enabled=true", "reporter=json", "reportOnFailure=true", `reportsDirectory=${folder}`],
    // With both installed, the config chooses.
    ...(installed.length === 1 ? [`provider=${installed[0]}`] : []),
    ...(measured === "all" ? [] : measured.map((file) => `include=${escapeGlob(file)}`)),
  ];
  return {
    flags: settings.map((setting) => `--coverage.${setting}`),
    coverageFile: path.join(folder, "coverage-final.json"),
  };
}
