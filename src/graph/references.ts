import {
  type ExprId,
  NOTHING,
  Op,
  REF_SIZE,
  RefField,
  RefFlag,
  Trait,
  USE_MASK,
  Use,
} from "../languages/file-index.js";
import { Arguments } from "./arguments.js";
import { Mark } from "./edges.js";
import type { Linker } from "./linker.js";
import { Loads } from "./loads.js";
import { type Def, Kind, type Module, NO_VALUES, type Unit, type Value, type Values } from "./model.js";
import { looksNew, Parameters } from "./parameters.js";
import { detached, guessed, type Site, Weight, weightOf } from "./site.js";
import { Term } from "./term.js";

/** A runner or framework has taken over the functions that a call is given: they run from `from`, or only possibly. */
export interface Claim {
  from?: number;
  isGuess?: boolean;
}

type ReferenceTest = (site: Site, expr: ExprId, use: Use) => boolean;

/** Links every reference of the indexed files. */
export class References {
  /** Tells the references that a framework links by itself, because they count only when it uses them. */
  readonly takenOver = new Map<Unit, ReferenceTest>();
  private readonly claims = new Map<Unit, Map<ExprId, Claim>>();
  private readonly loads: Loads;
  /** Reached when something is created whose class is not known. */
  private readonly anyNew: number;
  private readonly arguments: Arguments;
  private readonly parameters: Parameters;

  constructor(private readonly linker: Linker) {
    this.arguments = new Arguments(linker);
    this.parameters = new Parameters(linker);
    this.loads = new Loads(linker);
    this.anyNew = linker.edges.addNode();
    for (const unit of linker.program.units) this.prepare(unit);
  }

  takeOver(unit: Unit, isTaken: ReferenceTest): void {
    const earlier = this.takenOver.get(unit);
    this.takenOver.set(unit, earlier ? (...reference) => earlier(...reference) || isTaken(...reference) : isTaken);
  }

  claim(call: Term, claim: Claim): void {
    this.claims.getOrInsertComputed(call.unit, () => new Map<ExprId, Claim>()).set(call.id, claim);
  }

  /** Makes the nodes that references from other files must find in place. */
  private prepare(unit: Unit): void {
    const { linker } = this;
    const { refs } = unit.index;
    for (let at = 0; at < refs.length; at += REF_SIZE) {
      if (refs[at + RefField.Use] & RefFlag.AtLoad) linker.asideNode(unit.defs[refs[at + RefField.Owner]]);
    }
    for (const def of unit.isTest ? [] : unit.defs) {
      if (def.kind === Kind.Function && def.parent?.kind === Kind.Function) linker.outerNode(def.parent);
    }
  }

  link(unit: Unit): void {
    const { linker } = this;
    const { refs } = unit.index;
    const [top] = unit.defs;
    const isTakenOver = this.takenOver.get(unit);
    const marks = unit.module.language.system.isVariant?.(unit.file.path) ? Mark.Guess : 0;
    const guards: Site[] = [];
    for (let at = 0; at < refs.length; at += REF_SIZE) {
      const flags = refs[at + RefField.Use];
      const use: Use = flags & USE_MASK;
      const expr = refs[at + RefField.Expr];
      const extra = refs[at + RefField.Extra];
      const isGift = use === Use.Assign && givesAway(unit) && unit.op(expr) === Op.Member && looksNew(unit, extra);
      if (use > Use.Load ? use < Use.Flag : !isTakenOver && !isGift && this.leadsNowhere(unit, expr, use)) continue;
      const owner = unit.defs[refs[at + RefField.Owner]];
      const weight = unit.isTest ? 0 : weightOf(flags) + (owner === top ? Weight.Load : 0);
      const line = refs[at + RefField.Line];
      const start = guards.at(-1)?.owner === owner ? guards[guards.length - 1].from : owner.node;
      const from = flags & RefFlag.AtLoad ? this.loadTimeNode(owner, use, line) : start;
      const site: Site = { from, owner, line, info: weight | marks };
      if (isGift) this.arguments.assignAway(site, expr, extra);
      if (use === Use.Flag) linker.guards.flags.mention(site, expr, extra === 1);
      else if (use === Use.Set) linker.guards.setters.set(site, expr);
      else if (use === Use.Guard) guards.push({ ...site, from: linker.guards.enter(site, expr) });
      else if (use === Use.GuardEnd) guards.pop();
      else if (!isTakenOver?.(site, expr, use)) this.linkOne(site, expr, use, extra);
      if (flags & RefFlag.AtLoad) this.loads.useOnLoad(site, expr, use);
    }
    for (const def of unit.defs) if (linker.hasOuter(def)) this.returnClosures(def, marks);
    this.loads.keepEffects(unit);
  }

