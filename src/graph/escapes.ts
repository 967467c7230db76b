import { append, getOrCreate } from "../collections.js";
import { Use } from "../languages/file-index.js";
import { NO_NODE } from "./edges.js";
import type { Linker } from "./linker.js";
import { type Def, Kind, type Module } from "./model.js";
import { guessed, type Site, siteAt } from "./site.js";

/** Modules and records that are passed on whole. Whoever gets one can call anything in it. */
export class Escapes {
  private readonly modules = new Map<Module, number>();
  private readonly variables = new Map<Def, number>();
  private readonly properties = new Map<Def, Def[]>();

  constructor(private readonly linker: Linker) {}

  /** The function is written in the record that the variable holds. */
  addProperty(variable: Def, fn: Def): void {
    append(this.properties, variable, fn);
  }

  module(site: Site, module: Module): void {
    const { edges } = this.linker;
    const node = getOrCreate(this.modules, module, () => edges.addNode());
    edges.add(site.from, node, site.info, site.line);
  }

  variable(site: Site, variable: Def): void {
    const { edges, recordHolders } = this.linker;
    const node = recordHolders.has(variable)
      ? getOrCreate(this.variables, variable, () => edges.addNode(variable))
      : NO_NODE;
    edges.add(site.from, node, site.info, site.line);
  }

  /** Call once all references are linked. */
  finish(): void {
    const { linker } = this;
    for (const [module, node] of this.modules) {
      if (module.units.length === 0) continue;
      const site = guessed(siteAt(node, module.units[0].defs[0]));
      for (const name of linker.program.exportedNames(module)) {
        // A module also has the names of those that it imports, which are not what it is passed on for.
        const names = linker.program
          .exported(module, name)
          .filter((one) => one.kind !== Kind.Module || !module.language.system.submodule);
        if (name !== "__main__") linker.names(site, names, Use.Value);
      }
    }
    for (const [variable, node] of this.variables) {
      for (const fn of this.properties.get(variable) ?? [])
        linker.run(guessed({ ...siteAt(node, variable), line: fn.definition.line }), fn);
    }
  }
}
