import { EXPR_SIZE, type ExprId, HOLE, NOTHING, OPAQUE, Op, UNKNOWN } from "./file-index.js";

const MAX_TEXT_LENGTH = 160;
const MAX_LISTED_ITEMS = 64;
const PROGRAM = /^[ \t]*(?:import |from \S+ import )|\brequire\(/m;
const CALL = /(?<![\w$])[A-Za-z_$][\w$]{0,80}\(/g;

/** The expressions and strings of one file, while it is being indexed. */
export class ExprTable {
  readonly strings: string[] = [];
  protected readonly exprs: number[] = [Op.Unknown, 0, 0, Op.Opaque, 0, 0, Op.Nothing, 0, 0];
  private readonly stringIds = new Map<string, number>();
  private readonly shared = new Map<number, ExprId>();

  intern(text: string): number {
    let id = this.stringIds.get(text);
    if (id === undefined) {
      id = this.strings.push(text) - 1;
      this.stringIds.set(text, id);
    }
    return id;
  }

  expr(op: Op, a = 0, b = 0): ExprId {
    return this.exprs.push(op, a, b) / EXPR_SIZE - 1;
  }

  /** Equal expressions share one id, so the linker works each out once. */
  private sharedExpr(op: Op, a: number, b: number): ExprId {
    // Small operands, which nearly all are, give a key that needs no heap number.
    const key = a < 0x2000 && b < 0x1000 ? (((a << 12) | b) << 5) | op : 2 ** 30 + (a * 2 ** 22 + b) * 32 + op;
    let id = this.shared.get(key);
    if (id === undefined) {
      id = this.expr(op, a, b);
      this.shared.set(key, id);
    }
    return id;
  }

  opOf(expr: ExprId): Op {
    return this.exprs[expr * EXPR_SIZE];
  }

  first(expr: ExprId): number {
    return this.exprs[expr * EXPR_SIZE + 1];
  }

  second(expr: ExprId): number {
    return this.exprs[expr * EXPR_SIZE + 2];
  }

  /** Makes `expr`, to which others may already refer, stand for what `other` does. */
  redefine(expr: ExprId, other: ExprId): void {
    for (let slot = 0; slot < EXPR_SIZE; slot++)
      this.exprs[expr * EXPR_SIZE + slot] = this.exprs[other * EXPR_SIZE + slot];
  }

  text(value: string): ExprId {
    // A program in a text matters for what it calls, also past the part that is kept.
    if (value.length > MAX_TEXT_LENGTH && PROGRAM.test(value))
      for (const call of value.match(CALL) ?? []) this.sharedExpr(Op.Text, this.intern(call), 0);
    const short = value.length > MAX_TEXT_LENGTH ? value.slice(0, MAX_TEXT_LENGTH) + HOLE : value;
    return this.sharedExpr(Op.Text, this.intern(short), 0);
  }

  textOf(expr: ExprId): string | undefined {
    return this.opOf(expr) === Op.Text ? this.strings[this.first(expr)] : undefined;
  }

  /** The text that it spells, with a hole for each part that is not written out. */
  patternOf(expr: ExprId, followsLocal = true): string {
    const op = this.opOf(expr);
    if (op === Op.Concat) return this.patternOf(this.first(expr), false) + this.patternOf(this.second(expr), false);
    return op === Op.Local && followsLocal ? this.patternOf(this.first(expr), false) : (this.textOf(expr) ?? HOLE);
  }

  concat(parts: ExprId[]): ExprId {
    if (parts.length === 1 && this.opOf(parts[0]) === Op.Text) return parts[0];
    return parts.reduce((left, right) => this.joined(left, right), this.text(""));
  }

  joined(left: ExprId, right: ExprId): ExprId {
    return this.expr(Op.Concat, left, right);
  }

  /** The pieces of a format string, with its values between them. */
  filledTemplate(texts: string[], values: ExprId[]): ExprId {
    const valueAt = (at: number): ExprId => (values.length === texts.length - 1 ? values[at] : OPAQUE);
    return this.concat(
      texts.flatMap((text, at) => (at === 0 ? [this.text(text)] : [valueAt(at - 1), this.text(text)])),
    );
  }

  literal(written: string): ExprId {
    return written.length > MAX_TEXT_LENGTH ? OPAQUE : this.sharedExpr(Op.Literal, this.intern(written), 0);
  }

  global(name: string): ExprId {
    return this.sharedExpr(Op.Global, this.intern(name), 0);
  }

  member(object: ExprId, name: string): ExprId {
    return this.sharedExpr(Op.Member, object, this.intern(name));
  }

  instance(type: ExprId, isConcrete = false): ExprId {
    return type === UNKNOWN || type === OPAQUE ? type : this.sharedExpr(Op.Instance, type, Number(isConcrete));
  }

  named(name: string, value: ExprId): ExprId {
    return this.expr(Op.Named, value, this.intern(name));
  }

  either(one: ExprId, other: ExprId): ExprId {
    if (one === NOTHING || one === other) return other;
    return other === NOTHING ? one : this.expr(Op.Either, one, other);
  }

  anyOf(options: ExprId[]): ExprId {
    return options.reduce((all, one) => this.either(all, one), NOTHING);
  }

  list(items: ExprId[]): ExprId {
    let list = NOTHING;
    for (let at = items.length - 1; at >= 0; at--) list = this.expr(Op.List, items[at], list);
    return list;
  }

  sequence(items: ExprId[]): ExprId {
    return this.expr(Op.Sequence, this.list(items));
  }

  /** Undefined unless it is a `Sequence`. */
  itemsOf(expr: ExprId): ExprId[] | undefined {
    return this.opOf(expr) === Op.Sequence ? this.listed(this.first(expr)) : undefined;
  }

  /** The items of a `List`. */
  listed(list: ExprId): ExprId[] {
    const items: ExprId[] = [];
    for (let rest = list; rest !== NOTHING; rest = this.second(rest)) items.push(this.first(rest));
    return items;
  }

  record(properties: ExprId[]): ExprId {
    return this.expr(Op.Record, this.list(properties));
  }

  collection(element: ExprId, key: ExprId = NOTHING): ExprId {
    return this.expr(Op.Collection, element, key);
  }

  local(name: string, value: ExprId = NOTHING): ExprId {
    return this.expr(Op.Local, value, this.intern(name));
  }

  assignLocal(local: ExprId, value: ExprId): void {
    this.exprs[local * EXPR_SIZE + 1] = this.either(this.first(local), value);
  }

  /** It names or spells out code, which says more than any type. */
  protected isCode(value: ExprId): boolean {
    const op = this.opOf(value);
    if (op === Op.Either) return this.isCode(this.second(value));
    return (
      op === Op.Definition ||
      op === Op.Global ||
      op === Op.Record ||
      (op === Op.Composite && this.first(value) !== OPAQUE)
    );
  }

  /** A function type is not: which function it is says more. */
  isInformative(type: ExprId): boolean {
    return type !== UNKNOWN && type !== NOTHING && this.opOf(type) !== Op.Returning;
  }

  /** What a call gives, from the declared type and from what the function is seen to return. */
  declaredOr(type: ExprId, seen: ExprId): ExprId {
    // A plain result stays plain. What is returned is kept for those who read texts, such as an address.
    if (type === OPAQUE && seen !== NOTHING && !this.isCode(seen))
      return this.expr(Op.Composite, OPAQUE, this.list([this.named("seen", seen)]));
    if (this.isInformative(type)) return this.isCode(seen) ? this.either(type, seen) : type;
    return this.opOf(type) === Op.Returning ? this.either(type, seen) : seen;
  }

  /** A literal whose items have been used. A long table of data is not spelled out. */
  boundedSequence(items: ExprId[]): ExprId {
    return this.sequence(this.bounded(items));
  }

  bounded(items: ExprId[]): ExprId[] {
    return items.length > MAX_LISTED_ITEMS && items.every((item) => this.opOf(item) === Op.Literal) ? [OPAQUE] : items;
  }
}
