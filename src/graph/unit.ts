import { EXPR_SIZE, type ExprId, type FileIndex, NOTHING, Op } from "../languages/file-index.js";
import type { Resolution, Semantics } from "../languages/semantics.js";
import { isTestCode } from "../project/test-code.js";
import type { ProjectFile } from "../project/types.js";
import { Def, type Module, type Values } from "./model.js";

/** One indexed file, with what has been worked out about it. */
export class Unit {
  readonly defs: Def[];
  readonly exprs: Int32Array;
  /** It is test code, or code that only serves tests. */
  readonly isTest: boolean;
  readonly resolutions: (Resolution | undefined)[];
  readonly imported: (Values | undefined)[];
  /** By the string of the name. */
  readonly globals: (Values | undefined)[];
  readonly values: (Values | undefined)[];
  private written: Set<string> | undefined = undefined;
  private rebound: Set<ExprId> | undefined = undefined;

  constructor(
    readonly file: ProjectFile,
    readonly index: FileIndex,
    readonly module: Module,
    firstNode: number,
  ) {
    this.defs = index.definitions.map((definition, id) => new Def(this, definition, firstNode + id));
    this.exprs = index.exprs;
    this.isTest = isTestCode(file);
    this.resolutions = new Array(index.imports.length);
    this.imported = new Array(index.imports.length);
    this.globals = new Array(index.strings.length);
    this.values = new Array(index.exprs.length / EXPR_SIZE);
  }

  /** The texts that are written in it. */
  get texts(): ReadonlySet<string> {
    if (!this.written) {
      this.written = new Set();
      for (let at = 0; at < this.exprs.length; at += EXPR_SIZE) {
        if (this.exprs[at] === Op.Text) this.written.add(this.index.strings[this.exprs[at + 1]]);
      }
    }
    return this.written;
  }

  /** The expressions that are given an object to run on, as `order.save` is in `order.save.bind(order)`. */
  get bound(): ReadonlySet<ExprId> {
    if (!this.rebound) {
      this.rebound = new Set();
      const binders = [...(this.semantics.binders ?? [])].map((name) => this.index.strings.indexOf(name));
      for (let at = Math.max(...binders) < 0 ? this.exprs.length : 0; at < this.exprs.length; at += EXPR_SIZE) {
        if (this.exprs[at] !== Op.Member || !binders.includes(this.exprs[at + 2])) continue;
        const object = this.exprs[at + 1];
        for (const one of this.options(this.op(object) === Op.Local ? this.first(object) : object))
          this.rebound.add(one);
      }
    }
    return this.rebound;
  }

  get semantics(): Semantics {
    return this.module.language.semantics;
  }

  op(expr: ExprId): Op {
    return this.exprs[expr * EXPR_SIZE];
  }

  first(expr: ExprId): number {
    return this.exprs[expr * EXPR_SIZE + 1];
  }

  second(expr: ExprId): number {
    return this.exprs[expr * EXPR_SIZE + 2];
  }

  /** The name of a `Member`, `Named` or `Local`. */
  label(expr: ExprId): string {
    return this.index.strings[this.second(expr)];
  }

  items(list: ExprId): ExprId[] {
    const items: ExprId[] = [];
    for (let rest = list; rest !== NOTHING; rest = this.second(rest)) items.push(this.first(rest));
    return items;
  }

  /** The alternatives of an `Either`, which may be thousands deep; else the expression alone. */
  options(expr: ExprId): ExprId[] {
    const options: ExprId[] = [];
    for (const pending = [expr]; pending.length > 0;) {
      const next = pending.pop() as ExprId;
      if (this.op(next) === Op.Either) pending.push(this.second(next), this.first(next));
      else options.push(next);
    }
    return options;
  }

  /** The name by which the source refers to something: a variable's, a member's, or an import's own name. */
  nameOf(expr: ExprId): string {
    switch (this.op(expr)) {
      case Op.Definition:
        return this.defs[this.first(expr)].name;
      case Op.Import: {
        const { name, local } = this.index.imports[this.first(expr)];
        return name === "*" || name === "default" ? local : name;
      }
      case Op.Global:
        return this.index.strings[this.first(expr)];
      case Op.Member:
      case Op.Local:
      case Op.Named:
        return this.label(expr);
      case Op.Either:
        return this.nameOf(this.second(expr));
      default:
        return "";
    }
  }
}
