export { analyze } from "./analyze.js";
export { InputError, OutputError, ScannerError, TestInsightError } from "./errors.js";
export type { Report } from "./report/types/report.js";
export type { AnalyzeOptions } from "./request/types.js";
