import type { Node, Span } from "oxc-parser";
import { type Definition, type ExprId, NOTHING, Op, Trait, UNKNOWN } from "../file-index.js";
import type { IndexBuilder } from "../index-builder.js";
import { Scope } from "../scope.js";

/** The state of one walk over a script. */
export class Walk {
  /** What enclosing functions and blocks bind. The file's own names are kept by the builder. */
  scope = new Scope(null);
  /** No function encloses the code, so what it defines is a symbol of the file. */
  atTopLevel = true;
  /** The names of enclosing namespaces, as `Outer.`. */
  prefix = "";
  self: ExprId = UNKNOWN;
  /** The enclosing class, or -1. */
  classId = -1;
  /** What the enclosing function returns so far. */
  returned: ExprId = NOTHING;
  usesJsx = false;
  /** Where a `var` belongs. */
  functionScope = this.scope;
  /** How many `try` blocks enclose the code. */
  tries = 0;
  /** What the enclosing namespace exports so far. */
  namespaceExports: ExprId[] | undefined;
  /** The syntax that each symbol's hash covers. */
  readonly symbolNodes = new Map<Node, number>();
  /** Syntax that no hash covers, since the index records it as imports and exports. */
  readonly unhashed = new Set<Node>();

  constructor(
    readonly b: IndexBuilder,
    readonly lineAt: (offset: number) => number,
    private readonly source: string,
  ) {}

  text(node: Span): string {
    return this.source.slice(node.start, node.end);
  }

  line(node: Span): number {
    return this.lineAt(node.start);
  }

  endLine(node: Span): number {
    return this.lineAt(node.end - 1);
  }

  name(name: string): ExprId {
    return this.scope.find(name) ?? this.b.freeName(name);
  }

  /** Whether nothing seen so far shadows this global. */
  isGlobal(node: Node, name: string): boolean {
    return node.type === "Identifier" && node.name === name && this.isUnbound(name);
  }

  isUnbound(name: string): boolean {
    return this.scope.find(name) === undefined && !this.b.topLevelBindings(name);
  }

  /** Binds a name to a definition or import, also for the code that has used it already. */
  bind(name: string, value: ExprId): void {
    const hoisted = this.atTopLevel ? undefined : this.scope.own(name);
    if (this.atTopLevel) this.b.bindTopLevel(name, value);
    else if (hoisted === undefined) this.scope.bind(name, value);
    else if (this.b.opOf(hoisted) === Op.Local) this.b.assignLocal(hoisted, value);
    else this.b.redefine(hoisted, value);
  }

  /** `name` becomes the symbol unless a function encloses the node. */
  define(kind: Definition["kind"], name: string | null, node: Node, traits = 0): number {
    const symbol = this.atTopLevel && name !== null ? this.prefix + name : null;
    const ownName = name === null ? "" : name.slice(/^[\w$.#]+$/.test(name) ? name.lastIndexOf(".") + 1 : 0);
    const id = this.b.define(kind, ownName, symbol, this.line(node), this.endLine(node), traits);
    if (symbol !== null) this.symbolNodes.set(node, id);
    return id;
  }

  pushScope(): Scope {
    const outer = this.scope;
    this.scope = new Scope(outer);
    return outer;
  }
}

export function isFunction(node: Node | null | undefined): node is FunctionNode {
  return node !== null && node !== undefined && "generator" in node;
}

export function usesThis(w: Walk, fn: Span): boolean {
  return /\bthis\b/.test(w.text(fn));
}

export function accessorTrait(kind: string): number {
  return kind === "get" ? Trait.Getter : kind === "set" ? Trait.Setter : 0;
}

export type FunctionNode = Extract<Node, { params: unknown; generator: boolean; async: boolean }>;

/** The expression inside casts and other wrappers that change nothing at run time. */
export function unwrap(node: Node): Node {
  let inner = node;
  while (TRANSPARENT.has(inner.type)) inner = (inner as { expression: Node }).expression;
  return inner;
}

const TRANSPARENT = new Set([
  "TSAsExpression",
  "TSSatisfiesExpression",
  "TSNonNullExpression",
  "TSTypeAssertion",
  "TSInstantiationExpression",
  "TypeCastExpression",
  "ChainExpression",
]);

/** The name of a property or member, unless it is only known at run time. */
export function keyName(key: Node, computed: boolean): string | undefined {
  if (key.type === "Literal") return String(key.value);
  if (key.type === "PrivateIdentifier") return `#${key.name}`;
  return key.type === "Identifier" && !computed ? key.name : undefined;
}

/** `a.b.c` for a chain of plain members. */
export function dottedName(node: Node): string | undefined {
  if (node.type === "Identifier") return node.name;
  if (node.type !== "MemberExpression") return undefined;
  const object = dottedName(unwrap(node.object));
  const property = keyName(node.property, node.computed);
  return object === undefined || property === undefined ? undefined : `${object}.${property}`;
}
