import path from "node:path";
import { parentOf } from "../../project/paths.js";
import { readGoEvents } from "../records/go-events.js";
import type { Assignment, Driver } from "../types.js";
import { without } from "./shared.js";

const BLOCKERS: [RegExp, string][] = [
  [/disabled by GOPROXY=off/, "Some Go modules are not downloaded. Run `go mod download` first."],
  [/toolchain not available|requires go >= /, "The module needs a newer Go. Install the version that go.mod names."],
  [
    /-race requires cgo|cgo: C compiler .* not found/,
    "The tests need cgo. Install a C compiler, and set CGO_ENABLED=1.",
  ],
];

export const driveGoTest: Driver = (assignment) => {
  const { launch, scratch, measured } = assignment;
  const coverageFile = measured.length > 0 ? path.join(scratch, "cover.out") : undefined;
  const coverageFlags = coverageFile ? [`-coverpkg=${packagesOf(assignment)}`, `-coverprofile=${coverageFile}`] : [];
  // The race detector needs cgo, and someone who has turned that off still wants the tests run.
  const flags = without(launch.flags, process.env.CGO_ENABLED === "0" ? /^--?(json|race)$/ : /^--?json$/);
  return {
    // `-count` also keeps Go from answering with the result of an earlier run.
    argv: [...launch.launcher, "-json", "-count=1", ...flags, ...coverageFlags, ...launch.operands],
    // Go would download the modules and the toolchain that it lacks.
    env: { GOPROXY: "off", GONOPROXY: "none" },
    versionArgv: ["go", "version"],
    coverageFile,
    async read({ stdout, stderr, exitCode }) {
      const { records, text } = readGoEvents(stdout, stderr);
      const ranNothing = exitCode !== 0 && records.every((record) => record.isError);
      const blocked = BLOCKERS.find(([sign]) => ranNothing && sign.test(text + stderr))?.[1];
      return { records: blocked ? null : records, blocked, text };
    },
  };
};

function packagesOf({ measured }: Assignment): string {
  // A comma in a folder's name cannot be told from those of the list.
  if (measured === "all" || measured.some((file) => file.includes(","))) return "./...";
  return [...new Set(measured.map((file) => `./${parentOf(file)}`))].join(",");
}