  /** Decorators and defaults matter when their function runs; what is added to it later, when it is only read. */
  private loadTimeNode(owner: Def, use: Use, line: number): number {
    if (use === Use.Load) return owner.unit.defs[0].node;
    return line < owner.definition.bodyLine ? owner.node : this.linker.asideNode(owner);
  }

  private leadsNowhere(unit: Unit, expr: ExprId, use: Use): boolean {
    // Source code that calls out of the project may give things away by that.
    const isPlainCall = use === Use.Call && (!givesAway(unit) || unit.second(expr) === NOTHING);
    const named = isPlainCall ? unit.first(expr) : expr;
    if (unit.op(named) === Op.Import || unit.op(named) === Op.Global) {
      const names = use === Use.Load ? NO_VALUES : this.linker.program.namesOf(unit, named);
      return names.length === 1 && names[0].kind === Kind.External;
    }
    if (unit.op(named) !== Op.Member || (use === Use.Call && unit.op(unit.first(named)) <= Op.Global)) return false;
    return !this.linker.vocabularyOf(unit).matters(unit, named, use);
  }

  /** A function that is made in order to be returned is there to be called. */
  private returnClosures(fn: Def, marks: number): void {
    const from = this.linker.outerNode(fn);
    for (const closure of this.linker.evaluator.returnedBy(fn)) {
      if (closure.kind === Kind.Function && closure.parent === fn)
        this.linker.run({ from, owner: fn, line: closure.definition.line, info: Weight.Step | marks }, closure);
    }
  }

  private linkOne(site: Site, expr: ExprId, use: Use, extra: number): void {
    const { linker } = this;
    const { unit } = site.owner;
    switch (use) {
      case Use.Call:
        this.call(site, expr);
        break;
      case Use.Argument:
        this.argument(site, expr, extra);
        break;
      case Use.Store:
        this.store(site, expr, new Term(linker.evaluator, unit, extra));
        break;
      case Use.Return:
        this.use(
          linker.hasOuter(site.owner) && unit.op(expr) === Op.Definition
            ? { ...site, from: linker.outerNode(site.owner) }
            : site,
          expr,
          use,
        );
        break;
      case Use.Create:
        for (const value of linker.evaluator.valuesOf(unit, expr)) {
          if (value.kind === Kind.Instance && !value.def.has(Trait.Interface)) linker.creation.make(site, value.def);
          if (value.kind === Kind.Foreign && unit.op(expr) === Op.Composite)
            this.arguments.giveAway(site, expr, value.alone);
        }
        break;
      case Use.Load:
        this.loads.load(site, expr);
        break;
      default:
        this.use(site, expr, use);
    }
  }

  /** Gives what the expression names, as opposed to what merely flows into it. */
  use(site: Site, expr: ExprId, use: Use): Values {
    const { linker } = this;
    const { unit } = site.owner;
    switch (unit.op(expr)) {
      case Op.Definition:
      case Op.Import:
      case Op.Global: {
        const names = linker.program.namesOf(unit, expr);
        linker.names(site, names, use);
        return names;
      }
      case Op.Either:
        return unit.options(expr).flatMap((option) => this.use(site, option, use));
      case Op.Member: {
        if (isLocalDictionary(unit, unit.first(expr))) return NO_VALUES;
        const receivers = linker.evaluator.valuesOf(unit, unit.first(expr));
        const isPassedOn = use === Use.Value || use === Use.Argument || use === Use.Return || use === Use.Store;
        // What a call is given may be bound there, as by `promisify(client.get).bind(client)`.
        const mayBeMethod =
          isPassedOn && use !== Use.Argument && linker.evaluator.classes.methodsNamed(unit.label(expr)).length > 0;
        linker.dispatch.member(mayBeMethod ? detached(site, expr) : site, receivers, unit.label(expr), use);
        const module = receivers.find(isModule);
        const names = module ? linker.program.exported(module, unit.label(expr)) : NO_VALUES;
        if (isPassedOn) linker.handOn(site, linker.evaluator.valuesOf(unit, expr), names);
        return names;
      }
      case Op.Index:
        this.linker.computed.link(site, expr, use);
        return NO_VALUES;
      default:
        return NO_VALUES;
    }
  }

