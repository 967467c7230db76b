import type { Change } from "./change/types.js";
import type { Codebase } from "./codebase.js";
import { InputError } from "./errors.js";
import type { CodeSymbol, Graph } from "./graph/types.js";
import { nearestNames } from "./nearest.js";
import type { ProjectFile } from "./project/types.js";

/** The symbols that the report is about. Targets that are given together with a change narrow it. */
export function symbolsInScope(code: Codebase, change: Change | null): CodeSymbol[] {
  const changed = change && [...change.symbols.keys()];
  if (code.request.targets.length === 0) return changed ?? allTargets(code);
  const named = namedSymbols(code, changed ?? []);
  return changed ? changed.filter((symbol) => named.has(symbol)) : [...named].filter((it) => isListed(code.graph, it));
}

/** Its functions cannot be judged one by one, so its top-level symbol stands for them all. */
export function isOpaque(graph: Graph, file: ProjectFile): boolean {
  const index = graph.indexOf(file.path);
  if (file.kind === "generated" || index?.origin === "generated") return true;
  return !index || index.failure !== undefined;
}

export function isProductCode(graph: Graph, file: ProjectFile): boolean {
  return (file.kind === "source" || file.kind === "generated") && graph.indexOf(file.path)?.origin !== "draft";
}

function isListed(graph: Graph, symbol: CodeSymbol): boolean {
  if (symbol.name !== null) return symbol.isTarget && !isOpaque(graph, symbol.file);
  return (
    isProductCode(graph, symbol.file) &&
    (isOpaque(graph, symbol.file) || graph.symbolsIn(symbol.id).every((it) => !it.isTarget))
  );
}

function allTargets({ graph }: Codebase): CodeSymbol[] {
  return graph.symbols.filter((symbol) => {
    if (symbol.name === null) return isProductCode(graph, symbol.file) && isOpaque(graph, symbol.file);
    return symbol.isTarget && !isOpaque(graph, symbol.file);
  });
}

/** What `--target` names. `changed` lets it name what a change deleted. */
export function namedSymbols(code: Codebase, changed: CodeSymbol[]): Set<CodeSymbol> {
  const product = code.graph.symbols.filter((symbol) => isProductCode(code.graph, symbol.file));
  const candidates = [...product, ...changed.filter((symbol) => symbol.node < 0)];
  return new Set(code.request.targets.flatMap((target) => resolveTarget(code, candidates, target)));
}

function resolveTarget(code: Codebase, candidates: CodeSymbol[], target: string): CodeSymbol[] {
  const [, place, name] = (code.project.byPath.has(target) ? null : /^([^:]*)::?(.*)$/s.exec(target)) ?? [
    "",
    target,
    "",
  ];
  const inPlace = candidates.filter(({ file }) => place === "." || `${file.path}/`.startsWith(`${place}/`));
  if (inPlace.length > 0) {
    if (name !== "") return symbolsNamed(code, inPlace, name, target);
    // A folder's files without functions, such as constants and barrels, would only be noise.
    const isWhole = inPlace[0].file.path === place || code.request.change !== null;
    return isWhole ? inPlace : inPlace.filter((it) => it.name !== null || isOpaque(code.graph, it.file));
  }

  const file = code.project.byPath.get(place);
  const what = file
    ? `${place} is not source code, but of kind ${file.kind}`
    : "no source file or folder has that path";
  const sameName = candidates.filter((symbol) => symbol.name === target || symbol.definition.name === target);
  const paths = new Set(candidates.map((symbol) => symbol.file.path));
  throw unknownTarget(target, what, sameName.length > 0 ? sameName.map((it) => it.id) : nearestNames(place, paths));
}

function symbolsNamed({ graph }: Codebase, inPlace: CodeSymbol[], given: string, target: string): CodeSymbol[] {
  const line = /^\d+(?::\d+)?$/.test(given) ? Number.parseInt(given, 10) : 0;
  // Also as pytest, JSDoc and Go write a method: `Cart::total`, `Cart#total`, `(*Cart).Total`.
  const name = given.replace(/^\(\*?(\w+)\)/, "$1").replace(/::|(?<=\w)#(?=\D)/g, ".");
  const rules: ((symbol: CodeSymbol) => boolean)[] = [
    ({ id, file }) => id === `${file.path}:${given}` && /#\d+$/.test(given),
    (symbol) => symbol.name === given || symbol.name === name || !!symbol.name?.startsWith(`${name}.`),
    (symbol) => symbol.name !== null && (symbol.definition.name === name || symbol.entry?.name === given),
    ({ isTarget, definition }) => isTarget && definition.line <= line && line <= definition.endLine,
  ];
  const found = rules.map((rule) => inPlace.filter(rule)).find((symbols) => symbols.length > 0) ?? [];
  if (found.some((symbol) => symbol.isTarget)) return found;
  const opaque = inPlace.filter((symbol) => symbol.name === null && isOpaque(graph, symbol.file));
  if (opaque.length > 0 && inPlace.every((symbol) => symbol.file === opaque[0].file)) return opaque;

  const what = found.length > 0 ? `${given} is not a function, and has no methods` : `nothing there is named ${given}`;
  const functions = inPlace.filter((symbol) => symbol.isTarget);
  const nearest = nearestNames(name, new Set(functions.map((symbol) => symbol.name ?? "")));
  throw unknownTarget(
    target,
    what,
    nearest.flatMap((near) => functions.find((it) => it.name === near)?.id ?? []),
  );
}

function unknownTarget(target: string, cause: string, nearest: string[]): InputError {
  const cure = nearest.length > 0 ? `Did you mean ${nearest.slice(0, 3).join(" or ")}?` : "Give path or path:symbol.";
  return new InputError("unknown_target", `The target ${target} was not found: ${cause}. ${cure}`);
}
