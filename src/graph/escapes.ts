import { type ExprId, Op, Trait, Use } from "../languages/file-index.js";
import { NO_NODE } from "./edges.js";
import type { Linker } from "./linker.js";
import { isRecord } from "./members.js";
import { type Def, type ExprValue, Kind, type Module, type Unit, type Values } from "./model.js";
import { guessed, type Site, siteAt } from "./site.js";

/** Modules and records that are passed on whole. Whoever gets one can call anything in it. */
export class Escapes {
  private readonly modules = new Map<Module, number>();
  private readonly passed = new Map<ExprValue, number>();
  private readonly opened = new Map<ExprValue, number>();
  /** The functions of records that stand in for an instance of a class. */
  private readonly instances: [node: number, functions: Def[]][] = [];

  constructor(private readonly linker: Linker) {}

  module(site: Site, module: Module): void {
    const { edges } = this.linker;
    const node = this.modules.getOrInsertComputed(module, () => edges.addNode());
    edges.add(site.from, node, site.info, site.line);
  }

  /** A test keeps a module in a table or a variable. It spells out the names that it then takes from it, if any. */
  tabled(site: Site, module: Module): void {
    const { program } = this.linker;
    const mentioned = new Set(site.owner.unit.index.strings);
    const spelled = program.exportedNames(module).filter((name) => mentioned.has(name));
    if (spelled.length === 0 || !module.language.system.submodule) this.module(site, module);
    else
      for (const name of spelled)
        this.linker.names(
          guessed(site),
          program.exported(module, name).filter(({ kind }) => kind !== Kind.Module),
          Use.Value,
        );
  }

  /** `isOpened` says that any member may be taken from them, as a computed name does. */
  records(site: Site, values: Values, isOpened = false): void {
    for (const value of values) {
      if (!isRecord(value)) continue;
      const node = (isOpened ? this.opened : this.passed).getOrInsertComputed(value, () =>
        this.recordNode(value, isOpened),
      );
      this.linker.edges.add(site.from, node, site.info, site.line);
    }
  }

  private recordNode({ unit, expr }: ExprValue, isOpened: boolean): number {
    const functions = this.functionsIn(unit, expr);
    if (functions.length === 0) return NO_NODE;
    const node = this.linker.edges.addNode();
    if (!isOpened && functions.some(isStatefulAccessor)) this.instances.push([node, functions]);
    else this.runAll(node, functions);
    return node;
  }

  private runAll(node: number, functions: Def[]): void {
    for (const fn of functions) this.linker.run(guessed(siteAt(node, fn)), fn, this.linker.heldNode(fn));
  }

  private functionsIn(unit: Unit, record: ExprId): Def[] {
    return unit.items(unit.first(record)).flatMap((item) => {
      const options = unit.op(item) === Op.Named ? unit.options(unit.first(item)) : [];
      return options.flatMap((value) => {
        const op = unit.op(value);
        if (op === Op.Record) return this.functionsIn(unit, value);
        const names = op >= Op.Definition && op <= Op.Global ? this.linker.program.namesOf(unit, value) : [];
        return names.filter((name) => name.kind === Kind.Function) as Def[];
      });
    });
  }

  /** Call once all references are linked. */
  finish(): void {
    const { linker } = this;
    for (const [module, node] of this.modules) {
      if (module.units.length === 0) continue;
      const site = guessed(siteAt(node, module.units[0].defs[0]));
      const hasSubmodules = module.language.system.submodule !== undefined;
      for (const name of linker.program.exportedNames(module)) {
        // A module also has the names of those that it imports, which are not what it is passed on for.
        const names = linker.program.exported(module, name).filter((one) => one.kind !== Kind.Module || !hasSubmodules);
        if (name !== "__main__") linker.names(site, names, Use.Value);
      }
    }
    // Like methods, they wait for their names. One that the project never uses is there for others.
    for (const [node, functions] of this.instances)
      this.runAll(
        node,
        functions.filter(({ unit, name }) => !linker.vocabularyOf(unit).isEverCalled(name)),
      );
  }
}

function isStatefulAccessor(fn: Def): boolean {
  return fn.has(Trait.NeedsReceiver) && fn.has(Trait.Getter | Trait.Setter);
}
