import { append, words } from "../../../collections.js";
import type { Def, Unit } from "../../../graph/model.js";
import { guessed, type Site, siteAt, Weight } from "../../../graph/site.js";
import type { Term } from "../../../graph/term.js";
import { HOLE } from "../../../languages/file-index.js";
import type { Wiring } from "../../wiring.js";
import { classesFrom, fieldOf, methodsOf } from "../classes.js";
import { implies } from "../handlers.js";
import { listedTexts } from "../spelling.js";
import type { Django } from "./index.js";

/** One part of the admin site. */
export interface AdminPage {
  /** Below the site's own address. */
  path: string;
  /** Within the site's namespace. */
  name: string;
  node: number;
}

const ADMIN_MODULE = /(?:^|\/)admin(?:\.py$|\/)/;
/** Each page of the site asks these of all models, for its menu. */
const FOR_ALL_PAGES = /^(?:__init__|has_\w+|get_model_perms|get_urls)$/;

/** Registering a class with the admin site runs none of it: that takes a request for a page of its model. */
export function adminPages({ entries: { wiring, handlers }, units, models }: Django): AdminPage[] {
  const { linker } = wiring;
  // A library's tests have an application of their own.
  const own = units.filter(({ isTest, file }) => !isTest || (file.kind === "support" && ADMIN_MODULE.test(file.path)));
  const tests = units.filter((unit) => unit.isTest);
  const pages: AdminPage[] = [];
  const page = (path: string, name: string): Site => {
    pages.push({ path, name, node: linker.edges.addNode() });
    return guessed(siteAt(pages[pages.length - 1].node, units[0].defs[0], Weight.Step));
  };
  const anyPage = page("*", HOLE);
  const search = page("autocomplete/", "autocomplete");
  const pagesOf = (model: Term): Site => {
    // A model from outside the project is known by its name.
    const name = (model.definitions()[0]?.name ?? model.origin()?.match(/\.([A-Z]\w*)$/)?.[1])?.toLowerCase();
    if (name === undefined) return anyPage;
    const site = page(`<app>/${name}/*`, `${HOLE}_${name}_${HOLE}`);
    implies(wiring, search.from, site.from);
    for (const own of models.meantBy(model)) linker.creation.make(site, own);
    return site;
  };

  const registered = new Map<Def, Site[]>();
  for (const call of own.flatMap((unit) => wiring.calls(unit, words("register")))) {
    const { term, owner } = call;
    const isDecorator = owner.definition.decorators?.includes(term.id);
    const isAdmin = isDecorator ? term.inner.origin()?.includes(".admin") : /site$/i.test(term.inner.inner.name);
    if (!isAdmin || term.args.length === 0 || (!isDecorator && owner.definition.symbol !== null)) continue;
    const given = isDecorator ? term.args : term.args[0].items.length > 0 ? term.args[0].items : term.args.slice(0, 1);
    const types = isDecorator ? [owner] : term.items.slice(1).flatMap((item) => item.definitions());
    for (const site of given.map(pagesOf)) for (const type of types) append(registered, type, site);
    if (!isDecorator) handlers.takeOver(call);
  }
  for (const type of new Set([...classesFrom(wiring, own, /Admin$/), ...registered.keys()])) {
    linker.settled.add(type);
    const methods = methodsOf(wiring, type);
    const isBase = wiring.evaluator.classes.familyOf(type).length > 1;
    // Pages of its own may have any name.
    const sites = methods.some(({ name }) => name === "get_urls") ? [anyPage] : registered.get(type);
    for (const site of sites ?? (isBase ? [] : [anyPage])) linker.creation.handOver(site, type);
    linkActions(wiring, type, tests);
    for (const method of methods) if (FOR_ALL_PAGES.test(method.name)) linker.run(anyPage, method);
  }
  return pages;
}

/** A page only lists its actions. A test runs one by posting its name. */
function linkActions(wiring: Wiring, type: Def, tests: Unit[]): void {
  const { linker } = wiring;
  const names = listedTexts(wiring, fieldOf(wiring, type, "actions"));
  for (const method of methodsOf(wiring, type).filter(({ name }) => names.includes(name))) {
    linker.settled.add(method);
    for (const { defs } of tests.filter(({ index: { strings } }) =>
      [method.name, "actions", "get_actions"].some((name) => strings.includes(name)),
    ))
      linker.run(guessed(siteAt(linker.creation.exactNode(type), type)), method, defs[0].node);
  }
}
