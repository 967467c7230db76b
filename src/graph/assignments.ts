import { append } from "../collections.js";
import { type ExprId, NOTHING, Op, REF_SIZE, RefField, UNKNOWN, USE_MASK, Use } from "../languages/file-index.js";
import type { Evaluator } from "./evaluator.js";
import { ANYTHING, type Def, Kind, NO_VALUES, type Unit, unionOf, type Value, type Values } from "./model.js";

interface Assignment {
  unit: Unit;
  object: ExprId;
  value: ExprId;
}

/** The key for what is given to objects wholesale, as by `Object.assign`. No member has this name. */
const MIXED_IN = "";
/** The key for assignments that may be to any member. */
const ANY_MEMBER = " ";

/** Members that objects are given from outside their class or literal. Worked out for a name when it is first needed. */
export class Assignments {
  /** The functions whose prototypes are given members. */
  readonly withPrototype = new Set<Def>();
  private readonly byName = new Map<string, Assignment[]>();
  private readonly byHolder = new Map<string, Map<Value, Assignment[]>>();

  constructor(private readonly evaluator: Evaluator) {
    for (const unit of evaluator.program.units) this.collect(unit);
  }

  private collect(unit: Unit): void {
    const { refs, strings } = unit.index;
    const { mixers, isStatic } = unit.semantics;
    // A field's declared type says what it can hold.
    if (isStatic) return;
    const mayMix = !unit.isTest && [...mixers].some((name) => strings.includes(name));
    for (let at = 0; at < refs.length; at += REF_SIZE) {
      const use = refs[at + RefField.Use] & USE_MASK;
      const expr = refs[at + RefField.Expr];
      const value = refs[at + RefField.Extra];
      if (use === Use.Assign && unit.op(expr) === Op.Index) {
        append(this.byName, ANY_MEMBER, { unit, object: unit.first(expr), value: UNKNOWN });
      } else if (use === Use.Assign && value !== NOTHING && unit.op(value) !== Op.Literal) {
        const object = unit.first(expr);
        append(this.byName, unit.label(expr), { unit, object, value });
        const type = unit.op(object) === Op.Instance && unit.op(value) === Op.Definition ? unit.first(object) : NOTHING;
        if (unit.op(type) === Op.Definition) this.withPrototype.add(unit.defs[unit.first(type)]);
      } else if (mayMix && use === Use.Call && mixers.has(unit.nameOf(unit.first(expr)))) {
        const [object, ...sources] = unit.items(unit.second(expr));
        if (object !== undefined) append(this.byName, ANY_MEMBER, { unit, object, value: UNKNOWN });
        for (const source of sources) append(this.byName, MIXED_IN, { unit, object, value: source });
      }
    }
  }

  /** What is assigned to this member of the holder. An instance stands for all of its class. */
  to(holder: Value, name: string): Values {
    return this.under(keyOf(holder), name);
  }

  /** What is assigned to this member of objects of which nothing is known. */
  toUnknown(name: string): Values {
    return this.under(ANYTHING[0], name);
  }

  private under(key: Value, name: string): Values {
    const all = this.byName.get(name);
    if (!all) return NO_VALUES;
    let byHolder = this.byHolder.get(name);
    if (!byHolder) {
      byHolder = this.byHolder.getOrInsertComputed(name, () => new Map());
      for (const assignment of all) {
        for (const object of this.evaluator.valuesOf(assignment.unit, assignment.object)) {
          if (object.kind > Kind.External) append(byHolder, keyOf(object), assignment);
          else if (object.kind === Kind.Unknown) append(byHolder, object, assignment);
        }
      }
    }
    return unionOf(byHolder.get(key) ?? [], ({ unit, value }) => this.evaluator.valuesOf(unit, value));
  }

  /** What is assigned to this member of any object. */
  toAny(name: string): Values {
    return unionOf(this.byName.get(name) ?? [], ({ unit, value }) => this.evaluator.valuesOf(unit, value));
  }

  /** Code sets members of this class or its instances by names that it does not spell, as a constructor does with options. */
  mayOverwrite(type: Def): boolean {
    return [type, type.as(Kind.Instance)].some((holder) => this.to(holder, ANY_MEMBER).length > 0);
  }

  /** The objects whose members it has been given. */
  mixedInto(holder: Value): Values {
    return this.to(holder, MIXED_IN);
  }
}

function keyOf(holder: Value): Value {
  if (holder.kind === Kind.Instance) return holder.def.as(Kind.Instance);
  return holder.kind === Kind.Subclass ? holder.def : holder;
}
