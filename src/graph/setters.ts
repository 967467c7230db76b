import { type ExprId, Op, Trait, ZERO } from "../languages/file-index.js";
import { Mark, NO_NODE } from "./edges.js";
import type { Linker } from "./linker.js";
import { type Def, Kind, type Unit } from "./model.js";
import type { Site } from "./site.js";

/** The struct that declares a field. Undefined for a variable, and where it is not known. */
type Holder = Def | undefined;

/** A Go variable, or a field that is not exported, is zero until code of the project sets it. */
export class Setters {
  /** By name and holder, each reached when it may be other than zero. */
  private readonly nodes = new Map<string, Map<Holder, number>>();
  private readonly sets: [site: Site, target: ExprId][] = [];
  private readonly conversions: [site: Site, type: Def][] = [];

  constructor(private readonly linker: Linker) {}

  /** The node that a branch needs which tests this field or variable. `NO_NODE` if the project may not own it. */
  awaited(unit: Unit, state: ExprId): number {
    const holder = this.holderOf(unit, state);
    // An interface that holds `false` or `0` is not nil.
    const mayBeInterface = this.linker.evaluator
      .valuesOf(unit, state)
      .some((one) => one.kind <= Kind.Result || (one.kind === Kind.Instance && one.def.has(Trait.Interface)));
    if (mayBeInterface || (!holder && !this.variableOf(unit, state))) return NO_NODE;
    const byHolder = this.nodes.getOrInsertComputed(this.nameOf(unit, state), () => new Map<Holder, number>());
    return byHolder.getOrInsertComputed(holder, () => this.linker.edges.addNode());
  }

  /** Links a `Use.Set`. */
  set(site: Site, target: ExprId): void {
    this.sets.push([site, target]);
  }

  /** A value that is converted to a struct brings all the fields along. */
  convert(site: Site, type: Def): void {
    this.conversions.push([site, type]);
  }

  /** Call once all references are linked. */
  finish(): void {
    if (this.nodes.size === 0) return;
    const { edges, evaluator, program } = this.linker;
    const any = edges.addNode();
    for (const byHolder of this.nodes.values()) for (const node of byHolder.values()) edges.add(any, node, Mark.Silent);
    for (const [site, target] of this.sets) {
      const { unit } = site.owner;
      if (unit.op(target) !== Op.Composite) {
        const name = this.nameOf(unit, target);
        if (this.nodes.has(name)) this.link(site, name, this.holderOf(unit, target));
        continue;
      }
      const isSet = unit.items(unit.second(target)).map((item) => !isZero(unit, item));
      for (const type of evaluator.valuesOf(unit, unit.first(target))) {
        if (type.kind === Kind.Unknown) edges.add(site.from, any, Mark.Silent);
        if (type.kind === Kind.Instance) this.linkFields(site, type.def, isSet);
      }
    }
    for (const [site, type] of this.conversions) this.linkFields(site, type, []);
    // What a file that could not be read sets is not known.
    for (const { index, defs, semantics } of program.units)
      if (index.failure && semantics.isStatic) edges.add(defs[0].node, any, Mark.Silent);
  }

  /** `isSet` is by position; a field past its end is taken to be set. */
  private linkFields(site: Site, type: Def, isSet: boolean[]): void {
    const { evaluator } = this.linker;
    // A type that is declared as another has that one's fields.
    const [underlying] = type.has(Trait.Implicit) ? evaluator.returnedBy(type) : [];
    const struct = underlying?.kind === Kind.Instance ? underlying.def : type;
    const { unit, definition } = struct;
    const fields = unit.op(definition.value) === Op.Record ? unit.items(unit.first(definition.value)) : [];
    fields.forEach((field, position) => {
      if (isSet[position] !== false) this.link(site, unit.label(field), struct);
    });
  }

  private link({ from }: Site, name: string, holder: Holder): void {
    for (const [other, node] of this.nodes.get(name) ?? [])
      if (!holder || !other || holder === other) this.linker.edges.add(from, node, Mark.Silent);
  }

  /** One declaration may have several names. */
  private nameOf(unit: Unit, state: ExprId): string {
    return this.variableOf(unit, state)?.name ?? unit.nameOf(state);
  }

  private variableOf(unit: Unit, state: ExprId): Def | undefined {
    const [first] = this.linker.evaluator.valuesOf(unit, state);
    return first?.kind === Kind.Variable ? first : undefined;
  }

  private holderOf(unit: Unit, state: ExprId): Holder {
    const { evaluator } = this.linker;
    if (unit.op(state) !== Op.Member) return undefined;
    const objects = evaluator.valuesOf(unit, unit.first(state)).filter(({ kind }) => kind !== Kind.Variable);
    const holders = new Set(
      objects.map((one) =>
        one.kind === Kind.Instance ? evaluator.classes.find(one.def, unit.label(state))?.holder : undefined,
      ),
    );
    return holders.size === 1 ? [...holders][0] : undefined;
  }
}

function isZero(unit: Unit, item: ExprId): boolean {
  return unit.op(item) === Op.Literal && ZERO.test(unit.index.strings[unit.first(item)]);
}
