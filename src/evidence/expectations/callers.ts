import type { CodeSymbol, Graph } from "../../graph/types.js";
import { Trait } from "../../languages/file-index.js";

/** Code with more ways in than this is left undecided, which also keeps the cost of each target fixed. */
const MAX_ON_THE_WAY = 48;

/** The name by which code calls it: a constructor goes by its class. */
export function calledAs({ name, definition }: CodeSymbol): string {
  return (definition.traits & Trait.Constructor && name?.split(".").at(-2)) || definition.name;
}

/** The symbol and all that lead to it, short of the test files. Undefined if they are too many. */
export function waysInto(graph: Graph, symbol: CodeSymbol): Set<CodeSymbol> | undefined {
  const found = new Set([symbol]);
  for (const one of found) {
    for (const caller of graph.callersOf(one)) {
      if (caller.file.kind !== "test" && found.add(caller).size > MAX_ON_THE_WAY) return undefined;
    }
  }
  return found;
}
