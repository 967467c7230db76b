import { analyze as runPipeline } from "./analyze.js";
import type { Report } from "./report/types/report.js";
import type { AnalyzeOptions } from "./request/types.js";

export { InputError, OutputError, ScannerError, TestInsightError } from "./errors.js";
export { render } from "./render.js";
export type { Format } from "./report/formats.js";
export { renderMarkdown } from "./report/markdown/index.js";
export type * from "./report/types/change.js";
export type * from "./report/types/common.js";
export type * from "./report/types/design.js";
export type * from "./report/types/evidence.js";
export type * from "./report/types/report.js";
export type * from "./report/types/risk.js";
export type * from "./report/types/run.js";
export type * from "./report/types/target.js";
export type * from "./request/settings.js";
export type { AnalyzeOptions, ChangedFileInput, ExternalRisk, ProgressListener } from "./request/types.js";

// Typed here, so that the published declarations do not lead into the pipeline's own types.
/** Analyses a repository, or a change to it. Starts no process, prints nothing, and writes only its cache. */
export const analyze: (options?: AnalyzeOptions) => Promise<Report> = runPipeline;
