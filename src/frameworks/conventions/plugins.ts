import { words } from "../../collections.js";
import type { Unit } from "../../graph/model.js";
import { unitsNamed } from "../../graph/program.js";
import { guessed, type Site, siteAt, Weight } from "../../graph/site.js";
import { Op, Use } from "../../languages/file-index.js";
import type { Wiring } from "../wiring.js";

const LOAD = words("load");
const FINDERS = words("entry_points iter_entry_points EntryPoint");

/** A project that looks for entry points finds its own, and `load()` may give any of them. */
export function wirePlugins(wiring: Wiring): void {
  const offering = wiring.program.units.filter(
    ({ file }) => file.language === "python" && file.workspace.plugins.length > 0,
  );
  for (const [{ plugins }, units] of Map.groupBy(offering, ({ file }) => file.workspace)) {
    if (!units.some((unit) => wiring.spells(unit, FINDERS))) continue;
    const loaded = siteAt(wiring.linker.edges.addNode(), units[0].defs[0]);
    for (const { term, owner, line } of units.flatMap((unit) => wiring.calls(unit, LOAD))) {
      const isEntryPoint =
        term.inner.op === Op.Member && term.items.length === 0 && term.inner.definitions().length === 0;
      if (isEntryPoint) wiring.linker.edges.add(owner.node, loaded.from, Weight.Step, line);
    }
    for (const plugin of plugins) load(wiring, guessed(loaded), units[0], plugin);
  }
}

function load(wiring: Wiring, site: Site, from: Unit, plugin: string): void {
  const [module, name] = plugin.split(/[:\s]+/);
  for (const unit of unitsNamed(from, module)) {
    wiring.load(site, unit.file.path);
    const names = name ? wiring.program.exported(unit.module, name.split(".")[0]) : unit.module.alone;
    wiring.linker.names(site, names, Use.Argument);
  }
}
