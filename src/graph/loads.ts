import { type ExprId, Op, Trait, Use } from "../languages/file-index.js";
import type { Resolution } from "../languages/semantics.js";
import { Mark } from "./edges.js";
import type { Linker } from "./linker.js";
import { Kind, type Unit } from "./model.js";
import { BLIND, type Site, Weight } from "./site.js";
import { Sort } from "./vocabulary.js";

/** What runs because a file is loaded. */
export class Loads {
  private readonly nodes = new Map<Resolution, number>();

  constructor(private readonly linker: Linker) {}

  /** Follows an `Import`. */
  load(site: Site, expr: ExprId): void {
    const { edges, program } = this.linker;
    const { unit } = site.owner;
    const resolution = program.resolution(unit, unit.first(expr));
    if (resolution.loads.length === 0) return;
    const node = this.nodes.getOrInsertComputed(resolution, () => {
      const tops = resolution.loads.flatMap((path) => program.byPath.get(path)?.defs[0].node ?? []);
      if (tops.length === 1) return tops[0];
      const all = edges.addNode();
      for (const top of tops) edges.add(all, top, Mark.Silent);
      return all;
    });
    const isGuess = unit.index.imports[unit.first(expr)].guessed || site.info & Mark.Guess;
    edges.add(site.from, node, Mark.Silent | (isGuess ? Mark.Guess : 0), site.line);
  }

  /** What an initialiser calls does run when its file is loaded. What it only keeps waits until the variable is used. */
  useOnLoad(site: Site, expr: ExprId, use: Use): void {
    const { linker } = this;
    const { unit } = site.owner;
    const isGetter =
      unit.op(expr) === Op.Member &&
      use < Use.Assign &&
      linker.vocabularyOf(unit).sortOf(unit.label(expr)) & Sort.Accessor;
    if (use !== Use.Call && !isGetter) return;
    const onLoad = { ...site, from: unit.defs[0].node, info: (site.info + Weight.Load) | Mark.Silent | Mark.OnLoad };
    const operands = linker.evaluator.valuesOf(unit, unit.first(expr));
    if (isGetter) {
      const instances = operands.filter(({ kind }) => kind === Kind.Instance);
      if (instances.length > 0) linker.dispatch.member(onLoad, instances, unit.label(expr), Use.Read);
      return;
    }
    linker.registries.link(site, expr);
    for (const callee of operands) {
      if (callee.kind === Kind.Function) linker.run(onLoad, callee);
      if (callee.kind === Kind.Class)
        for (const method of linker.evaluator.classes.constructorsOf(callee)) linker.run(onLoad, method);
    }
  }

  /** A variable that nothing can use is there for what its initialiser does. */
  keepEffects(unit: Unit): void {
    const { missingName, hidesNames } = unit.semantics;
    for (const def of unit.defs) {
      // Importing a name from a module first asks it for others that it may lack.
      if (missingName && def.definition.symbol === missingName)
        this.linker.edges.add(unit.defs[0].node, def.node, (BLIND + Weight.Load) | Mark.OnLoad, def.definition.line);
      if (
        def.kind === Kind.Variable &&
        (def.name === "_" || (hidesNames && !def.has(Trait.Exported | Trait.Mentioned)))
      )
        this.linker.edges.add(unit.defs[0].node, def.node, Weight.Load | Mark.Silent, def.definition.line);
    }
  }
}
