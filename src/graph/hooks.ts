import { Op, Trait, Use } from "../languages/file-index.js";
import { Mark } from "./edges.js";
import type { Linker } from "./linker.js";
import { type Def, Kind, type Unit } from "./model.js";
import { BLIND, guessed, type Site, siteAt, Weight } from "./site.js";
import { mentionsIn } from "./term.js";

/** The methods that code outside the project may call on an instance. */
export class Hooks {
  private readonly plain = new Map<Def, number>();
  private readonly managed = new Map<Def, number>();
  /** Whether each method is one, of a plain instance and of a managed one. */
  private readonly hooks = [new Map<Def, boolean>(), new Map<Def, boolean>()];
  private readonly writtenCalls = new Map<Unit["semantics"], Set<string>>();
  private readonly writtenNames = new Map<Unit, Set<string>>();
  private readonly givenAway = new Map<Def, number>();

  constructor(private readonly linker: Linker) {}

  /** Links the hooks of an instance of this class. One that it overrides runs only by a call of `super`. */
  link(made: number, type: Def): void {
    const { edges, creation, evaluator } = this.linker;
    const isManaged = creation.isManaged(type);
    // A class of which two bases are only alternatives has the methods of either.
    const hasAlternatives = evaluator.classes.hasAlternativeBases(type);
    const overridden = new Set<string>();
    for (const ancestor of evaluator.classes.lineageOf(type)) {
      const members = evaluator.classes.methodsOf(ancestor);
      const inherited = members.filter(({ name }) => !overridden.has(name));
      const node =
        inherited.length < members.length
          ? this.nodeFor(ancestor, inherited, isManaged)
          : (isManaged ? this.managed : this.plain).getOrInsertComputed(ancestor, () =>
              this.nodeFor(ancestor, members, isManaged),
            );
      edges.add(made, node, Mark.Silent);
      if (hasAlternatives) continue;
      // A property may keep its base's setter.
      for (const member of members)
        if (member.isMethod && !member.has(Trait.Getter | Trait.Setter | Trait.Constructor | Trait.Static))
          overridden.add(member.name);
    }
  }

  private nodeFor(type: Def, members: Def[], isManaged: boolean): number {
    const { linker } = this;
    const node = linker.edges.addNode();
    const site = siteAt(node, type, type.unit.isTest ? 0 : (BLIND + Weight.Hook) | Mark.Kept);
    for (const member of members) {
      if (member.kind === Kind.Class) linker.creation.handOver(site, member);
      else if (this.hooks[Number(isManaged)].getOrInsertComputed(member, () => this.isHook(member, type, isManaged)))
        linker.run(site, member);
    }
    return node;
  }

  private isHook(method: Def, type: Def, isManaged: boolean): boolean {
    const { linker } = this;
    const { classes } = linker.evaluator;
    const { isImplicit, isProtocol, collectionMethods } = type.unit.semantics;
    const { name } = method;
    if (linker.settled.has(method) && !type.unit.isTest) return false;
    if (method.has(Trait.Constructor)) return isManaged;
    const isCalled = linker.vocabularyOf(type.unit).isEverCalled(name);
    return (
      type.unit.isTest ||
      isImplicit(name, (other) => this.mayHave(type, other), method.definition.parameters?.length) ||
      (collectionMethods.has(name) && classes.outsideBasesOf(type).length > 0) ||
      (!isCalled && (isProtocol?.(name) || linker.decorators.isActive(method))) ||
      // Code that the class generates may call it.
      (!isCalled && method.has(Trait.Private) && this.isWrittenInText(method)) ||
      (!isCalled && this.isCalledInText(method)) ||
      (isManaged && !(isCalled && this.isForCallers(method)))
    );
  }

  /** A Go struct also has the methods of what it embeds from outside, and lends its own to those that embed it. */
  private mayHave(type: Def, name: string): boolean {
    const { classes } = this.linker.evaluator;
    if (!type.unit.semantics.isStatic) return classes.find(type, name) !== undefined;
    return [type, ...classes.heirsOf(type)].some(
      (one) =>
        classes.find(one, name) ?? classes.outsideBasesOf(one).some((base) => type.unit.semantics.brings?.(base, name)),
    );
  }

