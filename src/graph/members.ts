import { type ExprId, Op, Trait } from "../languages/file-index.js";
import { Assignments } from "./assignments.js";
import { isStructural } from "./classes.js";
import type { Evaluator } from "./evaluator.js";
import {
  ANYTHING,
  type ClassValue,
  type Def,
  type ExprValue,
  Kind,
  NO_VALUES,
  PLAIN,
  type Unit,
  union,
  unionOf,
  type Value,
  type Values,
} from "./model.js";

/** Past this many subclasses, what they put in a field is not looked at. */
const MAX_FAMILY = 40;

/** What the members and elements of values are. */
export class Members {
  private readonly assignments: Assignments;
  private readonly known = new Map<Value, Map<string, Values>>();

  constructor(private readonly evaluator: Evaluator) {
    this.assignments = new Assignments(evaluator);
  }

  of(holders: Values, name: string): Values {
    let all = NO_VALUES;
    for (const holder of holders) all = union(all, this.own(holder, name));
    return all.length === 0 ? ANYTHING : all;
  }

  /** Empty when the holder is not known to have the member. */
  own(holder: Value, name: string): Values {
    if (holder.kind === Kind.External) return holder.member(name).alone;
    if (holder.kind < Kind.External) return holder.kind === Kind.Opaque ? PLAIN : ANYTHING;
    const byName = this.known.getOrInsertComputed(holder, () => new Map<string, Values>());
    let values = byName.get(name);
    if (!values) {
      byName.set(name, NO_VALUES);
      values = union(this.declared(holder, name), this.assignments.to(holder, name));
      // A field that starts as null waits to be filled, perhaps by code that does not know whose it is.
      if (holder.kind === Kind.Instance && values.some(isNull))
        values = union(values, values.every(isNull) ? ANYTHING : this.assignments.toUnknown(name));
      if (holder.kind === Kind.Instance && values.some(isExactInstance)) {
        const others = this.assignments.toUnknown(name).filter(isExactInstance);
        values = union(values, this.mayBeOverwritten(holder.def) ? ANYTHING : others);
      }
      if (values.length === 0)
        values = unionOf(this.assignments.mixedInto(holder), (source) =>
          source.kind > Kind.External ? this.own(source, name) : NO_VALUES,
        );
      byName.set(name, values);
    }
    return values;
  }

  /** The objects that other files put in place of a module's variable, as a test does with a stand-in. */
  replacing({ unit, name }: Def): Values {
    return this.assignments.to(unit.module, name).filter(({ kind }) => kind === Kind.Instance);
  }

  private mayBeOverwritten(type: Def): boolean {
    return this.evaluator.classes.lineageOf(type).some((one) => this.assignments.mayOverwrite(one));
  }

  /** The objects that are kept under this name in any other. */
  instancesKeptAs(name: string): Values {
    return this.assignments.toAny(name).filter(({ kind }) => kind === Kind.Instance);
  }

  /** A constructor function has been made to inherit, as by `util.inherits`. */
  hasMixins(type: Def): boolean {
    return [type, type.as(Kind.Instance)].some((holder) => this.assignments.mixedInto(holder).length > 0);
  }

  hasPrototype(fn: Def): boolean {
    return this.assignments.withPrototype.has(fn);
  }

  private declared(holder: Value, name: string): Values {
    const { evaluator } = this;
    switch (holder.kind) {
      case Kind.Module:
        return evaluator.expand(evaluator.program.exported(holder, name));
      case Kind.Class: {
        const values = this.inClasses(holder, [holder], name, holder);
        const isEnumMember =
          evaluator.classes.find(holder, name)?.field !== undefined && evaluator.classes.isImplicit(holder);
        return isEnumMember ? union(holder.as(Kind.Instance, false).alone, values) : values;
      }
      case Kind.Instance:
      case Kind.Subclass:
      case Kind.Super: {
        const family = holder.isOpen && holder.kind !== Kind.Super ? evaluator.classes.familyOf(holder.def) : [];
        const types = family.length === 0 || family.length > MAX_FAMILY ? [holder.def] : family;
        const values = this.inClasses(holder.def, types, name, holder);
        return family.length > MAX_FAMILY ? union(values, ANYTHING) : values;
      }
      case Kind.Literal:
        return this.inLiteral(holder.unit, holder.expr, name);
      default:
        return NO_VALUES;
    }
  }

