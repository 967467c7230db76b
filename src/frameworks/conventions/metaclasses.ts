import { words } from "../../collections.js";
import { type Def, Kind } from "../../graph/model.js";
import { guessed, siteAt, Weight } from "../../graph/site.js";
import type { Term } from "../../graph/term.js";
import { Op, Trait } from "../../languages/file-index.js";
import type { Wiring } from "../wiring.js";

const ADDERS = words("__setitem__ append add setdefault insert register");

/** A metaclass runs for each class that is defined with it, and may keep that class for code that later creates one by a key. */
export function wireMetaclasses(wiring: Wiring): void {
  const { classes } = wiring.evaluator;
  for (const base of classes.all) {
    const { metaclass } = base.definition;
    const metaclasses = metaclass === undefined ? [] : wiring.term(base.unit, metaclass).definitions();
    const hooks = metaclasses.flatMap((one) => (one.kind === Kind.Class ? classes.constructorsOf(one) : []));
    if (hooks.length === 0) continue;
    const isKept = hooks.some((hook) => keepsClass(wiring, hook));
    for (const type of classes.familyOf(base).filter((one) => !one.has(Trait.Abstract))) {
      const site = guessed(siteAt((type.parent as Def).node, type, Weight.OnFailure));
      for (const hook of hooks) wiring.linker.run(site, hook);
      if (isKept) wiring.linker.creation.handOver(site, type);
    }
  }
}

/** `__init__` is given the new class. `__new__` makes it, and is taken to keep it if it adds to what outlives the call. */
function keepsClass(wiring: Wiring, hook: Def): boolean {
  if (hook.name === "__init__") return hook.definition.parameters?.[0]?.escapes === true;
  return wiring.calls(hook.unit, ADDERS).some(({ owner, term }) => owner === hook && isLasting(term.inner));
}

/** It belongs to a module or to the metaclass, and not to a local such as the attributes of the new class. */
function isLasting(member: Term): boolean {
  let root = member;
  while (root.op === Op.Member || root.op === Op.Index || root.isCall) root = root.inner;
  return root.op !== Op.Local || root.values().some(({ kind }) => kind === Kind.Subclass);
}
