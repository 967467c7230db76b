import type { Codebase } from "../codebase.js";
import type { FileIndex } from "../languages/file-index.js";
import type { ProjectFile } from "../project/types.js";
import { compareDefinitions, type DefinitionDiff } from "./compare.js";
import type { ChangedFile } from "./types.js";

/** A changed code file, with both of its versions as far as they are known. */
export interface Revision extends DefinitionDiff {
  changed: ChangedFile;
  /** Null when it is deleted. */
  file: ProjectFile | null;
  /** Null when it is new. */
  oldFile: ProjectFile | null;
  /** Null also when the channel does not show it, or it did not parse. */
  before: FileIndex | null;
  after: FileIndex | null;
}

export async function revisionOf(code: Codebase, changed: ChangedFile): Promise<Revision> {
  const { project, graph } = code;
  const { path, oldPath, oldText, status } = changed;
  const file = project.byPath.get(path) ?? null;
  const isNew = status === "added" || status === "untracked";
  const oldFile = isNew ? null : (project.byPath.get(oldPath) ?? project.classify(oldPath));
  const parsed = oldText === null ? null : await code.indexEarlier(oldPath, oldText);
  const before = parsed && !parsed.failure ? parsed : null;
  const after = graph.indexOf(path) ?? null;
  // What a file that no longer parses has lost cannot be told from what was only not read.
  const diff = compareDefinitions(after?.failure || (file && !after) ? null : before, after);
  const isBlind = !isNew && (!before || after?.failure);
  const definitions = isBlind ? { added: [], modified: diff.added, deleted: [] } : diff;
  return { changed, file, oldFile, before: after?.failure ? null : before, after, ...definitions };
}
