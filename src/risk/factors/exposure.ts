import type { CodeSymbol, Graph } from "../../graph/types.js";
import { isProductCode } from "../subject.js";
import type { FactorRule } from "../types.js";
import { impact } from "./factor.js";

/** Beyond this many calls nearly all of an application is behind some entry point, and the fact says nothing. */
const CHAIN_LENGTH = 2;

/** For each symbol close behind an entry point, the nearest one. */
function entriesBefore(graph: Graph): Map<CodeSymbol, CodeSymbol> {
  let frontier = graph.symbols.filter((symbol) => symbol.entry && isProductCode(symbol));
  const entryOf = new Map(frontier.map((symbol) => [symbol, symbol]));
  for (let step = 0; step < CHAIN_LENGTH; step++) {
    const next: CodeSymbol[] = [];
    for (const caller of frontier) {
      for (const callee of graph.calleesOf(caller)) {
        if (entryOf.has(callee)) continue;
        entryOf.set(callee, entryOf.get(caller) ?? caller);
        next.push(callee);
      }
    }
    frontier = next;
  }
  return entryOf;
}

/** How the outside world gets at it. Only the most direct way counts. */
export const exposure: FactorRule = ({ graph }, { facts }) => {
  const entryOf = entriesBefore(graph);
  const entryFiles = new Map(facts.entryPoints.map(({ path, type }) => [path, type]));
  return ({ symbol, isPublic }) => {
    if (symbol.entry) return impact("entry_point", 1, `${symbol.entry.kind} ${symbol.entry.name}`, symbol.entry.at);
    if (isPublic) return impact("public_api", 1, "users of the package can call it", symbol);
    const entry = entryOf.get(symbol)?.entry;
    if (entry) return impact("entry_chain", 1, `called on the way from ${entry.kind} ${entry.name}`, entry.at);
    const type = entryFiles.get(symbol.file.path);
    return type === undefined ? undefined : impact("entry_file", 1, `its file is a ${type} entry point`, symbol);
  };
};
