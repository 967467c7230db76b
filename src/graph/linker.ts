import { Trait, Use } from "../languages/file-index.js";
import type { Semantics } from "../languages/semantics.js";
import { ComputedMembers } from "./computed.js";
import { Creation } from "./creation.js";
import { Decorators } from "./decorators.js";
import { Dispatch } from "./dispatch.js";
import { Edges, Mark, NO_NODE } from "./edges.js";
import { Escapes } from "./escapes.js";
import type { Evaluator } from "./evaluator.js";
import { Guards } from "./guards.js";
import { Hooks } from "./hooks.js";
import { type Def, Kind, type Unit, type Value, type Values } from "./model.js";
import type { Program } from "./program.js";
import { Registries } from "./registries.js";
import { guessed, type Site } from "./site.js";
import { Stores } from "./stores.js";
import { Stubs } from "./stubs.js";
import { Vocabulary } from "./vocabulary.js";

/** Turns uses of values into edges. */
export class Linker {
  readonly program: Program;
  readonly edges: Edges;
  readonly dispatch: Dispatch;
  readonly creation: Creation;
  readonly escapes = new Escapes(this);
  readonly hooks = new Hooks(this);
  readonly guards = new Guards(this);
  private readonly stubs = new Stubs(this);
  readonly stores = new Stores(this);
  readonly computed: ComputedMembers;
  readonly registries = new Registries(this);
  readonly decorators = new Decorators(this);
  /** A runner or framework has said all that makes these run, so their decorators say no more. */
  readonly settled = new Set<Def>();
  /** For a function that only a framework calls once it is kept: the node at which it waits for that. */
  readonly waiting = new Map<Def, number>();
  private readonly vocabularies = new Map<Semantics, Vocabulary>();
  private readonly following = new Set<Value>();
  private readonly outer: Int32Array;
  private readonly aside: Int32Array;
  private readonly named: Uint8Array;
  private readonly held = new Map<Def, number>();

  constructor(readonly evaluator: Evaluator) {
    this.program = evaluator.program;
    this.edges = new Edges(this.program.units.flatMap((unit) => unit.defs));
    for (const [semantics, units] of Map.groupBy(this.program.units, (unit) => unit.semantics))
      this.vocabularies.set(semantics, new Vocabulary(units));
    this.computed = new ComputedMembers(this);
    this.creation = new Creation(this);
    this.dispatch = new Dispatch(this);
    const count = this.program.definitionCount;
    this.outer = new Int32Array(count);
    this.aside = new Int32Array(count);
    this.named = new Uint8Array(count);
  }

  vocabularyOf({ semantics }: Unit): Vocabulary {
    return this.vocabularies.get(semantics) as Vocabulary;
  }

  /**
   * The node for a call whose result is used. A function that returns functions has one of its own, so that calling it
   * to set a variable on load runs it, but leaves what it returns to those who use that variable.
   */
  outerNode(fn: Def): number {
    if (this.outer[fn.node] === 0) {
      this.outer[fn.node] = this.edges.addNode(fn);
      this.edges.add(this.outer[fn.node], fn.node);
    }
    return this.outer[fn.node];
  }

  hasOuter(def: Def): boolean {
    return this.outer[def.node] !== 0;
  }

  /** The node for what is added to a function after its definition: properties, and what is registered with it. */
  asideNode(def: Def): number {
    if (def.kind !== Kind.Function) return def.node;
    if (this.aside[def.node] === 0) {
      this.aside[def.node] = this.edges.addNode(def);
      this.edges.add(def.node, this.aside[def.node]);
    }
    return this.aside[def.node];
  }

  /** Reached when the function has been put somewhere from where it can be called. */
  heldNode(fn: Def): number {
    return this.held.getOrInsertComputed(fn, () => this.edges.addNode());
  }

  isNamed(def: Def): boolean {
    return this.named[def.node] === 1;
  }

  /** Passing something on only makes it possible that it runs, unless a test does so. */
  valueSite(site: Site): Site {
    return site.owner.unit.isTest ? site : guessed(site);
  }

  run(site: Site, fn: Def, needs = NO_NODE): void {
    const isOnLoad = site.info & Mark.OnLoad;
    const node = fn.has(Trait.Fails) ? this.stubs.callNode(fn) : (!isOnLoad && this.outer[fn.node]) || fn.node;
    const waiting = site.info & Mark.Kept ? this.waiting.get(fn) : undefined;
    this.edges.add(site.from, waiting ?? node, site.info, site.line, needs);
  }

  /** Links a use of what is named, as opposed to what flows there. */
  names(site: Site, names: Values, use: Use): void {
    for (const name of names) this.name(site, name, use);
  }

