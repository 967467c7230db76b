import { OutputError, TestInsightError } from "../errors.js";

const CAUSES: Record<string, string> = {
  EACCES: "permission denied",
  EPERM: "permission denied, or another program has it open",
  EROFS: "the file system is read-only",
  ENOSPC: "the disk is full",
  EEXIST: "another program has just created it",
  ENOTDIR: "a part of its path is not a folder",
  ENAMETOOLONG: "the name is too long",
};

/** Does file work, and turns a failure into a message about the output `file`. */
export function attempt<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    if (cause instanceof TestInsightError) throw cause;
    const { code = "", message } = cause as NodeJS.ErrnoException;
    const cure = "Mend that, or choose another place with --output.";
    throw new OutputError("write_failed", `Cannot write ${file}: ${CAUSES[code] ?? message}. ${cure}`, { cause });
  }
}
