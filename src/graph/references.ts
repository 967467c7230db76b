import { getOrCreate, words } from "../collections.js";
import { type ExprId, HOLE, Op, REF_SIZE, RefField, RefFlag, Trait, USE_MASK, Use } from "../languages/file-index.js";
import type { Resolution } from "../languages/semantics.js";
import { Mark } from "./edges.js";
import type { Linker } from "./linker.js";
import { type Def, Kind, NO_VALUES, type Unit, type Values } from "./model.js";
import { guessed, type Site, Weight, weightOf } from "./site.js";
import { Term } from "./term.js";

/** They are given a module in order to replace one of its members, not to call them. */
const REPLACERS = words("spyOn object setattr delattr stub spy replace replaceProperty method getter reload keys");
/** They keep a function for later, when something happens that a test need not cause. */
const LISTENERS =
  /^(?:on|once|addEventListener|addListener|subscribe|catch|use(?:Callback|EffectEvent)|debounce|throttle|Handle(?:Func)?|define\w+)$/;
/** What runs on load says little about which test is about a function. */
const LOAD_WEIGHT = 8;

/** A runner or framework has taken over the functions that a call is given: they run from `from`, or only possibly. */
export interface Claim {
  from?: number;
  isGuess?: boolean;
}

/** Links every reference of the indexed files. */
export class References {
  /** Tells the references that a framework links by itself, because they count only when it uses them. */
  readonly takenOver = new Map<Unit, (site: Site, expr: ExprId, use: Use) => boolean>();
  private readonly claims = new Map<Unit, Map<ExprId, Claim>>();
  private readonly loadNodes = new Map<Resolution, number>();

  constructor(private readonly linker: Linker) {
    for (const unit of linker.program.units) this.prepare(unit);
  }

  claim(call: Term, claim: Claim): void {
    getOrCreate(this.claims, call.unit, () => new Map<ExprId, Claim>()).set(call.id, claim);
  }

  /** Makes the nodes that references from other files must find in place. */
  private prepare(unit: Unit): void {
    const { linker } = this;
    const { refs } = unit.index;
    for (let at = 0; at < refs.length; at += REF_SIZE) {
      const flags = refs[at + RefField.Use];
      const use = flags & USE_MASK;
      if (use !== Use.Store && use !== Use.Return && !(flags & RefFlag.AtLoad)) continue;
      const owner = unit.defs[refs[at + RefField.Owner]];
      if (flags & RefFlag.AtLoad) linker.asideNode(owner);
      if (use === Use.Store) {
        linker.storedNames.add(unit.label(refs[at + RefField.Extra]));
        if (owner.kind === Kind.Variable) linker.recordHolders.add(owner);
      } else if (
        use === Use.Return &&
        owner.kind === Kind.Function &&
        unit.op(refs[at + RefField.Expr]) === Op.Definition
      ) {
        linker.outerNode(owner);
      }
    }
  }

  link(unit: Unit): void {
    const { linker } = this;
    const { refs } = unit.index;
    const [top] = unit.defs;
    const isTakenOver = this.takenOver.get(unit);
    const marks = unit.module.language.system.isVariant?.(unit.file.path) ? Mark.Guess : 0;
    for (let at = 0; at < refs.length; at += REF_SIZE) {
      const flags = refs[at + RefField.Use];
      const use: Use = flags & USE_MASK;
      if (use > Use.Load) continue;
      const owner = unit.defs[refs[at + RefField.Owner]];
      const expr = refs[at + RefField.Expr];
      const weight = unit.isTest ? 0 : weightOf(flags) + (owner === top ? LOAD_WEIGHT : 0);
      const from = flags & RefFlag.AtLoad ? linker.asideNode(owner) : owner.node;
      const site: Site = { from, owner, line: refs[at + RefField.Line], info: weight | marks };
      if (!isTakenOver?.(site, expr, use)) this.linkOne(site, expr, use, refs[at + RefField.Extra]);
      if (flags & RefFlag.AtLoad)
        this.linkOnLoad({ ...site, from: top.node, info: (weight + LOAD_WEIGHT) | marks | Mark.Silent }, expr, use);
    }
    for (const def of unit.defs) {
      // Nothing can use it, so it is there for what its initialiser does.
      const isForEffect =
        def.kind === Kind.Variable &&
        (def.name === "_" ||
          (!unit.module.language.system.submodule &&
            !unit.semantics.isStatic &&
            !def.has(Trait.Exported | Trait.Mentioned)));
      if (isForEffect) linker.edges.add(top.node, def.node, LOAD_WEIGHT | Mark.Silent, def.definition.line);
    }
  }

