import { type ExprId, HOLE, Op, Trait, Use } from "../languages/file-index.js";
import { holePattern } from "../languages/holes.js";
import { Mark, NO_NODE } from "./edges.js";
import type { Evaluator } from "./evaluator.js";
import type { Linker } from "./linker.js";
import { isRecord } from "./members.js";
import { ANYTHING, type Def, Kind, type Unit, union, type Value, type Values } from "./model.js";
import { detached, guessed, type Site, siteAt } from "./site.js";
import { Term } from "./term.js";
import { Sort } from "./vocabulary.js";

/** Members whose names are put together at run time. Each guess is bounded by its receiver and by what is written of the name. */
export class ComputedMembers {
  private readonly patterns = new Map<string, number>();
  private readonly accessed = new Map<Unit | Unit["semantics"], number>();
  private readonly spelled = new Map<Unit, number>();

  /** Reached when a member is called of which neither the name nor the receiver is known. */
  readonly anyCall: number;

  constructor(private readonly linker: Linker) {
    this.anyCall = linker.edges.addNode();
  }

  /** Links a use of an `Index`. */
  link(site: Site, expr: ExprId, use: Use): void {
    const { linker } = this;
    const { unit } = site.owner;
    const receivers = this.receiversOf(unit, unit.first(expr), use);
    const name = new Term(linker.evaluator, unit, unit.second(expr));
    if (use !== Use.Assign && receivers.some(isRecord)) linker.escapes.records(site, receivers, !isSymbol(name));
    const isAccess = use === Use.Read || use === Use.Assign;
    const hasMethods = receivers.some(({ kind }) => kind === Kind.Instance || kind === Kind.Class);
    // Where items are not members, a computed name on an unknown object may well be a property's.
    if (unit.semantics.hasDictionaries && use !== Use.Call && receivers.some(({ kind }) => kind <= Kind.Result))
      this.accessSpelled(site, name, use === Use.Assign);
    // Only an accessor runs by being read or assigned.
    if (isAccess && !hasMethods) return;
    if (isSymbol(name)) return;
    const keys = name.texts();
    // A test spells out the names that it goes through, unless it takes them from a list of the code's.
    const isSpelled = unit.isTest && !listsBehind(linker.evaluator, name).some(isListedElsewhere);
    const taken = (hasMethods || keys.length > 0) && use !== Use.Call && !isAccess ? detached(site, expr) : site;
    if (use === Use.Call && !unit.isTest && keys.length === 0 && receivers.some(({ kind }) => kind <= Kind.Result))
      this.callSpelled(site, unit);
    // A method that stays bound to its object can be called from wherever it is kept. A loop over names copies fields.
    const isBound = !taken.isDetached && receivers.some(({ kind }) => kind === Kind.Instance);
    const isKeptBound = isBound && !unit.isTest && listsBehind(linker.evaluator, name).length === 0;
    const mayRun = isKeptBound || (use !== Use.Value && use !== Use.Store);
    for (const key of keys.length > 0 ? keys : [HOLE]) {
      if (!key.includes(HOLE))
        linker.dispatch.member(guessed(taken), receivers, key, use === Use.Call || isAccess ? use : Use.Value);
      else if (isAccess) this.runAccessors(site, receivers, key, use);
      else for (const receiver of receivers) this.guess(taken, receiver, key, mayRun, isSpelled);
    }
  }

  /** Where nothing is known of what a method is called on, the name of the member that holds it is a hint. */
  private receiversOf(unit: Unit, object: ExprId, use: Use): Values {
    const { evaluator } = this.linker;
    const known = evaluator.valuesOf(unit, object);
    const isHinted =
      use === Use.Call && unit.op(object) === Op.Member && known.every(({ kind }) => kind <= Kind.Result);
    return isHinted ? union(known, evaluator.members.instancesKeptAs(unit.label(object))) : known;
  }

  private runAccessors(site: Site, receivers: Values, key: string, use: Use): void {
    const pattern = holePattern(key);
    for (const receiver of receivers) {
      for (const name of receiver.kind === Kind.Module ? [] : new Set(this.namesOf(receiver)))
        if (pattern.test(name)) this.linker.dispatch.member(guessed(site), receiver.alone, name, use);
    }
  }

  private guess(site: Site, receiver: Value, key: string, isCalled: boolean, isSpelled: boolean): void {
    const { edges, dispatch } = this.linker;
    const hasAffix = /\w\w/.test(key.replaceAll(HOLE, ""));
    if (receiver.kind <= Kind.Result) {
      if (!hasAffix && isCalled) edges.add(site.from, this.anyCall, site.info | Mark.Silent, site.line);
      if (hasAffix) this.callMatching(site, key);
      return;
    }
    const names = this.namesOf(receiver, site.isDetached && !hasAffix);
    if (names.length === 0) return;
    const pattern = holePattern(key);
    const fitting = [...new Set(names)].filter((name) => pattern.test(name));
    const spelled = isSpelled ? fitting.filter((name) => site.owner.unit.texts.has(name)) : [];
    // Taking members of an object by any name at all is how its fields are copied or listed.
    const use = isCalled || hasAffix || spelled.length > 0 || receiver.kind === Kind.Module ? Use.Value : Use.Read;
    for (const name of spelled.length > 0 ? spelled : fitting)
      dispatch.member(guessed(site), receiver.alone, name, this.isMarked(receiver, name) ? Use.Value : use, hasAffix);
  }

