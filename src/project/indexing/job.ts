import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { indexFile } from "../../languages/index.js";
import { encodeIndex } from "../cache/record.js";

/** A file that was read and indexed, or the code of the error that kept it from being read. */
export type JobResult = { digest: string; record: Uint8Array } | { error: string };

/** What the threads share. Each takes the next path by adding one to `next`. */
export interface JobQueue {
  root: string;
  paths: string[];
  next: Int32Array;
}

const decoder = new TextDecoder();

export const digestOf = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("base64").slice(0, 27);

/** The digest and the index come from one reading, so an edit in between cannot pair them wrongly. */
export async function runJob(root: string, path: string): Promise<JobResult> {
  let bytes: Buffer;
  try {
    bytes = readFileSync(`${root}/${path}`);
  } catch (error) {
    return { error: (error as NodeJS.ErrnoException).code ?? "unknown error" };
  }
  return { digest: digestOf(bytes), record: encodeIndex(await indexFile(path, decoder.decode(bytes))) };
}

export function takeJob({ paths, next }: JobQueue): number | null {
  const at = Atomics.add(next, 0, 1);
  return at < paths.length ? at : null;
}
