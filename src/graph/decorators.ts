import { type ExprId, Op, Use } from "../languages/file-index.js";
import type { Linker } from "./linker.js";
import { type Def, Kind, type Unit } from "./model.js";
import { guessed, type Site, siteAt, Weight } from "./site.js";

/** Names of decorators that keep what they are given, whoever else refers to it. */
const REGISTERS = /regist|receiver|listen|subscribe|hook|connect|handler|^on[A-Z_]/;

/** A decorator may keep what it is given, so that it runs although nothing names it. */
export class Decorators {
  constructor(private readonly linker: Linker) {}

  isActive({ unit, definition }: Def): boolean {
    return definition.decorators?.some((decorator) => !isPassive(unit, withoutArguments(unit, decorator))) ?? false;
  }

  /** A decorator may make a function into an object, whose methods run it, as in `task.delay()`. */
  callMember(site: Site, member: ExprId): void {
    const { linker } = this;
    const { unit } = site.owner;
    for (const value of linker.evaluator.valuesOf(unit, unit.first(member))) {
      if (value.kind !== Kind.Function || !value.definition.decorators) continue;
      const isWrapped = this.isActive(value) || unit.label(member) === unit.semantics.undecorated;
      // Decorating another function with it, or adding one to it, happens on load and runs neither.
      if (isWrapped && site.owner.kind === Kind.Function && site.line >= site.owner.definition.bodyLine)
        linker.run(guessed(site), value);
    }
  }

  /** Call once all references are linked. */
  finish(): void {
    for (const unit of this.linker.program.units) {
      for (const def of unit.defs) {
        if (!def.definition.decorators) continue;
        if (!def.isMethod && !this.linker.settled.has(def)) this.register(def);
        if (def.definition.symbol === null) this.applyInside(def);
      }
    }
  }

  /** The decorators of what a function encloses run with that function, even if nothing calls what they decorate. */
  private applyInside(def: Def): void {
    const { linker } = this;
    const { unit, definition } = def;
    let home = def.parent as Def;
    while (home.kind === Kind.Class) home = home.parent as Def;
    const site = { ...siteAt(home.node, home, unit.isTest ? 0 : Weight.Step), line: definition.line };
    for (const decorator of (definition.decorators ?? []).flatMap((one) => [one, withoutArguments(unit, one)])) {
      for (const value of linker.evaluator.valuesOf(unit, decorator)) {
        // Not by way of what it returns, which waits for the decorated function.
        if (value.kind === Kind.Function && !value.isMethod)
          linker.edges.add(site.from, value.node, site.info, site.line);
      }
    }
  }

  private register(def: Def): void {
    const { linker } = this;
    const { unit } = def;
    const parent = def.parent as Def;
    for (const applied of def.definition.decorators ?? []) {
      const registries = linker.registries.filledBy(unit, applied);
      for (const registry of registries) {
        const node = linker.edges.addNode();
        linker.edges.add(registry.node, node, 0, registry.definition.line, parent.node);
        linker.names(guessed(siteAt(node, def)), def.alone, Use.Value);
      }
      const decorator = withoutArguments(unit, applied);
      if (isPassive(unit, decorator)) continue;
      const object = unit.op(decorator) === Op.Member ? linker.program.namesOf(unit, unit.first(decorator)) : [];
      const keepers = object.filter(
        (one) => one.kind === Kind.Variable || one.kind === Kind.Function || one.kind === Kind.Class,
      ) as Def[];
      const site = linker.valueSite(siteAt(parent.node, def));
      const mayKeepElsewhere = REGISTERS.test(unit.nameOf(decorator)) || !linker.isNamed(def);
      const isPlaced = registries.length > 0 && !linker.registries.decoratesFurther(unit, applied);
      if (parent.kind === Kind.TopLevel && keepers.length > 0) {
        // It is the object that calls it, so a test must use that object and have loaded this file.
        const node = linker.edges.addNode();
        for (const keeper of keepers)
          linker.edges.add(linker.asideNode(keeper), node, 0, keeper.definition.line, parent.node);
        linker.names(guessed(siteAt(node, def)), def.alone, Use.Value);
      } else if (parent.kind !== Kind.TopLevel || (!isPlaced && mayKeepElsewhere)) {
        linker.names(site, def.alone, Use.Value);
      }
    }
  }
}

function isPassive(unit: Unit, decorator: ExprId): boolean {
  return unit.semantics.passiveDecorators.has(unit.nameOf(decorator));
}

function withoutArguments(unit: Unit, decorator: ExprId): ExprId {
  return unit.op(decorator) === Op.Call ? unit.first(decorator) : decorator;
}