  private linkOne(site: Site, expr: ExprId, use: Use, extra: number): void {
    const { linker } = this;
    const { unit } = site.owner;
    switch (use) {
      case Use.Call:
        this.call(site, unit.first(expr));
        break;
      case Use.Argument:
        this.argument(site, expr, extra);
        break;
      case Use.Store:
        this.store(site, expr, extra);
        break;
      case Use.Return:
        if (unit.op(expr) !== Op.Definition || site.owner.kind !== Kind.Function) this.use(site, expr, use);
        else
          this.handOn(
            { ...site, from: linker.outerNode(site.owner) },
            expr,
            unit.defs[unit.first(expr)].definition.symbol === null,
          );
        break;
      case Use.Create:
        for (const value of linker.evaluator.valuesOf(unit, expr)) {
          if (value.kind === Kind.Instance && !value.def.has(Trait.Interface)) linker.creation.make(site, value.def);
        }
        break;
      case Use.Load:
        this.load(
          site,
          linker.program.resolution(unit, unit.first(expr)),
          unit.index.imports[unit.first(expr)].guessed,
        );
        break;
      default:
        this.use(site, expr, use);
    }
  }

  /** What an initialiser calls does run when its file is loaded. What it only keeps waits until the variable is used. */
  private linkOnLoad(site: Site, expr: ExprId, use: Use): void {
    const { linker } = this;
    const { unit } = site.owner;
    if (use === Use.Load) this.linkOne(site, expr, use, 0);
    if (use !== Use.Call) return;
    for (const callee of linker.evaluator.valuesOf(unit, unit.first(expr))) {
      if (callee.kind === Kind.Function) linker.run(site, callee);
      if (callee.kind !== Kind.Class) continue;
      for (const name of unit.semantics.constructors) {
        for (const method of linker.evaluator.classes.find(callee, name)?.defs ?? []) linker.run(site, method);
      }
    }
  }

