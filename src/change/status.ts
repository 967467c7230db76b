import { InputError } from "../errors.js";
import type { ChangedFileInput } from "../request/types.js";
import type { FileEdit } from "./types.js";

const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };
const PATH = String.raw`"(?:[^"\\]|\\.)*"|.+?`;
const RENAME = new RegExp(`^(${PATH}) -> (${PATH})$`);
/** The first column may be missing: callers often trim Git's output, and with it the first line's space. */
const ENTRY = /^([ MTADRCU?!]?[ MTADRCU?!]) (.+)$/s;

/** Undoes Git's C-style quoting, whose octal escapes are the bytes of UTF-8. */
export function unquotePath(name: string): string {
  if (!/^".*"$/s.test(name)) return name;
  return name.slice(1, -1).replace(/(?:\\[0-7]{3})+|\\(.)/g, (octals, letter?: string) => {
    if (letter !== undefined) return ESCAPES[letter] ?? letter;
    const bytes = octals.split("\\").slice(1);
    return Buffer.from(bytes.map((byte) => Number.parseInt(byte, 8))).toString();
  });
}

function listed(status: FileEdit["status"], path: string, oldPath = path): FileEdit {
  return { path, oldPath: status === "renamed" ? oldPath : path, status, hunks: null, modeChanged: false };
}

function statusOfCode(code: string): FileEdit["status"] {
  if (code.includes("?")) return "untracked";
  if (code.includes("U") || code === "AA") return "modified";
  if (code.includes("D")) return "deleted";
  if (code.includes("R")) return "renamed";
  return /[AC]/.test(code) ? "added" : "modified";
}

function invalidStatus(line: number): InputError {
  const cure = "Give the output of git status --porcelain -uall.";
  return new InputError("invalid_status", `Line ${line} of statusText is not a status line. ${cure}`);
}

/** Reads `git status --porcelain`, with or without `-z` and `--branch`. */
export function parseStatus(text: string): FileEdit[] {
  const terminated = text.includes("\0");
  const records = text.replace(/^\uFEFF/, "").split(terminated ? "\0" : /\r\n?|\n/);
  const edits: FileEdit[] = [];
  for (let at = 0; at < records.length; at++) {
    // Git quotes a name that has a space, unless NULs end the names.
    const record = terminated ? records[at] : records[at].trimEnd();
    if (record.trim() === "" || /^(?:##|!!) /.test(record)) continue;
    const [, code, names] = ENTRY.exec(record) ?? [];
    if (!code?.trim()) throw invalidStatus(at + 1);
    let [oldPath, path] = [names, names];
    if (/[RC]/.test(code)) {
      if (terminated) oldPath = records[++at];
      else [oldPath, path] = RENAME.exec(names)?.slice(1) ?? [names, names];
    }
    if (!terminated) [oldPath, path] = [unquotePath(oldPath), unquotePath(path)];
    if (!oldPath || !path) throw invalidStatus(at + 1);
    const status = statusOfCode(code);
    // Added to the index and then removed from the disk: neither side has it.
    if (status === "deleted" && /^[AC]/.test(code)) continue;
    edits.push(listed(status, status === "deleted" ? oldPath : path, oldPath));
  }
  return edits;
}

const STATUS_NAMES: Record<string, FileEdit["status"]> = {
  added: "added",
  copied: "added",
  deleted: "deleted",
  removed: "deleted",
  renamed: "renamed",
  untracked: "untracked",
};

export function parseFileList(files: ChangedFileInput[]): FileEdit[] {
  return files.map((file, at) => {
    const [oldPath, path] = [file.old_path, file.new_path].map((name) => name?.replaceAll("\\", "/"));
    const name = path || oldPath;
    if (!name) throw new InputError("invalid_change", `changedFiles[${at}] has no path. Give new_path or old_path.`);
    const given = file.status ?? "";
    const status = /^[A-Z?]{1,2}\d*$/.test(given) ? statusOfCode(given) : (STATUS_NAMES[given] ?? "modified");
    const moved = oldPath && oldPath !== name && (status === "modified" || status === "renamed");
    return listed(moved ? "renamed" : status === "renamed" ? "modified" : status, name, oldPath);
  });
}