  private isWrittenInText({ unit, name }: Def): boolean {
    const namesIn = ({ texts }: Unit): Set<string> => new Set([...texts].join(" ").match(/(?<=\.)[\w#]+/g));
    return this.writtenNames.getOrInsertComputed(unit, namesIn).has(name);
  }

  /** A compiler of templates writes calls of the runtime's methods as text. */
  private isCalledInText({ unit, name }: Def): boolean {
    const calls = this.writtenCalls.getOrInsertComputed(unit.semantics, (semantics) => {
      const sources = this.linker.program.units.filter((one) => !one.isTest && one.semantics === semantics);
      const texts = semantics.isStatic ? [] : sources.flatMap((one) => [...one.texts]);
      return new Set(texts.flatMap((text) => (text.includes("(") && text.match(/(?<=\w\.)\w+(?=\()/g)) || []));
    });
    return calls.has(name);
  }

  /** A private method, a context manager or a decorator is not there for a framework. */
  private isForCallers(method: Def): boolean {
    return (
      (method.has(Trait.Private) && !this.extendsInherited(method)) ||
      (method.has(Trait.Generator) && method.definition.decorators !== undefined) ||
      this.linker.evaluator.returnedBy(method).some((value) => value.kind === Kind.Function && value.parent === method)
    );
  }

  /** It calls its namesake in a base, and no class of the project's above it has one. */
  private extendsInherited(method: Def): boolean {
    const { evaluator } = this.linker;
    const type = method.parent as Def;
    return (
      evaluator.classes.find(type, method.name, type) === undefined &&
      mentionsIn(evaluator, method.unit, Use.Call, new Set([method.name])).some(
        ({ owner, term }) => owner === method && term.inner.inner.op === Op.Super,
      )
    );
  }

  /** A library is given an instance, and may call the methods that the project itself never does. */
  giveAway(site: Site, type: Def): void {
    const { edges } = this.linker;
    const node = this.givenAway.getOrInsertComputed(type, () => edges.addNode());
    edges.add(site.from, node, site.info, site.line);
  }

  /** A framework's class names it in its body, as a view names its filters. The framework may call any public method. */
  plugIn(site: Site, type: Def): void {
    const { linker } = this;
    const { classes } = linker.evaluator;
    for (const method of classes.lineageOf(type).flatMap((one) => classes.methodsOf(one)))
      if (isPublic(method) && classes.find(type, method.name)?.defs.includes(method)) linker.run(guessed(site), method);
  }

  /** What a method makes and returns to a library is in that library's hands too. */
  private giveResultsAway(method: Def): void {
    const { evaluator, settled } = this.linker;
    if (method.unit.isTest || method.unit.semantics.isStatic || method.has(Trait.Getter) || settled.has(method)) return;
    const results = evaluator.returnedBy(method).flatMap((one) => (one.kind === Kind.Instance ? one.def : []));
    if (results.length === 0) return;
    const names = new Set(results.map(({ name }) => name));
    for (const { owner, term } of mentionsIn(evaluator, method.unit, Use.Call, names)) {
      if (owner !== method) continue;
      for (const type of term.inner.definitions())
        if (results.includes(type)) this.giveAway(siteAt(method.node, method), type);
    }
  }

  /** A library that reflects on a struct finds those in its exported fields, and the methods that only it has a use for. */
  private giveFieldsAway(): void {
    const { linker } = this;
    const { edges, evaluator } = linker;
    const found = new Map<Def, number>();
    const enter = (from: number, holder: Def): void => {
      for (const [name, { field }] of evaluator.classes.membersOf(holder)) {
        if (field === undefined || !/^\p{Lu}/u.test(name)) continue;
        for (const value of evaluator.members.own(holder.as(Kind.Instance, false), name)) {
          if (value.kind !== Kind.Instance || value.isOpen) continue;
          edges.add(
            from,
            found.getOrInsertComputed(value.def, () => edges.addNode()),
            Mark.Silent,
          );
        }
      }
    };
    for (const [type, node] of this.givenAway) if (type.unit.semantics.isStatic) enter(node, type);
    // The map grows while it is read.
    for (const [type, node] of found) {
      enter(node, type);
      for (const method of evaluator.classes.methodsOf(type)) {
        if (isPublic(method) && !linker.vocabularyOf(method.unit).isEverCalled(method.name))
          linker.run(siteAt(node, type, BLIND | Mark.Kept), method, linker.creation.exactNode(type));
      }
    }
  }

  private isCalledBySource({ unit, name }: Def): boolean {
    return this.linker.vocabularyOf(unit).isCalledBySource(name);
  }

  /** It gives back its own type, which no interface of a library can name, and the project calls it. */
  private isForChaining(method: Def): boolean {
    const { evaluator } = this.linker;
    const holders = evaluator.classes.holdersOf(method);
    return (
      this.linker.vocabularyOf(method.unit).isEverCalled(method.name) &&
      evaluator.returnedBy(method).some((one) => one.kind === Kind.Instance && holders.includes(one.def))
    );
  }

  /** A server does nothing with a WSGI or ASGI application but call it. */
  private isApplication(type: Def): boolean {
    const { callMethod = "" } = type.unit.semantics;
    const [call] = this.linker.evaluator.classes.find(type, callMethod)?.defs ?? [];
    return call?.definition.parameters?.some(({ name }) => name === "start_response" || name === "receive") ?? false;
  }

  /** Call once all references are linked. */
  finish(): void {
    const { linker } = this;
    const { classes } = linker.evaluator;
    const isOffered = (method: Def): boolean =>
      isPublic(method) &&
      !(method.has(Trait.Getter) && linker.settled.has(method)) &&
      !(method.unit.semantics.isStatic ? this.isForChaining(method) : this.isCalledBySource(method));
    for (const type of classes.all.filter((one) => !one.unit.semantics.isStatic && linker.creation.isManaged(one)))
      for (const method of classes.methodsOf(type).filter(isOffered)) this.giveResultsAway(method);
    this.giveFieldsAway();
    // The map grows while it is read.
    for (const [declared, node] of this.givenAway) {
      for (const type of classes.familyOf(declared)) {
        if (this.isApplication(type)) continue;
        const methods = classes.lineageOf(type).flatMap((one) => classes.methodsOf(one).filter(isPublic));
        // A class with one method is given away for that method's sake, whatever else has its name.
        for (const method of methods.length === 1 ? methods : methods.filter(isOffered)) {
          linker.run(siteAt(node, type, BLIND | Mark.Kept), method, linker.creation.exactNode(type));
          this.giveResultsAway(method);
        }
      }
    }
  }
}

function isPublic(method: Def): boolean {
  const isOther = method.has(Trait.Private | Trait.Constructor | Trait.Setter);
  return method.isMethod && !isOther && !method.name.startsWith("__");
}
