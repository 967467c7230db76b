import { type ExprId, Op, Trait, UNKNOWN } from "../languages/file-index.js";
import { Classes } from "./classes.js";
import { isCollection, Members } from "./members.js";
import {
  ANYTHING,
  type Def,
  ExprValue,
  Kind,
  NO_VALUES,
  PLAIN,
  type Unit,
  union,
  unionOf,
  type Value,
  type Values,
} from "./model.js";
import type { Program } from "./program.js";

/** Deeper than this, a value is unknown: a chain of ten thousand calls must not overflow the stack. */
const MAX_DEPTH = 150;

/** What a runner passes to a function's parameter, if it is the runner that calls it. */
export type ParameterSupplier = (fn: Def, name: string) => Values | undefined;

/** Works out what expressions can stand for. It ignores the order of statements, and which call a function serves. */
export class Evaluator {
  readonly classes: Classes;
  readonly members: Members;
  readonly suppliers: ParameterSupplier[] = [];
  /** What a framework is known to give back from a call, or to put in a member. */
  readonly results: ((unit: Unit, expr: ExprId) => Values | undefined)[] = [];
  private depth = 0;

  constructor(readonly program: Program) {
    this.classes = new Classes(this);
    this.members = new Members(this);
  }

  valuesOf(unit: Unit, expr: ExprId): Values {
    let values = unit.values[expr];
    if (values) return values;
    if (this.depth > MAX_DEPTH) return ANYTHING;
    // What depends on itself adds nothing to itself.
    unit.values[expr] = NO_VALUES;
    this.depth++;
    values = this.evaluate(unit, expr);
    this.depth--;
    unit.values[expr] = values;
    return values;
  }

  /** What these names hold. */
  expand(names: Values): Values {
    return names.length === 1 ? this.heldBy(names[0]) : unionOf(names, (name) => this.heldBy(name));
  }

  returnedBy(fn: Def): Values {
    return this.valuesOf(fn.unit, fn.definition.value);
  }

  private heldBy(name: Value): Values {
    if (name.kind === Kind.Variable) {
      const held = union(name.alone, this.valuesOf(name.unit, name.definition.value));
      return held.some(({ kind }) => kind === Kind.Instance) ? union(held, this.members.replacing(name)) : held;
    }
    if (name.kind === Kind.Function && name.has(Trait.Getter) && name.has(Trait.Exported))
      return union(name.alone, this.returnedBy(name));
    if (name.kind === Kind.Alias) return this.valuesOf(name.unit, name.expr);
    return name.kind === Kind.Member ? this.members.of(this.expand(name.holders), name.name) : name.alone;
  }

  private evaluate(unit: Unit, expr: ExprId): Values {
    const first = unit.first(expr);
    switch (unit.op(expr)) {
      case Op.Unknown:
        return ANYTHING;
      case Op.Opaque:
        return PLAIN;
      case Op.Nothing:
      case Op.List:
        return NO_VALUES;
      case Op.Definition:
      case Op.Import:
      case Op.Global:
        return this.expand(this.program.namesOf(unit, expr));
      case Op.Local:
      case Op.Named:
        return this.valuesOf(unit, first);
      case Op.Either:
        return unionOf(unit.options(expr), (option) => this.valuesOf(unit, option));
      case Op.Parameter:
        return this.parameter(unit.defs[first], unit.second(expr));
      case Op.Member:
        return this.supplied(unit, expr) ?? this.members.of(this.valuesOf(unit, first), unit.label(expr));
      case Op.Index:
      case Op.Element: {
        const prefersKeys = unit.op(expr) === Op.Element && unit.second(expr) === 1;
        return this.each(unit, first, (holder) => this.members.elementsOf(holder, prefersKeys));
      }
      case Op.Item:
        return this.each(unit, first, (holder) => this.members.itemOf(holder, unit.second(expr)));
      case Op.Call:
      case Op.New:
        return (
          this.supplied(unit, expr) ??
          this.collectionResult(unit, first) ??
          this.each(unit, first, (callee) => this.resultOf(callee, unit, expr))
        );
      case Op.Instance:
        return this.each(unit, first, (type) => this.instanceOf(type, unit, expr));
      case Op.Subclass:
        return this.each(unit, first, subclassOf);
      case Op.Super:
        return unit.defs[first].as(Kind.Super).alone;
      case Op.Composite:
        return this.each(unit, first, (type) =>
          type.kind === Kind.Result || type.kind === Kind.Foreign
            ? new ExprValue(Kind.Foreign, unit, expr).alone
            : type.alone,
        );
      case Op.Concat:
        return union(new ExprValue(Kind.Literal, unit, expr).alone, this.summands(unit, expr));
      default:
        return new ExprValue(Kind.Literal, unit, expr).alone;
    }
  }

  private supplied(unit: Unit, expr: ExprId): Values | undefined {
    for (const resultOf of this.results) {
      const known = resultOf(unit, expr);
      if (known) return known;
    }
    return undefined;
  }

