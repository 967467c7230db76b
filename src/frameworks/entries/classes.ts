import { type Def, Kind, type Unit } from "../../graph/model.js";
import type { Term } from "../../graph/term.js";
import type { Wiring } from "../wiring.js";

/** The classes in these files that descend from a base outside the project whose path matches. */
export function classesFrom({ evaluator: { classes } }: Wiring, units: Unit[], base: RegExp): Def[] {
  return units
    .flatMap(({ defs }) => defs.filter(({ kind, definition }) => kind === Kind.Class && definition.bases))
    .filter((type) => classes.outsideBasesOf(type).some((path) => base.test(path)));
}

/** The methods that an instance has, its own or inherited. */
export function methodsOf({ evaluator: { classes } }: Wiring, type: Def): Def[] {
  const names = new Set(classes.lineageOf(type).flatMap((one) => classes.methodsOf(one).map(({ name }) => name)));
  return [...names].flatMap((name) => classes.find(type, name)?.defs.filter(({ isMethod }) => isMethod) ?? []);
}

/** What a class, or the nearest base that has it, assigns to a name in its body. */
export function fieldOf(wiring: Wiring, type: Def, name: string): Term | undefined {
  const declared = wiring.evaluator.classes.find(type, name);
  return declared?.field === undefined ? undefined : wiring.term(declared.holder.unit, declared.field).inner;
}
