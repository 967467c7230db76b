import { availableParallelism } from "node:os";
import path from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Worker } from "node:worker_threads";
import { packageRoot } from "../../package.js";
import type { Request } from "../../request/types.js";
import { isBuilt } from "../cache/build-id.js";
import { type JobQueue, type JobResult, runJob, takeJob } from "./job.js";

export interface Job {
  path: string;
  bytes: number;
}

/** A thread must load its own parser and warm up its own code, which pays only from about this much source. */
const BYTES_PER_THREAD = 700_000;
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
  const queue: JobQueue = { root: request.root, paths, next: new Int32Array(new SharedArrayBuffer(4)) };
  const open = new Set(paths.keys());
  let wake = (): void => {};
  const finish = (at: number, result: JobResult): void => {
    if (open.delete(at)) accept(paths[at], result);
    if (open.size === 0) wake();
  };

  const workers = await startWorkers(
    queue,
    jobs.reduce((sum, job) => sum + job.bytes, 0),
  );
  const exits = workers.map((worker) => {
    worker.on("message", ({ at, result }) => finish(at, result));
    // What a failed worker leaves undone is done below.
    worker.on("error", () => {});
    return new Promise((resolve) => worker.once("exit", resolve));
  });
  try {
    let turnEnds = performance.now() + TURN_MS;
    for (let at = takeJob(queue); at !== null; at = takeJob(queue)) {
      finish(at, await runJob(queue.root, paths[at]));
      if (performance.now() < turnEnds) continue;
      await setImmediate();
      request.signal?.throwIfAborted();
      request.onProgress("index", paths.length - open.size, paths.length);
      turnEnds = performance.now() + TURN_MS;
    }
    if (open.size > 0) await Promise.race([Promise.all(exits), new Promise<void>((resolve) => (wake = resolve))]);
    for (const at of open) finish(at, await runJob(queue.root, paths[at]));
  } finally {
    // With the queue empty each worker ends by itself. Terminating one inside the native parser can crash the process.
    Atomics.store(queue.next, 0, paths.length);
  }
}

async function startWorkers(queue: JobQueue, bytes: number): Promise<Worker[]> {
  const wanted = Math.min(Math.floor(bytes / BYTES_PER_THREAD), availableParallelism(), queue.paths.length) - 1;
  if (wanted <= 0 || !isBuilt) return [];
  const { Worker } = await import("node:worker_threads");
  const script = path.join(packageRoot, "dist/index-worker.js");
  const workers: Worker[] = [];
  try {
    while (workers.length < Math.min(wanted, MAX_WORKERS)) {
      const resourceLimits = { stackSizeMb: 8, maxYoungGenerationSizeMb: 96 };
      // The host's own options, such as a loader or `--input-type`, are not for us.
      workers.push(new Worker(script, { workerData: queue, execArgv: [], resourceLimits }));
    }
  } catch {
    // Threads are forbidden or used up, so the main one does it all.
  }
  return workers;
}
