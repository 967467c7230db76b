import { append } from "../collections.js";
import { type FileIndex, Op, Use } from "../languages/file-index.js";
import type { Workspace } from "../project/types.js";
import type { Network } from "./arrivals.js";
import { Field, Mark } from "./edges.js";
import type { Evaluator } from "./evaluator.js";
import { FileImports } from "./file-imports.js";
import { type Def, Kind, type Unit, type Values } from "./model.js";
import { publicDefinitions } from "./public-api.js";
import { symbolsOf, unreadSymbol } from "./symbols.js";
import { type Mention, mentionsIn, type Term } from "./term.js";
import type { BrokenImport, CallArgument, CallSite, CodeSymbol, ExternalCall, Graph } from "./types.js";

const NOT_A_REFERENCE = Mark.Blind | Mark.Silent | Mark.Mirror;

/** Answers questions about the linked project. Each answer is worked out when it is first asked for. */
export class CodeGraph implements Graph {
  readonly symbols: CodeSymbol[] = [];
  private readonly byPath = new Map<string, CodeSymbol[]>();
  private readonly byNode = new Map<number, CodeSymbol>();
  private readonly nodesBySymbol = new Map<Unit, Map<Def, number[]>>();
  private addedNodes: Map<Unit | undefined, number[]> | undefined;
  private readonly mentions = new Map<Unit, Map<Def, Mention[]>[]>();
  private readonly calls = new Map<CodeSymbol, Map<Def, Mention[]>>();
  private readonly fileImports: FileImports;
  private readonly publicApi = new Map<Workspace, Set<Def>>();
  private unitsByWorkspace: Map<Workspace, Unit[]> | undefined;

  constructor(
    private readonly evaluator: Evaluator,
    private readonly network: Network,
    private readonly testFunctions: Map<string, Def[]>,
  ) {
    const { program } = evaluator;
    for (const file of program.project.files) {
      const unit = program.byPath.get(file.path);
      const symbols = unit ? symbolsOf(unit) : file.language ? [unreadSymbol(file, network.nowhere)] : [];
      if (symbols.length > 0) this.byPath.set(file.path, symbols);
      for (const symbol of symbols) {
        this.symbols.push(symbol);
        this.byNode.set(symbol.node, symbol);
      }
    }
    this.fileImports = new FileImports(program);
  }

  get brokenImports(): BrokenImport[] {
    return this.fileImports.broken;
  }

  symbolsIn(path: string): CodeSymbol[] {
    return this.byPath.get(path) ?? [];
  }

  symbolOf(def: Def): CodeSymbol {
    return this.byNode.get(def.outermost.node) as CodeSymbol;
  }

  defOf({ node }: CodeSymbol): Def | undefined {
    return this.network.edges.owners[node];
  }

  indexOf(path: string): FileIndex | undefined {
    return this.evaluator.program.byPath.get(path)?.index;
  }

  callersOf(symbol: CodeSymbol): CodeSymbol[] {
    return this.neighbours(symbol, Field.From);
  }

  calleesOf(symbol: CodeSymbol): CodeSymbol[] {
    return this.neighbours(symbol, Field.To);
  }

  /** The symbols at the other end of resolved references, past the nodes that stand for no code. */
  private neighbours(symbol: CodeSymbol, end: Field.From | Field.To): CodeSymbol[] {
    const { edges, outgoing, incoming } = this.network;
    const { starts, edges: positions } = end === Field.To ? outgoing : incoming;
    const { data } = edges.list;
    const own = this.defOf(symbol);
    if (!own) return [];

    const found = new Set<CodeSymbol>();
    const nodes = new Set(this.nodesOf(own));
    for (const node of nodes) {
      for (let at = starts[node]; at < starts[node + 1]; at++) {
        if (data[positions[at] + Field.Info] & NOT_A_REFERENCE) continue;
        const next = data[positions[at] + end];
        const owner = edges.owners[next];
        if (!owner) nodes.add(next);
        else if (owner.outermost !== own) found.add(this.symbolOf(owner));
      }
    }
    return [...found].sort((a, b) => a.node - b.node);
  }

