import type { Codebase } from "../../codebase.js";
import { ReportFile } from "../../evidence/report-file.js";
import type { Report } from "../../report/types/report.js";
import type { Gap } from "../../report/types/risk.js";

export type KnownGap = Pick<Gap, "target" | "path" | "gap_type" | "priority" | "fingerprint" | "waived">;

function isKnownGap(value: Partial<KnownGap> | null): boolean {
  const texts = [value?.target, value?.path, value?.gap_type, value?.fingerprint];
  return texts.every((text) => typeof text === "string") && /^P[012]$/.test(`${value?.priority}`);
}

/** The gaps of an earlier report. */
export function readBaseline(file: string, { request, warn }: Codebase): Promise<KnownGap[]> {
  return ReportFile.with(file, "baseline", request, async (baseline) => {
    const report = (await baseline.json()) as Partial<Report> | null;
    if (report?.tool?.name !== "test-insight" || !Array.isArray(report.gaps)) {
      throw baseline.fault("it is not a JSON report of test-insight");
    }
    if (!/^1\.\d+$/.test(`${report.schema_version}`)) throw baseline.fault("its schema_version is not 1.x");
    const broken = report.gaps.findIndex((gap) => !isKnownGap(gap));
    if (broken >= 0) throw baseline.fault("the gap is incomplete", `gaps[${broken}]`);

    const mode = report.input?.mode;
    if (mode !== "all" && mode !== request.mode) {
      const message = `The baseline ${baseline.name} covers only a part of the project, so old gaps elsewhere count as new. Make it with --mode all.`;
      warn({ code: "baseline_partial", message });
    }
    if (Boolean(report.evidence?.coverage) !== request.coverage.length > 0) {
      const message = `Only one of this run and the baseline ${baseline.name} has coverage, so their gaps differ for that reason too. Give --coverage to both or to neither.`;
      warn({ code: "baseline_partial", message });
    }
    return report.gaps;
  });
}
