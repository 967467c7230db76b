// https://git-scm.com/docs/index-format
import path from "node:path";
import { type Repository, readRegularFile } from "./ignore-rules.js";

const HEADER_BYTES = 12;
const STAT_BYTES = 40;
const HAS_EXTENDED_FLAGS = 0x4000;

/** The paths that Git tracks, from the top of the repository. Of a damaged index, those before the damage. */
export function trackedPaths({ gitDir }: Repository): string[] {
  const index = readRegularFile(path.join(gitDir, "index"));
  if (index.length < HEADER_BYTES || index.toString("latin1", 0, 4) !== "DIRC") return [];
  const isCompressed = index.readUInt32BE(4) === 4;
  const hashBytes = /objectformat\s*=\s*sha256/i.test(readRegularFile(path.join(gitDir, "config")).toString())
    ? 32
    : 20;
  const paths: string[] = [];
  let previous = Buffer.alloc(0);
  for (let at = HEADER_BYTES, left = index.readUInt32BE(8); left > 0; left--) {
    const flagsAt = at + STAT_BYTES + hashBytes;
    if (flagsAt + 2 > index.length) break;
    let start = flagsAt + (index.readUInt16BE(flagsAt) & HAS_EXTENDED_FLAGS ? 4 : 2);
    // Version 4 first says how much to take off the end of the previous path.
    let removed = isCompressed ? index[start++] & 0x7f : 0;
    while (isCompressed && index[start - 1] & 0x80) removed = (removed + 1) * 128 + (index[start++] & 0x7f);
    const end = index.indexOf(0, start);
    if (end < 0) break;
    if (isCompressed)
      previous = Buffer.concat([previous.subarray(0, previous.length - removed), index.subarray(start, end)]);
    paths.push(isCompressed ? previous.toString() : index.toString("utf8", start, end));
    at = isCompressed ? end + 1 : at + ((end - at + 8) & ~7);
  }
  return paths;
}
