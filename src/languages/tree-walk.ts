import type { Definition, ExprId } from "./file-index.js";
import { checkDepth, HASH_SEED, mixNumber, mixText } from "./hash.js";
import type { IndexBuilder } from "./index-builder.js";
import { Scope } from "./scope.js";
import type { SyntaxNode } from "./syntax-node.js";

/** What the walks over tree-sitter's trees share. */
export class TreeWalk {
  scope = new Scope(null);
  /** No function encloses the code, so what it defines is a symbol of the file. */
  atTopLevel = true;
  /** Syntax that no hash covers: imports, which the index records, and prose. */
  readonly unhashed = new Set<SyntaxNode>();
  private readonly symbolNodes = new Map<SyntaxNode, number>();

  constructor(readonly b: IndexBuilder) {}

  name(name: string): ExprId {
    return this.scope.find(name) ?? this.b.freeName(name);
  }

  isUnbound(name: string): boolean {
    return this.scope.find(name) === undefined && !this.b.topLevelBindings(name);
  }

  /** `symbol` holds unless a function encloses the node. */
  define(kind: Definition["kind"], name: string, symbol: string | null, node: SyntaxNode, traits = 0): number {
    const id = this.b.define(kind, name, this.atTopLevel ? symbol : null, node.line, node.endLine, traits);
    if (this.atTopLevel && symbol !== null) this.symbolNodes.set(node, id);
    return id;
  }

  /** Binds a name of the file, which other files can import. */
  publish(name: string, value: ExprId): void {
    this.b.bindTopLevel(name, value);
    this.b.exports.push({ name, value });
  }

  pushScope(): Scope {
    const outer = this.scope;
    this.scope = new Scope(outer);
    return outer;
  }

  /** Gives each symbol the hash of its syntax, less that of the symbols inside it. */
  hashSymbols(root: SyntaxNode): void {
    const { definitions } = this.b;
    let depth = 0;
    const visit = (seed: number, node: SyntaxNode): number => {
      if (node.children.length === 0) return mixLeaf(seed, node);
      if (this.unhashed.has(node)) return seed;
      const id = this.symbolNodes.get(node);
      if (id === undefined) return mixBranch(seed, node);
      definitions[id].hash = mixBranch(HASH_SEED, node);
      return seed;
    };
    const mixBranch = (seed: number, node: SyntaxNode): number => {
      // The text between two escapes is no node of its own.
      if (node.type === "string_content") return mixLeaf(seed, node);
      const isBracket = node.type === "parenthesized_expression" && node.children.length === 1;
      // Elsewhere a trailing comma is layout, but it makes the one index of `table[1,]` a tuple.
      const isTuple = node.type === "subscript" && node.children.length === 2 && /,\s*\]$/.test(node.text);
      const start = isBracket ? seed : mixNumber(mixText(seed, isTuple ? "tuple" : node.type), node.tokens);
      let hash = start;
      checkDepth(++depth);
      for (const child of node.children) hash = visit(hash, child);
      depth--;
      if (isBracket) return hash;
      // A declaration that only groups symbols adds nothing to the code around it.
      return hash === start ? seed : mixNumber(hash, 0);
    };
    definitions[0].hash = root.children.reduce(visit, HASH_SEED);
  }
}

function mixLeaf(seed: number, node: SyntaxNode): number {
  if (node.type === "string_end") return seed;
  if (node.type === "string_start") return mixText(seed, node.text.replace(/['"]/g, "").toLowerCase());
  const isEmptyList = node.tokens !== 0 || node.type.endsWith("_list") || node.type.endsWith("parameters");
  if (isEmptyList && !node.type.includes("string")) return mixNumber(mixText(seed, node.type), node.tokens);
  return mixText(seed, node.source.text, node.start, node.end);
}
