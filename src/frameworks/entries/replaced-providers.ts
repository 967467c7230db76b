import { words } from "../../collections.js";
import { type Def, Kind } from "../../graph/model.js";
import type { Term } from "../../graph/term.js";
import { Op } from "../../languages/file-index.js";
import type { TestFile, Wiring } from "../wiring.js";
import type { Entries } from "./context.js";
import type { Framework } from "./usage.js";

const containers: Framework = {
  name: "injection",
  language: "javascript",
  packages: /^@(?:nestjs\/common|angular\/core)$/,
};
const SET_UPS = words("createTestingModule configureTestingModule");

/** `{ provide: Mailer, useValue: fake }` in a test's one module means that the container creates no `Mailer`. */
export function readReplacedProviders({ wiring, usage }: Entries): void {
  const units = new Set(usage.unitsOf(containers));
  const { creation } = wiring.linker;
  for (const test of wiring.tests.filter(({ unit }) => units.has(unit))) {
    const [setUp, other] = wiring.calls(test.unit, SET_UPS);
    const module = setUp?.term.args[0];
    // A module that it imports has providers of its own, which these do not replace.
    if (other || !module || module.get("imports")) continue;
    for (const type of (module.get("providers")?.items ?? []).flatMap(replacedBy)) {
      if (mayBeCreated(wiring, test, type)) continue;
      const constructors = wiring.evaluator.classes.find(type, "constructor");
      const own = constructors?.holder === type ? constructors.defs : [];
      test.blocked.push(creation.madeNode(type), creation.exactNode(type), ...own.map(({ node }) => node));
    }
  }
}

function replacedBy(provider: Term): Def[] {
  const [token, other] = provider.get("provide")?.definitions() ?? [];
  const fake = provider.get("useValue");
  const isFake = fake?.values().every(({ kind }) => kind !== Kind.Instance);
  return isFake && !other && token?.kind === Kind.Class ? [token] : [];
}

/** Code that the test may run extends the class, or writes `new` for it. */
function mayBeCreated(wiring: Wiring, test: TestFile, type: Def): boolean {
  if (wiring.evaluator.classes.heirsOf(type).length > 0) return true;
  const name = new Set([type.name]);
  const isCreated = (unit: TestFile["unit"]): boolean =>
    wiring.calls(unit, name).some(({ term }) => term.op === Op.New);
  return isCreated(test.unit) || wiring.program.units.some((unit) => unit.file.kind !== "test" && isCreated(unit));
}
