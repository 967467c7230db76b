import { readFileSync, type Stats, statSync } from "node:fs";
import type { FileIndex } from "../languages/file-index.js";
import { indexFile } from "../languages/index.js";
import type { Warn } from "../report/types/common.js";
import type { Request } from "../request/types.js";
import type { CacheEntry } from "./cache/file-format.js";
import { decodeIndex, encodeIndex } from "./cache/record.js";
import { CacheStore } from "./cache/store.js";
import { digestOf } from "./indexing/job.js";
import { type Job, runJobs } from "./indexing/pool.js";
import { MAX_FILE_BYTES } from "./read-source.js";
import type { Project, ProjectFile } from "./types.js";

export interface IndexedProject {
  /** In the order of the project's files. */
  indexes: Map<string, FileIndex>;
  parsed: number;
  cached: number;
  /** The index of a file as it was before a change. It is cached too, since each further edit asks for it again. */
  indexEarlier(path: string, text: string): Promise<FileIndex>;
  /** Writes the cache, and never fails. */
  save(): Promise<void>;
}

/** Begins the key of a file's earlier version. No relative path begins so. */
const EARLIER = "/";
/** The coarsest clock of a file system. A file that changed this recently can change again and keep its times. */
const RACY_MS = 2000;
/** Reading this many files again costs less than rewriting the cache only for their new stamps. */
const TOLERATED_STAMPS = 16;

export function isIndexable({ language, kind }: ProjectFile): boolean {
  const hasParser = language === "javascript" || language === "python" || language === "go";
  return hasParser && kind !== "vendored" && kind !== "docs" && kind !== "other";
}

/** Gives every code file its index: from the cache if its content is the same, else by parsing it. */
export async function indexProject(project: Project, request: Request, warn: Warn): Promise<IndexedProject> {
  const paths = project.files.filter(isIndexable).map((file) => file.path);
  const store = request.cacheDir === null ? null : new CacheStore(request.cacheDir, request);
  const { entries: known, borrowed } = store?.load() ?? { entries: new Map<string, CacheEntry>(), borrowed: false };
  const entries = new Map<string, CacheEntry>();
  const stamps = new Map<string, string>();
  const unreadable = new Map<string, string>();
  const jobs: Job[] = [];
  const started = Date.now();
  let restamped = 0;

  for (const path of paths) {
    const file = `${project.root}/${path}`;
    try {
      // The stamp is taken before the content, so it can only be too old, which costs one more reading.
      const stats = statSync(file);
      if (stats.size > MAX_FILE_BYTES) continue;
      const stamp = stampOf(stats, started);
      const entry = known.get(path);
      if (entry && stamp !== "" && entry.stamp === stamp) entries.set(path, entry);
      else if (entry && entry.digest === digestOf(readFileSync(file))) {
        entries.set(path, { ...entry, stamp });
        if (entry.stamp !== stamp) restamped++;
      } else {
        stamps.set(path, stamp);
        jobs.push({ path, bytes: stats.size });
      }
    } catch (error) {
      unreadable.set(path, (error as NodeJS.ErrnoException).code ?? "unknown error");
    }
  }

  const cached = entries.size;
  await runJobs(request, jobs, (path, result) => {
    if ("error" in result) return void unreadable.set(path, result.error);
    entries.set(path, {
      stamp: stamps.get(path) ?? "",
      digest: result.digest,
      record: Buffer.from(result.record.buffer),
    });
  });
  const parsed = entries.size - cached;
  const knownFiles = [...known.keys()].filter((key) => !key.startsWith(EARLIER)).length;
  let isStale = borrowed || parsed > 0 || knownFiles > cached || restamped > TOLERATED_STAMPS;
  const indexEarlier = async (path: string, text: string): Promise<FileIndex> => {
    const digest = digestOf(Buffer.from(text));
    let entry = [known.get(EARLIER + path), known.get(path)].find((one) => one?.digest === digest);
    isStale ||= !entry || entry !== known.get(EARLIER + path);
    entry ??= { stamp: "", digest, record: Buffer.from(encodeIndex(await indexFile(path, text)).buffer) };
    entries.set(EARLIER + path, entry);
    return decodeIndex(entry.record);
  };
  const save = async (): Promise<void> => (isStale && entries.size > 0 ? store?.save(entries) : store?.touch());
  return { indexes: decodeAll(paths, entries, unreadable, warn), parsed, cached, indexEarlier, save };
}

/** No program can set the change time, and a replaced file has a new inode. Empty while the stamp proves nothing. */
function stampOf({ size, mtimeMs, ctimeMs, ino }: Stats, now: number): string {
  return Math.max(mtimeMs, ctimeMs) > now - RACY_MS ? "" : `${size} ${mtimeMs} ${ctimeMs} ${ino}`;
}

/** Fresh indexes are decoded from their records too, so a cold run and a warm one work on the very same data. */
function decodeAll(
  paths: string[],
  entries: Map<string, CacheEntry>,
  unreadable: Map<string, string>,
  warn: Warn,
): Map<string, FileIndex> {
  const indexes = new Map<string, FileIndex>();
  const undecided = "so what it holds is undecided";
  for (const path of paths) {
    const entry = entries.get(path);
    if (entry) {
      const index = decodeIndex(entry.record);
      indexes.set(path, index);
      if (index.failure)
        warn({ code: "parse_failed", message: `The file does not parse, ${undecided}: ${index.failure}`, path });
    } else if (unreadable.has(path)) {
      warn({ code: "parse_failed", message: `The file cannot be read (${unreadable.get(path)}), ${undecided}.`, path });
    } else {
      warn({ code: "file_too_large", message: `The file is larger than 2 MB and was skipped, ${undecided}.`, path });
    }
  }
  return indexes;
}