  private inClasses(declaredType: Def, types: Def[], name: string, holder: Def | ClassValue): Values {
    const { evaluator } = this;
    const ancestors = new Set(types.flatMap((type) => evaluator.classes.lineageOf(type)));
    if (holder.kind === Kind.Super) ancestors.delete(declaredType);
    let values = NO_VALUES;
    for (const type of types) {
      for (const def of evaluator.classes.find(type, name, holder.kind === Kind.Super ? declaredType : undefined)
        ?.defs ?? []) {
        if (def.has(Trait.Getter)) values = union(values, evaluator.returnedBy(def));
        else if (!def.has(Trait.Setter)) values = union(values, def.alone);
      }
    }
    // On the class itself, a static method is not the field of that name that its instances have.
    const isStatic =
      holder.kind === Kind.Class && values.some((one) => one.kind === Kind.Function && one.has(Trait.Static));
    for (const type of ancestors) {
      const field = isStatic ? undefined : evaluator.classes.membersOf(type).get(name)?.field;
      if (field !== undefined) {
        const held = evaluator.valuesOf(type.unit, field);
        values = union(values, held.length === 0 ? ANYTHING : held);
        if (held.some((one) => this.isDescriptor(one))) values = union(values, ANYTHING);
      }
      if (type.unit.semantics.isStatic) continue;
      values = union(values, this.assignments.to(type, name));
      if (holder.kind === Kind.Instance) values = union(values, this.assignments.to(type.as(Kind.Instance), name));
    }
    return values.length === 0 && isStructural(declaredType) ? ANYTHING : values;
  }

  /** Reading a field that holds one gives whatever it chooses. */
  private isDescriptor(value: Value): boolean {
    const getter = value.kind === Kind.Instance ? value.def.unit.semantics.descriptorMethod : undefined;
    return getter !== undefined && this.evaluator.classes.find((value as ClassValue).def, getter) !== undefined;
  }

  private inLiteral(unit: Unit, literal: ExprId, name: string): Values {
    const op = unit.op(literal);
    if (op === Op.Shape) return this.inLiteral(unit, unit.first(literal), name);
    if (op !== Op.Record) return op === Op.Text || op === Op.Literal ? PLAIN : NO_VALUES;
    return unionOf(unit.items(unit.first(literal)), (item) => {
      if (unit.op(item) !== Op.Named)
        return unionOf(this.evaluator.valuesOf(unit, item), (spread) => this.own(spread, name));
      if (unit.label(item) !== name) return NO_VALUES;
      const values = this.evaluator.valuesOf(unit, unit.first(item));
      const isGetter = values[0]?.kind === Kind.Function && values[0].has(Trait.Getter);
      return isGetter || values.length === 0 ? ANYTHING : values;
    });
  }

  /** What iterating or indexing gives: the keys if they are preferred and there are any. */
  elementsOf(holder: Value, prefersKeys = false): Values {
    const { evaluator } = this;
    if (holder.kind === Kind.Opaque) return PLAIN;
    if (holder.kind === Kind.Variable) return NO_VALUES;
    // A generic class with its type arguments.
    if (holder.kind === Kind.Class) return union(holder.alone, ANYTHING);
    if (holder.kind === Kind.Literal) return this.elementsOfLiteral(holder, prefersKeys);
    if (holder.kind !== Kind.Instance || !holder.def.has(Trait.Implicit) || !holder.def.unit.semantics.isStatic)
      return ANYTHING;
    const underlying = evaluator.valuesOf(holder.def.unit, holder.def.definition.value);
    return unionOf(underlying, (one) =>
      one.kind === Kind.Literal ? this.elementsOfLiteral(one, prefersKeys) : ANYTHING,
    );
  }

  private elementsOfLiteral({ unit, expr }: ExprValue, prefersKeys: boolean): Values {
    const { evaluator } = this;
    switch (unit.op(expr)) {
      case Op.Collection: {
        const keys = prefersKeys ? evaluator.valuesOf(unit, unit.second(expr)) : NO_VALUES;
        return keys.length > 0 ? keys : evaluator.valuesOf(unit, unit.first(expr));
      }
      case Op.Sequence:
      case Op.Record:
        // More may be added to it than is written.
        return union(
          unionOf(unit.items(unit.first(expr)), (item) => evaluator.valuesOf(unit, item)),
          ANYTHING,
        );
      case Op.Text:
        return PLAIN;
      default:
        return ANYTHING;
    }
  }

  itemOf(holder: Value, position: number): Values {
    if (holder.kind !== Kind.Literal || holder.unit.op(holder.expr) !== Op.Sequence) return this.elementsOf(holder);
    const item = holder.unit.items(holder.unit.first(holder.expr))[position];
    return item === undefined ? ANYTHING : this.evaluator.valuesOf(holder.unit, item);
  }
}

/** Without a declared type, it says nothing of what may take its place. */
function isExactInstance(value: Value): boolean {
  return value.kind === Kind.Instance && !value.isOpen;
}

function isNull(value: Value): boolean {
  if (value.kind !== Kind.Literal || value.unit.op(value.expr) !== Op.Literal) return false;
  return /^(?:null|None)$/.test(value.unit.index.strings[value.unit.first(value.expr)]);
}

export function isRecord(value: Value): value is ExprValue {
  return value.kind === Kind.Literal && value.unit.op(value.expr) === Op.Record;
}

export function isCollection(value: Value): boolean {
  if (value.kind !== Kind.Literal) return false;
  const op = value.unit.op(value.expr);
  return op === Op.Collection || op === Op.Sequence;
}
