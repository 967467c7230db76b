import type { CodeSymbol } from "../graph/types.js";
import type { EvidenceLevel, ReachKind } from "../report/types/common.js";
import type { CoverageSummary, Mapping, TargetCoverage, TestResult } from "../report/types/evidence.js";

export interface TargetEvidence {
  reach: ReachKind;
  level: EvidenceLevel;
  coverage: TargetCoverage | null;
}

export interface Evidence {
  of(symbol: CodeSymbol): TargetEvidence;
  mappingsOf(symbols: CodeSymbol[]): Mapping[];
  /** Whether the statement that throws or returns at this line ran. Undefined if no coverage report can tell. */
  exitRan(path: string, line: number): boolean | undefined;
  coverage: CoverageSummary | null;
  results: TestResult[];
}
