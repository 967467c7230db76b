import type { Report } from "./types/report.js";

export function toMatrix({ designs }: Report): object {
  return { rows: designs.map(({ target, cases }) => ({ target, kinds: cases.map((one) => one.kind) })) };
}
