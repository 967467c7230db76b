import { Op, Trait, Use } from "../languages/file-index.js";
import { Mark, NO_NODE } from "./edges.js";
import type { Linker } from "./linker.js";
import { isRecord } from "./members.js";
import { type Def, Kind, type Unit, type Value } from "./model.js";
import { BLIND, type Site, siteAt, Weight } from "./site.js";
import type { Term } from "./term.js";
import { Sort } from "./vocabulary.js";

/** Functions and classes that are kept in members of objects, where a call of a member of that name may find them. */
export class Stores {
  private readonly nodes = new Map<string, number>();
  private readonly assigned = new Map<string, number>();
  /** By name, each with whether code outside the project may look for it there. */
  private readonly kept = new Map<string, Map<Def, boolean>>();

  constructor(private readonly linker: Linker) {}

  /** Reached when a member of this name is called or read; with `isAssigned`, when it is assigned. */
  nodeOf(from: Unit, name: string, isAssigned = false): number {
    const { edges } = this.linker;
    const vocabulary = this.linker.vocabularyOf(from);
    const nodes = isAssigned ? this.assigned : this.nodes;
    return vocabulary.sortOf(name) & Sort.Stored ? nodes.getOrInsertComputed(name, () => edges.addNode()) : NO_NODE;
  }

  store(site: Site, value: Value, member: Term): void {
    const { linker } = this;
    const { unit, name } = member;
    const isCode = value.kind === Kind.Function || value.kind === Kind.Class;
    const holders = isCode ? member.inner.values() : [];
    if (!isCode || !holders.some((holder) => this.isOwn(holder))) {
      linker.names(site, value.alone, Use.Value);
      return;
    }
    linker.hold({ ...site, info: site.info + Weight.Guess }, value);
    if (value.kind === Kind.Class) linker.edges.add(site.from, value.node, site.info, site.line);
    const isExposed = !unit.semantics.isStatic && !holders.some((holder) => this.isPartOf(holder, name));
    const kept = this.kept.getOrInsertComputed(name, () => new Map<Def, boolean>());
    kept.set(value, isExposed || kept.get(value) === true);
  }

  /** Where to link from what is copied into a member of an instance, such as a bound method: it waits for its call. */
  whenCalled(site: Site, member: Term): Site {
    const { edges } = this.linker;
    const { unit, name } = member;
    const holders = member.inner.values();
    const isInstance = (holder: Value): boolean =>
      holder.kind === Kind.Instance && holder.def.kind === Kind.Class && this.isOwn(holder);
    if (holders.length === 0 || !holders.every(isInstance) || unit.semantics.isImplicit(name, () => true)) return site;
    const from = edges.addNode(site.owner);
    edges.add(site.from, from, 0, site.line, this.nodeOf(unit, name));
    return { ...site, from };
  }

  /** The object is the project's own, and no framework reads its members. */
  private isOwn(holder: Value): boolean {
    const type = holder.kind === Kind.Class ? holder : "def" in holder ? holder.def : undefined;
    if (!type) return holder.kind > Kind.External;
    // A mixin's fields are also those of its heirs.
    const { creation, evaluator } = this.linker;
    const types = type.unit.semantics.isStatic ? [type] : evaluator.classes.familyOf(type);
    return !types.some((one) => creation.isManaged(one));
  }

  /** The member is like a method of the holder. Anything else is put there for some reader, who may be outside. */
  private isPartOf(holder: Value, name: string): boolean {
    if (holder.kind === Kind.Class) return true;
    if (holder.kind === Kind.Instance) return !this.linker.evaluator.members.hasMixins(holder.def);
    if (!isRecord(holder)) return false;
    const { unit, expr } = holder;
    return unit.items(unit.first(expr)).some((item) => unit.op(item) === Op.Named && unit.label(item) === name);
  }

  /** Call once all references are linked. */
  finish(): void {
    const { linker } = this;
    for (const [name, kept] of this.kept) {
      for (const [def, isExposed] of kept) {
        const node = (def.has(Trait.Setter) ? this.assigned : this.nodes).get(name);
        const held = linker.heldNode(def);
        const isForOthers =
          (isExposed && !linker.vocabularyOf(def.unit).isEverCalled(name)) ||
          (!def.unit.semantics.isStatic && def.unit.semantics.isImplicit(name, () => true));
        if (isForOthers) this.call(siteAt(held, def, BLIND | Mark.Kept), def, NO_NODE);
        else if (node !== undefined) this.call(siteAt(node, def, BLIND), def, held);
      }
    }
  }

  private call(site: Site, def: Def, needs: number): void {
    if (def.kind === Kind.Class) this.linker.creation.construct(site, def, needs);
    else this.linker.run(site, def, needs);
  }
}
