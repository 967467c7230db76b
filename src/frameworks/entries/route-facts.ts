import { type Def, Kind } from "../../graph/model.js";
import { mentionsIn, type Term } from "../../graph/term.js";
import { Op, Use } from "../../languages/file-index.js";
import type { Wiring } from "../wiring.js";

/** Decorators that describe a route, and let every request to it through. */
const REGISTERS =
  /^(?:(?:api_)?route|get|post|put|patch|delete|head|options|action|api_view|require_(?:GET|POST|http_methods)|csrf_exempt|Api\w+)$/i;

/** Something that runs before a handler, and may answer in its place. */
export interface Gate {
  /** As it is written. */
  name: string;
  /** Where it comes from, if from outside the project. */
  origin: string | undefined;
  functions: Def[];
}

/** What it takes to request a route. Worked out only for the routes that are designed. */
export interface RouteFacts {
  /** The variable that holds its application, or the function that makes it. */
  application: Def | undefined;
  gates: Gate[];
  /** The options of its registration, such as a status or a schema. */
  options: Term[];
  /** Django: the standard superuser can be made, and all the gates let one through. */
  admitsSuperuser?: boolean;
}

/** Each of these is one gate, or a list of them, or a call that names one as `Depends(gate)` does. */
export function gatesIn(terms: Term[]): Gate[] {
  return terms.flatMap((term): Gate[] => {
    if (term.op === Op.Named) return gatesIn([term.inner]);
    if (term.op === Op.Sequence) return gatesIn(term.items);
    if (/^(?:Depends|Security|UseGuards|method_decorator|permission_classes)$/.test(term.inner.name))
      return gatesIn(term.args);
    const named = term.isCall ? term.inner : term;
    const functions = named.definitions().filter(({ kind }) => kind === Kind.Function);
    return named.name === ""
      ? []
      : [{ name: named.name, origin: functions.length > 0 ? undefined : named.origin(), functions }];
  });
}

/** The calls around a handler, outermost first, as in `login_required(cached(view))`. */
export function wrappersOf(handler: Term | undefined): Term[] {
  if (!handler?.isCall || handler.args.length === 0 || /^(?:as_view|HandlerFunc)$/.test(handler.inner.name)) return [];
  return [handler.inner, ...wrappersOf(handler.args.at(-1))];
}

/** Also those that are put around it afterwards, as in `show = login_required(show)`. */
export function wrappersOfView(wiring: Wiring, view: Term): Term[] {
  const rebound = view
    .values()
    .flatMap((one) => (one.kind === Kind.Variable ? wiring.term(one.unit, one.definition.value) : []));
  return [view, ...rebound].flatMap(wrappersOf);
}

/** A function's decorators and dependencies. */
export function gatesOn(wiring: Wiring, fn: Def): Gate[] {
  const annotated = mentionsIn(wiring.evaluator, fn.unit, Use.Type)
    .filter(({ owner }) => owner === fn)
    .flatMap(({ term }) => term.values().filter(({ kind }) => kind === Kind.Variable) as Def[]);
  const dependencies = [fn, ...annotated].flatMap((def) =>
    wiring.calls(def.unit, new Set(["Depends", "Security"])).filter(({ owner }) => owner === def),
  );
  return gatesIn([
    ...wiring
      .decoratorsOf(fn)
      .filter((decorator) => !REGISTERS.test((decorator.isCall ? decorator.inner : decorator).name)),
    ...dependencies.map(({ term }) => term),
  ]);
}

export function holderOf(wiring: Wiring, creation: Term | undefined): Def | undefined {
  return (
    creation && mentionsIn(wiring.evaluator, creation.unit, Use.Call).find(({ term }) => term.id === creation.id)?.owner
  );
}
