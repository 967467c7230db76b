import { posix } from "node:path";
import { globMatcher } from "../../project/globs.js";
import { isWithin, resolveIn } from "../../project/paths.js";
import type { FileTree, Invocation, RunnerSetup } from "../../project/types.js";
import type { RunnerName } from "../../report/types/common.js";
import type { Launch, Selection } from "./types.js";

export function makeSetup(
  name: RunnerName,
  cwd: string,
  invocation: Invocation,
  details: Pick<RunnerSetup, "claim"> & Partial<RunnerSetup>,
): RunnerSetup {
  const source = details.configFiles?.[0] ?? invocation.source;
  return { name, cwd, source, invocation, setupFiles: [], aliases: [], importRoots: [], configFiles: [], ...details };
}

export function plainInvocation(launcher: string[], source: string, flags: string[] = []): Invocation {
  return { env: {}, launcher, flags, source };
}

/** One launch of the project's own command. */
export function launchWith({ setup, paths }: Selection, operands: string[]): Launch {
  return { launcher: setup.invocation.launcher, flags: setup.invocation.flags, operands, paths };
}

/** Keeps a path from being read as an option, or by pytest as a file of options. */
export function asOperand(path: string): string {
  return /^[-@]/.test(path) ? `./${path}` : path;
}

/** Whether a path is one that a command's operands name: by glob, by folder or as such. None name every path. */
export function operandMatcher(cwd: string, operands: string[]): (path: string) => boolean {
  const matchesGlob = globMatcher(cwd, operands);
  const places = operands.map((operand) => resolveIn(cwd, operand));
  return (path) => operands.length === 0 || places.some((place) => isWithin(place, path)) || matchesGlob(path);
}

const SCRIPT_ENDINGS = ["", ".ts", ".js", ".tsx", ".jsx", ".mts", ".mjs", ".cts", ".cjs", "/index.ts", "/index.js"];

/** A path in a config: relative to `dir`, or made absolute by `__dirname`, which is `/` at the analysed folder. */
export function locate(dir: string, written: string): string {
  return written.startsWith("/") ? posix.normalize(`.${written}`).replace(/\/$/, "") : resolveIn(dir, written);
}

/** The project's own files among the modules that a config names. */
export function findScripts(tree: FileTree, dir: string, modules: string[]): string[] {
  return modules.flatMap((written) => {
    const path = locate(dir, written);
    const candidates = [...SCRIPT_ENDINGS.map((ending) => path + ending), path.replace(/js$/, "ts")];
    return candidates.find(tree.has) ?? [];
  });
}
