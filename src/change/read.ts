import { lstatSync } from "node:fs";
import path from "node:path";
import type { Codebase } from "../codebase.js";
import { compareText } from "../collections.js";
import { InputError } from "../errors.js";
import { isWithin } from "../project/paths.js";
import type { ChangeInput } from "../request/types.js";
import { anchorEdits, isOutside } from "./anchor.js";
import { type Line, splitLines, touchedLines, undoHunks } from "./reverse.js";
import { parseFileList, parseStatus } from "./status.js";
import type { ChangedFile, FileEdit } from "./types.js";

/** The files of the change, by path, each with the text that it had. */
export async function readChange(code: Codebase, change: ChangeInput): Promise<ChangedFile[]> {
  const edits = anchorEdits(code, await editsOf(change)).filter((edit) => !isOwnPath(code, edit.path));
  const files = change.channel === "diffText" ? undoSeries(code, edits) : listedFiles(code, edits);
  return files.filter((file) => belongsToChange(code, file)).sort((a, b) => compareText(a.path, b.path));
}

async function editsOf(change: ChangeInput): Promise<FileEdit[]> {
  if (change.channel === "changedFiles") return parseFileList(change.files);
  if (change.channel === "statusText") return parseStatus(change.text);
  const { parseEdits } = await import("./patch.js");
  return parseEdits(change.text);
}

function isOwnPath({ request }: Codebase, file: string): boolean {
  return request.ownPaths.some((own) => isWithin(own, file));
}

/** The start of a draft, or of a report of an earlier run, whatever it was called. */
const OUR_HEADER =
  /test-insight draft: not yet reviewed|"(?:tool|driver)":\s*\{\s*"name":\s*"test-insight"|"kinds":\s*\[\s*"happy_path"|<meta name="generator" content="test-insight/;

function belongsToChange(code: Codebase, { path, status, oldText }: ChangedFile): boolean {
  const file = code.project.byPath.get(path);
  // Installed packages and tool caches that no `.gitignore` covers, and what the user has excluded.
  if (status === "untracked" && !file && !isOutside(path)) return false;
  const index = code.graph.indexOf(path);
  if (index) return index.origin !== "draft";
  return !isOwnPath(code, path) && !OUR_HEADER.test((code.project.readText(path) ?? oldText ?? "").slice(0, 1000));
}

function statOf({ project }: Codebase, file: string): ReturnType<typeof lstatSync> {
  try {
    return lstatSync(path.join(project.root, file));
  } catch {
    return undefined;
  }
}

/** Without hunks the disk decides what is gone, and a folder stands for the files in it. */
function listedFiles(code: Codebase, edits: FileEdit[]): ChangedFile[] {
  const files = new Map<string, ChangedFile>();
  const add = (path: string, oldPath: string, status: ChangedFile["status"]): void =>
    void files.set(path, { path, oldPath, status, oldText: null, lines: null, cuts: [], modeChanged: false });
  for (const edit of edits) {
    const stat = statOf(code, edit.path);
    const folder = edit.path === "." ? "" : `${edit.path}/`;
    const inside = stat?.isDirectory() ? code.project.files.filter((file) => file.path.startsWith(folder)) : [];
    if (!stat) add(edit.oldPath, edit.oldPath, "deleted");
    else if (inside.length === 0) add(edit.path, edit.oldPath, edit.status === "deleted" ? "modified" : edit.status);
    for (const file of inside) add(file.path, file.path, edit.status === "untracked" ? "untracked" : "modified");
  }
  return [...files.values()];
}

/** `git format-patch` lists commits oldest first, `git log -p` newest first. */
function undoSeries(code: Codebase, edits: FileEdit[]): ChangedFile[] {
  try {
    return undoEdits(code, edits.toReversed());
  } catch (misfit) {
    try {
      return undoEdits(code, edits);
    } catch {
      throw misfit;
    }
  }
}

/** A file of today, followed back through the edits. */
interface History {
  path: string;
  oldPath: string;
  existsNow: boolean;
  existed: boolean;
  untracked: boolean;
  modeChanged: boolean;
  lineCount: number;
  /** Null when its earlier text cannot be known. */
  before: Line[] | null;
}

function misfit(file: string, cause: string): InputError {
  const cure = "Apply the patch or check out its last commit first, or make it again from these files.";
  return new InputError("patch_mismatch", `The diff does not match the files on disk: ${file} ${cause}. ${cure}`);
}

function startHistory(code: Codebase, { path, status }: FileEdit): History {
  const existsNow = isOutside(path) ? status !== "deleted" : statOf(code, path) !== undefined;
  const text = code.project.byPath.has(path) ? code.project.readText(path) : null;
  const before = text === null ? null : splitLines(text);
  const lineCount = before?.length ?? 0;
  return {
    path,
    oldPath: path,
    existsNow,
    existed: existsNow,
    untracked: false,
    modeChanged: false,
    lineCount,
    before,
  };
}

function undoEdits(code: Codebase, newestFirst: FileEdit[]): ChangedFile[] {
  const histories: History[] = [];
  const byOldPath = new Map<string, History>();
  for (const edit of newestFirst) {
    let history = byOldPath.get(edit.path);
    if (!history) {
      history = startHistory(code, edit);
      histories.push(history);
    }
    byOldPath.delete(edit.path);
    undoEdit(code, history, edit);
    byOldPath.set(history.oldPath, history);
  }
  return histories.filter((history) => history.existed || history.existsNow).map(changedFile);
}

function undoEdit(code: Codebase, history: History, edit: FileEdit): void {
  const { path, status, hunks } = edit;
  if (status === "deleted") {
    // A file that Git no longer tracks may stay on disk, ignored; `diff -N` shows an emptied file as deleted.
    const stays = history.existed && code.project.byPath.has(path) && history.before?.length !== 0;
    if (stays) throw misfit(path, "still exists");
    const before = hunks && undoHunks([], hunks);
    Object.assign(history, { existed: true, before: Array.isArray(before) ? before : null });
    return;
  }
  if (!history.existed) throw misfit(path, "does not exist");
  const before = hunks && history.before && undoHunks(history.before, hunks);
  if (typeof before === "number") throw misfit(path, `differs at line ${before}`);
  const isNew = status === "added" || status === "untracked";
  if (isNew && before?.length && !edit.prefixed) throw misfit(path, "has lines that the diff does not add");
  history.existed = !isNew || !!before?.length;
  history.before = history.existed ? before : null;
  history.oldPath = edit.oldPath;
  history.untracked ||= status === "untracked";
  history.modeChanged ||= edit.modeChanged;
}

function changedFile(history: History): ChangedFile {
  const { existed, existsNow, oldPath, before, modeChanged } = history;
  const path = existsNow ? history.path : oldPath;
  const kept = path === oldPath ? "modified" : "renamed";
  const status = !existsNow ? "deleted" : existed ? kept : history.untracked ? "untracked" : "added";
  const oldText = before?.map((line) => `${line.text}\n`).join("") ?? null;
  const touched = before ? touchedLines(before, history.lineCount) : { lines: null, cuts: [] };
  return { path, oldPath: existed ? oldPath : path, status, oldText, modeChanged, ...touched };
}
