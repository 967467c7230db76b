import { appendFileSync } from "node:fs";
import type { Report } from "../report/types/report.js";
import { attempt } from "./attempt.js";

/** GitHub Actions names this file for each step, and other commands of the step may have written to it. */
export async function appendJobSummary(file: string, report: Report): Promise<void> {
  const { renderJobSummary } = await import("../report/github.js");
  const summary = renderJobSummary(report);
  attempt(file, () => appendFileSync(file, `\n${summary}`));
}
