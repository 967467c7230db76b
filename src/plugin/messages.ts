// What passes between the host's thread and the worker. All of it is plain data.
import type { MessagePort } from "node:worker_threads";
import type { OutputPlan } from "../io/output-plan.js";
import type { OutputFile } from "../io/writer.js";
import type { AnalyzeOptions } from "../request/types.js";
import type { ProcessRequest, RunOptions } from "../runner/types.js";
import type { DigestKind } from "./digest.js";

/** What only the host's thread can do for a test run. */
export type HostServices = Pick<RunOptions, "confirm" | "execute">;

export interface WorkerJob {
  options: AnalyzeOptions;
  plan: OutputPlan;
  kind: DigestKind;
  /** With this, the selected tests are run too. */
  run?: Omit<RunOptions, keyof HostServices>;
}

export interface WorkerResult {
  text: string;
  files: OutputFile[];
}

export type Question = { type: "confirm"; lines: string[] } | { type: "execute"; command: ProcessRequest };

export type WorkerMessage =
  | { type: "result"; result: WorkerResult }
  | { type: "failure"; code: string; message: string }
  | (Question & { answerTo: MessagePort });
