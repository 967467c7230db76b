import type { Definition, ExprId } from "./file-index.js";
import type { IndexBuilder } from "./index-builder.js";
import { Scope } from "./scope.js";
import type { SyntaxNode } from "./syntax-node.js";
import { hashSymbols, UNHASHED } from "./tree-hash.js";

/** What the walks over tree-sitter's trees share. */
export class TreeWalk {
  scope = new Scope(null);
  /** No function encloses the code, so what it defines is a symbol of the file. */
  atTopLevel = true;
  private readonly marks = new Map<number, number>();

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
    if (this.atTopLevel && symbol !== null) this.marks.set(node.at, id);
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

  /** For imports, which the index records, and for prose. */
  leaveUnhashed(node: SyntaxNode): void {
    this.marks.set(node.at, UNHASHED);
  }

  hashSymbols(nodes: Int32Array): void {
    hashSymbols(nodes, this.marks, this.b.definitions);
  }
}
