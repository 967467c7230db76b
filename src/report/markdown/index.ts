import { renderText } from "../text.js";
import type { Report } from "../types/report.js";

export function renderMarkdown(report: Report): string {
  return `# Test plan\n\n${renderText(report).replace(/^(?=.)/gm, "    ")}`;
}
