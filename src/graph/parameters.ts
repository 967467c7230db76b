import { type ExprId, NOTHING, Op, type Parameter, Trait, Use } from "../languages/file-index.js";
import { isStructural } from "./classes.js";
import type { Linker } from "./linker.js";
import { isCollection } from "./members.js";
import { type Def, Kind, type Unit, type Value, type Values } from "./model.js";
import { guessed, type Site } from "./site.js";

const MAY_BE_NEW = new Set([Op.Local, Op.New, Op.Call]);

/** What follows, in a language that does not check types, from the parameters that a call fills. */
export class Parameters {
  /** The parameters that name a member, or for which an object may stand in. */
  private readonly telling = new Map<Def, Parameter[]>();

  constructor(private readonly linker: Linker) {}

  link(site: Site, call: ExprId, callees: Values): void {
    const { evaluator, dispatch } = this.linker;
    const { unit } = site.owner;
    if (unit.second(call) === NOTHING) return;
    for (const callee of callees) {
      const fn = callee.kind === Kind.Class ? evaluator.classes.constructorsOf(callee).at(-1) : callee;
      if (fn?.kind !== Kind.Function) continue;
      const telling = this.telling.getOrInsertComputed(fn, () => this.tellingParametersOf(fn));
      for (const item of telling.length === 0 ? [] : unit.items(unit.second(call))) {
        const arg = unit.op(item) === Op.Named ? unit.first(item) : item;
        const isText = unit.op(arg) === Op.Text;
        const parameter = isText || MAY_BE_NEW.has(unit.op(arg)) ? parameterFor(fn, unit, call, arg) : undefined;
        if (!parameter || !telling.includes(parameter)) continue;
        if (!parameter.namesMember) this.standIn(site, arg, fn, parameter);
        else if (isText) dispatch.member(guessed(site), [], unit.index.strings[unit.first(arg)], Use.Value);
      }
    }
  }

  private tellingParametersOf({ unit, definition: { parameters = [] } }: Def): Parameter[] {
    const isConcrete = (one: Value): boolean =>
      one.kind === Kind.Instance ? !isStructural(one.def) : one.kind === Kind.Foreign || isCollection(one);
    return parameters.filter(({ type, namesMember }) => {
      const declared = type > NOTHING ? this.linker.evaluator.valuesOf(unit, type) : [];
      return namesMember || (declared.length > 0 && declared.every(isConcrete));
    });
  }

  /** An object that is given for a class which it does not extend has its own methods called in place of that one's. */
  private standIn(site: Site, arg: ExprId, { unit }: Def, { type }: Parameter): void {
    const { evaluator } = this.linker;
    const { classes } = evaluator;
    for (const value of evaluator.valuesOf(site.owner.unit, arg)) {
      if (value.kind !== Kind.Instance || value.isOpen || value.def.unit.isTest) continue;
      const bases = evaluator.valuesOf(unit, type).flatMap((one) => (one.kind === Kind.Instance ? one.def : []));
      const lineage = classes.lineageOf(value.def);
      if (bases.some((base) => lineage.includes(base))) continue;
      const isCalled = ({ name }: Def): boolean =>
        bases.length === 0 ? unit.index.strings.includes(name) : bases.some((base) => classes.find(base, name));
      for (const method of lineage.flatMap((one) => classes.methodsOf(one)))
        if (method.isMethod && !method.has(Trait.Constructor) && isCalled(method))
          this.linker.run(guessed(site), method);
    }
  }
}

export function parameterFor({ definition }: Def, unit: Unit, call: ExprId, argument: ExprId): Parameter | undefined {
  const { parameters = [] } = definition;
  const args = unit.items(unit.second(call));
  const position = args.findIndex((arg) => (unit.op(arg) === Op.Named ? unit.first(arg) : arg) === argument);
  if (position >= 0 && unit.op(args[position]) === Op.Named)
    return parameters.find(({ name }) => name === unit.label(args[position]));
  return parameters[position + (parameters[0]?.name === "self" || parameters[0]?.name === "cls" ? 1 : 0)];
}
