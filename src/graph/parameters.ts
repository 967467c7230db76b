import { type ExprId, NOTHING, Op, type Parameter, Trait, Use } from "../languages/file-index.js";
import { isStructural } from "./classes.js";
import type { Linker } from "./linker.js";
import { isCollection } from "./members.js";
import { type Def, Kind, type Unit, type Value, type Values } from "./model.js";
import { guessed, type Site } from "./site.js";

/** What follows, in a language that does not check types, from the parameters that a call fills. */
export class Parameters {
  constructor(private readonly linker: Linker) {}

  link(site: Site, call: ExprId, callees: Values): void {
    const { evaluator, dispatch } = this.linker;
    const { unit } = site.owner;
    for (let rest = unit.second(call); rest !== NOTHING; rest = unit.second(rest)) {
      const arg = unit.op(unit.first(rest)) === Op.Named ? unit.first(unit.first(rest)) : unit.first(rest);
      const isText = unit.op(arg) === Op.Text;
      if (!isText && !looksNew(unit, arg)) continue;
      for (const callee of callees) {
        const fn = callee.kind === Kind.Class ? evaluator.classes.constructorsOf(callee).at(-1) : callee;
        if (fn?.kind !== Kind.Function) continue;
        if (isText && !fn.definition.parameters?.some(({ namesMember }) => namesMember)) continue;
        const parameter = parameterFor(fn, unit, call, arg);
        if (parameter && !isText) this.standIn(site, arg, fn, parameter);
        else if (parameter?.namesMember)
          dispatch.member(guessed(site), [], unit.index.strings[unit.first(arg)], Use.Value);
      }
    }
  }

  /** An object that is given for a class which it does not extend has its own methods called in place of that one's. */
  private standIn(site: Site, arg: ExprId, { unit }: Def, { type }: Parameter): void {
    const { evaluator } = this.linker;
    const { classes } = evaluator;
    const declared = evaluator.valuesOf(unit, type);
    if (declared.length === 0 || !declared.every(isConcrete)) return;
    for (const value of evaluator.valuesOf(site.owner.unit, arg)) {
      if (value.kind !== Kind.Instance || value.isOpen || value.def.unit.isTest) continue;
      const bases = declared.flatMap((one) => (one.kind === Kind.Instance ? one.def : []));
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

function isConcrete(type: Value): boolean {
  return type.kind === Kind.Instance ? !isStructural(type.def) : type.kind === Kind.Foreign || isCollection(type);
}

/** It is written as a creation, or is a local variable that holds one. Asking the evaluator about every value costs too much. */
export function looksNew(unit: Unit, expr: ExprId): boolean {
  const value = unit.op(expr) === Op.Local ? unit.first(expr) : expr;
  const op = unit.op(value);
  return op === Op.New || op === Op.Composite || (op === Op.Call && /^_?[A-Z]/.test(unit.nameOf(unit.first(value))));
}
