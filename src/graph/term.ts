import { type ExprId, HOLE, Op, REF_SIZE, RefField, USE_MASK, type Use } from "../languages/file-index.js";
import type { Evaluator } from "./evaluator.js";
import { type Def, Kind, type Unit, type Values } from "./model.js";

const MAX_TEXTS = 16;
const MAX_STEPS = 12;

/** An expression of an indexed file, for those who look for patterns in code: runners, frameworks and gap rules. */
export class Term {
  constructor(
    private readonly evaluator: Evaluator,
    readonly unit: Unit,
    readonly id: ExprId,
  ) {}

  private at(id: ExprId): Term {
    return new Term(this.evaluator, this.unit, id);
  }

  get op(): Op {
    return this.unit.op(this.id);
  }

  get isCall(): boolean {
    return this.op === Op.Call || this.op === Op.New;
  }

  /** The name of a variable, member, import or keyword; else empty. */
  get name(): string {
    return this.unit.nameOf(this.id);
  }

  /** What it is made from: the object of a member, the callee of a call, the value of a keyword or local, a type. */
  get inner(): Term {
    const hasOperand = this.op >= Op.Local && ![Op.Parameter, Op.Super, Op.Text, Op.Literal].includes(this.op);
    return this.at(hasOperand ? this.unit.first(this.id) : 0);
  }

  /** As it is written, such as `it.skip.each()`; a part that has no name is empty. */
  get dotted(): string {
    let dotted = "";
    let term: Term = this;
    for (; term.op === Op.Member || term.isCall; term = term.inner)
      dotted = (term.isCall ? "()" : `.${term.name}`) + dotted;
    return term.name + dotted;
  }

  /** The arguments of a call or the entries of a literal, keywords and properties included. */
  get items(): Term[] {
    const { unit, id, op } = this;
    if (op === Op.Sequence || op === Op.Record) return unit.items(unit.first(id)).map((item) => this.at(item));
    return this.isCall || op === Op.Composite ? unit.items(unit.second(id)).map((item) => this.at(item)) : [];
  }

  /** The items that have no keyword. */
  get args(): Term[] {
    return this.items.filter((item) => item.op !== Op.Named);
  }

  /** A keyword argument, or a property of a literal. */
  get(name: string): Term | undefined {
    return this.items.findLast((item) => item.op === Op.Named && item.name === name)?.inner;
  }

  /** A number, boolean or null, as it is written here. */
  get literal(): string | undefined {
    return this.op === Op.Literal ? this.unit.index.strings[this.unit.first(this.id)] : undefined;
  }

  /** The text if it is written here in one piece. */
  get text(): string | undefined {
    return this.op === Op.Text ? this.unit.index.strings[this.unit.first(this.id)] : undefined;
  }

  /** The texts that it can be, through constants, with a `HOLE` for each part that is not known. Empty if it is no text. */
  texts(steps = MAX_STEPS): string[] {
    if (this.text !== undefined) return [this.text];
    if (steps === 0) return [HOLE];
    if (this.op === Op.Concat) {
      const parts: Term[] = [];
      let left: Term = this;
      for (; left.op === Op.Concat; left = left.inner) parts.unshift(this.at(this.unit.second(left.id)));
      return [left, ...parts].reduce(
        (heads, part) => {
          const tails = part.texts(steps - 1);
          return heads.flatMap((head) =>
            (tails.length === 0 || heads.length * tails.length > MAX_TEXTS ? [HOLE] : tails).map((tail) => head + tail),
          );
        },
        [""],
      );
    }
    const texts = this.sources().flatMap((source) =>
      source.op === Op.Text || source.op === Op.Concat ? source.texts(steps - 1) : [],
    );
    const isOpen = texts.length > 0 && this.values().some(({ kind }) => kind <= Kind.Opaque);
    return texts.length > MAX_TEXTS ? [HOLE] : [...new Set(isOpen ? [...texts, HOLE] : texts)];
  }

  values(): Values {
    return this.evaluator.valuesOf(this.unit, this.id);
  }

  /**
   * Where its value is made, through variables, imports, fields, returns and fixtures: literals, calls that leave the
   * project, and declared types from outside it. Two terms with the same `unit` and `id` here are the same object.
   */
  sources(): Term[] {
    return this.values().flatMap((value) =>
      "expr" in value ? [new Term(this.evaluator, value.unit, value.expr)] : [],
    );
  }

  /** The project's functions and classes that it can be. */
  definitions(): Def[] {
    return this.values().filter((value) => value.kind === Kind.Function || value.kind === Kind.Class) as Def[];
  }

  /** How it is got from outside the project, such as `express.Router().get` or `net/http.ServeMux()`; else undefined. */
  origin(steps = MAX_STEPS): string | undefined {
    const external = this.values().find((value) => value.kind === Kind.External);
    if (external || steps === 0) return external?.path;
    let suffix = "";
    let from: Term | undefined = this.inner;
    if (this.op === Op.Member) suffix = `.${this.name}`;
    else if (this.isCall || this.op === Op.Instance) suffix = "()";
    else if (this.op !== Op.Composite) from = undefined;
    const own = from?.origin(steps - 1);
    if (own !== undefined) return own + suffix;
    for (const source of this.sources()) {
      const origin = source.unit === this.unit && source.id === this.id ? undefined : source.origin(steps - 1);
      if (origin !== undefined) return origin;
    }
    return undefined;
  }
}

/** One reference in the code. */
export interface Mention {
  term: Term;
  /** The innermost definition around it. */
  owner: Def;
  line: number;
  /** What `RefField.Extra` holds for its use: for a call, its last line. */
  extra: number;
  /** `RefFlag`s. */
  flags: number;
}

/** The references of one use in a file. `calleeNames` keeps only the calls of these names, at little cost. */
export function mentionsIn(evaluator: Evaluator, unit: Unit, use: Use, calleeNames?: ReadonlySet<string>): Mention[] {
  const { refs } = unit.index;
  const mentions: Mention[] = [];
  for (let at = 0; at < refs.length; at += REF_SIZE) {
    const flags = refs[at + RefField.Use];
    const expr = refs[at + RefField.Expr];
    if ((flags & USE_MASK) !== use || (calleeNames && !calleeNames.has(unit.nameOf(unit.first(expr))))) continue;
    mentions.push({
      term: new Term(evaluator, unit, expr),
      owner: unit.defs[refs[at + RefField.Owner]],
      line: refs[at + RefField.Line],
      extra: refs[at + RefField.Extra],
      flags: flags & ~USE_MASK,
    });
  }
  return mentions;
}
