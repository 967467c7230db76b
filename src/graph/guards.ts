import { type ExprId, Op } from "../languages/file-index.js";
import { Mark } from "./edges.js";
import { Flags } from "./flags.js";
import type { Linker } from "./linker.js";
import { Setters } from "./setters.js";
import type { Site } from "./site.js";

/** Branches that wait for something which only the project's own code can bring about. */
export class Guards {
  readonly flags: Flags;
  readonly setters: Setters;

  constructor(private readonly linker: Linker) {
    this.flags = new Flags(linker);
    this.setters = new Setters(linker);
  }

  /** The node from which the code behind a `Use.Guard` leads on. */
  enter({ from, owner, line }: Site, conditions: ExprId): number {
    const { edges } = this.linker;
    const { unit } = owner;
    const awaited = unit.items(unit.first(conditions));
    // What a test waits for may come from its runner.
    if (unit.isTest && awaited.length > 0) return from;
    const branch = edges.addNode(owner);
    for (const one of awaited) {
      const needs =
        unit.op(one) === Op.Literal
          ? this.flags.awaitedBy(owner, unit.index.strings[unit.first(one)])
          : this.setters.awaited(unit, one);
      edges.add(from, branch, Mark.Silent, line, needs);
    }
    return branch;
  }

  /** Call once all references are linked. */
  finish(): void {
    this.flags.finish();
    this.setters.finish();
  }
}
