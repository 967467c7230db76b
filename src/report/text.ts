import type { Report } from "./types/report.js";

export function renderText({ summary, gaps }: Report): string {
  const rows = gaps.slice(0, 10).map((gap) => `${gap.priority} ${JSON.stringify(gap.target)} ${gap.gap_type}\n`);
  return `${summary.targets} functions, ${summary.reach.none} reached by no test\n${rows.join("")}`;
}
