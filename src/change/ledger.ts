import type { Codebase } from "../codebase.js";
import type { CodeSymbol } from "../graph/types.js";
import type { Definition } from "../languages/file-index.js";
import type { ChangeKind, Need } from "../report/types/change.js";
import { isOpaque, isProductCode } from "../scope.js";
import type { Effect, SymbolChange } from "./types.js";

/** Collects what a change does, as each of its files is traced. */
export class Ledger {
  readonly symbols = new Map<CodeSymbol, SymbolChange>();
  readonly effects: Effect[] = [];
  /** Where behaviour changes, listed or not: their callers are impacted. */
  readonly sources = new Set<CodeSymbol>();
  /** Unchanged themselves, but they use something that is gone or has a new meaning. */
  readonly users = new Set<CodeSymbol>();
  private readonly strongest = new Map<CodeSymbol | string, Need>();
  private readonly byDefinition = new Map<Definition, CodeSymbol>();

  constructor(readonly code: Codebase) {}

  symbolOf(path: string, definition: Definition): CodeSymbol | undefined {
    if (!this.byDefinition.has(definition)) {
      for (const symbol of this.code.graph.symbolsIn(path)) this.byDefinition.set(symbol.definition, symbol);
    }
    return this.byDefinition.get(definition);
  }

  /** Lists a symbol in the report, if it is one that a report lists. */
  list(symbol: CodeSymbol, kind: ChangeKind, lines: number[] = []): SymbolChange | undefined {
    const { graph } = this.code;
    const opaque = symbol.node >= 0 && isOpaque(graph, symbol.file);
    const listable = symbol.name === null ? isProductCode(graph, symbol.file) : symbol.isTarget && !opaque;
    if (listable && !this.symbols.has(symbol)) this.symbols.set(symbol, { kind, lines, lostLastTest: false });
    return this.symbols.get(symbol);
  }

  /** Selects the tests that reach it. `reason` goes on from the word "reaches". */
  reachers(symbol: CodeSymbol, need: Need, reason: string): void {
    if (symbol.name === null) this.loaders(symbol.file.path, need, `loads ${reason}`);
    if (this.isNew(symbol, need)) this.effects.push({ on: "reachers", symbol, need, reason });
  }

  loaders(path: string, need: Need, reason: string): void {
    if (!this.isNew(path, need)) return;
    this.effects.push({ on: "loaders", path, need, reason });
    this.tests([path], need, reason);
  }

  tests(paths: string[], need: Need, reason: string): void {
    if (paths.length > 0) this.effects.push({ on: "tests", paths, need, reason });
  }

  private isNew(subject: CodeSymbol | string, need: Need): boolean {
    const known = this.strongest.get(subject);
    if (known === need || known === "must" || (known === "should" && need === "optional")) return false;
    this.strongest.set(subject, need);
    return true;
  }
}
