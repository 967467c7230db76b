import { type ExprId, NOTHING, Op, Use } from "../languages/file-index.js";
import type { Linker } from "./linker.js";
import { type Def, Kind, type Unit, type Values } from "./model.js";
import { guessed, type Site } from "./site.js";
import { mentionsIn, Term } from "./term.js";

const REGISTERS = /^(?:regist|add|append|insert|push|set|subscribe|connect)/;

/**
 * An initialiser may put what it is given into a registry, as in `export const save = register({ run() {} })`. Then
 * whoever uses the registry can run it, without naming the variable.
 */
export class Registries {
  private readonly filled = new Map<Def, Def[]>();
  private readonly receivers = new Map<Def, Term[]>();

  constructor(private readonly linker: Linker) {}

  /** `site` is in the variable's initialiser. */
  link(site: Site, call: ExprId): void {
    const { unit } = site.owner;
    if (site.owner.kind !== Kind.Variable || unit.isTest || unit.second(call) === NOTHING) return;
    for (const registry of this.registriesOf(unit, call)) {
      const { info } = guessed(site);
      this.linker.edges.add(registry.node, site.owner.node, info, registry.definition.line, unit.defs[0].node);
    }
  }

  /** The variables in which a function may keep what it is given. */
  filledBy(unit: Unit, callee: ExprId): Def[] {
    const functions = this.linker.evaluator
      .valuesOf(unit, callee)
      .filter(({ kind }) => kind === Kind.Function) as Def[];
    return functions.flatMap((fn) => this.filled.getOrInsertComputed(fn, () => this.registriesUsedBy(fn)));
  }

  /** It applies another decorator to what it is given, which may keep that anywhere. */
  decoratesFurther(unit: Unit, decorator: ExprId): boolean {
    return new Term(this.linker.evaluator, unit, decorator)
      .definitions()
      .some((fn) => this.receiversOfParameters(fn).some(({ isCall, inner }) => isCall && inner.name !== "wraps"));
  }

  /** The callees to which a function passes its parameters. */
  private receiversOfParameters(fn: Def): Term[] {
    return this.receivers.getOrInsertComputed(fn, () =>
      mentionsIn(this.linker.evaluator, fn.unit, Use.Call)
        .filter(({ owner, term }) => owner === fn && term.args.some(isParameter))
        .map(({ term }) => term.inner),
    );
  }

  private registriesOf(unit: Unit, call: ExprId): Def[] {
    const { program } = this.linker;
    const filled = this.filledBy(unit, unit.first(call));
    const isHandler = (arg: ExprId): boolean =>
      unit.op(arg) === Op.Definition && unit.defs[unit.first(arg)].kind === Kind.Function;
    if (unit.op(unit.first(call)) !== Op.Member || !unit.items(unit.second(call)).some(isHandler)) return filled;
    // A method of another variable, as in `const job = queue.process(handler)`.
    let root = unit.first(call);
    while (unit.op(root) === Op.Member || unit.op(root) === Op.Call) root = unit.first(root);
    return [...filled, ...(program.namesOf(unit, root).filter((name) => name.kind === Kind.Variable) as Def[])];
  }

  private registriesUsedBy(fn: Def): Def[] {
    if (!fn.definition.parameters?.some((parameter) => parameter.escapes)) return [];
    const { evaluator, program } = this.linker;
    // Functions may pass it to each other in a circle.
    this.filled.set(fn, []);
    const reads = mentionsIn(evaluator, fn.unit, Use.Read).filter(({ owner }) => owner === fn);
    const names = reads.flatMap(({ term }) => (term.op === Op.Member ? [] : program.namesOf(fn.unit, term.id)));
    const given = this.receiversOfParameters(fn).filter(({ name }) => REGISTERS.test(name));
    const receivers = given.flatMap(({ inner }) => program.namesOf(fn.unit, inner.id));
    const further = given.flatMap(({ id }) => this.filledBy(fn.unit, id));
    const variables = (some: Values): Def[] => some.filter(({ kind }) => kind === Kind.Variable) as Def[];
    return [...variables(names).filter(startsEmpty), ...variables(receivers), ...further];
  }
}

function isParameter({ op, inner, unit }: Term): boolean {
  return op === Op.Local && unit.options(inner.id).some((option) => unit.op(option) === Op.Parameter);
}

function startsEmpty({ unit, definition }: Def): boolean {
  return unit.options(definition.value).some((value) => {
    const op = unit.op(value);
    if (op === Op.Sequence || op === Op.Record) return unit.first(value) === NOTHING;
    return op === Op.Collection || (op === Op.Composite && unit.op(unit.first(value)) === Op.Collection);
  });
}
