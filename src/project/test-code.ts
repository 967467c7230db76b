import type { ProjectFile } from "./types.js";

/** A test, or code that only serves tests. */
export function isTestCode({ kind }: ProjectFile): boolean {
  return kind === "test" || kind === "support";
}

/** A runner is given this file: it is a test, or source that holds tests of its own. */
export function runsAsTest(file: ProjectFile): boolean {
  return file.kind === "test" || holdsOwnTests(file);
}

export function holdsOwnTests({ kind, runner }: ProjectFile): boolean {
  return kind === "source" && runner !== null;
}
