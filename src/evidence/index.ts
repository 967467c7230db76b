import type { Change } from "../change/types.js";
import type { Codebase } from "../codebase.js";
import type { Facts } from "../facts/types.js";
import type { CodeSymbol } from "../graph/types.js";
import type { ReachKind } from "../report/types/common.js";
import type { TargetCoverage } from "../report/types/evidence.js";
import { fileAssociations, staticGrade } from "./grade.js";
import { mapTests } from "./mappings.js";
import type { Evidence, TargetEvidence } from "./types.js";

function withDisagreement(coverage: TargetCoverage, reach: ReachKind): TargetCoverage {
  if (coverage.state !== "not_executed") {
    return reach === "none" ? { ...coverage, disagreement: "executed_but_not_reached" } : coverage;
  }
  const isReached = reach === "direct" || reach === "indirect";
  return isReached ? { ...coverage, disagreement: "reached_but_not_executed" } : coverage;
}

/** What is known of how each symbol is tested: from the code, and from the reports of earlier runs. */
export async function gatherEvidence(code: Codebase, facts: Facts, change: Change | null): Promise<Evidence> {
  const { request } = code;
  const measured =
    request.coverage.length > 0 ? await (await import("./coverage/index.js")).gatherCoverage(code, change) : null;
  const results = request.results.length > 0 ? await (await import("./results/index.js")).gatherResults(code) : [];
  const associationsOf = fileAssociations(code, facts);

  const weigh = (symbol: CodeSymbol): TargetEvidence => {
    const reach = change?.symbols.get(symbol)?.kind === "deleted" ? "none" : code.reach.of(symbol);
    const coverage = measured?.of(symbol) ?? null;
    if (coverage && coverage.state !== "no_data") {
      return { reach, level: "A", coverage: withDisagreement(coverage, reach) };
    }
    return { reach, level: staticGrade(reach, () => associationsOf(symbol.file)), coverage };
  };

  const known = new Map<CodeSymbol, TargetEvidence>();
  return {
    of: (symbol) => known.getOrInsertComputed(symbol, weigh),
    mappingsOf: (symbols) => mapTests(code, symbols, associationsOf),
    exitRan: (path, line) => measured?.exitRan(path, line),
    coverage: measured?.summary ?? null,
    results,
  };
}
