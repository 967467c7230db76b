import type { WriteStream } from "node:tty";
import type { ProgressListener } from "../request/types.js";

const QUIET_MS = 1000;
const REDRAW_MS = 100;

const LABELS: Record<string, string> = {
  discover: "Finding files",
  index: "Reading files",
  link: "Following calls",
  evidence: "Weighing evidence",
  risk: "Ranking gaps",
  selection: "Selecting tests",
  design: "Designing cases",
};

/** One line on a terminal that says what a long run is doing. A run under a second shows nothing. */
export class ProgressLine {
  private readonly started = performance.now();
  private readonly timer = setTimeout(() => this.draw(), QUIET_MS).unref();
  private text = "Starting";
  private stage = "";
  private drawnAt: number | null = null;

  constructor(private readonly terminal: WriteStream) {}

  /** Draws at once, since the analysis may not yield to a timer for seconds. */
  readonly update: ProgressListener = (stage, done, total) => {
    const now = performance.now();
    const isDue = stage !== this.stage || now - (this.drawnAt ?? 0) >= REDRAW_MS;
    this.stage = stage;
    this.text = `${LABELS[stage] ?? "Analysing"}${total > 0 ? ` ${done}/${total}` : ""}`;
    if (isDue && now - this.started >= QUIET_MS) this.draw();
  };

  clear(): void {
    clearTimeout(this.timer);
    if (this.drawnAt !== null) this.terminal.write("\r\u001b[K");
  }

  private draw(): void {
    this.drawnAt = performance.now();
    this.terminal.write(`\r${`${this.text}...`.slice(0, (this.terminal.columns || 80) - 1)}\u001b[K`);
  }
}
