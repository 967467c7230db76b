import path from "node:path";
import { escapeGlob } from "../../project/globs.js";
import { readJestJson } from "../records/jest-json.js";
import type { Assignment, Driver } from "../types.js";
import { installedVersion, nodeCommand } from "./node-packages.js";
import { without } from "./shared.js";

export const driveJest: Driver = (assignment) => {
  const { launch, scratch, measured } = assignment;
  const results = path.join(scratch, "results.json");
  const flags = [
    ...without(launch.flags, /^--(ci|json|outputFile|reporters|(no-)?coverage(?!Provider).*|collectCoverage.*)$/),
    // `--ci` keeps Jest from writing the snapshots that are missing.
    ...["--ci", "--reporters=default", "--json", `--outputFile=${results}`],
    ...(measured.length > 0 ? coverageFlags(assignment) : ["--coverage=false"]),
  ];
  return {
    ...nodeCommand(assignment, [...flags, ...launch.operands]),
    version: installedVersion(assignment, "jest"),
    coverageFile: measured.length > 0 ? path.join(scratch, "coverage-final.json") : undefined,
    read: async () => ({ records: readJestJson(results) }),
  };
};

function coverageFlags({ scratch, measured }: Assignment): string[] {
  // The globs start at the `rootDir` of each project, which may be any folder above the file.
  const globsOf = (file: string): string[] => {
    const ending = escapeGlob(file).split("/").slice(-2);
    return [`**/${ending.join("/")}`, ...ending.slice(1)];
  };
  const globs = new Set(measured === "all" ? [] : measured.flatMap(globsOf));
  return [
    ...["--coverage", "--coverageReporters=json", `--coverageDirectory=${scratch}`, "--coverageThreshold={}"],
    ...[...globs].map((glob) => `--collectCoverageFrom=${glob}`),
  ];
}
