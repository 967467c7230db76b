import { append } from "../collections.js";
import { type ExprId, Op, Trait } from "../languages/file-index.js";
import type { Evaluator } from "./evaluator.js";
import { type Def, Kind, type Unit, type Value } from "./model.js";

/** A member, in the class that declares it. */
export interface Declared {
  holder: Def;
  /** Its methods and accessors of that name, or a nested class. */
  defs: Def[];
  /** What it holds as a field. */
  field: ExprId | undefined;
}

export interface Bases {
  own: Def[];
  /** The paths of the bases from outside the project; `?` for one that could not be worked out. */
  outside: string[];
}

const MAX_LINEAGE = 100;

/** Which classes there are, what each inherits, and which can stand for which. */
export class Classes {
  private readonly methods = new Map<Def, Def[]>();
  private readonly members = new Map<Def, Map<string, Declared>>();
  private readonly bases = new Map<Def, Bases>();
  private readonly lineages = new Map<Def, Def[]>();
  private readonly families = new Map<Def, Def[]>();
  private readonly holders = new Map<Def, Def[]>();
  private readonly byName = new Map<string, Def[]>();
  private children: Map<Def, Def[]> | undefined;
  readonly all: Def[] = [];

  constructor(private readonly evaluator: Evaluator) {
    for (const unit of evaluator.program.units) {
      for (const def of unit.defs) {
        if (def.kind === Kind.Class) this.all.push(def);
        if (def.has(Trait.Member)) this.addMember(unit, def);
      }
    }
  }

  private addMember(unit: Unit, def: Def): void {
    const { receiver } = def.definition;
    const holders = receiver === undefined ? [def.parent] : this.evaluator.program.exported(unit.module, receiver);
    for (const named of holders) {
      const holder = named?.kind === Kind.Type ? this.aliasedBy(named) : named;
      if (holder?.kind !== Kind.Class) continue;
      append(this.methods, holder, def);
      append(this.holders, def, holder);
    }
    if (def.kind === Kind.Function) append(this.byName, def.name, def);
  }

  private aliasedBy({ unit, definition: { value } }: Def): Value | undefined {
    return unit.op(value) === Op.Instance ? this.evaluator.program.namesOf(unit, unit.first(value))[0] : undefined;
  }

  /** The class of a method. A Go type may be declared once for each platform. */
  holdersOf(method: Def): Def[] {
    return this.holders.get(method) ?? [];
  }

  methodsOf(type: Def): Def[] {
    return this.methods.get(type) ?? [];
  }

  /** The methods of this name, in all classes of all languages. */
  methodsNamed(name: string): Def[] {
    return this.byName.get(name) ?? [];
  }

  basesOf(type: Def): Bases {
    let bases = this.bases.get(type);
    if (bases) return bases;
    bases = { own: [], outside: [] };
    this.bases.set(type, bases);
    const { unit } = type;
    for (const expr of type.definition.bases ?? []) {
      // What a class implements or embeds is recorded as a value of that type.
      const isValue = unit.op(expr) === Op.Instance;
      const values = this.evaluator.valuesOf(unit, isValue ? unit.first(expr) : expr);
      for (const value of values) {
        if (value.kind === Kind.Class || value.kind === Kind.Type || value.kind === Kind.Function)
          bases.own.push(value);
        else if (value.kind === Kind.Subclass) bases.own.push(value.def);
        else if (value.kind === Kind.External) bases.outside.push(value.path);
        else if (value.kind <= Kind.Result) bases.outside.push("?");
      }
    }
    return bases;
  }

  /** One name among its bases stands for several classes. */
  hasAlternativeBases(type: Def): boolean {
    const { bases } = type.definition;
    return bases !== undefined && this.basesOf(type).own.length > bases.length;
  }

  /** The class and its ancestors, in the order in which a member is looked for: a shared base after all its heirs. */
  lineageOf(type: Def): Def[] {
    let lineage = this.lineages.get(type);
    if (lineage) return lineage;
    const path = [type];
    for (let at = 0; at < path.length && path.length < MAX_LINEAGE; at++) {
      const bases = this.basesOf(path[at]).own;
      if (path[at].unit.semantics.isStatic) path.push(...bases);
      else path.splice(at + 1, 0, ...bases);
    }
    lineage = type.unit.semantics.isStatic
      ? [...new Set(path)]
      : [...new Set([type, ...[...new Set(path.toReversed())].reverse()])];
    this.lineages.set(type, lineage);
    return lineage;
  }

