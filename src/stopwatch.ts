import type { AnalyzeOptions } from "./request/types.js";

/** Times and announces the stages of one analysis, and stops between them when it is cancelled. */
export class Stopwatch {
  readonly stages: Record<string, number> = {};
  private started = performance.now();

  constructor(private readonly options: Pick<AnalyzeOptions, "signal" | "onProgress">) {}

  async time<T>(stage: string, work: () => T | Promise<T>): Promise<T> {
    // The first stage validates the options, so until it is over they may be anything.
    if (stage !== "request") {
      this.options.signal?.throwIfAborted();
      this.options.onProgress?.(stage, 0, 0);
    }
    const started = performance.now();
    const result = await work();
    this.stages[stage] = (this.stages[stage] ?? 0) + Math.round(performance.now() - started);
    return result;
  }

  /** Waits for something that is no part of the analysis, such as a person or the project's tests. */
  async aside<T>(work: () => Promise<T>): Promise<T> {
    const paused = performance.now();
    const result = await work();
    this.started += performance.now() - paused;
    return result;
  }

  get elapsed(): number {
    return Math.round(performance.now() - this.started);
  }
}
