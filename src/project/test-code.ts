import type { ProjectFile } from "./types.js";

/** A test, or code that only serves tests. */
export function isTestCode({ kind }: ProjectFile): boolean {
  return kind === "test" || kind === "support";
}
