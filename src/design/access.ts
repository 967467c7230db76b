import type { CodeSymbol } from "../graph/types.js";
import { Trait } from "../languages/file-index.js";
import type { Program } from "./program.js";

const MAX_CALLERS = 2;
const MAX_VISITED = 40;

/** Whether a test may call it. A Go test lives in its package, and may call all of it. */
export function isCallable(symbol: CodeSymbol, program: Program): boolean {
  const { dialect } = program;
  const name = symbol.name ?? "";
  if (!/^[\p{L}_$][\p{L}\d_$]*(?:\.[\p{L}\d_$]+)*$/u.test(name) || !program.functionOf(symbol)) return false;
  if (dialect.language === "go")
    return !/^(?:init|main|_)$/.test(name) && (!name.includes(".") || !!symbol.definition.receiver);
  const isHidden =
    dialect.language === "python" ? /(?:^|\.)_(?!_\w+__$)/.test(name) : symbol.definition.traits & Trait.Private;
  return !isHidden && dialect.canName(symbol, symbol.file.path, program);
}

/** The functions through which a test can get at a private one, nearest first. */
export function publicCallersOf(symbol: CodeSymbol, program: Program): CodeSymbol[] {
  const found: CodeSymbol[] = [];
  const visited = new Set([symbol]);
  for (const callee of visited) {
    for (const caller of program.code.graph.callersOf(callee)) {
      if (visited.has(caller) || caller.file.kind !== "source" || caller.file.language !== symbol.file.language)
        continue;
      if (found.length === MAX_CALLERS || visited.size > MAX_VISITED) return found;
      if (!caller.isTarget || !isCallable(caller, program)) visited.add(caller);
      else if (!found.includes(caller)) found.push(caller);
    }
    if (found.length > 0) break;
  }
  return found;
}
