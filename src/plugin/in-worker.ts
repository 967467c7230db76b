import path from "node:path";
import { Worker } from "node:worker_threads";
import { InputError } from "../errors.js";
import { packageRoot } from "../package.js";
import type { HostServices, WorkerJob, WorkerMessage, WorkerResult } from "./messages.js";

/** Works in a thread of its own, which leaves the host responsive and can be stopped in mid-stage. */
export async function workInThread(job: WorkerJob, signal: AbortSignal, host?: HostServices): Promise<WorkerResult> {
  signal.throwIfAborted();
  // The host's own Node flags, such as its loaders, are not for us.
  const worker = new Worker(path.join(packageRoot, "dist", "plugin-worker.js"), { workerData: job, execArgv: [] });
  try {
    return await new Promise<WorkerResult>((resolve, reject) => {
      const abort = (): void => reject(signal.reason);
      signal.addEventListener("abort", abort, { once: true });
      worker.once("error", reject);
      worker.once("exit", (code) => {
        signal.removeEventListener("abort", abort);
        reject(new Error(`The analysis ended without a result (exit code ${code}).`));
      });
      worker.on("message", (message: WorkerMessage) => {
        if (message.type === "result") return resolve(message.result);
        if (message.type === "failure") return reject(new InputError(message.code, message.message));
        // From here the thread has files to clear away. The host stops its command, and it ends by itself.
        signal.removeEventListener("abort", abort);
        const answer = message.type === "confirm" ? host?.confirm(message.lines) : host?.execute(message.command);
        Promise.resolve(answer).then((value) => message.answerTo.postMessage(value), reject);
      });
    });
  } finally {
    await worker.terminate();
  }
}
