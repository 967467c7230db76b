import { accessSync, constants, existsSync, mkdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { OutputError } from "../errors.js";
import { attempt } from "./attempt.js";
import { assertSafePath } from "./safe-path.js";
import type { OutputFile, WriteResult, Writer } from "./writer.js";

/** Writes each file under a temporary name, and renames them only once all are complete. */
export class DiskWriter implements Writer {
  constructor(
    private readonly root: string,
    private readonly force: boolean,
  ) {}

  async check(reportPaths: string[]): Promise<void> {
    for (const file of reportPaths) {
      attempt(file, () => {
        assertSafePath(this.root, file);
        accessSync(path.dirname(missingFolders(file)[0] ?? file), constants.W_OK);
      });
      if (!this.force && existsSync(file)) {
        const cure = "Pass --force to replace it, or choose another place with --output.";
        throw new OutputError("output_exists", `${file} already exists. ${cure}`);
      }
    }
  }

  async write(files: OutputFile[]): Promise<WriteResult> {
    const pathsOf = (kind: OutputFile["kind"]): string[] =>
      files.filter((file) => file.kind === kind).map((file) => file.path);
    await this.check(pathsOf("report"));
    for (const draft of pathsOf("draft")) attempt(draft, () => assertSafePath(this.root, draft));
    const kept = new Set(pathsOf("draft").filter((draft) => existsSync(draft)));
    const fresh = files.filter((file) => !kept.has(file.path));

    const undo: (() => void)[] = [];
    try {
      const staged = fresh.map((file) => attempt(file.path, () => stage(file, undo)));
      // Claiming a name fails if another process has just taken it, where the rename alone would replace its file.
      for (const { path: file, kind } of fresh) {
        if (!(this.force && kind === "report" && existsSync(file))) attempt(file, () => create(file, "", undo));
      }
      for (const [index, { path: file }] of fresh.entries()) attempt(file, () => renameSync(staged[index], file));
    } catch (error) {
      rollBack(undo);
      throw error;
    }
    return { written: fresh.map((file) => file.path), kept: [...kept] };
  }
}

function stage(file: OutputFile, undo: (() => void)[]): string {
  for (const folder of missingFolders(file.path)) {
    // Not recursive, which never returns on a file system that refuses new folders as missing.
    mkdirSync(folder);
    undo.push(() => rmdirSync(folder));
  }
  const temporary = path.join(path.dirname(file.path), `.test-insight-${Math.random().toString(36).slice(2)}.tmp`);
  create(temporary, file.content, undo);
  return temporary;
}

function create(file: string, content: string, undo: (() => void)[]): void {
  writeFileSync(file, "", { flag: "wx" });
  undo.push(() => rmSync(file, { force: true }));
  if (content) writeFileSync(file, content);
}

function rollBack(undo: (() => void)[]): void {
  for (const step of undo.reverse()) {
    try {
      step();
    } catch {
      // The first failure is the one that the user must hear of.
    }
  }
}

/** The folders above `file` that do not exist yet, outermost first. */
function missingFolders(file: string): string[] {
  const folder = path.dirname(file);
  return folder === file || existsSync(folder) ? [] : [...missingFolders(folder), folder];
}
