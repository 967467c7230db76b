export type Mode = "all" | "change" | "target";
export type Lang = "en" | "zh";
export type Priority = "P0" | "P1" | "P2";
export type Confidence = "high" | "medium" | "low";
export type EvidenceLevel = "A" | "B" | "C" | "D" | "E";
export type SourceLanguage = "javascript" | "python" | "go" | "java" | "kotlin";

/** How one test leads to a target. */
export type TestReach = "direct" | "indirect" | "possible";
export type ReachKind = TestReach | "none" | "unknown";

export type RunnerName =
  "vitest" | "jest" | "mocha" | "node:test" | "playwright" | "pytest" | "unittest" | "django" | "go test";

/** A place in the analysed folder. */
export interface Location {
  path: string;
  line: number;
}

export interface Warning {
  /** A stable name such as `parse_failed`. Later versions may add codes. */
  code: string;
  message: string;
  path?: string;
}

export type Warn = (warning: Warning) => void;
