import type { FactorRule } from "../types.js";
import { impact } from "./factor.js";

const POINTS = { high: 2, medium: 1, low: 0 };

/** Findings of other tools. Each tool counts once per target, by its gravest finding. */
export const externalRisk: FactorRule = ({ request }) => {
  const gravestFirst = request.externalRisks.toSorted((a, b) => POINTS[b.level] - POINTS[a.level]);
  const byPath = Map.groupBy(gravestFirst, (risk) => risk.path);
  return ({ symbol }) => {
    const risks = byPath.get(symbol.file.path);
    if (!risks) return;
    const concerning = risks.filter(
      (risk) => risk.symbol === undefined || `.${symbol.name}.`.includes(`.${risk.symbol}.`),
    );
    return [...Map.groupBy(concerning, (risk) => risk.source)].map(([source, [{ level, reason }]]) =>
      impact("external_risk", POINTS[level], `${source} (${level}): ${reason}`, symbol),
    );
  };
};