  load(site: Site, resolution: Resolution, isGuess = false): void {
    const { edges, program } = this.linker;
    if (resolution.loads.length === 0) return;
    const node = getOrCreate(this.loadNodes, resolution, () => {
      const tops = resolution.loads.flatMap((path) => program.byPath.get(path)?.defs[0].node ?? []);
      if (tops.length === 1) return tops[0];
      const all = edges.addNode();
      for (const top of tops) edges.add(all, top, Mark.Silent);
      return all;
    });
    edges.add(site.from, node, Mark.Silent | (isGuess ? Mark.Guess : site.info & Mark.Guess), site.line);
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
        const receivers = linker.evaluator.valuesOf(unit, unit.first(expr));
        linker.dispatch.member(site, receivers, unit.label(expr), use);
        const module = receivers.find((receiver) => receiver.kind === Kind.Module);
        const names = module ? linker.program.exported(module, unit.label(expr)) : NO_VALUES;
        if (use === Use.Value || use === Use.Argument || use === Use.Return || use === Use.Store) {
          const held = linker.evaluator
            .valuesOf(unit, expr)
            .filter((value) => value.kind === Kind.Function || value.kind === Kind.Class);
          linker.flow(linker.valueSite(site), held, names);
        }
        return names;
      }
      case Op.Index:
        if (use !== Use.Read) this.computed(site, expr, use);
        return NO_VALUES;
      default:
        return NO_VALUES;
    }
  }

  private computed(site: Site, expr: ExprId, use: Use): void {
    const { linker } = this;
    const { unit } = site.owner;
    const receivers = linker.evaluator.valuesOf(unit, unit.first(expr));
    const keys = new Term(linker.evaluator, unit, unit.second(expr)).texts();
    for (const key of keys.length > 0 ? keys : [HOLE]) {
      if (key.includes(HOLE)) linker.dispatch.computed(site, receivers, key);
      else linker.dispatch.member(guessed(site), [...receivers], key, use === Use.Call ? use : Use.Value);
    }
    for (const receiver of receivers) if (receiver.kind === Kind.Variable) linker.escapes.variable(site, receiver);
  }

  private call(site: Site, callee: ExprId): void {
    const { unit } = site.owner;
    const named = this.use(site, callee, Use.Call);
    const values = this.linker.evaluator.valuesOf(unit, callee);
    if (values === named) return;
    const op = unit.op(callee);
    const isOneOfMany = op === Op.Index || op === Op.Element || (op === Op.Local && values.length > 3);
    this.linker.flow(isOneOfMany ? guessed(site) : site, values, named);
  }

  private argument(site: Site, expr: ExprId, call: ExprId): void {
    const { unit } = site.owner;
    const claim = this.claims.get(unit)?.get(call);
    if (claim) {
      const claimed = { ...site, from: claim.from ?? site.from };
      this.use(claim.isGuess ? guessed(claimed) : claimed, expr, Use.Argument);
      return;
    }
    const name = unit.nameOf(unit.first(call));
    const isReplaced = REPLACERS.has(name) && unit.first(unit.second(call)) === expr;
    if (isReplaced && this.linker.evaluator.valuesOf(unit, expr).some((value) => value.kind === Kind.Module)) return;
    if (unit.op(expr) === Op.Member || unit.op(expr) === Op.Index) this.use(site, expr, Use.Argument);
    else this.handOn(site, expr, () => !LISTENERS.test(name) && this.isCalledBy(unit, call, expr));
  }

  /** Passes something on. If it is a function, `runs` says whether the receiver is sure to call it. */
  private handOn(site: Site, expr: ExprId, runs: boolean | (() => boolean)): void {
    const { linker } = this;
    for (const name of linker.program.namesOf(site.owner.unit, expr)) {
      if (name.kind === Kind.Function && (runs === true || (runs !== false && runs()))) {
        linker.names(site, name.alone, Use.Call);
        linker.hold(site, name);
      } else linker.names(site, name.alone, Use.Value);
    }
  }

  /** Code outside the project is taken to call what it is given; the project's own code is looked at. */
  private isCalledBy(unit: Unit, call: ExprId, argument: ExprId): boolean {
    const callees = this.linker.evaluator.valuesOf(unit, unit.first(call)).filter((one) => one.kind === Kind.Function);
    if (callees.length === 0) return true;
    const args = unit.items(unit.second(call));
    const position = args.findIndex(
      (arg) => arg === argument || (unit.op(arg) === Op.Named && unit.first(arg) === argument),
    );
    const keyword = position >= 0 && unit.op(args[position]) === Op.Named ? unit.label(args[position]) : undefined;
    return callees.some((callee) => {
      const parameters = (callee as Def).definition.parameters ?? [];
      const skipped = parameters[0]?.name === "self" || parameters[0]?.name === "cls" ? 1 : 0;
      return (
        (keyword ? parameters.find(({ name }) => name === keyword) : parameters[position + skipped])?.called === true
      );
    });
  }

  private store(site: Site, expr: ExprId, member: ExprId): void {
    const { linker } = this;
    const { unit } = site.owner;
    if (unit.op(expr) === Op.Member || unit.op(expr) === Op.Index || unit.isTest) {
      this.use(site, expr, Use.Store);
      return;
    }
    for (const fn of linker.program.namesOf(unit, expr)) {
      const isOwn = (): boolean =>
        linker.evaluator.valuesOf(unit, unit.first(member)).some((holder) => holder.kind > Kind.External);
      if (fn.kind !== Kind.Function || fn.has(Trait.Getter | Trait.Setter) || !isOwn()) {
        linker.names(site, fn.alone, Use.Value);
        continue;
      }
      linker.hold({ ...site, info: site.info + Weight.Guess }, fn);
      linker.dispatch.store(unit.label(member), fn);
      if (site.owner.kind === Kind.Variable && isWrittenIn(site.owner, unit.label(member)))
        linker.escapes.addProperty(site.owner, fn);
    }
  }
}

/** The variable's own literal has this property, as opposed to its being assigned later. */
function isWrittenIn({ unit, definition }: Def, name: string): boolean {
  return unit
    .options(definition.value)
    .some(
      (value) =>
        unit.op(value) === Op.Record &&
        unit.items(unit.first(value)).some((item) => unit.op(item) === Op.Named && unit.label(item) === name),
    );
}
