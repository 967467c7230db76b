import { append, words } from "../../../collections.js";
import { Mark } from "../../../graph/edges.js";
import { type Def, Kind, type Unit } from "../../../graph/model.js";
import { guessed, type Site, siteAt, Weight } from "../../../graph/site.js";
import type { Mention, Term } from "../../../graph/term.js";
import { HOLE, Op } from "../../../languages/file-index.js";
import type { Entries } from "../context.js";
import { implies, nodeOfRegistration } from "../handlers.js";
import { gatesIn, gatesOn, holderOf, type RouteFacts, wrappersOf } from "../route-facts.js";
import { listedTexts, Spelling } from "../spelling.js";
import { type Dialect, type Mounting, type Registration, VERBS } from "./dialect.js";
import { autoloaded } from "./fastify-autoload.js";
import { joinPaths } from "./paths.js";
import type { Route } from "./route-table.js";
import { type Router, Routers } from "./routers.js";

/** These take a function that is given the router. The others take middleware. */
const TAKE_CALLBACKS = words("register Route Group");
const GATE_OPTIONS = words("dependencies onRequest preValidation preHandler");
/** Express tells a handler of errors by its parameters. */
const ERROR_HANDLER_PARAMETERS = 4;

/** Reads the routes that are registered on the routers of one framework. */
export class Registrations {
  private readonly routers: Routers;
  private readonly middleware = new Map<Router, Term[]>();

  constructor(
    private readonly entries: Entries,
    private readonly dialect: Dialect,
    private readonly units: Unit[],
  ) {
    this.routers = new Routers(entries.wiring, dialect, units);
  }

  read(): void {
    const { routes, mounts = {}, prefixer = "" } = this.dialect;
    const names = new Set([...Object.keys(routes), ...Object.keys(mounts), prefixer]);
    const calls = this.units
      .flatMap((unit) => this.entries.wiring.calls(unit, names))
      .filter(({ term }) => term.inner.op === Op.Member && term.items.length > 0);
    for (const call of calls) {
      const { name, inner: receiver } = call.term.inner;
      if (name === prefixer) {
        for (const router of this.routers.of(receiver)) router.prefixes = this.routers.prefixesIn(call.term.args[0]);
      } else if (Object.hasOwn(mounts, name)) {
        for (const mounting of this.rowsOf(mounts[name](call.term))) this.mount(call, mounting);
      }
    }
    for (const call of calls) {
      const { name } = call.term.inner;
      if (!call.term.unit.isTest && Object.hasOwn(routes, name)) this.register(call, routes[name](call.term));
    }
  }

  /** Routers are often mounted in a loop over a table of prefixes. */
  private rowsOf(mounting: Mounting): Mounting[] {
    const { prefix, children } = mounting;
    if (!prefix || prefix.text !== undefined) return [mounting];
    const rows = new Spelling(this.entries.wiring).together((spelling) => ({
      ...mounting,
      prefix: spelling.options(prefix)[0],
      children: children.flatMap((child) => spelling.options(child)),
    }));
    return rows.length > 1 ? rows : [mounting];
  }

  private mount(call: Mention, { prefix, children, replacesPrefix }: Mounting): void {
    const { wiring, handlers } = this.entries;
    const { name, inner: receiver } = call.term.inner;
    const prefixes = this.routers.prefixesIn(prefix);
    for (const parent of this.routers.of(receiver, name === "register" || prefix?.text?.startsWith("/"))) {
      for (const { plugin, prefix: own } of name === "register" ? autoloaded(wiring, call.term) : []) {
        wiring.load({ ...wiring.siteOf(call), info: Mark.Silent }, plugin.unit.file.path);
        this.routers.mount(call, plugin, { parent, prefixes: [own] }, true);
      }
      for (const child of children.filter(Boolean)) {
        const isRouter = this.routers.mount(
          call,
          child,
          { parent, prefixes, replacesPrefix },
          TAKE_CALLBACKS.has(name),
        );
        if (isRouter || call.term.unit.isTest || TAKE_CALLBACKS.has(name)) continue;
        // Middleware may run for any request, and does run for the routes of its router.
        wiring.references.claim(call.term, { isGuess: true });
        const isForErrors = child
          .definitions()
          .some(({ definition }) => definition.parameters?.length === ERROR_HANDLER_PARAMETERS);
        const site = { ...wiring.siteOf(call), from: parent.middleware, info: Weight.Step };
        handlers.run(prefix || isForErrors ? guessed(site) : site, child);
        if (!isForErrors) append(this.middleware, parent, child);
      }
    }
  }

