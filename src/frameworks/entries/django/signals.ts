import { append, words } from "../../../collections.js";
import { type Def, Kind } from "../../../graph/model.js";
import { guessed, type Site, siteAt, Weight } from "../../../graph/site.js";
import type { Term } from "../../../graph/term.js";
import { Op } from "../../../languages/file-index.js";
import { nodeOfRegistration } from "../handlers.js";
import type { Django } from "./index.js";

const SENDERS = words("send send_robust asend asend_robust");
const FROM_MODELS = /^(?:(?:pre|post)_(?:init|save|delete)|m2m_changed)$/;

/** A receiver runs when its signal is sent: by the project's own code, by a model, or by Django at any time. */
export function linkSignals({ entries: { wiring, handlers }, units, start, requested, models }: Django): void {
  const { linker } = wiring;
  const sent = new Map<Def, Site[]>();
  for (const call of units.flatMap((unit) => wiring.calls(unit, SENDERS))) {
    for (const signal of variablesIn(call.term.inner.inner))
      append(sent, signal, { ...wiring.siteOf(call), info: Weight.Step });
  }
  const causesOf = (signal: Term, sender: Term | undefined): Site[] => {
    if (signal.op === Op.Sequence) return signal.items.flatMap((one) => causesOf(one, sender));
    const own = variablesIn(signal).flatMap((variable) => sent.get(variable) ?? []);
    if (own.length > 0) return own;
    const senders = sender && FROM_MODELS.test(signal.name) ? models.meantBy(sender) : [];
    if (senders.length === 0) return [guessed(signal.name.startsWith("request_") ? requested : start)];
    return senders.map((model) => {
      const site = siteAt(linker.creation.familyNode(model), model, Weight.Step + Weight.Conditional);
      return signal.name.endsWith("_save") ? site : guessed(site);
    });
  };
  const connect = (owner: Def, causes: Site[]): Site => {
    const node = linker.edges.addNode();
    for (const { from, info, line } of causes) linker.edges.add(from, node, info, line, nodeOfRegistration(owner));
    return siteAt(node, owner);
  };

  for (const unit of units.filter(({ isTest }) => !isTest)) {
    for (const call of wiring.calls(unit, new Set(["receiver", "connect"]))) {
      const { term, owner } = call;
      const [first = term.get("signal")] = term.args;
      if (!first) continue;
      if (term.inner.origin() === "django.dispatch.receiver" && owner.definition.decorators?.includes(term.id)) {
        linker.settled.add(owner);
        linker.run(connect(owner.parent as Def, causesOf(first, term.get("sender"))), owner);
      } else if (/^django\..*(?:signals\.\w+|Signal\(\))$/.test(term.inner.inner.origin() ?? "")) {
        handlers.run(connect(owner, causesOf(term.inner.inner, term.get("sender") ?? term.args[1])), first);
        handlers.takeOver(call);
      }
    }
  }
}

function variablesIn(term: Term): Def[] {
  return term.values().filter(({ kind }) => kind === Kind.Variable) as Def[];
}
