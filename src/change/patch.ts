import { parsePatch, type StructuredPatch, type StructuredPatchHunk } from "diff";
import { InputError } from "../errors.js";
import { unquotePath } from "./status.js";
import type { FileEdit } from "./types.js";

const GIT_HEADER = /^(?=diff --git )/m;
/** Starts a mail of `git format-patch` or a commit of `git log -p`, whose message may look like a patch. */
const COMMIT_HEADER = /^(?:From|commit) [0-9a-f]{40,64}\b/m;
/** Links and submodules: their "content" is not the text of a file on disk. */
const SPECIAL_MODE = /^(?:index \S+|(?:new|deleted) file mode|new mode) 1[26]0000$/m;
const COLOUR = new RegExp(`${String.fromCharCode(27)}\\[[\\d;]*m`, "g");
/** Two paths of 4,096 bytes, each byte escaped. */
const MAX_HEADER_LENGTH = 33_000;
const NO_FILE = "/dev/null";

export function invalidPatch(cause: string): InputError {
  return new InputError("invalid_patch", `The patch cannot be read: ${cause}. Give a unified diff, as from git diff.`);
}

/** The file edits of a unified diff, in its order. Names keep their prefixes unless Git's headers show what they are. */
export function parseEdits(patch: string): FileEdit[] {
  let text = patch.replace(/^\uFEFF/, "").replace(/\r+(?=\n|$)/g, "");
  if (text.search(COLOUR) === 0) text = text.replace(COLOUR, "");
  if (text.trim() === "") return [];
  if (/^diff --(?:cc|combined) /m.test(text)) throw invalidPatch("it is the combined diff of a merge");

  const sections = text.split(GIT_HEADER).filter((section) => section.startsWith("diff --git "));
  const edits = sections.length > 0 ? sections.map(gitEdit) : plainEdits(text);
  if (edits.length === 0 && !COMMIT_HEADER.test(text)) throw invalidPatch("it names no changed file");
  return edits;
}

function parse(text: string): StructuredPatch[] {
  try {
    return parsePatch(text);
  } catch (error) {
    // The library quotes the offending line, which may be long or secret.
    const cause = (error as Error).message.replace(/ contained invalid line .*/s, " is cut short").slice(0, 200);
    throw invalidPatch(cause);
  }
}

/** A last line of spaces is context if the hunk needs it, and otherwise what an editor left behind. */
function parseHunks(text: string): StructuredPatchHunk[] {
  try {
    return parsePatch(text)[0].hunks;
  } catch {
    const lines = text.split("\n");
    const last = lines.findLastIndex((line) => line.trim() !== "");
    return parse(lines.map((line, at) => (at > last ? "" : line)).join("\n"))[0].hunks;
  }
}

function gitEdit(section: string): FileEdit {
  const own = section.split(COMMIT_HEADER, 1)[0];
  const headerLines = own.split(/^(?:--- |@@ |GIT binary patch)/m, 1)[0].split("\n");
  const header = headerLines.map((line) => line.trimEnd()).join("\n");
  const field = (name: string): string | undefined => header.match(new RegExp(`^${name} (.+)$`, "m"))?.[1];
  const from = field("rename from");
  const to = field("(?:rename|copy) to");
  const path = to === undefined ? headerPath(header.slice("diff --git ".length).split("\n", 1)[0]) : unquotePath(to);
  const edit = { path, oldPath: from === undefined ? path : unquotePath(from), modeChanged: !!field("old mode") };

  const hunksAt = own.search(/^@@ /m);
  const hunks = hunksAt < 0 ? [] : parseHunks(own.slice(hunksAt));
  if (hunksAt < 0 && /^\+\+\+ /m.test(own)) throw invalidPatch(`it ends before the changes to ${path}`);
  const opaque = SPECIAL_MODE.test(header) || /^(?:Binary files |GIT binary patch)/m.test(own);
  const shown = opaque ? null : hunks;

  if (/^untracked$/m.test(header)) return { ...edit, status: "untracked", hunks: null };
  if (field("copy to")) return { ...edit, status: "added", hunks: null };
  if (field("new file mode")) return { ...edit, status: "added", hunks: hunks.length > 0 ? shown : null };
  if (field("deleted file mode")) return { ...edit, status: "deleted", hunks: shown };
  if (from !== undefined) return { ...edit, status: "renamed", hunks: shown };
  return { ...edit, status: "modified", hunks: hunks.length > 0 || edit.modeChanged ? shown : null };
}

/** The path in `a/P b/P`, whatever the two prefixes are. P may hold spaces, so each one is tried as the divider. */
function headerPath(names: string): string {
  let best = "";
  for (let at = names.indexOf(" "); at >= 0 && names.length <= MAX_HEADER_LENGTH; at = names.indexOf(" ", at + 1)) {
    const shared = sharedTail(unquotePath(names.slice(0, at)), unquotePath(names.slice(at + 1)));
    if (shared.length > best.length) best = shared;
  }
  if (best === "") throw invalidPatch(`the line "diff --git ${names.slice(0, 200)}" names no one file`);
  return best;
}

function sharedTail(one: string, other: string): string {
  const [left, right] = [one.split("/"), other.split("/")];
  let count = 0;
  while (count < left.length && left.at(-1 - count) === right.at(-1 - count)) count++;
  return count === 0 ? "" : left.slice(-count).join("/");
}

function plainEdits(text: string): FileEdit[] {
  const edits = parse(text).flatMap(({ oldFileName, newFileName, hunks }): FileEdit[] => {
    if (oldFileName === undefined || newFileName === undefined || hunks.length === 0) return [];
    const deleted = newFileName === NO_FILE;
    const status = deleted ? "deleted" : oldFileName === NO_FILE ? "added" : plainStatus(hunks);
    return [plainEdit(deleted ? oldFileName : newFileName, status, hunks)];
  });
  for (const [, name] of text.matchAll(/^Binary files .+ and (.+) differ$/gm)) {
    edits.push(plainEdit(name, "modified", null));
  }
  if (/^Only in .+: /m.test(text)) throw invalidPatch("it leaves out added or deleted files (diff needs -N)");
  return edits;
}

/** `diff -N` shows a missing file as an empty one. */
function plainStatus([first, ...rest]: StructuredPatchHunk[]): FileEdit["status"] {
  if (rest.length > 0 || first.oldStart > 1) return "modified";
  return first.oldLines === 0 ? "added" : first.newLines === 0 ? "deleted" : "modified";
}

function plainEdit(name: string, status: FileEdit["status"], hunks: FileEdit["hunks"]): FileEdit {
  const path = name.replace(/ +\d{4}-\d\d-\d\d \d\d:.*$/, "").replaceAll("\\", "/");
  return { path, oldPath: path, status, hunks, modeChanged: false, prefixed: true };
}
