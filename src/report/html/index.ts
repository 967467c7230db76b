import { renderText } from "../text.js";
import type { Report } from "../types/report.js";

export function renderHtml(report: Report): string {
  return `<!doctype html><pre>${renderText(report).replace(/[&<]/g, (sign) => `&#${sign.charCodeAt(0)};`)}</pre>\n`;
}
