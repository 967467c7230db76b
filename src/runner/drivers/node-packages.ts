import { existsSync } from "node:fs";
import path from "node:path";
import { packageManager } from "../../frameworks/runners/checks.js";
import { readJson } from "../records/files.js";
import type { Assignment, Step } from "../types.js";
import { findUpward, prependedTo } from "./shared.js";

export function installedVersion({ cwd }: Assignment, name: string): string | undefined {
  const [manifest] = findUpward(cwd, `node_modules/${name}/package.json`);
  return manifest && readJson<{ version?: string }>(manifest)?.version;
}

function installedProgram({ cwd }: Assignment, name: string): string | undefined {
  const [file] = findUpward(cwd, `node_modules/.bin/${name}`);
  return file && path.relative(cwd, file);
}

/**
 * Starts the installed program itself, where the plan goes through `npx`: that saves npm's start-up, and npm would
 * ask its registry about a package that is missing.
 */
export function nodeCommand(assignment: Assignment, args: string[], env: Step["env"] = {}): Omit<Step, "read"> {
  const { launcher, setup } = assignment.launch;
  const isPackage = launcher[0] === "npx";
  const [name, ...rest] = isPackage ? launcher.slice(launcher[2] === "--" ? 3 : 2) : launcher;
  const program = isPackage ? installedProgram(assignment, name) : name;
  // As in `node --experimental-vm-modules node_modules/jest/bin/jest.js`.
  const isAbsent = (word: string): boolean =>
    /^[./]*node_modules\//.test(word) && !existsSync(path.join(assignment.cwd, word));
  const missing = program ? rest.find(isAbsent) : name;
  const install = `${packageManager(assignment.project, setup.cwd)} install`;
  return {
    argv: [program ?? name, ...rest, ...args],
    env: { PATH: prependedTo("PATH", findUpward(assignment.cwd, "node_modules/.bin")), ...env },
    blocked: missing && `${missing} is not installed in ${folderName(setup.cwd)}. Run \`${install}\` first.`,
  };
}

function folderName(dir: string): string {
  return dir === "." ? "the project" : dir;
}

export function missingCoverageTool({ project, launch }: Assignment, name: string): string {
  const manager = packageManager(project, launch.setup.cwd);
  const command = `${manager} ${manager === "npm" ? "install" : "add"} -D ${name}`;
  return `${launch.setup.name} needs a package to collect coverage. Add it with \`${command}\`.`;
}

/** Wraps a command in c8 or nyc, whichever is installed. Null if neither is. */
export function underCoverageTool<T extends Omit<Step, "read">>(assignment: Assignment, step: T): T | null {
  const { scratch } = assignment;
  const raw = path.join(scratch, "raw");
  const tools = {
    c8: [`--reports-dir=${scratch}`, `--temp-directory=${raw}`],
    nyc: [`--report-dir=${scratch}`, `--temp-dir=${raw}`, "--cache=false"],
  };
  for (const [name, flags] of Object.entries(tools)) {
    const program = installedProgram(assignment, name);
    if (!program) continue;
    const argv = [program, "--reporter=json", "--check-coverage=false", ...flags, ...step.argv];
    return { ...step, argv, coverageFile: path.join(scratch, "coverage-final.json") };
  }
  return null;
}
