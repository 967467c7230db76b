import type { CodeSymbol, ExternalCall } from "../../graph/types.js";
import type { Location } from "../../report/types/common.js";
import type { RiskFactor } from "../../report/types/risk.js";

export function describeCall({ name }: ExternalCall): string {
  return `calls \`${name.replace(/^\?/, "")}\``;
}

function locationOf(symbol: CodeSymbol): Location {
  return { path: symbol.file.path, line: symbol.definition.line };
}

const on =
  (axis: RiskFactor["axis"]) =>
  (name: string, points: number, detail: string, at: Location | CodeSymbol): RiskFactor => {
    const { path, line } = "definition" in at ? locationOf(at) : at;
    return { name, axis, points, detail, path, line };
  };

/** How much harm a fault there would do. */
export const impact = on("impact");

/** How likely a fault there is to get past the tests. */
export const likelihood = on("likelihood");
