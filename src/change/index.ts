import type { Codebase } from "../codebase.js";
import type { Facts } from "../facts/types.js";
import { warnOfBrokenImports } from "./broken-imports.js";
import type { Change, ChangedFile } from "./types.js";

/** The files of the change, or null outside mode `change`. */
export async function readChangedFiles(code: Codebase): Promise<ChangedFile[] | null> {
  const { mode, change } = code.request;
  const files = mode === "change" && change ? await (await import("./read.js")).readChange(code, change) : null;
  warnOfBrokenImports(code, files ?? []);
  return files;
}

/** What a change does to symbols, and how it bears on tests. */
export async function analyzeChange(code: Codebase, files: ChangedFile[], facts: Facts): Promise<Change> {
  const { traceChange } = await import("./trace.js");
  return traceChange(code, files, facts);
}
