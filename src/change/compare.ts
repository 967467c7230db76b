import { type Definition, type ExprId, type FileIndex, type Import, Use } from "../languages/file-index.js";
import { mentionsIn, nameOf, referencesIn } from "./references.js";

const ROUTE = /^(?:get|post|put|patch|delete|all|websocket|api_route)$/i;

/** How the definitions of one file differ between two versions. Top-level code is among them. */
export interface DefinitionDiff {
  added: Definition[];
  modified: Definition[];
  deleted: Definition[];
}

function bySymbol(index: FileIndex | null): Map<string, Definition[]> {
  const named = index?.definitions.filter((definition, at) => at === 0 || definition.symbol !== null) ?? [];
  return Map.groupBy(named, (definition) => definition.symbol ?? "");
}

export function compareDefinitions(before: FileIndex | null, after: FileIndex | null): DefinitionDiff {
  const diff: DefinitionDiff = { added: [], modified: [], deleted: [] };
  const earlier = bySymbol(before);
  const kept = new Map<Definition, Definition>();
  for (const [symbol, definitions] of bySymbol(after)) {
    // A getter and its setter, or overloads, share a symbol: pair those that are alike first, then the rest in order.
    const byHash = Map.groupBy(earlier.get(symbol) ?? [], (definition) => definition.hash);
    earlier.delete(symbol);
    const changed = definitions.filter((definition) => {
      const twin = byHash.get(definition.hash)?.shift();
      if (twin) kept.set(definition, twin);
      return !twin;
    });
    const left = [...byHash.values()].flat();
    for (const [at, definition] of changed.entries()) (at < left.length ? diff.modified : diff.added).push(definition);
    for (const definition of left.slice(changed.length)) diff.deleted.push(definition);
  }
  diff.deleted = diff.deleted.concat([...earlier.values()].flat());
  if (after) diff.modified = diff.modified.concat(reordered(after, kept));
  return diff;
}

/**
 * The order of a class's fields is its constructor's signature, its columns or its enum's values. Of several
 * assignments to one variable, the last holds. Of the routes that decorators declare, the first that fits is taken.
 */
function reordered(after: FileIndex, kept: Map<Definition, Definition>): Definition[] {
  const isRoute = (decorator: ExprId): boolean =>
    [...mentionsIn(after, decorator)].some((it) => ROUTE.test(nameOf(it)));
  const isOrdered = (it: Definition): boolean => it.kind === "variable" || (it.decorators?.some(isRoute) ?? false);
  const groupOf = (it: Definition): unknown => (it.kind === "variable" ? it.parent || it.symbol : -1 - it.parent);
  const fields = after.definitions.filter((it) => kept.has(it) && isOrdered(it));
  return [...Map.groupBy(fields, groupOf).values()].flatMap((now) => {
    const then = now.toSorted((a, b) => (kept.get(a)?.line ?? 0) - (kept.get(b)?.line ?? 0));
    return now.filter((field, at) => field !== then[at]);
  });
}

const bindingOf = ({ specifier, name, local, typeOnly }: Import): string =>
  [specifier, name, local, !typeOnly].join("\0");

/** The imports of one version that the other does not have. */
export function importsOnlyIn(index: FileIndex, other: FileIndex): Import[] {
  const bindings = new Set(other.imports.map(bindingOf));
  return index.imports.filter((imported) => !bindings.has(bindingOf(imported)));
}

export const originOf = ({ specifier, name }: Import): string => `${specifier} ${name}`;

/** For each name that other files can take from this one, a text that changes when it comes to mean something else. */
function exportedBindings(index: FileIndex, passesOnImports: boolean): Map<string, string> {
  const bindings = new Map<string, string>();
  if (passesOnImports) {
    for (const imported of index.imports) if (imported.local) bindings.set(imported.local, originOf(imported));
    for (const { symbol, parent } of index.definitions) if (symbol && parent === 0) bindings.set(symbol, symbol);
  }
  for (const { name, value } of index.exports) {
    const mentions = [...mentionsIn(index, value)];
    const meaning = mentions.map((it) => (it.kind === "import" ? originOf(it.imported) : it.name)).join(" ");
    bindings.set(name === "*" ? `* ${meaning}` : name, meaning);
  }
  return bindings;
}

export interface ExportDiff {
  /** `*` stands for the names of a module that is no longer passed on. */
  removed: string[];
  rebound: string[];
  /** The list of names itself differs. */
  isOtherList: boolean;
}

export function compareExports(before: FileIndex, after: FileIndex, passesOnImports: boolean): ExportDiff {
  const now = exportedBindings(after, passesOnImports);
  const then = exportedBindings(before, passesOnImports);
  const isOtherList = then.size !== now.size || [...then.keys()].some((name) => !now.has(name));
  const diff: ExportDiff = { removed: [], rebound: [], isOtherList };
  for (const [name, meaning] of then) {
    if (!now.has(name)) diff.removed.push(name.startsWith("* ") ? "*" : name);
    else if (now.get(name) !== meaning) diff.rebound.push(name);
  }
  return diff;
}

/** The file imports and defines the same names as before, so a symbol whose text is the same means the same. */
export function hasSameBindings(before: FileIndex, after: FileIndex): boolean {
  const bindingsOf = (index: FileIndex): string => {
    const bindings = index.imports.map((imported) => `${imported.local} ${originOf(imported)}`);
    for (const { kind, symbol } of index.definitions) if (symbol !== null) bindings.push(`${kind} ${symbol}`);
    // An import that moves into a function binds its name only there.
    for (const { use, owner } of referencesIn(index)) if (use === Use.Load) bindings.push(String(owner));
    return bindings.join("\n");
  };
  return bindingsOf(before) === bindingsOf(after);
}
