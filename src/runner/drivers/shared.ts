import { existsSync } from "node:fs";
import path from "node:path";
import { packageRoot } from "../../package.js";

/** The scripts that run inside the project's runner. */
export const HARNESS = path.join(packageRoot, "dist", "harness");

/** The project's flags without those that we set ourselves. A word that is no flag is a value of the one before. */
export function without(flags: string[], names: RegExp): string[] {
  let isDropped = false;
  return flags.filter((word) => {
    if (word.startsWith("-")) isDropped = names.test(word.split("=")[0]);
    return !isDropped;
  });
}

/** The places at which `relative` exists, from the absolute `folder` upward. */
export function findUpward(folder: string, relative: string): string[] {
  const here = path.join(folder, relative);
  const parent = path.dirname(folder);
  return [...(existsSync(here) ? [here] : []), ...(parent === folder ? [] : findUpward(parent, relative))];
}

/** Search paths, put before those that the variable has already. */
export function prependedTo(variable: string, folders: string[]): string {
  return [...folders, process.env[variable]].filter(Boolean).join(path.delimiter);
}
