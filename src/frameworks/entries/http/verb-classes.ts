import { words } from "../../../collections.js";
import { Mark } from "../../../graph/edges.js";
import { BLIND, siteAt } from "../../../graph/site.js";
import { HOLE } from "../../../languages/file-index.js";
import { classesFrom, methodsOf } from "../classes.js";
import type { Entries } from "../context.js";
import type { Framework } from "../usage.js";

const flask: Framework = { name: "flask", language: "python", packages: /^(?:flask|quart)(?:\.|$)/ };
const VIEW_BASE = /^(?:(?:flask|quart)\.views\.MethodView|flask_rest(?:ful|x|plus)\.Resource)$/;
const VERBS = words("get post put patch delete head options");
/** By these a test runs a view without a request. */
const DIRECT_USES = words("test_request_context request_context as_view dispatch_request");

/** The method of a Flask view for a verb runs for requests with that verb, at any address: not all its routes may be known. */
export function readVerbClasses(entries: Entries): void {
  const { wiring, usage } = entries;
  const { linker } = wiring;
  const units = usage.unitsOf(flask);
  const views = classesFrom(wiring, units, VIEW_BASE).filter(({ unit }) => !unit.isTest);
  if (views.length === 0) return;
  const direct = linker.edges.addNode();
  for (const { owner } of units.flatMap((unit) => (unit.isTest ? wiring.calls(unit, DIRECT_USES) : [])))
    linker.edges.add(owner.node, direct, Mark.Silent);
  for (const view of views) {
    const created = linker.creation.exactNode(view);
    for (const method of methodsOf(wiring, view).filter(({ name }) => VERBS.has(name))) {
      linker.settled.add(method);
      linker.run(siteAt(direct, view, BLIND), method, created);
      const route = {
        methods: [method.name.toUpperCase()],
        paths: ["/*"],
        names: [HOLE],
        owner: view,
        setUp: [created],
      };
      linker.run({ ...entries.table("python").add(route), info: BLIND }, method);
    }
  }
}