  private name(site: Site, name: Value, use: Use): void {
    const isPassedOn = use !== Use.Call && use !== Use.Read && use !== Use.Type && use !== Use.Assign;
    switch (name.kind) {
      case Kind.Function:
      case Kind.Class:
        if (name !== site.owner) this.named[name.node] = 1;
        if (name.kind === Kind.Class) this.nameClass(site, name, use, isPassedOn);
        else this.nameFunction(site, name, use, isPassedOn);
        break;
      case Kind.Variable:
      case Kind.Type:
        this.edges.add(site.from, name.node, site.info, site.line);
        if (isPassedOn && name.kind === Kind.Variable) this.escapes.records(site, this.evaluator.returnedBy(name));
        break;
      case Kind.Module:
        if (isPassedOn && use !== Use.Argument && site.owner.unit.isTest) this.escapes.tabled(site, name);
        else if (isPassedOn) this.escapes.module(site, name);
        else if (use === Use.Call) this.names(site, this.program.calledAs(name), use);
        break;
      case Kind.Member:
        // Exports may lead in a circle.
        if (this.following.has(name)) break;
        this.following.add(name);
        this.names(site, name.holders, Use.Read);
        this.dispatch.member(site, this.evaluator.expand(name.holders), name.name, use);
        if (isPassedOn) this.handOn(site, this.evaluator.expand(name.alone));
        this.following.delete(name);
        break;
      default:
    }
  }

  private nameFunction(site: Site, fn: Def, use: Use, isPassedOn: boolean): void {
    const isExportedGetter =
      fn.has(Trait.Getter) && fn.has(Trait.Exported) && !fn.isMethod && site.owner.unit !== fn.unit;
    if (use === Use.Call || isExportedGetter) {
      this.run(site, fn);
    } else if (isPassedOn) {
      this.run(this.valueSite(site), fn);
      this.hold(site, fn);
    } else {
      this.edges.add(site.from, this.aside[fn.node] || NO_NODE, site.info, site.line);
    }
  }

  private nameClass(site: Site, type: Def, use: Use, isPassedOn: boolean): void {
    const isManaged = this.creation.isManaged(type);
    const { isStatic } = type.unit.semantics;
    // A framework reads the annotations of its own classes and of the functions that it is given.
    if (use === Use.Type && !isStatic && !(isManaged && this.isReadByFramework(site.owner))) return;
    this.edges.add(site.from, type.node, site.info, site.line);
    if (site.owner.unit.isTest && (use === Use.Call || (isPassedOn && this.stubs.isExpectedAt(site))))
      this.edges.add(site.from, this.creation.bareNode(type), Mark.Silent);
    if (use === Use.Call && isStatic) this.guards.setters.convert(site, type);
    const { owner } = site;
    if (isPassedOn && !isManaged && owner.kind === Kind.Class && this.creation.isManaged(owner))
      this.hooks.plugIn(site, type);
    if (use === Use.Call) this.creation.construct(site, type);
    else if (isPassedOn) this.creation.handOver(site, type);
    // A framework's class methods make instances, as in `Order.objects.get()`.
    else if (isManaged && !isStatic && !this.inherits(site.owner, type)) this.creation.make(site, type);
  }

  private inherits(def: Def, base: Def): boolean {
    return def.kind === Kind.Class && this.evaluator.classes.lineageOf(def).includes(base);
  }

  /** Its annotations may be read at run time. */
  isReadByFramework(def: Def): boolean {
    return (
      this.decorators.isActive(def) ||
      def.kind === Kind.Variable ||
      def.kind === Kind.Type ||
      (def.kind === Kind.Class && this.creation.isManaged(def))
    );
  }

  hold(site: Site, fn: Def): void {
    this.edges.add(site.from, this.heldNode(fn), site.info | Mark.Silent, site.line);
  }

  /** Passes on what a member holds. */
  handOn(site: Site, values: Values, named?: Values): void {
    const code = values.filter(({ kind }) => kind === Kind.Function || kind === Kind.Class);
    this.flow(this.valueSite(site), code, named);
    this.escapes.records(site, values);
  }

  /** Calls what has flowed to a place, for the tests that also run the code that put it there. */
  flow(site: Site, values: Values, named?: Values): void {
    const { classes } = this.evaluator;
    for (const value of values) {
      if (named?.includes(value)) continue;
      if (value.kind === Kind.Function && !value.has(Trait.Member)) this.run(site, value, this.heldNode(value));
      else if (value.kind === Kind.Class) this.creation.construct(site, value, value.node);
      else if (value.kind === Kind.Subclass) {
        for (const type of classes.familyOf(value.def))
          this.creation.construct(site, type, this.creation.madeNode(type));
      } else if (
        value.kind === Kind.Instance &&
        values.every(({ kind }) => kind !== Kind.Function && kind !== Kind.Literal)
      ) {
        const { callMethod } = value.def.unit.semantics;
        if (callMethod && classes.find(value.def, callMethod))
          this.dispatch.member(site, value.alone, callMethod, Use.Call);
      }
    }
  }

  /** Call once all references are linked. */
  finish(): void {
    for (const type of this.evaluator.classes.all) {
      for (const member of this.evaluator.classes.methodsOf(type)) this.edges.add(member.node, type.node, Mark.Silent);
      this.creation.define(type);
      this.dispatch.linkAlternatives(type);
      // The body of a class runs with what encloses it, whether or not the class is used.
      if (type.has(Trait.Member) || type.parent?.kind === Kind.Function)
        this.edges.add((type.parent as Def).node, type.node, Mark.Silent);
    }
    this.guards.finish();
    this.decorators.finish();
    this.escapes.finish();
    this.computed.finish();
    this.dispatch.finish();
    this.stores.finish();
    this.hooks.finish();
    this.creation.finish();
    this.stubs.finish();
  }
}