  /** Any method whose name fits this text with holes may be meant. */
  callMatching(site: Site, key: string): void {
    const { edges } = this.linker;
    const node = this.patterns.getOrInsertComputed(key, () => edges.addNode());
    edges.add(site.from, node, site.info, site.line);
  }

  /** A decorator may mark a method for code that goes through all members. */
  private isMarked(receiver: Value, name: string): boolean {
    const { evaluator, decorators } = this.linker;
    const isIts = (def: Def): boolean => evaluator.members.own(receiver, name).includes(def);
    return evaluator.classes.methodsNamed(name).some((method) => decorators.isActive(method) && isIts(method));
  }

  /** The name may be one that a file spells, and passes to this place. */
  callSpelled(site: Site, file: Unit): void {
    const { edges, dispatch, evaluator } = this.linker;
    const node = this.spelled.getOrInsertComputed(file, ({ texts, semantics }) => {
      const methods = [...texts].flatMap((text) => evaluator.classes.methodsNamed(text));
      const all = methods.length === 0 ? NO_NODE : edges.addNode();
      for (const method of methods) if (method.unit.semantics === semantics) dispatch.guessMethod(all, method);
      return all;
    });
    edges.add(site.from, node, site.info, site.line);
  }

  /** A getter may be one that the file spells. Any setter may be meant, since keywords and data supply such names. */
  private accessSpelled(site: Site, name: Term, isAssigned: boolean): void {
    const { edges, dispatch, evaluator } = this.linker;
    const { unit } = site.owner;
    const written = name.texts();
    const isOpen = written.length === 0 || written.includes(HOLE);
    const accessAll = (from: Site, names: Iterable<string>): void => {
      for (const one of names)
        if (this.linker.vocabularyOf(unit).sortOf(one) & Sort.Accessor)
          dispatch.member(guessed(from), ANYTHING, one, isAssigned ? Use.Assign : Use.Read);
    };
    if (!isOpen) {
      accessAll(site, written);
      return;
    }
    const node = this.accessed.getOrInsertComputed(isAssigned ? unit.semantics : unit, () => {
      const any = edges.addNode();
      const setters = isAssigned ? evaluator.classes.all.flatMap((type) => evaluator.classes.methodsOf(type)) : [];
      const names = isAssigned
        ? new Set(setters.flatMap((one) => (one.has(Trait.Setter) ? one.name : [])))
        : unit.texts;
      accessAll(siteAt(any, site.owner), names);
      return any;
    });
    edges.add(site.from, node, site.info, site.line);
  }

  private namesOf(receiver: Value, isDetached = false): string[] {
    const { classes, program } = this.linker.evaluator;
    if (receiver.kind === Kind.Module) return program.exportedNames(receiver);
    const isOfClass = receiver.kind === Kind.Instance || receiver.kind === Kind.Subclass;
    const types = isOfClass ? classes.familyOf(receiver.def) : receiver.kind === Kind.Class ? [receiver] : [];
    return [...new Set(types.flatMap((type) => classes.lineageOf(type)))]
      .flatMap((type) => classes.methodsOf(type))
      .filter((method) => !(isDetached && method.has(Trait.NeedsReceiver) && !method.has(Trait.Getter)))
      .flatMap((method) => (method.has(Trait.Constructor) ? [] : method.name));
  }

  /** Call once all references are linked. */
  finish(): void {
    const { evaluator, dispatch } = this.linker;
    for (const [key, node] of this.patterns) {
      const pattern = holePattern(key);
      for (const type of evaluator.classes.all) {
        for (const method of evaluator.classes.methodsOf(type))
          if (pattern.test(method.name)) dispatch.guessMethod(node, method);
      }
    }
  }
}

/** A key that can only be a symbol picks no member that has a name. */
function isSymbol(key: Term): boolean {
  const symbols = key.sources().filter(({ isCall, inner }) => isCall && /^Symbol(?:\.for)?$/.test(inner.dotted));
  return symbols.length > 0 && symbols.length === key.values().filter(({ kind }) => kind !== Kind.Variable).length;
}

/** The lists that a loop takes this variable from. */
function listsBehind(evaluator: Evaluator, { op, unit, inner }: Term): Term[] {
  return (op === Op.Local ? unit.options(inner.id) : [])
    .filter((option) => unit.op(option) === Op.Element)
    .map((element) => new Term(evaluator, unit, element).inner);
}

function isListedElsewhere(list: Term): boolean {
  return (list.op === Op.Member || list.op === Op.Import) && !list.sources().some((source) => source.unit.isTest);
}
