import type { Report } from "./types/report.js";

export type Format = "json" | "markdown" | "text" | "tests" | "matrix" | "sarif" | "github" | "html";

export interface Renderer {
  /** Null for a format that goes to standard output. */
  fileName: string | null;
  render(report: Report): Promise<string>;
}

const toJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** Each renderer is loaded when it is first used, which keeps start-up short. */
export const formats: Record<Format, Renderer> = {
  json: { fileName: "test-insight.json", render: async (report) => toJson(report) },
  markdown: {
    fileName: "TEST-PLAN.md",
    render: async (report) => (await import("./markdown/index.js")).renderMarkdown(report),
  },
  text: { fileName: null, render: async (report) => (await import("./text.js")).renderText(report) },
  tests: {
    fileName: null,
    render: async (report) => (await import("./text.js")).renderTestList(report),
  },
  matrix: {
    fileName: "test-matrix.json",
    render: async (report) => toJson((await import("./matrix.js")).toMatrix(report)),
  },
  sarif: {
    fileName: "test-insight.sarif",
    render: async (report) => toJson((await import("./sarif.js")).toSarif(report)),
  },
  github: { fileName: null, render: async (report) => (await import("./github.js")).renderAnnotations(report) },
  html: {
    fileName: "test-insight.html",
    render: async (report) => (await import("./html/index.js")).renderHtml(report),
  },
};
