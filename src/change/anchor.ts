import { existsSync } from "node:fs";
import path from "node:path";
import type { Codebase } from "../codebase.js";
import { InputError } from "../errors.js";
import { splitLines, undoHunks } from "./reverse.js";
import type { FileEdit } from "./types.js";

export const isOutside = (file: string): boolean => file.startsWith("../");

export function repositoryTop({ request }: Codebase): string {
  return path.resolve(request.root, "../".repeat(request.gitPrefix.split("/").length - 1));
}

/** Makes the paths of a change relative to the analysed folder. They may be relative to it or to the Git top. */
export function anchorEdits(code: Codebase, given: FileEdit[]): FileEdit[] {
  const { root } = code.request;
  const top = repositoryTop(code);
  const edits = given.map((edit) => (edit.prefixed ? withoutPrefix(edit, [root, top]) : edit));
  const from = (base: string): FileEdit[] =>
    edits.map((edit) => ({ ...edit, path: relative(base, edit.path), oldPath: relative(base, edit.oldPath) }));
  const relative = (base: string, name: string): string => {
    const file = path.resolve(base, name);
    const fromTop = path.relative(top, file);
    if (fromTop.split(path.sep)[0] === ".." || path.isAbsolute(fromTop)) {
      const cure = "Give paths relative to the repository.";
      throw new InputError("invalid_change", `The change names ${name}, which is outside the repository. ${cure}`);
    }
    return path.relative(root, file).replaceAll(path.sep, "/") || ".";
  };

  if (top === root || edits.some((edit) => isOutside(edit.path))) return from(root);
  const [fromTop, fromRoot] = [from(top), from(root)];
  const [topFit, rootFit] = [fit(code, fromTop), fit(code, fromRoot)];
  // Git speaks from its top, so that wins a tie; a caller's own list speaks from the folder that it analyses.
  const ownList = code.request.change?.channel === "changedFiles";
  return rootFit > topFit || (rootFit === topFit && ownList) ? fromRoot : fromTop;
}

/** How many of the edits agree with the disk. */
function fit({ project }: Codebase, edits: FileEdit[]): number {
  return edits.filter((edit) => {
    const file = path.join(project.root, edit.path);
    if (edit.status === "deleted") return !existsSync(file) && existsSync(path.dirname(file));
    const text = edit.hunks && project.byPath.has(edit.path) ? project.readText(edit.path) : null;
    if (text === null || !edit.hunks) return existsSync(file);
    return typeof undoHunks(splitLines(text), edit.hunks) !== "number";
  }).length;
}

/** Finds the `-p` of `patch`: the longest tail of the name that is a file, or for a deleted one, in a folder. */
function withoutPrefix(edit: FileEdit, bases: string[]): FileEdit {
  const parts = edit.path.split("/").filter((part) => part !== "" && part !== "." && part !== "..");
  const tails = parts.map((_, at) => parts.slice(at).join("/"));
  const probe = (tail: string): string => (edit.status === "deleted" ? path.dirname(tail) : tail);
  const found = tails.find((tail) => probe(tail) !== "." && bases.some((at) => existsSync(path.join(at, probe(tail)))));
  const name = found ?? tails[1] ?? edit.path;
  return { ...edit, path: name, oldPath: name };
}
