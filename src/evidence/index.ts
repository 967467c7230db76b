import type { Change } from "../change/types.js";
import type { Codebase } from "../codebase.js";
import { getOrCreate } from "../collections.js";
import type { Facts } from "../facts/types.js";
import type { CodeSymbol } from "../graph/types.js";
import { fileAssociations, staticGrade } from "./grade.js";
import { mapTests } from "./mappings.js";
import type { Evidence, TargetEvidence } from "./types.js";

/** What is known of how each symbol is tested. */
export async function gatherEvidence(code: Codebase, facts: Facts, _change: Change | null): Promise<Evidence> {
  const associationsOf = fileAssociations(code, facts);
  const weigh = (symbol: CodeSymbol): TargetEvidence => {
    const reach = symbol.node < 0 ? "none" : code.reach.of(symbol);
    return { reach, level: staticGrade(reach, () => associationsOf(symbol.file)), coverage: null };
  };

  const known = new Map<CodeSymbol, TargetEvidence>();
  return {
    of: (symbol) => getOrCreate(known, symbol, weigh),
    mappingsOf: (symbols) => mapTests(code, symbols, associationsOf),
    coverage: null,
    results: [],
  };
}
