// The entry of the worker thread. Rendering happens here too, since a large report takes long enough to stall the host.
import { parentPort, workerData } from "node:worker_threads";
import { analyze } from "../analyze.js";
import { TestInsightError } from "../errors.js";
import { renderFiles } from "../io/output-plan.js";
import { digest } from "./digest.js";
import type { WorkerJob, WorkerReply } from "./in-worker.js";

async function work({ options, plan, kind }: WorkerJob): Promise<WorkerReply> {
  try {
    const report = await analyze(options);
    return { text: digest(report, kind), files: await renderFiles(report, plan) };
  } catch (error) {
    // An error loses its class on its way to another thread.
    if (error instanceof TestInsightError) return { failure: { code: error.code, message: error.message } };
    throw error;
  }
}

parentPort?.postMessage(await work(workerData));