  /** Its values arise without being created, like an enum's. */
  isImplicit(type: Def): boolean {
    return type.unit.semantics.isStatic
      ? type.has(Trait.Implicit)
      : this.lineageOf(type).some((one) => one.has(Trait.Implicit));
  }

  outsideBasesOf(type: Def): string[] {
    return this.lineageOf(type).flatMap((one) => this.basesOf(one).outside);
  }

  /** The class itself and those whose instances can stand for one of its own. */
  familyOf(type: Def): Def[] {
    if (type.unit.semantics.isStatic)
      return this.families.getOrInsertComputed(type, () => [type, ...this.satisfiers(type)]);
    const heirs = this.heirsOf(type);
    return this.families.getOrInsertComputed(type, () => [type, ...heirs]);
  }

  /** The classes that inherit from it or, in Go, embed it. */
  heirsOf(type: Def): Def[] {
    if (!this.children) {
      const children = new Map<Def, Def[]>();
      this.children = children;
      for (const one of this.all) {
        if (!one.definition.bases) continue;
        for (const ancestor of this.lineageOf(one).slice(1)) append(children, ancestor, one);
      }
      this.families.clear();
    }
    return this.children.get(type) ?? [];
  }

  private satisfiers(type: Def): Def[] {
    if (!type.has(Trait.Interface)) return [];
    const wanted = this.lineageOf(type).flatMap((one) => [...this.membersOf(one).keys()]);
    const [rarest] = wanted.toSorted((a, b) => this.methodsNamed(a).length - this.methodsNamed(b).length);
    if (rarest === undefined) return [];
    const direct = new Set(this.methodsNamed(rarest).flatMap((method) => this.holdersOf(method)));
    return this.all.filter(
      (one) =>
        (direct.has(one) || one.definition.bases) &&
        !one.has(Trait.Interface) &&
        wanted.some((name) => this.find(one, name)?.defs.length) &&
        wanted.every((name) =>
          this.find(one, name) ? this.fits(one, type, name) : this.outsideBasesOf(one).length > 0,
        ),
    );
  }

  /** The type's method has as many parameters as the interface's. */
  private fits(type: Def, wanted: Def, name: string): boolean {
    const { holder, field } = this.find(wanted, name) as Declared;
    const { defs } = this.find(type, name) as Declared;
    if (field === undefined || defs.length === 0) return true;
    const count = holder.unit.items(holder.unit.second(field)).length;
    return defs.some(({ definition }) => (definition.parameters?.length ?? 0) === count);
  }

  /** The first declaration of a member in the lineage, or the first past `after`. */
  find(type: Def, name: string, after?: Def): Declared | undefined {
    const lineage = this.lineageOf(type);
    let field: Declared | undefined;
    for (let at = after ? lineage.indexOf(after) + 1 : 0; at < lineage.length; at++) {
      const declared = this.membersOf(lineage[at]).get(name);
      if (declared?.defs.length || (declared && type.unit.semantics.isStatic)) return declared;
      // Assigning to a property that a base class declares looks like a field.
      field ??= declared;
    }
    return field;
  }

  constructorsOf(type: Def): Def[] {
    return type.unit.semantics.constructors.flatMap((name) => this.find(type, name)?.defs ?? []);
  }

  membersOf(type: Def): Map<string, Declared> {
    return this.members.getOrInsertComputed(type, () => {
      const members = new Map<string, Declared>();
      const entry = (name: string): Declared =>
        members.getOrInsertComputed(name, () => ({ holder: type, defs: [], field: undefined }));
      const { unit } = type;
      let record = type.kind === Kind.Function ? 0 : type.definition.value;
      if (unit.op(record) === Op.Shape) record = unit.first(record);
      if (unit.op(record) === Op.Record) {
        for (const field of unit.items(unit.first(record))) entry(unit.label(field)).field = unit.first(field);
      }
      for (const def of this.methodsOf(type)) entry(def.name).defs.push(def);
      return members;
    });
  }
}

/** It describes values by their members, so that any class with those members may be meant. */
export function isStructural(type: Def): boolean {
  return type.kind === Kind.Type || type.has(Trait.Interface);
}
