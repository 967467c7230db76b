import { words } from "../../../collections.js";
import { Mark } from "../../../graph/edges.js";
import { Kind, type Unit } from "../../../graph/model.js";
import { BLIND, siteAt } from "../../../graph/site.js";
import type { Wiring } from "../../wiring.js";
import { methodsOf } from "../classes.js";

/** Of guards, interceptors, pipes, filters and middleware. */
const FOR_REQUESTS = words("canActivate intercept transform catch use");
const OTHER_HOOKS =
  /^(?:on(?:Module|Application)\w+|beforeApplicationShutdown|configure|create\w+Options|validate|defaultMessage|afterInit|handle(?:Connection|Disconnect))$/;
const APPLICATIONS = words("createNestApplication createNestMicroservice createMicroservice NestFactory");

/** Nest finds its hooks by name, whether or not a class declares their interface. Those for requests need an application. */
export function readNestHooks(wiring: Wiring, units: Unit[]): void {
  if (units.length === 0) return;
  const { linker, evaluator } = wiring;
  const running = linker.edges.addNode();
  for (const unit of units.filter((one) => wiring.spells(one, APPLICATIONS))) {
    const created = wiring.calls(unit, words("create")).filter(({ term }) => APPLICATIONS.has(term.inner.inner.name));
    for (const { owner } of [...wiring.calls(unit, APPLICATIONS), ...created])
      linker.edges.add(owner.node, running, Mark.Silent);
  }
  for (const type of units.flatMap(({ isTest, defs }) =>
    isTest ? [] : defs.filter(({ kind }) => kind === Kind.Class),
  )) {
    const bases = evaluator.classes.outsideBasesOf(type);
    const isNests = bases.length > 0 && bases.every((base) => base.startsWith("@nestjs/common."));
    const created = linker.creation.exactNode(type);
    for (const method of methodsOf(wiring, type)) {
      if (FOR_REQUESTS.has(method.name)) {
        if (isNests || method.name === "canActivate") linker.settled.add(method);
        linker.run(siteAt(running, type, BLIND), method, created);
      } else if (type.definition.decorators && OTHER_HOOKS.test(method.name)) {
        linker.run(siteAt(created, type, BLIND), method);
      }
    }
  }
}
