import { literalFor } from "../../evidence/expectations/arguments.js";
import { type Limit, limitsOf } from "../../evidence/expectations/limits.js";
import type { CallSite, CodeSymbol } from "../../graph/types.js";
import { hasBranchGaps } from "../subject.js";
import type { FoundGap, GapRule } from "../types.js";

function sizeOf(literal: string | null, { ofLength }: Limit): number {
  if (!ofLength) return Number(literal?.replaceAll("_", "") ?? Number.NaN);
  // Beyond plain ASCII, each language counts a text's length its own way.
  return literal !== null && /^"[ !#-[\]-~]{0,150}"$/.test(literal) ? literal.length - 2 : Number.NaN;
}

/** Claimed only where every value that tests can give the parameter is written out, and none is at the edge. */
export const boundaryCaseUnknown: GapRule = ({ graph, reach }) => {
  /** Undefined if tests may also get at it in a way that shows no arguments. */
  const testedCalls = (symbol: CodeSymbol): CallSite[] | undefined => {
    const isTested = (caller: CodeSymbol): boolean => caller.file.kind === "test" || reach.of(caller) !== "none";
    const sites = graph.callSitesOf(symbol).filter(({ caller }) => isTested(caller));
    const calling = new Set(sites.map(({ caller }) => caller));
    const isAll = graph.callersOf(symbol).every((caller) => calling.has(caller) || !isTested(caller));
    return isAll && sites.length > 0 && reach.testsOf(symbol, 0).every((test) => test.reach !== "possible")
      ? sites
      : undefined;
  };

  return (subject) => {
    const { symbol } = subject;
    const limits = hasBranchGaps(subject) && !symbol.entry ? limitsOf(graph, symbol) : [];
    const sites = limits.length > 0 && testedCalls(symbol);
    if (!sites) return;
    return limits.flatMap((limit): FoundGap[] => {
      const { edge, parameter, ofLength, line, text } = limit;
      const sizes = sites.map((site) => sizeOf(literalFor(graph, symbol, site, parameter), limit));
      if (sizes.some((size) => Number.isNaN(size) || (size >= edge[0] && size <= edge[1]))) return [];
      const detail = `No test gives \`${parameter}\` ${ofLength ? "a length of" : "the value"} ${edge[0]} or ${edge[1]}.`;
      return [
        {
          gap_type: "boundary_case_unknown",
          confidence: "medium",
          detail,
          line,
          branch: text,
          aspect: `boundary ${text}`,
        },
      ];
    });
  };
};
