import { append, words } from "../../../collections.js";
import { Kind } from "../../../graph/model.js";
import type { Term } from "../../../graph/term.js";
import type { Django } from "./index.js";

const REGISTRARS = words("filter tag simple_tag simple_block_tag inclusion_tag");

/** Finds the tags and filters of the project's libraries, which run only where a template uses them. */
export function readTemplateTags({ entries: { wiring, handlers }, units, templates }: Django): void {
  const isRegistrar = (term: Term): boolean =>
    REGISTRARS.has(term.name) && /^django\.template.*Library\(\)$/.test(term.inner.origin() ?? "");
  const nameIn = (call: Term): string | undefined =>
    call.get("name")?.text ?? (call.inner.name === "inclusion_tag" ? undefined : call.args[0]?.text);
  for (const unit of units.filter(({ index }) => index.strings.some((text) => REGISTRARS.has(text)))) {
    for (const def of unit.defs) {
      for (const decorator of wiring.decoratorsOf(def).filter((one) => isRegistrar(one.isCall ? one.inner : one))) {
        append(templates.helpers, (decorator.isCall ? nameIn(decorator) : undefined) ?? def.name, def);
        wiring.linker.settled.add(def);
      }
    }
    for (const call of wiring.calls(unit, REGISTRARS).filter(({ term }) => isRegistrar(term.inner))) {
      const functions = call.term.items
        .flatMap((item) => item.definitions())
        .filter(({ kind }) => kind === Kind.Function);
      for (const fn of functions) append(templates.helpers, nameIn(call.term) ?? fn.name, fn);
      if (functions.length > 0) handlers.takeOver(call, call.term.items);
    }
  }
}
