import { readFileSync } from "node:fs";
import type { FlatTree } from "../../languages/flat-tree.js";

/** What the threads share. */
export interface JobQueue {
  root: string;
  paths: string[];
  /** How many jobs have been taken: in all, from the front, and from the back. */
  taken: Int32Array;
}

/** A file's content, perhaps parsed already, or the code of the error that kept it from being read. */
export type Reading = { bytes: Uint8Array; tree?: FlatTree } | { error: string };

const decoder = new TextDecoder();

export const textOf = (bytes: Uint8Array): string => decoder.decode(bytes);

export function queueOf(root: string, paths: string[]): JobQueue {
  return { root, paths, taken: new Int32Array(new SharedArrayBuffer(3 * Int32Array.BYTES_PER_ELEMENT)) };
}

export function takeJob({ paths, taken }: JobQueue, fromBack = false): number | null {
  if (Atomics.add(taken, 0, 1) >= paths.length) return null;
  return fromBack ? paths.length - 1 - Atomics.add(taken, 2, 1) : Atomics.add(taken, 1, 1);
}

export function closeQueue({ paths, taken }: JobQueue): void {
  Atomics.store(taken, 0, paths.length);
}

export function readJob(root: string, path: string): Reading {
  try {
    return { bytes: readFileSync(`${root}/${path}`) };
  } catch (error) {
    return { error: (error as NodeJS.ErrnoException).code ?? "unknown error" };
  }
}
