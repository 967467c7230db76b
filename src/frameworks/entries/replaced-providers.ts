import { words } from "../../collections.js";
import { isRecord } from "../../graph/members.js";
import { type Def, Kind, type Unit } from "../../graph/model.js";
import { unitsNamed } from "../../graph/program.js";
import { mentionsIn, type Term } from "../../graph/term.js";
import { Op, Trait, Use } from "../../languages/file-index.js";
import type { Wiring } from "../wiring.js";

const SET_UPS = words("createTestingModule");

/** `{ provide: Mailer, useValue: { send } }` in a test's one module means that Nest creates no `Mailer`. */
export function readReplacedProviders(wiring: Wiring, units: Unit[]): void {
  const { linker, evaluator } = wiring;
  const { classes } = evaluator;
  const own = new Set(units);
  const createdIn = (unit: Unit): string[] =>
    mentionsIn(evaluator, unit, Use.Call).flatMap(({ term }) => (term.op === Op.New ? term.inner.name : []));
  const created = new Set(units.flatMap((unit) => (unit.file.kind === "test" ? [] : createdIn(unit))));
  for (const test of wiring.tests.filter(({ unit }) => own.has(unit))) {
    const [setUp, other] = wiring.calls(test.unit, SET_UPS);
    const module = setUp?.term.args[0];
    // A module that it imports has providers of its own, and a helper may build another.
    if (other || !module || module.get("imports") || importsHelper(test.unit)) continue;
    const createdHere = new Set(createdIn(test.unit));
    for (const type of (module.get("providers")?.items ?? []).flatMap(replacedBy)) {
      const methods = classes.methodsOf(type);
      const hasOtherSource = classes.heirsOf(type).length > 0 || methods.some((method) => method.has(Trait.Static));
      if (hasOtherSource || created.has(type.name) || createdHere.has(type.name)) continue;
      const constructors = methods.filter((method) => method.has(Trait.Constructor)).map(({ node }) => node);
      test.blocked.push(linker.creation.madeNode(type), linker.creation.exactNode(type), ...constructors);
    }
  }
}

function replacedBy(provider: Term): Def[] {
  const [token, other] = provider.get("provide")?.definitions() ?? [];
  const fakes = provider.get("useValue")?.values() ?? [];
  const isFake = fakes.some(isRecord) && fakes.every((one) => isRecord(one) || one.kind === Kind.Variable);
  return isFake && !other && token?.kind === Kind.Class ? [token] : [];
}

function importsHelper(test: Unit): boolean {
  return test.index.imports.some(({ specifier }) => unitsNamed(test, specifier).some(({ isTest }) => isTest));
}
