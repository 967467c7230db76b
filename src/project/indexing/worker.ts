import { parentPort, workerData } from "node:worker_threads";
import { runJob } from "./job.js";
import { type JobQueue, takeJob } from "./queue.js";

const queue: JobQueue = workerData;
for (let at = takeJob(queue); at !== null; at = takeJob(queue)) {
  const result = await runJob(queue.root, queue.paths[at]);
  parentPort?.postMessage({ at, result }, "record" in result ? [result.record.buffer as ArrayBuffer] : []);
}
