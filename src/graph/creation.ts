import { getOrCreate } from "../collections.js";
import { Op, Trait } from "../languages/file-index.js";
import type { Classes } from "./classes.js";
import { Mark } from "./edges.js";
import type { Linker } from "./linker.js";
import { type Def, Kind } from "./model.js";
import { guessed, type Site, siteAt, Weight } from "./site.js";

/** Which classes a test creates, and what can run for that reason alone. */
export class Creation {
  private readonly classes: Classes;
  private readonly made = new Map<Def, number>();
  private readonly exact = new Map<Def, number>();
  private readonly family = new Map<Def, number>();
  private readonly hooks = new Map<Def, number>();
  private readonly managed = new Map<Def, boolean>();

  constructor(private readonly linker: Linker) {
    this.classes = linker.evaluator.classes;
  }

  /** Reached when there can be an instance of exactly this class. */
  exactNode(type: Def): number {
    return getOrCreate(this.exact, type, () => this.linker.edges.addNode());
  }

  /** Reached when there can be an instance of this class or of one that inherits from it. */
  familyNode(type: Def): number {
    return getOrCreate(this.family, type, () => this.linker.edges.addNode());
  }

  /** An instance comes to be, without a call of its constructor. */
  make(site: Site, type: Def, needs?: number): void {
    const node = getOrCreate(this.made, type, () => this.linker.edges.addNode());
    this.linker.edges.add(site.from, node, site.info, site.line, needs);
  }

  construct(site: Site, type: Def, needs?: number): void {
    this.make(site, type, needs);
    for (const name of type.unit.semantics.constructors) {
      for (const method of this.classes.find(type, name)?.defs ?? []) this.linker.run(site, method, needs);
    }
  }

  /** Whoever is given a class can create it. */
  handOver(site: Site, type: Def): void {
    this.make(site, type);
    this.construct(site.owner.unit.isTest && type.unit.isTest ? site : guessed(site), type);
  }

  /** A framework makes its instances and calls its methods: it has a base or a decorator from outside that does things. */
  isManaged(type: Def): boolean {
    return getOrCreate(this.managed, type, () => {
      const { passiveBases } = type.unit.semantics;
      return this.classes.outsideBasesOf(type).some((path) => !passiveBases.test(path));
    });
  }

  /** Nothing in the project creates it or an heir, so its instances must come from elsewhere. */
  isNeverMade(type: Def): boolean {
    return this.classes.familyOf(type).every((one) => !this.made.has(one));
  }

  /** Call once all references are linked. */
  finish(): void {
    const { edges } = this.linker;
    for (const type of this.classes.all) if (type.has(Trait.Implicit)) this.make(siteAt(type.node, type), type);
    // Both maps grow while they are read.
    const linked = new Set<Def>();
    for (let count = -1; count !== this.made.size; ) {
      count = this.made.size;
      for (const [type, node] of this.made) {
        if (linked.has(type)) continue;
        linked.add(type);
        edges.add(node, type.node);
        edges.add(node, this.exactNode(type), Mark.Silent);
        for (const ancestor of this.classes.lineageOf(type))
          edges.add(node, this.hooksOf(ancestor, this.isManaged(type)), Mark.Silent);
        if (type.definition.decorators) this.inject(siteAt(node, type), type);
      }
    }
    for (const [type, node] of this.exact) {
      for (const ancestor of this.classes.lineageOf(type)) edges.add(node, this.familyNode(ancestor), Mark.Silent);
    }
  }

  /** A container creates what the constructor of a decorated class asks for. */
  private inject(site: Site, type: Def): void {
    for (const method of this.classes.find(type, "constructor")?.defs ?? []) {
      for (const { type: wanted } of method.definition.parameters ?? []) {
        if (method.unit.op(wanted) !== Op.Instance) continue;
        for (const value of this.linker.evaluator.valuesOf(method.unit, wanted)) {
          if (value.kind === Kind.Instance && value.def.definition.decorators) this.construct(guessed(site), value.def);
        }
      }
    }
  }

  /** Leads to the methods that code outside the project may call on an instance. */
  private hooksOf(type: Def, isManaged: boolean): number {
    const { linker } = this;
    const { implicitMethods } = type.unit.semantics;
    const isHook = (method: Def): boolean =>
      type.unit.isTest ||
      implicitMethods.test(method.name) ||
      linker.decorators.mayRegister(method) ||
      (isManaged && !(method.has(Trait.Private) && linker.dispatch.isEverCalled(method.name)));
    const key = isManaged ? type : type.as(Kind.Instance);
    return getOrCreate(this.hooks as Map<unknown, number>, key, () => {
      const node = linker.edges.addNode();
      const site = siteAt(node, type, type.unit.isTest ? 0 : Mark.Guess | Mark.Blind | (Weight.Guess + Weight.Blind));
      for (const member of this.classes.methodsOf(type)) {
        if (member.kind === Kind.Class) this.handOver(site, member);
        else if (linker.settled.has(member) && !type.unit.isTest) continue;
        else if (isHook(member) && !member.has(Trait.Constructor)) linker.run(site, member);
        else if (member.has(Trait.Constructor) && isManaged) linker.run(site, member);
      }
      return node;
    });
  }
}
