import { availableParallelism } from "node:os";
import path from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Worker } from "node:worker_threads";
import { grammarOf } from "../../languages/grammars.js";
import { packageRoot } from "../../package.js";
import type { Request } from "../../request/types.js";
import { isBuilt } from "../cache/build-id.js";
import { type JobResult, runJob } from "./job.js";
import { closeQueue, type JobQueue, queueOf, type Reading, takeJob } from "./queue.js";

export interface Job {
  path: string;
  bytes: number;
}

interface Crew {
  count: number;
  onlyParses: boolean;
}

/** A thread must load its own parser and warm up its own code, which pays only from about this much source. */
const BYTES_PER_THREAD = 700_000;
/** One that only runs tree-sitter has little to load and nothing to warm up, so it pays from this much Python and Go. */
const BYTES_FOR_PARSER = 250_000;
/** Each one holds a parser and a heap. */
const MAX_WORKERS = 3;
/** How long the main thread parses before it takes messages, shows progress and looks for a cancellation. */
const TURN_MS = 40;

/** Indexes these files, on the main thread and on as many workers as pay, and hands over each result once. */
export async function runJobs(
  request: Request,
  jobs: Job[],
  accept: (path: string, result: JobResult) => void,
): Promise<void> {
  // The largest first, so that no thread starts a long one as the others finish.
  const paths = jobs.toSorted((a, b) => b.bytes - a.bytes).map((job) => job.path);
  const queue = queueOf(request.root, paths);
  const open = new Set(paths.keys());
  const parsed: { at: number; reading: Reading }[] = [];
  let wake = (): void => {};
  const finish = (at: number, result: JobResult): void => {
    if (open.delete(at)) accept(paths[at], result);
  };

  request.onProgress("index", 0, paths.length);
  const crew = crewFor(jobs);
  const workers = await startWorkers(queue, crew);
  let running = workers.length;
  for (const worker of workers) {
    worker.on("message", (message) => {
      if ("result" in message) finish(message.at, message.result);
      else parsed.push(message);
      wake();
    });
    // What a failed worker leaves undone is done below.
    worker.on("error", () => {});
    worker.once("exit", () => {
      running--;
      wake();
    });
  }
  try {
    let turnEnds = performance.now() + TURN_MS;
    while (open.size > 0) {
      const ready = parsed.shift();
      // While it waits for a tree, the main thread warms up on the smallest files.
      const at =
        ready?.at ?? takeJob(queue, crew.onlyParses) ?? (running === 0 ? open.values().next().value : undefined);
      if (at === undefined) await new Promise<void>((resolve) => (wake = resolve));
      else finish(at, await runJob(queue.root, paths[at], ready?.reading));
      // Trees that wait among the messages come before any file that is yet to be parsed.
      if (performance.now() < turnEnds && !(crew.onlyParses && parsed.length === 0)) continue;
      await setImmediate();
      request.signal?.throwIfAborted();
      request.onProgress("index", paths.length - open.size, paths.length);
      turnEnds = performance.now() + TURN_MS;
    }
  } finally {
    // With the queue empty each worker ends by itself. Terminating one inside the native parser can crash the process.
    closeQueue(queue);
  }
}

function crewFor(jobs: Job[]): Crew {
  const bytesOf = (some: Job[]): number => some.reduce((sum, job) => sum + job.bytes, 0);
  const spare = isBuilt ? Math.min(availableParallelism(), jobs.length) - 1 : 0;
  const count = Math.min(Math.floor(bytesOf(jobs) / BYTES_PER_THREAD) - 1, spare, MAX_WORKERS);
  const treeBytes = bytesOf(jobs.filter(({ path }) => grammarOf(path)));
  return count <= 0 && spare > 0 && treeBytes >= BYTES_FOR_PARSER
    ? { count: 1, onlyParses: true }
    : { count, onlyParses: false };
}

async function startWorkers(queue: JobQueue, { count, onlyParses }: Crew): Promise<Worker[]> {
  if (count <= 0) return [];
  const { Worker } = await import("node:worker_threads");
  const script = path.join(packageRoot, "dist", onlyParses ? "parse-worker.cjs" : "index-worker.js");
  const workers: Worker[] = [];
  try {
    while (workers.length < count) {
      const resourceLimits = { stackSizeMb: 8, maxYoungGenerationSizeMb: 96 };
      // The host's own options, such as a loader or `--input-type`, are not for us.
      workers.push(new Worker(script, { workerData: queue, execArgv: [], resourceLimits }));
    }
  } catch {
    // Threads are forbidden or used up, so the main one does it all.
  }
  return workers;
}
