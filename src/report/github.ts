import { renderMarkdown } from "./markdown/index.js";
import type { Report } from "./types/report.js";

export function renderAnnotations({ summary }: Report): string {
  return `::notice::No test reaches ${summary.reach.none} of ${summary.targets} functions\n`;
}

export function renderJobSummary(report: Report): string {
  return renderMarkdown(report);
}
