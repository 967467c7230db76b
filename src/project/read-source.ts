import { readFileSync, statSync } from "node:fs";

export const MAX_FILE_BYTES = 2 * 1024 * 1024;

const decoder = new TextDecoder();

/** The text of a file, without a byte order mark; null if it is missing, unreadable or too large. */
export function readSource(root: string, path: string): string | null {
  const file = `${root}/${path}`;
  try {
    return statSync(file).size > MAX_FILE_BYTES ? null : decoder.decode(readFileSync(file));
  } catch {
    return null;
  }
}
