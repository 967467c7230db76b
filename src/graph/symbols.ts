import type { Definition } from "../languages/file-index.js";
import { NOTHING, Trait } from "../languages/file-index.js";
import type { ProjectFile } from "../project/types.js";
import { type Def, Kind, type Unit } from "./model.js";
import type { CodeSymbol } from "./types.js";

/** The symbols of a file, its top-level code first. Where several share a name, a target has the plain id. */
export function symbolsOf(unit: Unit): CodeSymbol[] {
  const { file } = unit;
  const symbols = unit.defs
    .filter((def) => def.definition.symbol !== null || def.kind === Kind.TopLevel)
    .map(
      (def): CodeSymbol => ({
        id: file.path,
        file,
        name: def.definition.symbol,
        definition: def.definition,
        isTarget: isTarget(def),
        entry: null,
        node: def.node,
      }),
    );
  const counts = new Map<string, number>();
  for (const targetsFirst of [true, false]) {
    for (const symbol of symbols) {
      if (symbol.name === null || symbol.isTarget !== targetsFirst) continue;
      const count = (counts.get(symbol.name) ?? 0) + 1;
      counts.set(symbol.name, count);
      symbol.id = `${file.path}:${symbol.name}${count > 1 ? `#${count}` : ""}`;
    }
  }
  return symbols;
}

function isTarget(def: Def): boolean {
  return def.kind === Kind.Function && !def.has(Trait.Abstract) && def.unit.file.kind === "source";
}

/** A file of code that could not be indexed. Nothing leads to `node`. */
export function unreadSymbol(file: ProjectFile, node: number): CodeSymbol {
  const definition: Definition = {
    kind: "module",
    name: "",
    symbol: null,
    parent: -1,
    line: 1,
    endLine: 1,
    bodyLine: 1,
    traits: 0,
    hash: 0,
    value: NOTHING,
    branches: 0,
    nesting: 0,
  };
  return { id: file.path, file, name: null, definition, isTarget: false, entry: null, node };
}
