import { words } from "../../../collections.js";
import { Mark } from "../../../graph/edges.js";
import { type Def, Kind } from "../../../graph/model.js";
import { guessed, type Site, Weight } from "../../../graph/site.js";
import type { Term } from "../../../graph/term.js";
import { Op } from "../../../languages/file-index.js";
import type { Wiring } from "../../wiring.js";
import { fieldOf, methodsOf } from "../classes.js";

/** What a generic view calls for each verb, or a view set for each action: what does the work, and what it may call. */
const CALLED_FOR = new Map(
  Object.entries({
    get: ["get list retrieve", ""],
    head: ["head", ""],
    options: ["options", ""],
    post: ["post create form_valid", "perform_create form_invalid delete get_success_url"],
    put: ["put update", "perform_update post form_valid form_invalid get_success_url"],
    patch: ["patch partial_update", "update perform_update"],
    delete: ["delete destroy", "perform_destroy get_success_url"],
    list: ["list", ""],
    retrieve: ["retrieve", ""],
    create: ["create", "perform_create"],
    update: ["update", "perform_update"],
    partial_update: ["partial_update", "update perform_update"],
    destroy: ["destroy", "perform_destroy"],
  }).map(([action, [work, rest]]) => [action, { work: words(work), rest: words(rest) }]),
);
const BY_VERB = new Set([...CALLED_FOR.values()].flatMap(({ work, rest }) => [...work, ...rest]));
/** What the generic views, and feeds, call for nearly any request. */
const USUAL = words(`__init__ setup dispatch initial test_func has_permission get_queryset get_object get_context_data
  get_template_names get_initial get_form get_form_class get_form_kwargs get_serializer get_serializer_class
  get_serializer_context get_permissions filter_queryset finalize_response get_redirect_url items`);
const CREATED = ["form_class", "serializer_class", "permission_classes", "pagination_class"];

/** Runs what a request with this verb, or for this action, runs of a view. Gives the methods that do the work. */
export function runViewClass(wiring: Wiring, site: Site, type: Def, action: string): Def[] {
  const { linker } = wiring;
  const inner = { ...site, info: site.info + Weight.Step };
  const { work, rest } = CALLED_FOR.get(action) ?? { work: new Set([action]), rest: new Set() };
  for (const one of wiring.evaluator.classes.lineageOf(type))
    linker.edges.add(site.from, one.node, inner.info, site.line);
  linker.edges.add(site.from, linker.creation.exactNode(type), Mark.Silent);
  const methods = methodsOf(wiring, type);
  for (const method of methods) {
    const { name } = method;
    if (work.has(name)) linker.run(site, method);
    else if (USUAL.has(name) || (rest.has(name) && name.startsWith("perform_"))) linker.run(inner, method);
    else if (rest.has(name) || !(BY_VERB.has(name) || actionOf(wiring, method))) linker.run(guessed(inner), method);
  }
  for (const field of CREATED.flatMap((name) => fieldOf(wiring, type, name) ?? [])) {
    for (const made of (field.op === Op.Sequence ? field.items : [field]).flatMap((one) => one.definitions()))
      if (made.kind === Kind.Class) linker.creation.construct(inner, made);
  }
  return methods.filter(({ name }) => work.has(name));
}

export function actionOf(wiring: Wiring, method: Def): Term | undefined {
  return wiring.decoratorsOf(method).find(({ inner }) => inner.name === "action");
}
