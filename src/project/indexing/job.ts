import { createHash } from "node:crypto";
import { indexFile } from "../../languages/index.js";
import { encodeIndex } from "../cache/record.js";
import { type Reading, readJob, textOf } from "./queue.js";

/** A file that was read and indexed, or the code of the error that kept it from being read. */
export type JobResult = { digest: string; record: Uint8Array } | { error: string };

export const digestOf = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("base64").slice(0, 27);

/** The digest and the index come from one reading, so an edit in between cannot pair them wrongly. */
export async function runJob(root: string, path: string, reading: Reading = readJob(root, path)): Promise<JobResult> {
  if ("error" in reading) return reading;
  const { bytes, tree } = reading;
  return { digest: digestOf(bytes), record: encodeIndex(await indexFile(path, textOf(bytes), tree)) };
}