  /** The nodes that stand for a symbol's code. */
  private nodesOf(symbol: Def): number[] {
    const { owners } = this.network.edges;
    if (!this.addedNodes) {
      this.addedNodes = new Map();
      for (let node = this.evaluator.program.definitionCount; node < owners.length; node++) {
        if (owners[node]) append(this.addedNodes, owners[node]?.unit, node);
      }
    }
    const added = this.addedNodes.get(symbol.unit) ?? [];
    const bySymbol = this.nodesBySymbol.getOrInsertComputed(symbol.unit, ({ defs }) =>
      Map.groupBy([...defs.map(({ node }) => node), ...added], (node) => (owners[node] as Def).outermost),
    );
    return bySymbol.get(symbol) ?? [];
  }

  mentionsOf(symbol: CodeSymbol, use: Use): Mention[] {
    const def = this.defOf(symbol);
    if (!def) return [];
    const byUse = this.mentions.getOrInsertComputed(def.unit, () => []);
    byUse[use] ??= Map.groupBy(mentionsIn(this.evaluator, def.unit, use), ({ owner }) => owner.outermost);
    return byUse[use].get(def) ?? [];
  }

  callSitesOf(symbol: CodeSymbol): CallSite[] {
    const def = this.defOf(symbol) as Def;
    return this.callersOf(symbol).flatMap((caller) =>
      (this.callsBy(caller).get(def) ?? []).map(({ term, line }) => ({
        path: caller.file.path,
        line,
        caller,
        arguments: term.items.map(argumentOf),
      })),
    );
  }

  private callsBy(caller: CodeSymbol): Map<Def, Mention[]> {
    return this.calls.getOrInsertComputed(caller, () => {
      const calls = new Map<Def, Mention[]>();
      for (const call of this.mentionsOf(caller, Use.Call)) {
        for (const callee of call.term.inner.definitions()) {
          const methods = callee.kind === Kind.Class ? this.evaluator.classes.constructorsOf(callee) : [];
          for (const fn of [callee, ...methods]) append(calls, fn, call);
        }
      }
      return calls;
    });
  }

  externalCallsOf(symbol: CodeSymbol): ExternalCall[] {
    return this.mentionsOf(symbol, Use.Call).flatMap(({ term: { inner: callee }, line }) => {
      if (
        callee.name.startsWith("__") ||
        callee.values().some(({ kind }) => kind > Kind.External || kind === Kind.Opaque)
      )
        return [];
      const name = callee.origin()?.replaceAll("()", "") ?? (callee.op === Op.Member ? `?.${callee.name}` : undefined);
      return name === undefined ? [] : [{ path: symbol.file.path, line, name }];
    });
  }

  lookup(path: string, names: string[]): CodeSymbol | undefined {
    const { program, classes } = this.evaluator;
    const unit = program.byPath.get(path);
    if (!unit) return undefined;
    const member = (holders: Values, name: string): Values =>
      holders.flatMap((one) =>
        one.kind === Kind.Class ? (classes.find(one, name)?.defs ?? []) : program.memberOfNames(one.alone, name),
      );
    const found = names.slice(1).reduce(member, program.topLevel(unit, names[0]));
    return found.flatMap((one) => ("definition" in one ? (this.byNode.get(one.node) ?? []) : []))[0];
  }

  importsOf(path: string): string[] {
    return this.fileImports.imports.get(path) ?? [];
  }

  importersOf(path: string): string[] {
    return this.fileImports.importers.get(path) ?? [];
  }

  typeImportersOf(path: string): string[] {
    return this.fileImports.typeImporters.get(path) ?? [];
  }

  isPublicApi(symbol: CodeSymbol): boolean {
    this.unitsByWorkspace ??= Map.groupBy(this.evaluator.program.units, ({ file }) => file.workspace);
    const { workspace } = symbol.file;
    const units = this.unitsByWorkspace.get(workspace) ?? [];
    return this.publicApi
      .getOrInsertComputed(workspace, () => publicDefinitions(this.evaluator, units))
      .has(this.defOf(symbol) as Def);
  }

  testFunctionsIn(path: string): CodeSymbol[] {
    return (this.testFunctions.get(path) ?? []).map((def) => this.symbolOf(def));
  }
}

function argumentOf(item: Term): CallArgument {
  const isKeyword = item.op === Op.Named;
  const { text, literal } = isKeyword ? item.inner : item;
  return { name: isKeyword ? item.name : null, literal: text === undefined ? (literal ?? null) : JSON.stringify(text) };
}
