import { words } from "../collections.js";
import { type ExprId, NOTHING, Op, Trait, Use } from "../languages/file-index.js";
import type { Linker } from "./linker.js";
import { type Def, Kind, type Unit, type Values } from "./model.js";
import { parameterFor } from "./parameters.js";
import { guessed, type Site } from "./site.js";
import { Term } from "./term.js";

/** They are given a module in order to replace one of its members, not to call them. */
const REPLACERS = words("spyOn object setattr delattr stub spy replace replaceProperty method getter reload keys");
/** They keep a function for later, when something happens that a test need not cause. */
const LISTENERS =
  /^(?:on|once|subscribe|catch|connect|partial|partialmethod|useCallback|useEffectEvent|debounce|throttle|Handle(?:Func)?|(?:add|Add|register|Register|define)\w*)$/;
/** They only keep, compare or print what they are given. */
const KEEPERS =
  /^(?:__\w+__|push|unshift|append\w*|add|set|put\w*|insert|setdefault|extend|concat|splice|has|includes|index\w*|remove|delete|resolve|reject|emit|next|format|join|log|debug|info|warn\w*|error|stringify|assign|freeze|keys|json|send)$/;
/** They read the attribute that a text names. */
const READERS = /Proxy$|^attrgetter$|^methodcaller$/;

const MAY_GIVE_OBJECTS = new Set([Op.Local, Op.New, Op.Call, Op.Composite, Op.Member, Op.Element]);

/** What happens to the things that a call is given. */
export class Arguments {
  constructor(private readonly linker: Linker) {}

  /** The call replaces a member of this module, and so uses none of the others. */
  isReplaced(unit: Unit, call: ExprId, argument: ExprId): boolean {
    const args = unit.second(call);
    if (unit.first(args) !== argument || !REPLACERS.has(unit.nameOf(unit.first(call)))) return false;
    const has = (kind: Kind): boolean =>
      this.linker.evaluator.valuesOf(unit, argument).some((one) => one.kind === kind);
    // A module that is a function, with no member named, is wrapped in order to be called.
    return has(Kind.Module) && !(unit.second(args) === NOTHING && has(Kind.Function));
  }

  /** A function with a prototype that is given to the project's own code runs only by a `new` there. */
  isKeptConstructor(fn: Def, unit: Unit, call: ExprId): boolean {
    return this.linker.evaluator.members.hasPrototype(fn) && this.goesToOwnFunction(unit, call);
  }

  goesToOwnFunction(unit: Unit, call: ExprId): boolean {
    return this.linker.evaluator.valuesOf(unit, unit.first(call)).some(({ kind }) => kind === Kind.Function);
  }

  /** Code outside the project is taken to call a function that it is given; the project's own code is looked at. */
  isCalled(unit: Unit, call: ExprId, argument: ExprId): boolean {
    if (LISTENERS.test(unit.nameOf(unit.first(call)))) return false;
    const callees = this.linker.evaluator.valuesOf(unit, unit.first(call));
    if (callees.every(({ kind }) => kind !== Kind.Function && kind !== Kind.Class)) return true;
    return callees.some(
      (callee) => callee.kind === Kind.Function && parameterFor(callee, unit, call, argument)?.called,
    );
  }

  /** The member in which the called function keeps this argument, as a constructor does. */
  keeperOf(unit: Unit, call: ExprId, argument: ExprId): Term | undefined {
    if (!unit.semantics.isStatic || unit.isTest) return undefined;
    const { evaluator } = this.linker;
    const [callee, other] = evaluator.valuesOf(unit, unit.first(call));
    if (other || callee?.kind !== Kind.Function) return undefined;
    // One value may be given twice.
    if (unit.items(unit.second(call)).filter((arg) => arg === argument).length !== 1) return undefined;
    const member = parameterFor(callee, unit, call, argument)?.keptIn;
    return member === undefined ? undefined : new Term(evaluator, callee.unit, member);
  }

