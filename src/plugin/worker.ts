// The entry of the worker thread. Rendering happens here too, since a large report takes long enough to stall the host.
import { once } from "node:events";
import { MessageChannel, parentPort, workerData } from "node:worker_threads";
import { analyze } from "../analyze.js";
import { TestInsightError } from "../errors.js";
import { renderFiles } from "../io/output-plan.js";
import type { Report } from "../report/types/report.js";
import { digest } from "./digest.js";
import type { Question, WorkerJob, WorkerMessage } from "./messages.js";

async function askHost<Answer>(question: Question): Promise<Answer> {
  const { port1: answers, port2: answerTo } = new MessageChannel();
  parentPort?.postMessage({ ...question, answerTo } satisfies WorkerMessage, [answerTo]);
  const [answer] = await once(answers, "message");
  answers.close();
  return answer;
}

async function makeReport({ options, run }: WorkerJob): Promise<Report> {
  if (!run) return analyze(options);
  const { runTests } = await import("../runner/index.js");
  return runTests(options, {
    ...run,
    confirm: (lines) => askHost({ type: "confirm", lines }),
    execute: (command) => askHost({ type: "execute", command }),
  });
}

async function work(job: WorkerJob): Promise<WorkerMessage> {
  try {
    const report = await makeReport(job);
    return { type: "result", result: { text: digest(report, job.kind), files: await renderFiles(report, job.plan) } };
  } catch (error) {
    // An error loses its class on its way to another thread.
    if (error instanceof TestInsightError) return { type: "failure", code: error.code, message: error.message };
    throw error;
  }
}

parentPort?.postMessage(await work(workerData));