  private call(site: Site, call: ExprId): void {
    const { unit } = site.owner;
    const callee = unit.first(call);
    const named = this.use(unit.semantics.isStatic ? withArgumentCount(site, call) : site, callee, Use.Call);
    if (unit.op(callee) === Op.Member) this.linker.decorators.callMember(site, callee);
    if (unit.op(callee) === Op.Item) {
      // A module may export functions under numbers, such as statuses.
      const modules = this.linker.evaluator.valuesOf(unit, unit.first(callee)).filter(isModule);
      if (modules.length > 0) this.linker.dispatch.member(site, modules, String(unit.second(callee)), Use.Call);
    }
    const values = this.linker.evaluator.valuesOf(unit, callee);
    if (givesAway(unit) && values.length === 1 && values[0].kind <= Kind.External && !this.claims.get(unit)?.has(call))
      this.arguments.giveAway(site, call, values);
    if (!unit.semantics.isStatic) this.parameters.link(site, call, values);
    if (values === named) return;
    if (unit.op(call) === Op.New && values.some(({ kind }) => kind <= Kind.Result))
      this.linker.edges.add(site.from, this.anyNew, site.info | Mark.Silent);
    if (unit.op(callee) === Op.Local) {
      // A local may be only a name for a computed member, or for a module that is a function.
      for (const held of unit.options(unit.first(callee)))
        if (unit.op(held) === Op.Index || unit.op(held) === Op.Import) this.use(site, held, Use.Call);
    }
    this.linker.flow(site, values, named);
  }

  private argument(site: Site, expr: ExprId, call: ExprId): void {
    const { linker } = this;
    const { unit } = site.owner;
    const claim = this.claims.get(unit)?.get(call);
    const keeper = this.arguments.keeperOf(unit, call, expr);
    if (claim) {
      const claimed = { ...site, from: claim.from ?? site.from };
      this.use(claim.isGuess ? guessed(claimed) : claimed, expr, Use.Argument);
    } else if (keeper) {
      this.store(site, expr, keeper);
    } else if (this.arguments.isReplaced(unit, call, expr)) {
      this.use(site, expr, Use.Read);
    } else if (unit.op(expr) === Op.Member || unit.op(expr) === Op.Index) {
      this.use(site, expr, Use.Argument);
    } else {
      for (const name of linker.program.namesOf(unit, expr)) {
        if (name.kind === Kind.Function && this.arguments.isKeptConstructor(name, unit, call)) {
          linker.hold(site, name);
          linker.run(guessed(site), name, this.anyNew);
          // It may be all of a CommonJS module, which then is not passed on besides.
          break;
        }
        const isCalled = name.kind === Kind.Function && !unit.isTest && this.arguments.isCalled(unit, call, expr);
        linker.names(site, name.alone, isCalled ? Use.Call : Use.Value);
        if (isCalled) linker.hold(site, name);
      }
    }
  }

  private store(site: Site, expr: ExprId, member: Term): void {
    const { linker } = this;
    const { unit } = site.owner;
    if (unit.op(expr) === Op.Index || unit.isTest) {
      this.use(site, expr, Use.Store);
    } else if (unit.op(expr) === Op.Member) {
      const later = linker.stores.whenCalled(site, member);
      if (later !== site) this.use(site, expr, Use.Read);
      this.use(later, expr, Use.Store);
    } else {
      for (const name of linker.program.namesOf(unit, expr)) linker.stores.store(site, name, member);
    }
  }
}

/** Tests hand everything to their assertions. Only where those are told from other libraries does it count. */
function givesAway(unit: Unit): boolean {
  return !unit.isTest || unit.semantics.isStatic;
}

/** It has none of the project's methods. One that a field or a module holds may be replaced from elsewhere. */
function isLocalDictionary(unit: Unit, expr: ExprId): boolean {
  const isLocal = unit.semantics.hasDictionaries === true && unit.op(expr) === Op.Local;
  return isLocal && unit.options(unit.first(expr)).every((option) => unit.op(option) === Op.Record);
}

function isModule(value: Value): value is Module {
  return value.kind === Kind.Module;
}

/** A lone call may give several values. */
function withArgumentCount(site: Site, call: ExprId): Site {
  const { unit } = site.owner;
  const args = unit.items(unit.second(call));
  return args.length === 1 && unit.op(args[0]) === Op.Call ? site : { ...site, argumentCount: args.length };
}