  /** Links what a call that leaves the project is given in local variables, of which the index has no references. */
  giveAway(site: Site, call: ExprId, callees: Values): void {
    const { linker } = this;
    const { unit } = site.owner;
    const name = unit.nameOf(unit.first(call));
    for (const item of unit.items(unit.second(call))) {
      const arg = unit.op(item) === Op.Named ? unit.first(item) : item;
      const op = unit.op(arg);
      if (op === Op.Text && READERS.test(name))
        for (const part of unit.index.strings[unit.first(arg)].split("."))
          linker.dispatch.member(guessed(site), [], part, Use.Value);
      // A prototype, from which objects are made without their constructor.
      for (const value of op === Op.Instance ? linker.evaluator.valuesOf(unit, arg) : []) {
        if (value.kind === Kind.Instance) linker.creation.make(site, value.def);
      }
      // A library that is given a class makes instances of it for its own use.
      if (op >= Op.Definition && op <= Op.Global && this.isForeignMethod(unit, call)) {
        for (const value of linker.evaluator.valuesOf(unit, arg))
          if (value.kind === Kind.Class && !linker.creation.isManaged(value)) linker.hooks.giveAway(site, value);
      }
      if (!MAY_GIVE_OBJECTS.has(op)) continue;
      for (const value of linker.evaluator.valuesOf(unit, arg)) {
        // An object that has been made elsewhere is passed on as data.
        const isNew = value.kind === Kind.Instance && (!value.isOpen || unit.semantics.isStatic || op !== Op.Member);
        const isAdapter =
          isNew && ((!value.isOpen && this.isForeignMethod(unit, call)) || this.isLibrary(unit, call, callees));
        if (value.kind === Kind.Instance && (isAdapter || this.setsUpFramework(site.owner, call)))
          linker.hooks.giveAway(site, value.def);
        const isClosure = value.kind === Kind.Function && op === Op.Local && value.definition.symbol === null;
        if (isClosure && unit.op(call) !== Op.Composite && !LISTENERS.test(name))
          linker.run(site, value, linker.heldNode(value));
      }
    }
  }

  /** A new object that is put in a member of a library's is given to that library, as in `server.Validator = checks{}`. */
  assignAway(site: Site, member: ExprId, value: ExprId): void {
    const { evaluator, hooks } = this.linker;
    const { unit } = site.owner;
    const types = evaluator
      .valuesOf(unit, value)
      .flatMap((one) => (one.kind === Kind.Instance && !one.isOpen ? one.def : []));
    const origin = types.length > 0 ? new Term(evaluator, unit, member).origin() : undefined;
    if (origin === undefined || !unit.semantics.isLibrary(origin, unit.file.workspace.dependencies)) return;
    for (const type of types) hooks.giveAway(site, type);
  }

  /** A constructor calls that of its base from a library. */
  private setsUpFramework(owner: Def, call: ExprId): boolean {
    const { unit } = owner;
    const callee = unit.first(call);
    const isInherited = unit.op(callee) === Op.Member && unit.op(unit.first(callee)) === Op.Super;
    return isInherited && owner.has(Trait.Constructor) && this.linker.creation.isManaged(owner.parent as Def);
  }

  /** No class of the project has the method, so it is a library's, to which a new object is given as an adapter. */
  private isForeignMethod(unit: Unit, call: ExprId): boolean {
    const callee = unit.first(call);
    if (unit.semantics.isStatic || unit.op(callee) !== Op.Member) return false;
    return !KEEPERS.test(unit.label(callee)) && this.linker.vocabularyOf(unit).sortOf(unit.label(callee)) === 0;
  }

  /** The standard library calls only the implicit methods; another library may call any. */
  private isLibrary(unit: Unit, call: ExprId, callees: Values): boolean {
    const origin =
      callees[0].kind === Kind.External
        ? callees[0].path
        : new Term(this.linker.evaluator, unit, unit.first(call)).origin();
    return origin !== undefined && unit.semantics.isLibrary(origin, unit.file.workspace.dependencies);
  }
}
