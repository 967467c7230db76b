import { Mark } from "../../../graph/edges.js";
import { siteAt, Weight } from "../../../graph/site.js";
import { classesFrom, fieldOf, methodsOf } from "../classes.js";
import type { Django } from "./index.js";

const FORM = /^(?:django\..*Form(?:Set)?|rest_framework\..*Serializer)$/;
const VALIDATORS = /^(?:clean|validate)(?:_\w+)?$/;

/** Forms and serializers call the methods that are named after their fields. */
export function linkForms({ entries: { wiring }, units, models }: Django): void {
  const { linker } = wiring;
  const validated = linker.edges.addNode();
  for (const { owner } of units.flatMap((unit) => wiring.calls(unit, new Set(["is_valid", "post", "put", "patch"]))))
    linker.edges.add(owner.node, validated, Mark.Silent);
  for (const type of classesFrom(wiring, units, FORM)) {
    const site = siteAt(linker.creation.exactNode(type), type, Weight.Step);
    // A serializer's field reads the attribute of its name.
    for (const [name, { field }] of wiring.evaluator.classes.membersOf(type))
      if (field !== undefined && !fieldOf(wiring, type, name)?.inner.name.endsWith("MethodField"))
        models.mention(siteAt(type.node, type), name);
    for (const method of methodsOf(wiring, type)) {
      const field = method.name.startsWith("get_") ? fieldOf(wiring, type, method.name.slice(4)) : undefined;
      if (field?.inner.name === "SerializerMethodField") linker.run(site, method);
      else if (VALIDATORS.test(method.name)) linker.run(site, method, validated);
    }
  }
}
