import type { Codebase } from "../codebase.js";
import type { CodeSymbol } from "../graph/types.js";
import type { Definition } from "../languages/file-index.js";
import type { ProjectFile, RunnerSetup } from "../project/types.js";
import type { ChangeKind, Need } from "../report/types/change.js";
import type { SourceLanguage } from "../report/types/common.js";
import { isOpaque, isProductCode } from "../scope.js";
import type { ChangedFile, Effect, SymbolChange } from "./types.js";
import type { Untraceable } from "./widen.js";

/** Collects what a change does, as each of its files is traced. */
export class Ledger {
  readonly symbols = new Map<CodeSymbol, SymbolChange>();
  readonly effects: Effect[] = [];
  /** Where behaviour changes, listed or not: their callers are impacted. */
  readonly sources = new Set<CodeSymbol>();
  /** Unchanged themselves, but they use something that is gone or has a new meaning. */
  readonly users = new Set<CodeSymbol>();
  readonly untraceable: Untraceable[] = [];
  readonly changedTests = new Set<string>();
  /** Grows whenever anything asks for tests, even ones that are selected already. */
  marks = 0;
  /** The Go files that have a `go:embed` directive. */
  readonly embedders: string[];
  /** The files that configure a test runner, and the language that it runs. */
  readonly runnerConfigs = new Map<string, SourceLanguage>();
  /** Where imports look for a file in vain. */
  readonly missingFiles: Set<string>;
  private readonly strongest = new Map<CodeSymbol | string, Need>();
  private readonly byDefinition = new Map<Definition, CodeSymbol>();

  constructor(readonly code: Codebase) {
    const embeds = ({ path, language }: ProjectFile): boolean =>
      language === "go" && !!code.graph.indexOf(path)?.directives.some((it) => it.includes("go:embed"));
    this.embedders = code.project.files.filter(embeds).map((file) => file.path);
    this.missingFiles = new Set(code.graph.brokenImports.flatMap((broken) => broken.candidates));
    for (const { runners, language } of code.project.workspaces) {
      for (const path of runners.flatMap((runner) => runner.configFiles)) this.runnerConfigs.set(path, language);
    }
  }

  /** The runner loads it, and may read its variables as settings. */
  isPreloaded({ path, workspace }: ProjectFile): boolean {
    const module = `.${path.replace(/(?:\/__init__)?\.py$/, "").replaceAll("/", ".")}`;
    const loads = ({ setupFiles, preloadedModules = [] }: RunnerSetup): boolean =>
      setupFiles.includes(path) || preloadedModules.some((name) => module.endsWith(`.${name}`));
    return /\.(?:conftest|settings)(?:\.|$)/.test(module) || workspace.runners.some(loads);
  }

  /** The tests that changed, or whose helpers or fixtures did. */
  testsWithChangedCode(): Set<string> {
    const tests = new Set(this.changedTests);
    for (const symbol of this.sources) {
      if (symbol.file.kind !== "support") continue;
      for (const test of this.code.reach.testsOf(symbol, 0)) if (test.reach !== "possible") tests.add(test.path);
    }
    return tests;
  }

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
    if (!isProductCode(graph, symbol.file)) return;
    if (opaque && symbol.name !== null)
      return this.list(graph.symbolsIn(symbol.file.path)[0], kind === "added" ? "modified" : kind);
    return this.symbols.getOrInsertComputed(symbol, () => ({ kind, lines, lostLastTest: false }));
  }

  /** Lists a symbol as impacted, unless it has more to its name than a new layout. */
  impact(symbol: CodeSymbol): SymbolChange | undefined {
    if (this.symbols.get(symbol)?.kind === "cosmetic") this.symbols.delete(symbol);
    return this.list(symbol, "impacted");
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

  changedTest({ path, status }: ChangedFile): void {
    const reason = status === "modified" ? "it changed" : status === "renamed" ? "it was moved" : "it is new";
    this.effects.push({ on: "tests", paths: [path], need: "must", reason, own: true });
    this.changedTests.add(path);
  }

  tests(paths: string[], need: Need, reason: string): void {
    if (paths.length > 0) this.effects.push({ on: "tests", paths, need, reason });
  }

  private isNew(subject: CodeSymbol | string, need: Need): boolean {
    this.marks++;
    const known = this.strongest.get(subject);
    if (known === need || known === "must" || (known === "should" && need === "optional")) return false;
    this.strongest.set(subject, need);
    return true;
  }
}
