import type { Report } from "./types/report.js";

export function toSarif({ tool, gaps }: Report): object {
  const results = gaps.map((gap) => ({ ruleId: gap.gap_type, message: { text: gap.detail } }));
  return { version: "2.1.0", runs: [{ tool: { driver: { name: tool.name, version: tool.version } }, results }] };
}
