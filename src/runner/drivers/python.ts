import { existsSync } from "node:fs";
import path from "node:path";
import type { TestCaseRecord } from "../../evidence/results/junit.js";
import { isInside } from "../../request/paths.js";
import { readHarnessFile, readJUnitRecords } from "../records/files.js";
import type { Assignment, Driver, Step } from "../types.js";
import { findUpward, HARNESS, prependedTo, without } from "./shared.js";

const IN_ENVIRONMENT = process.platform === "win32" ? "Scripts/python.exe" : "bin/python";

export const drivePytest: Driver = (assignment) => {
  const { launch, scratch, project } = assignment;
  const results = path.join(scratch, "results.xml");
  const step = harnessed(assignment, [
    // Long tracebacks take pytest more time than the tests, and hide the frames of the product.
    "--tb=short",
    ...without(launch.flags, /^--(junit.*|cov(?!-config).*|no-cov)$/),
    ...["--continue-on-collection-errors", `--junitxml=${results}`, "-o", "junit_family=xunit1"],
    ...["-o", `cache_dir=${path.join(scratch, "cache")}`],
  ]);
  return {
    ...step,
    async read(result) {
      const records = await readJUnitRecords(results, project.root);
      return { ...(await step.read(result)), records: records?.map(withCollectedFile) ?? null };
    },
  };
};

/** For an inherited test, `file` is that of its base class, and only `classname` tells which one was collected. */
function withCollectedFile(record: TestCaseRecord): TestCaseRecord {
  const module = record.file?.replace(/\.py$/, "").replace(/[\\/]/g, ".");
  const isOwn = record.file?.includes("[") || `${record.classname || record.name}.`.startsWith(`${module}.`);
  return isOwn ? record : { ...record, file: undefined };
}

export const driveUnittest: Driver = (assignment) => harnessed(assignment, assignment.launch.flags);

export const driveDjango: Driver = (assignment) => {
  const { launch, measured } = assignment;
  // Coverage does not follow the tests into other processes.
  const flags = measured.length > 0 ? without(launch.flags, /^--parallel$/) : launch.flags;
  return harnessed(assignment, flags);
};

/** Runs the project's command through `harness/python.py`, in the way that `coverage run` would. */
function harnessed(assignment: Assignment, flags: string[]): Step {
  const { launch, scratch, measured, cwd } = assignment;
  const at = launch.launcher.indexOf("python");
  const python = at > 0 ? launch.launcher.slice(0, at + 1) : [interpreterFor(assignment)];
  const files = measured === "all" ? ["*"] : measured;
  return {
    argv: [...python, path.join(HARNESS, "python.py"), ...launch.launcher.slice(at + 1), ...flags, ...launch.operands],
    env: {
      TEST_INSIGHT_RUN: JSON.stringify({ runner: launch.setup.name, scratch, measured: files }),
      PYTHONDONTWRITEBYTECODE: "1",
      PYTHONPATH: prependedTo(
        "PYTHONPATH",
        [launch.setup.invocation.env.PYTHONPATH?.split(":") ?? [], packageFolders(assignment)]
          .flat()
          .map((folder) => path.resolve(cwd, folder)),
      ),
    },
    coverageFile: files.length > 0 ? path.join(scratch, "coverage.xml") : undefined,
    read: async () => readHarnessFile(path.join(scratch, "results.json")),
  };
}

/** Without these on the path, the tests of a `src` layout would import some installed copy and not this code. */
function packageFolders({ project, launch }: Assignment): string[] {
  const { importRoots, dir } = project.classify(launch.tests[0]).workspace;
  return importRoots.slice(0, Math.max(0, importRoots.indexOf(dir))).map((root) => path.join(project.root, root));
}

/** The active environment, else the project's own, else the one that `PYTHON` names, else that on the path. */
function interpreterFor({ cwd, project }: Assignment): string {
  const { VIRTUAL_ENV, PYTHON, PATH = "" } = process.env;
  if (VIRTUAL_ENV) return path.join(VIRTUAL_ENV, IN_ENVIRONMENT);
  const own = [".venv", "venv"]
    .flatMap((name) => findUpward(cwd, `${name}/${IN_ENVIRONMENT}`))
    .find((file) => isInside(project.root, file));
  if (own) return path.relative(cwd, own);
  const isOnPath = PATH.split(path.delimiter).some((dir) => existsSync(path.join(dir, path.basename(IN_ENVIRONMENT))));
  return PYTHON || (isOnPath ? "python" : "python3");
}
