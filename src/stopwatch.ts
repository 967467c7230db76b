/** Times the stages of one analysis, and stops between them when it is cancelled. */
export class Stopwatch {
  readonly stages: Record<string, number> = {};
  private readonly started = performance.now();

  constructor(private readonly signal: AbortSignal | undefined) {}

  async time<T>(stage: string, work: () => T | Promise<T>): Promise<T> {
    this.signal?.throwIfAborted();
    const started = performance.now();
    const result = await work();
    this.stages[stage] = (this.stages[stage] ?? 0) + Math.round(performance.now() - started);
    return result;
  }

  get elapsed(): number {
    return Math.round(performance.now() - this.started);
  }
}
