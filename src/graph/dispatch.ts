import { Op, Trait, Use } from "../languages/file-index.js";
import { type Classes, isStructural } from "./classes.js";
import { NO_NODE } from "./edges.js";
import type { Linker } from "./linker.js";
import { isRecord } from "./members.js";
import { type ClassValue, type Def, type ExprValue, Kind, type Language, type Value, type Values } from "./model.js";
import { BLIND, guessed, type Site, siteAt } from "./site.js";
import { Term } from "./term.js";
import { Sort } from "./vocabulary.js";

/** What a reference can set off in the member that it names. */
enum Access {
  Call,
  Read,
  Write,
}

const IMPLIED_BY_SYNTAX = /^__(?!new__)\w+__$|^\[/;

interface Lookup {
  /** Leads to each method that may be meant, for the tests that create its class. */
  node: number;
  /** The methods, if they are the same for every class that may be meant. */
  only: Def[] | undefined;
  /** The member may be something that the class does not declare. */
  isOpen: boolean;
  isField: boolean;
}

/** Links references to members: by the receiver's type where that is known, else by name. */
export class Dispatch {
  private readonly classes: Classes;
  private readonly lookups = new Map<Value, Map<string, Lookup>[]>();
  private readonly byName = new Map<Language, Map<string, number>[]>();
  private readonly byAnyReceiver = new Map<string, number>();
  /** Go: calls that these structs pass on to an interface which they embed. */
  private readonly forwarded: [node: number, structs: Def[], embedded: Def, name: string][] = [];
  private readonly gated: [node: number, type: Def, methods: Def[]][] = [];

  constructor(private readonly linker: Linker) {
    this.classes = linker.evaluator.classes;
  }

  /** `isWritten` is false for one of all the names that a computed one may be. */
  member(site: Site, receivers: Values, name: string, use: Use, isWritten = true): void {
    const { linker } = this;
    let isFound = false;
    for (const receiver of receivers) {
      if (receiver.kind !== Kind.Module) continue;
      const names = linker.program.exported(receiver, name);
      const { missingName } = receiver.language.semantics;
      isFound ||= names.length > 0;
      if (names.length > 0) linker.names(site, names, use);
      else if (missingName) linker.names(site, linker.program.exported(receiver, missingName), Use.Call);
    }
    if (isFound && receivers.length === 1) return;
    const vocabulary = linker.vocabularyOf(site.owner.unit);
    const sort = vocabulary.sortOf(name);
    if (sort & Sort.Accessor)
      this.access(site, receivers, name, use === Use.Assign ? Access.Write : Access.Read, isFound);
    if (sort & (use === Use.Assign ? Sort.StoredSetter : Sort.StoredGetter))
      this.runStoredAccessors(site, receivers, name, use === Use.Assign);
    else if (use === Use.Read || use === Use.Type || use === Use.Assign) return;
    // A method that passes its call on to a namesake, as to `super`, does not show that the project calls it.
    if (isWritten && site.owner.name !== name && !isOutside(receivers)) vocabulary.noteCall(site.owner.unit, name);
    if (use === Use.Read || use === Use.Assign) return;
    this.access(use === Use.Call ? site : linker.valueSite(site), receivers, name, Access.Call, isFound);
  }

  /** An accessor of a record is certain where the record is known. */
  private runStoredAccessors(site: Site, receivers: Values, name: string, isAssigned: boolean): void {
    const { linker } = this;
    linker.edges.add(site.from, linker.stores.nodeOf(site.owner.unit, name, isAssigned), site.info, site.line);
    for (const { unit, expr } of receivers.filter(isRecord)) {
      const named = unit
        .items(unit.first(expr))
        .filter((item) => unit.op(item) === Op.Named && unit.label(item) === name);
      for (const value of named.flatMap((item) => linker.evaluator.valuesOf(unit, item))) {
        if (value.kind === Kind.Function && runsOn(value, isAssigned ? Access.Write : Access.Read))
          linker.run(site, value);
      }
    }
  }

  private access(site: Site, receivers: Values, name: string, access: Access, isExported: boolean): void {
    const { linker } = this;
    let isFound = isExported;
    let isBlind = false;
    let isField = false;
    for (const receiver of receivers) {
      const { kind } = receiver;
      if (kind === Kind.Result && this.isStandard(receiver, name)) isFound = true;
      else if (kind <= Kind.Result || (kind === Kind.External && !receiver.isNamespace)) isBlind = true;
      else if (kind <= Kind.External) isFound = true;
      else if (kind === Kind.Class || kind === Kind.Instance || kind === Kind.Subclass || kind === Kind.Super) {
        // Go's `Reader.Read` is the method of whatever satisfies that interface.
        const isOfInterface = kind === Kind.Class && receiver.unit.semantics.isStatic && isStructural(receiver);
        const lookup = this.lookUp(isOfInterface ? receiver.as(Kind.Instance) : receiver, name, access);
        if (lookup.only && this.needsNoInstance(site, receiver))
          for (const method of lookup.only) linker.run(site, method);
        else linker.edges.add(site.from, lookup.node, site.info, site.line);
        // A static method may well create the class that it is called on, unless syntax implies the call.
        const isInheritedCall = access === Access.Call && lookup.node === NO_NODE && !lookup.isOpen;
        if (
          kind === Kind.Class &&
          !IMPLIED_BY_SYNTAX.test(name) &&
          (isInheritedCall || lookup.only?.[0].has(Trait.Static))
        )
          linker.creation.make(site, receiver);
        isBlind ||= lookup.isOpen;
        isField ||= lookup.isField;
        isFound = true;
      } else if (kind === Kind.Literal && receiver.unit.op(receiver.expr) !== Op.Record) {
        const op = receiver.unit.op(receiver.expr);
        isBlind ||= op === Op.Shape || op === Op.Returning;
        this.passToElements(site, receiver, name);
        isFound = true;
      } else if (kind !== Kind.Module) {
        const values = linker.evaluator.members.own(receiver, name);
        isFound ||= values.length > 0;
        // It may have been given the members of a class's instance or prototype.
        for (const value of values)
          if (value.kind === Kind.Function && value.isMethod && runsOn(value, access)) linker.run(site, value);
        // A record that borrows a method holds no reference by which that method would be found. Nor does a Go struct
        // without a name, whose record has only the types of its fields.
        isField ||= site.owner.unit.semantics.isStatic || values.some((value) => value.kind <= Kind.Result);
      }
    }
    isBlind ||= !isFound;
    const { edges } = linker;
    edges.add(site.from, this.byAnyReceiver.get(name) ?? NO_NODE, site.info, site.line);
    if (isBlind) edges.add(site.from, this.nameNode(site, name, access), site.info, site.line);
    if ((isBlind || isField) && access === Access.Call)
      edges.add(site.from, linker.stores.nodeOf(site.owner.unit, name), site.info, site.line);
  }

  /** Printing a standard collection prints its elements. */
  private passToElements(site: Site, collection: ExprValue, name: string): void {
    const inner = collection.unit.semantics.passedToElements?.get(name);
    if (inner === undefined) return;
    const elements = this.linker.evaluator.members.elementsOf(collection).filter(({ kind }) => kind === Kind.Instance);
    if (elements.length > 0) this.access(site, elements, inner, Access.Call, true);
  }

  private isStandard({ unit, expr }: ExprValue, name: string): boolean {
    const { isClosed } = unit.semantics;
    if (!isClosed || this.classes.methodsNamed(name).length === 0) return false;
    const origin = new Term(this.linker.evaluator, unit, expr).origin();
    return origin !== undefined && isClosed(origin, name);
  }

  /** The method is certain without knowing what the test creates. */
  private needsNoInstance({ owner }: Site, receiver: Def | ClassValue): boolean {
    if (receiver.kind !== Kind.Instance || !receiver.isOpen) return true;
    for (let def: Def | undefined = owner; def; def = def.parent) if (def === receiver.def) return true;
    return false;
  }

  private lookUp(receiver: Def | ClassValue, name: string, access: Access): Lookup {
    const known = this.lookups.get(receiver)?.[access]?.get(name);
    if (known) return known;
    const byAccess = this.lookups.getOrInsertComputed(receiver, () => []);
    byAccess[access] ??= new Map();
    return byAccess[access].getOrInsertComputed(name, () => this.buildLookup(receiver, name, access));
  }

  private buildLookup(receiver: Def | ClassValue, name: string, access: Access): Lookup {
    const { classes, linker } = this;
    const type = "def" in receiver ? receiver.def : receiver;
    const family = "def" in receiver && receiver.isOpen ? classes.familyOf(type) : [type];
    const standIn = type.unit.semantics.standIns?.get(name);
    // A class is no instance of itself, so the stand-in comes first for it.
    const names = standIn ? (receiver.kind === Kind.Class ? [standIn, name] : [name, standIn]) : [name];
    const after = receiver.kind === Kind.Super ? type : undefined;
    const groups = Map.groupBy(family, (one) => names.map((each) => classes.find(one, each, after)).find(Boolean));
    const declared = [...groups.keys()].filter((one) => one !== undefined);
    const outside = classes.outsideBasesOf(type);
    const isInherited =
      !type.unit.semantics.isStatic && (outside.length > 0 || after !== undefined) && !outside.includes("?");
    const isAssigned = declared.length === 0 && linker.evaluator.members.own(receiver, name).length > 0;
    const lookup: Lookup = {
      node: NO_NODE,
      only: undefined,
      isOpen:
        (isStructural(type) && !(type.unit.semantics.isStatic && declared.length > 0)) ||
        (declared.length === 0 && !isInherited && !isAssigned) ||
        // A Go struct passes the call on to an interface that it embeds.
        (!isStructural(type) && type.unit.semantics.isStatic && declared.some(({ holder }) => isStructural(holder))),
      isField: declared.length === 0 || declared.some(({ field }) => field !== undefined),
    };
    for (const [found, types] of groups) {
      const methods = found?.defs.filter((def) => runsOn(def, access)) ?? [];
      const structs = found && access === Access.Call ? forwardersAmong(types, type, found.holder) : [];
      if (methods.length === 0 && structs.length === 0) continue;
      if (lookup.node === NO_NODE) lookup.node = linker.edges.addNode();
      if (found && structs.length > 0) {
        this.forwarded.push([lookup.node, structs, found.holder, name]);
        continue;
      }
      const site = siteAt(lookup.node, type);
      const isShared = groups.size === 1 && !isStructural(type);
      if (isShared) lookup.only = methods;
      const isOnClass =
        receiver.kind === Kind.Subclass || (receiver.kind === Kind.Super && methods[0].has(Trait.Static));
      const needs = this.gatesOf(methods[0], isShared ? type : types, isOnClass);
      for (const need of needs) for (const method of methods) linker.run(site, method, need);
      if (types.includes(type) && !methods[0].has(Trait.Stub)) this.gated.push([lookup.node, type, methods]);
    }
    return lookup;
  }

  /** One of these must be reached for a method to run. `types` are the classes that have it, or their common base. */
  private gatesOf(method: Def, types: Def | Def[], isOnClass: boolean): number[] {
    const { creation } = this.linker;
    if (!Array.isArray(types)) return [isOnClass ? types.node : creation.familyNode(types)];
    // Working code never calls a stub that others override. Only a test of that very error does.
    if (method.has(Trait.Stub)) return types.map((type) => creation.bareNode(type));
    return types.map((type) => (isOnClass ? type.node : creation.exactNode(type)));
  }

  private nameNode({ owner, argumentCount, isDetached }: Site, name: string, access: Access): number {
    const { language } = owner.unit.module;
    const byAccess = this.byName.getOrInsertComputed(language, () => []);
    byAccess[access] ??= new Map();
    const isLoose = isDetached && access === Access.Call;
    const key = isLoose ? `${name}/` : argumentCount === undefined ? name : `${name}/${argumentCount}`;
    return byAccess[access].getOrInsertComputed(key, () => {
      const methods = this.classes
        .methodsNamed(name)
        .filter(
          (method) =>
            method.unit.module.language === language &&
            runsOn(method, access) &&
            takes(method, argumentCount) &&
            !(isLoose && method.has(Trait.NeedsReceiver)),
        );
      const node = methods.length === 0 ? NO_NODE : this.linker.edges.addNode();
      for (const method of methods) this.guessMethod(node, method);
      return node;
    });
  }

  /** `node` may lead to the method, for the tests that create its class. */
  guessMethod(node: number, method: Def): void {
    if (method.has(Trait.Constructor) && method.name === "constructor") return;
    for (const type of this.classes.holdersOf(method)) {
      const family = this.classes.familyOf(type);
      const heirs = family.filter((one) => this.classes.find(one, method.name)?.holder === type);
      for (const needs of this.gatesOf(method, heirs.length < family.length ? heirs : type, method.has(Trait.Static)))
        this.linker.run(siteAt(node, type, BLIND), method, needs);
    }
  }

  /** Any use of the method's name may mean it, whatever class the code declares there. Call before references are linked. */
  guessAnywhere(type: Def, method: Def): void {
    const { edges, creation } = this.linker;
    const node = this.byAnyReceiver.getOrInsertComputed(method.name, () => edges.addNode());
    this.linker.run(siteAt(node, type, BLIND), method, creation.exactNode(type));
  }

  /** A base may be one of two classes, as when an import replaces a fallback. What runs of one may be the other's. */
  linkAlternatives(type: Def): void {
    const { classes, linker } = this;
    const [first, ...others] = classes.hasAlternativeBases(type) ? classes.basesOf(type).own : [];
    for (const method of others.flatMap((other) => classes.methodsOf(other))) {
      for (const twin of method.isMethod ? (classes.find(first, method.name)?.defs ?? []) : [])
        linker.run(siteAt(twin.node, twin, BLIND), method, linker.creation.familyNode(type));
    }
  }

  /** Call once all references are linked. */
  finish(): void {
    const { linker } = this;
    // The list grows while it is read.
    for (const [node, structs, embedded, name] of this.forwarded) {
      const inner = this.lookUp(embedded.as(Kind.Instance), name, Access.Call).node;
      for (const struct of structs) linker.edges.add(node, inner, 0, 0, linker.creation.exactNode(struct));
    }
    for (const [node, type, methods] of this.gated) {
      if (linker.creation.isNeverMade(type))
        for (const method of methods) linker.run(guessed(siteAt(node, type)), method);
    }
  }
}

/** The Go structs that satisfy the interface `wanted` with a method of another interface, `holder`, which they embed. */
function forwardersAmong(types: Def[], wanted: Def, holder: Def): Def[] {
  const isEmbedded = wanted.unit.semantics.isStatic && holder !== wanted && [wanted, holder].every(isStructural);
  return isEmbedded ? types.filter((type) => !isStructural(type)) : [];
}

/** Such as `JSON` or a package, whose `parse` is no method of the project's. */
function isOutside(receivers: Values): boolean {
  return receivers.length > 0 && receivers.every((one) => one.kind === Kind.External && one.isNamespace);
}

function runsOn(def: Def, access: Access): boolean {
  if (def.kind !== Kind.Function) return false;
  if (access === Access.Call) return !def.has(Trait.Getter | Trait.Setter);
  return def.has(access === Access.Read ? Trait.Getter : Trait.Setter);
}

/** A last parameter that is a list may be variadic. An `Error()` or `String()` is never a logger's. */
function takes({ unit, name, definition: { parameters = [] } }: Def, count: number | undefined): boolean {
  if (count === undefined || count === parameters.length) return true;
  const isVariadic = parameters.length > 0 && unit.op(parameters[parameters.length - 1].type) === Op.Collection;
  return isVariadic && count >= parameters.length - 1 && !(count === 0 && unit.semantics.isImplicit(name, () => false));
}