  private register(call: Mention, registration: Registration): void {
    const { wiring, handlers } = this.entries;
    const { term } = call;
    const decorated = call.owner.definition.decorators?.includes(term.id) ? call.owner : undefined;
    if (!decorated && registration.handlers.length === 0) return;
    const path = registration.path ?? chainedPath(term.inner.inner, this.dialect);
    const patterns = path ? listedTexts(wiring, path) : [""];
    const looksLikeRoute =
      patterns.every((one) => one.startsWith("/")) &&
      (decorated !== undefined || registration.handlers.some(holdsFunction));
    const routers = this.routers.of(term.inner.inner, looksLikeRoute);
    if (routers.length === 0) return;
    const owner = decorated?.parent ?? call.owner;
    // Flask puts a blueprint's name before those of its views.
    const blueprint = routers[0].isApplication ? undefined : routers[0].creation?.args[0]?.text;
    const scope = blueprint ? `${blueprint}.` : "";
    const given = registration.methods
      .flatMap((method) => (typeof method === "string" ? [method] : listedTexts(wiring, method)))
      .map((method) => method.toUpperCase());

    for (const pattern of patterns) {
      const parsed = this.dialect.parse?.(pattern, call) ?? { path: pattern, methods: [] };
      const methods = given.includes(HOLE) ? [] : [...given, ...parsed.methods];
      const name = registration.name?.text ?? decorated?.name ?? viewNameOf(registration.handlers[0]);
      const place = this.placeOf(routers, parsed.path === HOLE ? "/*" : parsed.path, owner);
      const serve = (verbs: string[], run: (site: Site) => Def[]): void => {
        const site = this.entries
          .table(this.dialect.language)
          .add({ ...place, methods: verbs, names: [scope + (name || HOLE)] });
        for (const router of place.routers) implies(wiring, site.from, router.middleware);
        this.entries.markRoute(
          run({ ...site, line: call.line }),
          this.dialect.name,
          verbs,
          place.paths[0],
          call,
          (fn) => this.factsOf(fn, term, registration.handlers, [...place.routers]),
        );
      };
      const types: Def[] = decorated?.kind === Kind.Class ? [decorated] : [];
      serve(methods, (site) => {
        if (decorated?.kind === Kind.Function) return this.runDecorated(site, decorated);
        const runClass = this.dialect.language === "python" ? (type: Def): number => types.push(type) : undefined;
        const found = registration.handlers.map((one) => handlers.run(site, one, runClass));
        const last = registration.handlers.at(-1)?.get("handler");
        return last ? handlers.run(site, last) : (found.at(-1) ?? []);
      });
      for (const type of types)
        for (const verb of VERBS) serve([verb.toUpperCase()], (site) => this.runView(site, type, verb));
    }
    if (decorated) wiring.linker.settled.add(decorated);
    // A class is named before `as_view`, which must not count either.
    else handlers.takeOver(call, this.dialect.language === "python" ? undefined : registration.handlers);
  }

  private placeOf(routers: Router[], path: string, owner: Def): Omit<Route, "methods"> & { routers: Set<Router> } {
    const placements = routers.flatMap((router) => this.routers.placementsOf(router));
    const paths = new Set(placements.map(({ prefix }) => joinPaths(prefix, path)));
    const partial = placements.flatMap((one) => one.partial.map((prefix) => joinPaths(prefix, path)));
    return {
      paths: [...paths],
      partialPaths: [...new Set(partial)].filter((one) => !paths.has(one)),
      owner,
      setUp: [...new Set([nodeOfRegistration(owner), ...placements.flatMap(({ setUp }) => setUp)])],
      isAdrift: placements.every(({ isAdrift }) => isAdrift),
      routers: new Set(placements.flatMap((one) => one.routers)),
    };
  }

  /** `routers` are those on the way to the route, the innermost first. */
  private factsOf(fn: Def, call: Term, handlers: Term[], routers: Router[]): RouteFacts {
    const { wiring } = this.entries;
    const options = [...call.items, ...handlers.flatMap((one) => (one.op === Op.Record ? one.items : []))];
    const outer = routers
      .toReversed()
      .flatMap((router) => [...(router.gates ?? []), ...(this.middleware.get(router) ?? [])]);
    const own = [
      ...handlers.slice(0, -1),
      ...wrappersOf(handlers.at(-1)),
      ...options.filter(({ name }) => GATE_OPTIONS.has(name)),
    ];
    return {
      application: holderOf(wiring, routers.findLast(({ isApplication }) => isApplication)?.creation),
      gates: [...gatesIn([...outer, ...own]), ...gatesOn(wiring, fn)],
      options,
    };
  }

  private runDecorated(site: Site, fn: Def): Def[] {
    const { wiring, handlers } = this.entries;
    wiring.linker.run(site, fn);
    // FastAPI calls what a parameter depends on; a bare `Depends()` means the parameter's class.
    for (const { initial, type } of fn.definition.parameters ?? []) {
      const wanted = wiring.term(fn.unit, initial ?? 0);
      if (wanted.inner.name !== "Depends") continue;
      const dependency = wanted.args[0] ?? wiring.term(fn.unit, type).inner;
      const inside = siteAt(fn.node, fn, Weight.Step);
      handlers.run(inside, dependency);
      for (const one of dependency.definitions())
        if (one.kind === Kind.Class) wiring.linker.creation.construct(inside, one);
    }
    return [fn];
  }

  /** A class with a method for each verb. */
  private runView(site: Site, type: Def, verb: string): Def[] {
    const { linker, evaluator } = this.entries.wiring;
    linker.creation.construct(site, type);
    const methods = (name: string): Def[] => evaluator.classes.find(type, name)?.defs ?? [];
    for (const method of [...methods(verb), ...methods("dispatch_request")]) linker.run(site, method);
    return methods(verb);
  }
}

/** Hono's `app.get(path, a).post(b)` registers both under that path. */
function chainedPath(receiver: Term, dialect: Dialect): Term | undefined {
  if (!receiver.isCall || !Object.hasOwn(dialect.routes, receiver.inner.name)) return undefined;
  return dialect.routes[receiver.inner.name](receiver).path ?? chainedPath(receiver.inner.inner, dialect);
}

function holdsFunction(term: Term): boolean {
  if (term.op === Op.Record) return term.get("handler") !== undefined;
  return term.definitions().length > 0 || (term.isCall && term.args.some(holdsFunction));
}

/** Flask names a route after its function, or as `as_view` is told. */
function viewNameOf(view: Term | undefined): string | undefined {
  return view?.isCall ? view.args[0]?.text : view?.name;
}
