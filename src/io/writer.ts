import path from "node:path";
import { OutputError } from "../errors.js";
import type { Report } from "../report/types/report.js";
import { isInside } from "../request/paths.js";

export interface OutputFile {
  /** Absolute. */
  path: string;
  content: string;
  /** A report may replace a file, with the user's consent. A draft never does. */
  kind: "report" | "draft";
}

export interface WriteResult {
  written: string[];
  /** Drafts that exist already, and were left as they are. */
  kept: string[];
}

/** Where results go: the disk, or a host's file service. */
export interface Writer {
  /** Refuses early what `write` would refuse, so that no analysis is wasted. */
  check(reportPaths: string[]): Promise<void>;
  write(files: OutputFile[]): Promise<WriteResult>;
}

/** The report's drafts as files. Their names come from the analysed repository, so none may leave `draftsDir`. */
export function draftFiles(report: Report, root: string, draftsDir: string): OutputFile[] {
  return report.drafts.map((draft) => {
    const file = path.resolve(root, draft.path);
    if (!isInside(path.resolve(root, draftsDir), file)) {
      const cure = "Choose another folder with --output.";
      throw new OutputError("unsafe_output", `The draft ${draft.path} would be outside ${draftsDir}. ${cure}`);
    }
    return { path: file, content: draft.content, kind: "draft" };
  });
}
