import path from "node:path";
import { Worker } from "node:worker_threads";
import { InputError } from "../errors.js";
import type { OutputPlan } from "../io/output-plan.js";
import type { OutputFile } from "../io/writer.js";
import { packageRoot } from "../package.js";
import type { AnalyzeOptions } from "../request/types.js";
import type { DigestKind } from "./digest.js";

export interface WorkerJob {
  options: AnalyzeOptions;
  plan: OutputPlan;
  kind: DigestKind;
}

export interface WorkerResult {
  text: string;
  files: OutputFile[];
}

export type WorkerReply = WorkerResult | { failure: { code: string; message: string } };

/** Analyses in a thread of its own, which leaves the host responsive and can be stopped in mid-stage. */
export async function analyzeInWorker(job: WorkerJob, signal: AbortSignal): Promise<WorkerResult> {
  signal.throwIfAborted();
  // The host's own Node flags, such as its loaders, are not for us.
  const worker = new Worker(path.join(packageRoot, "dist", "plugin-worker.js"), { workerData: job, execArgv: [] });
  try {
    const reply = await new Promise<WorkerReply>((resolve, reject) => {
      const abort = (): void => reject(signal.reason);
      signal.addEventListener("abort", abort, { once: true });
      worker.once("message", resolve);
      worker.once("error", reject);
      worker.once("exit", (code) => {
        signal.removeEventListener("abort", abort);
        reject(new Error(`The analysis ended without a result (exit code ${code}).`));
      });
    });
    if ("failure" in reply) throw new InputError(reply.failure.code, reply.failure.message);
    return reply;
  } finally {
    await worker.terminate();
  }
}
