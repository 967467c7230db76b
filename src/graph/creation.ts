import { Op, Trait } from "../languages/file-index.js";
import type { Classes } from "./classes.js";
import { Mark } from "./edges.js";
import type { Linker } from "./linker.js";
import { type Def, Kind } from "./model.js";
import { guessed, type Site, siteAt, Weight } from "./site.js";

/** Which classes a test creates. */
export class Creation {
  private readonly classes: Classes;
  private readonly made = new Map<Def, number>();
  private readonly everMade = new Set<Def>();
  private readonly bare = new Map<Def, number>();
  private readonly exact = new Map<Def, number>();
  private readonly family = new Map<Def, number>();
  private readonly managed = new Map<Def, boolean>();

  constructor(private readonly linker: Linker) {
    this.classes = linker.evaluator.classes;
  }

  /** Reached when there can be an instance of exactly this class. */
  exactNode(type: Def): number {
    return this.exact.getOrInsertComputed(type, () => this.linker.edges.addNode());
  }

  /** Reached when there can be an instance of this class or of one that inherits from it. */
  familyNode(type: Def): number {
    return this.family.getOrInsertComputed(type, () => this.linker.edges.addNode());
  }

  /** Reached when a test itself calls the class, passes it on to see it fail, or has written it. */
  bareNode(type: Def): number {
    return type.unit.isTest
      ? this.exactNode(type)
      : this.bare.getOrInsertComputed(type, () => this.linker.edges.addNode());
  }

  /** Reached when the class is created, or is put where it can be. */
  madeNode(type: Def): number {
    return this.made.getOrInsertComputed(type, () => this.linker.edges.addNode());
  }

  /** An instance comes to be, without a call of its constructor. */
  make(site: Site, type: Def, needs?: number): void {
    const node = this.madeNode(type);
    if (node === needs) return;
    this.everMade.add(type);
    this.linker.edges.add(site.from, node, site.info, site.line, needs);
  }

  construct(site: Site, type: Def, needs?: number): void {
    this.make(site, type, needs);
    for (const method of this.classes.constructorsOf(type)) this.linker.run(site, method, needs);
  }

  /** Whoever is given a class can create it. */
  handOver(site: Site, type: Def): void {
    this.make(site, type);
    this.construct(site.owner.unit.isTest && type.unit.isTest ? site : guessed(site), type);
  }

  /** Defining a class tells its bases of it, and one that listens may keep it and create it later. */
  define(type: Def): void {
    const { subclassHook } = type.unit.semantics;
    const hooks =
      subclassHook && type.definition.bases && !type.has(Trait.Abstract)
        ? this.classes.find(type, subclassHook, type)?.defs
        : undefined;
    const site = siteAt((type.parent as Def).node, type, Weight.OnFailure);
    for (const hook of hooks ?? []) {
      this.linker.run(site, hook);
      if (hook.definition.parameters?.[0]?.escapes) this.handOver(guessed(site), type);
    }
  }

  /** A framework makes its instances and calls its methods: it has a base from outside that does things, or is the `Meta` of such a class. */
  isManaged(type: Def): boolean {
    return this.managed.getOrInsertComputed(type, () => {
      const { passiveBases } = type.unit.semantics;
      if (type.parent?.kind === Kind.Class && this.isManaged(type.parent)) return true;
      return this.classes.outsideBasesOf(type).some((path) => !passiveBases.test(path));
    });
  }

  /** Nothing in the project creates it or an heir, so its instances must come from elsewhere. */
  isNeverMade(type: Def): boolean {
    return this.classes.familyOf(type).every((one) => !this.everMade.has(one));
  }

  /** Call once all references are linked. */
  finish(): void {
    const { edges } = this.linker;
    for (const type of this.classes.all)
      if (this.classes.isImplicit(type) || this.isDecoded(type)) this.make(siteAt(type.node, type), type);
    // The map grows while it is read.
    for (const [type, node] of this.made) {
      edges.add(node, type.node);
      edges.add(node, this.exactNode(type), Mark.Silent);
      this.linker.hooks.link(node, type);
      if (type.definition.decorators) this.inject(siteAt(node, type), type);
    }
    for (const [type, node] of this.exact) {
      for (const ancestor of this.classes.lineageOf(type)) edges.add(node, this.familyNode(ancestor), Mark.Silent);
    }
  }

  private isDecoded(type: Def): boolean {
    const { isDecoder } = type.unit.semantics;
    return isDecoder !== undefined && this.classes.methodsOf(type).some(({ name }) => isDecoder(name));
  }

  /** A container creates what the constructor of a decorated class asks for. */
  private inject(site: Site, type: Def): void {
    for (const method of this.classes.constructorsOf(type)) {
      for (const { type: wanted } of method.definition.parameters ?? []) {
        if (method.unit.op(wanted) !== Op.Instance) continue;
        for (const value of this.linker.evaluator.valuesOf(method.unit, wanted)) {
          if (value.kind === Kind.Instance && value.def.definition.decorators) this.construct(guessed(site), value.def);
        }
      }
    }
  }
}