  /** Maps the values of an operand. Nothing is known of what comes from one that has none. */
  private each(unit: Unit, operand: ExprId, map: (value: Value) => Values): Values {
    const values = this.valuesOf(unit, operand);
    if (values.length === 0 || (values.length === 1 && values[0].kind === Kind.Variable)) return ANYTHING;
    return unionOf(values, map);
  }

  /** Where a class can say what `+` means, a sum is taken to be of the same class as its parts. */
  private summands(unit: Unit, sum: ExprId): Values {
    let left = unit.first(sum);
    while (unit.op(left) === Op.Concat) left = unit.first(left);
    if (!unit.semantics.overloadsOperators || unit.op(left) === Op.Text || unit.op(unit.second(sum)) === Op.Text)
      return NO_VALUES;
    return this.each(unit, left, (value) =>
      value.kind === Kind.Instance ? value.alone : value.kind <= Kind.Result ? ANYTHING : NO_VALUES,
    );
  }

  private parameter(fn: Def, position: number): Values {
    const { unit } = fn;
    const { name, type, initial } = (fn.definition.parameters ?? [])[position];
    let values = this.valuesOf(unit, type);
    if (type === UNKNOWN || values.includes(ANYTHING[0])) {
      for (const supply of this.suppliers) values = supply(fn, name) ?? values;
    }
    return initial === undefined ? values : union(values, this.valuesOf(unit, initial));
  }

  private collectionResult(unit: Unit, callee: ExprId): Values | undefined {
    if (unit.op(callee) !== Op.Member) return undefined;
    const name = unit.label(callee);
    const givesElement = unit.semantics.elementMethods.has(name);
    if (!givesElement && !unit.semantics.sameElementsMethods.has(name)) return undefined;
    const holders = this.valuesOf(unit, unit.first(callee));
    const collections = holders.filter(isCollection);
    const isOther = (holder: Value): boolean =>
      holder.kind !== Kind.Variable && holder.kind !== Kind.Foreign && !isCollection(holder);
    if (collections.length === 0 || holders.some(isOther)) return undefined;
    return givesElement ? unionOf(collections, (holder) => this.members.elementsOf(holder)) : collections;
  }

  private resultOf(callee: Value, unit: Unit, call: ExprId): Values {
    const isNew = unit.op(call) === Op.New;
    switch (callee.kind) {
      case Kind.Function: {
        const returned = this.returnedBy(callee);
        if (isNew) return union(callee.as(Kind.Instance, false).alone, returned);
        // A decorator may put something else in the function's place.
        return callee.definition.decorators && !callee.isMethod ? union(returned, ANYTHING) : returned;
      }
      case Kind.Class:
        return this.createdBy(callee);
      case Kind.Subclass:
        return callee.def.as(Kind.Instance).alone;
      case Kind.Literal:
        return callee.unit.op(callee.expr) === Op.Returning
          ? this.valuesOf(callee.unit, callee.unit.first(callee.expr))
          : ANYTHING;
      case Kind.Variable:
        return NO_VALUES;
      case Kind.Module:
        return this.program.calledAs(callee).length > 0 ? ANYTHING : NO_VALUES;
      case Kind.Opaque:
        // A standard object may give back what a callback makes of it.
        return ANYTHING;
      default:
        return new ExprValue(isNew && callee.kind === Kind.External ? Kind.Foreign : Kind.Result, unit, call).alone;
    }
  }

  /** The method that makes an instance may give back one of a subclass, or another object. */
  private createdBy(type: Def): Values {
    const { allocator } = type.unit.semantics;
    const methods = allocator ? (this.classes.find(type, allocator)?.defs ?? []) : [];
    const returned = unionOf(methods, (method) => this.returnedBy(method));
    const isOpen = type.has(Trait.Interface) || returned.some(({ kind }) => kind <= Kind.Result);
    return union(
      type.as(Kind.Instance, isOpen).alone,
      returned.filter((one) => one.kind === Kind.Instance && one.def !== type),
    );
  }

  private instanceOf(type: Value, unit: Unit, expr: ExprId): Values {
    const { isStatic } = unit.semantics;
    switch (type.kind) {
      case Kind.Class:
        return type.as(Kind.Instance, !isStatic || type.has(Trait.Interface)).alone;
      case Kind.Function:
        return type.as(Kind.Instance).alone;
      case Kind.Subclass:
      case Kind.Instance:
        return type.def.as(Kind.Instance).alone;
      case Kind.Type:
        return type.unit.op(type.definition.value) === Op.Shape ? type.as(Kind.Instance).alone : this.returnedBy(type);
      case Kind.External:
        return new ExprValue(unit.second(expr) === 1 ? Kind.Foreign : Kind.Result, unit, expr).alone;
      case Kind.Variable:
        return NO_VALUES;
      default:
        return ANYTHING;
    }
  }
}

function subclassOf(value: Value): Values {
  if (value.kind === Kind.Class) return value.as(Kind.Subclass).alone;
  if (value.kind === Kind.Instance || value.kind === Kind.Subclass) return value.def.as(Kind.Subclass).alone;
  return value.kind === Kind.Variable ? NO_VALUES : ANYTHING;
}
