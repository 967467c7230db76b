import type { CodeSymbol } from "../../graph/types.js";
import { effectFinder, touchesData } from "../effects.js";
import { focusLine, isProductCode } from "../subject.js";
import type { GapRule } from "../types.js";

const MAX_CALLS_AWAY = 3;
const MAX_LOOKED_AT = 64;

/** An entry point and the data layer behind it are each tested, or one of them is, but no test runs both. */
export const integrationPathUntested: GapRule = ({ graph, reach }, { evidence }) => {
  const effectsOf = effectFinder();
  /** The nearest functions in other files that use a database or the network, each with the way to it. */
  const dataLayerOf = (entry: CodeSymbol): CodeSymbol[][] => {
    const ways = new Map([[entry, [entry]]]);
    const found: CodeSymbol[][] = [];
    for (const [symbol, way] of ways) {
      if (symbol.file !== entry.file && touchesData(effectsOf(graph.externalCallsOf(symbol)))) found.push(way);
      else if (way.length <= MAX_CALLS_AWAY && ways.size < MAX_LOOKED_AT) {
        // Another entry point answers for its own way, and is often only named, as in a redirect.
        const next = graph
          .calleesOf(symbol)
          .filter((one) => one.isTarget && !one.entry && isProductCode(one) && !ways.has(one));
        for (const callee of next) ways.set(callee, [...way, callee]);
      }
    }
    return found;
  };
  const isRun = (symbol: CodeSymbol): boolean => {
    const { level, coverage } = evidence.of(symbol);
    return level === "A" ? coverage?.state !== "not_executed" : level === "B";
  };

  return (subject) => {
    const { symbol, evidence: own, change } = subject;
    if (!symbol.entry || change?.kind === "impacted" || (own.level !== "A" && own.reach === "possible")) return;
    const tests = new Set(reach.testsOf(symbol, 0).map(({ path }) => path));
    const isApart = (end: CodeSymbol): boolean => {
      if (!isRun(symbol)) return isRun(end);
      if (evidence.of(end).level === "A" && !isRun(end)) return true;
      return tests.size > 0 && !reach.testsOf(end, 0).some(({ path }) => tests.has(path));
    };
    const way = dataLayerOf(symbol).find((one) => isApart(one[one.length - 1]));
    if (!way) return;
    const names = way.slice(1).map(({ name }) => name);
    const end = names[names.length - 1];
    const detail = isRun(symbol)
      ? `Its tests stop short of \`${end}\`: a mock or an untaken branch is in the way.`
      : `\`${end}\` is tested, but never through this entry point.`;
    const branch = [symbol.entry.name, ...names].join(" → ");
    return { gap_type: "integration_path_untested", confidence: "medium", detail, line: focusLine(subject), branch };
  };
};
