import type { EvidenceLevel, Priority, ReachKind } from "./types/common.js";
import type { CaseKind, DesignCase } from "./types/design.js";
import type { Report } from "./types/report.js";
import { viewOf } from "./view/index.js";

const KINDS: CaseKind[] = ["happy_path", "error_path", "boundary", "integration", "security"];

export interface MatrixCell {
  /** `not_applicable`: the code gives no reason for such a case. `not_designed`: the target has no design. */
  status: "tests_found" | "some_tests_found" | "no_test_found" | "not_applicable" | "not_designed";
  cases: Pick<DesignCase, "name" | "input" | "expected" | "to_confirm" | "existing_test">[];
}

/** The listed targets, riskiest first, against the kinds of case. */
export interface Matrix {
  schema_version: "1.0";
  kinds: CaseKind[];
  rows: {
    target: string;
    priority: Priority;
    reach: ReachKind;
    evidence_level: EvidenceLevel;
    cells: Record<CaseKind, MatrixCell>;
  }[];
  targets_omitted: number;
}

export function toMatrix(report: Report): Matrix {
  const { ranked, designOf } = viewOf(report);
  const rows = ranked.map(({ id, priority, reach, evidence_level }) => {
    const cells = KINDS.map((kind) => [kind, cellOf(designOf(id)?.cases.filter((one) => one.kind === kind))]);
    return { target: id, priority, reach, evidence_level, cells: Object.fromEntries(cells) };
  });
  return { schema_version: "1.0", kinds: KINDS, rows, targets_omitted: report.limits.targets_omitted };
}

function cellOf(cases: DesignCase[] | undefined): MatrixCell {
  if (!cases?.length) return { status: cases ? "not_applicable" : "not_designed", cases: [] };
  const found = cases.filter((one) => one.existing_test).length;
  return {
    status: found === 0 ? "no_test_found" : found < cases.length ? "some_tests_found" : "tests_found",
    cases: cases.map(({ name, input, expected, to_confirm, existing_test }) => ({
      name,
      input,
      expected,
      to_confirm,
      existing_test,
    })),
  };
}
