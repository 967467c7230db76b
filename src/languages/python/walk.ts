import { type ExprId, NOTHING, Op, UNKNOWN, Use } from "../file-index.js";
import type { Scope } from "../scope.js";
import type { SyntaxNode } from "../syntax-node.js";
import { TreeWalk } from "../tree-walk.js";

/** The state of one walk over a Python module. */
export class Walk extends TreeWalk {
  /** The class whose body is being walked, or -1. */
  classBody = -1;
  /** The class of the enclosing method, or -1, and that method's first parameter. */
  classId = -1;
  self: ExprId = UNKNOWN;
  /** The scope that a function defined here can see: it skips class bodies. */
  closureScope: Scope = this.scope;
  returned: ExprId = NOTHING;
  yielded: ExprId = NOTHING;
  /** Bodies to walk once the enclosing function has bound all its names. */
  deferred: (() => void)[] = [];
  /** Names that the enclosing function declares `global` or `nonlocal`. */
  outerNames: Set<string> | undefined;
  tries = 0;
  typeChecking = false;

  get atModuleLevel(): boolean {
    return this.atTopLevel && this.classBody < 0;
  }

  /** The symbol of something defined here. */
  qualify(name: string): string {
    return this.classBody < 0 ? name : `${this.b.definitions[this.classBody].symbol}.${name}`;
  }

  /** Binds a name to a function, class or import. */
  bind(name: string, value: ExprId): void {
    const earlier = this.scope.own(name);
    // Other functions may call it by that name.
    if (this.outerNames?.has(name)) this.b.use(value, Use.Value, this.b.current.line);
    if (this.atModuleLevel) this.publish(name, value);
    else if (earlier === undefined || this.classBody >= 0) this.scope.bind(name, value);
    else if (this.b.opOf(earlier) === Op.Local) {
      this.b.use(value, Use.Value, this.b.current.line);
      this.b.assignLocal(earlier, value);
    } else this.scope.bind(name, this.b.either(earlier, value));
  }
}

/** `a.b.c` for a chain of plain attributes, also when it is called. */
export function dottedName(node: SyntaxNode): string {
  if (node.type === "call") return dottedName(node.children[0]);
  if (node.type === "attribute") return `${dottedName(node.children[0])}.${node.children[1].text}`;
  return node.type === "identifier" ? node.text : "";
}

export function lastName(node: SyntaxNode): string {
  if (node.type === "call") return lastName(node.children[0]);
  if (node.type === "attribute") return node.children[1].text;
  return node.type === "identifier" ? node.text : "";
}
