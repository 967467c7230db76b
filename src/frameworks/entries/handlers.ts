import { append } from "../../collections.js";
import { Mark } from "../../graph/edges.js";
import { type Def, Kind, type Unit, type Value } from "../../graph/model.js";
import { guessed, type Site } from "../../graph/site.js";
import type { Mention, Term } from "../../graph/term.js";
import { type ExprId, Op, Use } from "../../languages/file-index.js";
import type { Wiring } from "../wiring.js";

/** Says what a framework does with a class that stands where a handler does. */
export type ClassRunner = (type: Def, call: Term | undefined) => void;

interface Walk {
  site: Site;
  seen: Set<Def>;
  runClass: ClassRunner | undefined;
}

const MAX_DEPTH = 12;

/** The functions that a registration is given, which run when the framework calls them and not before. */
export class Handlers {
  private readonly taken = new Map<Unit, Map<Def, { call: Mention; exprs: Set<ExprId> | undefined }[]>>();

  constructor(private readonly wiring: Wiring) {}

  /** Runs a handler with its wrappers. Gives the functions that do the work, as opposed to those that wrap it. */
  run(site: Site, term: Term, runClass?: ClassRunner): Def[] {
    return this.walk({ site, seen: new Set(), runClass }, term, 0);
  }

  /** Being named in this call no longer runs these handlers. Without any, nothing on the call's lines counts. */
  takeOver(call: Mention, handlers?: Term[]): void {
    const { unit } = call.term;
    const isFirst = !this.taken.has(unit);
    const byOwner = this.taken.getOrInsertComputed(unit, () => new Map());
    append(byOwner, call.owner, { call, exprs: handlers && new Set(handlers.flatMap((one) => this.leavesOf(one))) });
    if (isFirst)
      this.wiring.references.takeOver(
        unit,
        ({ owner, line }, expr, use) =>
          use !== Use.Load &&
          (this.taken.get(unit)?.get(owner) ?? []).some(
            ({ call: { line: first, extra: last }, exprs }) =>
              line >= first && line <= last && (!exprs || (use !== Use.Read && exprs.has(expr))),
          ),
      );
  }

  private leavesOf(term: Term): ExprId[] {
    if (term.isCall || term.op === Op.Sequence || term.op === Op.Record)
      return term.items.flatMap((item) => this.leavesOf(item));
    if (term.op === Op.Named) return this.leavesOf(term.inner);
    if (term.op === Op.Either) return this.optionsOf(term).flatMap((option) => this.leavesOf(option));
    return term.values().some(isCallable) ? [term.id] : [];
  }

  private optionsOf({ unit, id }: Term): Term[] {
    return unit.options(id).map((option) => this.wiring.term(unit, option));
  }

  private walk(walk: Walk, term: Term, depth: number): Def[] {
    const all = (terms: Term[]): Def[] => terms.flatMap((one) => this.walk(walk, one, depth + 1));
    if (depth > MAX_DEPTH) return [];
    if (term.op === Op.Named) return all([term.inner]);
    if (term.op === Op.Either) return all(this.optionsOf(term));
    if (term.op === Op.Sequence || term.op === Op.Record) return all(term.items);
    if (!term.isCall) return this.named(walk, term, depth);
    const { inner: callee } = term;
    if (walk.runClass && callee.name === "as_view") {
      for (const type of callee.inner.definitions()) walk.runClass(type, term);
      return [];
    }
    const wrappers = callee.isCall ? all([callee]) : this.named({ ...walk, runClass: undefined }, callee, depth);
    for (const type of callee.definitions()) {
      if (type.kind === Kind.Class) this.wiring.linker.creation.construct(this.siteIn(walk, term), type);
    }
    for (const value of term.values()) this.runObject(walk, value);
    const wrapped = all(term.items);
    return wrapped.length > 0 ? wrapped : wrappers;
  }

  private named(walk: Walk, term: Term, depth: number): Def[] {
    const { linker, references } = this.wiring;
    const site = this.siteIn(walk, term);
    const values = term.values();
    const functions = values.filter(({ kind }) => kind === Kind.Function) as Def[];
    const types = walk.runClass ? (values.filter(({ kind }) => kind === Kind.Class) as Def[]) : [];
    for (const type of types) walk.runClass?.(type, undefined);
    if (types.length === 0) references.use(site, term.id, Use.Argument);
    if (term.op === Op.Member) references.use(site, term.inner.id, Use.Read);
    const isOneOfMany = functions.filter((fn) => fn.isMethod).length > 1;
    for (const fn of functions) linker.run(isOneOfMany ? guessed(site) : site, fn);
    // A variable may hold a handler in its wrappers: `const list = catchErrors(async () => {})`.
    const wrapped = values.flatMap((value) => {
      this.runObject(walk, value);
      if (value.kind !== Kind.Variable || walk.seen.has(value)) return [];
      walk.seen.add(value);
      const held = this.wiring.term(value.unit, value.definition.value);
      return held.isCall || held.op === Op.Sequence ? this.walk(walk, held, depth + 1) : [];
    });
    const made = term.op === Op.Local && term.inner.isCall ? this.walk(walk, term.inner, depth + 1) : [];
    const own = functions.filter((fn) => fn.outermost === fn);
    return own.length > 0 ? own : [...wrapped, ...made, ...functions];
  }

  private runObject(walk: Walk, value: Value): void {
    if (value.kind !== Kind.Instance) return;
    const name = value.def.unit.semantics.callMethod ?? "ServeHTTP";
    if (this.wiring.evaluator.classes.find(value.def, name))
      this.wiring.linker.dispatch.member(walk.site, value.alone, name, Use.Call);
    else if (!value.isOpen) walk.runClass?.(value.def, undefined);
  }

  /** An expression is linked within its own file. */
  private siteIn({ site }: Walk, { unit }: Term): Site {
    return site.owner.unit === unit ? site : { ...site, owner: unit.defs[0] };
  }
}

function isCallable(value: Value): boolean {
  if (value.kind === Kind.Variable) return value.unit.op(value.definition.value) === Op.Call;
  return value.kind === Kind.Function;
}

/** The node that is reached once the code of this definition has run. */
export function nodeOfRegistration(owner: Def): number {
  return owner.kind === Kind.Variable ? (owner.parent as Def).node : owner.node;
}

/** Leads from one fact to another, by no reference in the code. */
export function implies(wiring: Wiring, from: number, to: number): void {
  wiring.linker.edges.add(from, to, Mark.Silent);
}
