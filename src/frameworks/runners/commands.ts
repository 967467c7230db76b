import type { Codebase } from "../../codebase.js";
import type { Facts } from "../../facts/types.js";
import { relativeTo, resolveIn } from "../../project/paths.js";
import type { Project, ProjectFile, RunnerSetup } from "../../project/types.js";
import type { SelectedTest } from "../../report/types/change.js";
import type { Command } from "../../report/types/run.js";
import { checkCommands } from "./checks.js";
import { RUNNERS } from "./registry.js";
import { launchWith } from "./setup.js";
import type { Launch, Selection } from "./types.js";

/** `npx` is a batch file on Windows, where a line holds 8,191 characters; this leaves room for quotes and reporters. */
const MAX_COMMAND_LENGTH = 7000;

/** Fewer paths than this still read well on a command line. */
const MANY_FILES = 12;

type Sources = Pick<Codebase, "project"> & Pick<Selection, "graph">;

/** One process that runs test files. `tests` are relative to the analysed folder. */
export interface TestLaunch extends Omit<Launch, "paths"> {
  setup: RunnerSetup;
  tests: string[];
}

/** The project's own commands for the needed tests, then its lint and type-check commands. */
export function planCommands(code: Codebase, facts: Facts, tests: SelectedTest[]): Command[] {
  const needed = tests.filter((test) => test.need !== "optional").map((test) => test.path);
  const launches = planLaunches(code, needed);
  const launched = new Set(launches.flatMap((launch) => launch.tests));
  const missed = needed.filter((path) => !launched.has(path));
  if (missed.length > 0) {
    const message = `No command covers ${missed.length} of the selected test files, because their runner is not one that test-insight knows. Run them with the project's own command.`;
    code.warn({ code: "runner_unknown", message, path: missed[0] });
  }
  const workspaces = new Set(needed.flatMap((path) => code.project.byPath.get(path)?.workspace ?? []));
  return [...launches.map(commandOf), ...checkCommands(code.project, facts, [...workspaces])];
}

export function commandOf({ setup, launcher, flags, operands, tests }: TestLaunch): Command {
  const { env, source } = setup.invocation;
  const argv = [...launcher, ...flags, ...operands];
  const variables = Object.keys(env).length > 0 ? { env } : {};
  return { kind: "test", cwd: setup.cwd, argv, ...variables, source, runner: setup.name, tests };
}

/** The processes that run these test files, in the order of each one's first file. */
export function planLaunches({ project, graph }: Sources, paths: string[]): TestLaunch[] {
  const files = paths.flatMap((path) => project.byPath.get(path) ?? []);
  const keys = new Map<RunnerSetup, string>();
  const byCommand = Map.groupBy(files.filter(runnerOf), (file) =>
    keys.getOrInsertComputed(runnerOf(file) as RunnerSetup, ({ name, cwd, invocation }) =>
      JSON.stringify([name, cwd, invocation.env, invocation.launcher, invocation.flags]),
    ),
  );
  return [...byCommand.values()].flatMap((group) => {
    const setup = runnerOf(group[0]) as RunnerSetup;
    const selection = { setup, project, graph, paths: group.map((file) => relativeTo(setup.cwd, file.path)) };
    const launches = isWholeSuite(project, group) ? [launchWith(selection, [])] : shortLaunches(selection);
    return launches.map(({ paths: own, ...launch }) => ({
      ...launch,
      setup,
      tests: own.map((path) => resolveIn(setup.cwd, path)),
    }));
  });
}

/** Whether these are many files, and just those that their runner would find by itself. */
function isWholeSuite(project: Project, files: ProjectFile[]): boolean {
  const { runner } = files[0];
  if (files.length < MANY_FILES || !runner || !RUNNERS[runner.name].findsItsFiles || runner.invocation.isNarrowed)
    return false;
  const chosen = new Set(files);
  const setups = project.workspaces.flatMap((one) => one.runners).filter((one) => one.invocation === runner.invocation);
  const isCollected = ({ path }: ProjectFile): boolean => setups.some((setup) => setup.claim(path) === "collects");
  return (
    files.every(isCollected) &&
    project.files.every((file) => file.kind !== "test" || chosen.has(file) || !isCollected(file))
  );
}

/** A source or text file is selected for its doctests. */
function runnerOf(file: ProjectFile): RunnerSetup | undefined {
  return (
    file.runner ?? file.workspace.runners.find((setup) => (file.language ? setup.doctests : setup.name === "pytest"))
  );
}

function shortLaunches(selection: Selection): Launch[] {
  return RUNNERS[selection.setup.name].launches(selection).flatMap((launch) => {
    const { launcher, flags, operands, paths } = launch;
    const length = [...launcher, ...flags, ...operands].join(" ").length;
    if (length <= MAX_COMMAND_LENGTH || paths.length === 1) return [launch];
    const size = Math.ceil(paths.length / Math.ceil(length / (MAX_COMMAND_LENGTH * 0.9)));
    const parts = Array.from({ length: Math.ceil(paths.length / size) }, (_, at) =>
      paths.slice(at * size, (at + 1) * size),
    );
    return parts.flatMap((part) => shortLaunches({ ...selection, paths: part }));
  });
}
