import { type Def, Kind, type Unit } from "../../../graph/model.js";
import { Weight } from "../../../graph/site.js";
import type { Mention, Term } from "../../../graph/term.js";
import { HOLE, Op } from "../../../languages/file-index.js";
import type { Wiring } from "../../wiring.js";
import { Callers } from "../callers.js";
import { nodeOfRegistration } from "../handlers.js";
import { listedTexts, Spelling } from "../spelling.js";
import type { Dialect } from "./dialect.js";
import { joinPaths } from "./paths.js";

const MAX_DEPTH = 200;
const MAX_PREFIXES = 32;

/** An application, a router, a group, or a parameter that holds one of these. */
export interface Router {
  prefixes: string[];
  mounts: { parent: Router; prefixes: string[]; replacesPrefix?: boolean; node?: number }[];
  isApplication: boolean;
  /** Leads to the middleware that is seen to be given to it. */
  middleware: number;
  /** The call that makes it. */
  creation?: Term;
  /** What it is made with to run before its routes. */
  gates?: Term[];
}

/** One way from an application down to a router. */
export interface Placement {
  prefix: string;
  /** The prefixes as seen from the routers on the way. */
  partial: string[];
  /** The innermost first. */
  routers: Router[];
  /** The code that mounts them. */
  setUp: number[];
  isAdrift: boolean;
}

/** Which router an expression stands for, and where each is mounted. */
export class Routers {
  private readonly known = new Map<Unit, Map<number, Router[]>>();
  private readonly parameters = new Map<Def, Router[]>();
  private readonly placements = new Map<Router, Placement[]>();
  private readonly callers: Callers;
  private depth = 0;

  constructor(
    private readonly wiring: Wiring,
    private readonly dialect: Dialect,
    units: Unit[],
  ) {
    this.callers = new Callers(wiring, units);
  }

  /** `mayBeUntyped` takes a parameter that nothing describes for a router. */
  of(term: Term, mayBeUntyped = false): Router[] {
    if (this.depth > MAX_DEPTH) return [];
    const byId = this.known.getOrInsertComputed(term.unit, () => new Map<number, Router[]>());
    const key = term.id * 2 + Number(mayBeUntyped);
    if (!byId.has(key)) {
      byId.set(key, []);
      this.depth++;
      byId.set(key, [...new Set(this.find(term, mayBeUntyped))]);
      this.depth--;
    }
    return byId.get(key) as Router[];
  }

  /** Gives whether the child is a router, or a function that takes one. */
  mount(call: Mention, child: Term, mount: Router["mounts"][number], takesCallback: boolean): boolean {
    const routers = this.of(child);
    const callbacks = routers.length === 0 && takesCallback ? this.callbacksIn(child) : [];
    const children = [...routers, ...callbacks.map((fn) => this.parameter(fn, 0))];
    for (const router of children) router.mounts.push({ ...mount, node: nodeOfRegistration(call.owner) });
    for (const fn of callbacks) this.wiring.linker.run({ ...this.wiring.siteOf(call), info: Weight.Step }, fn);
    return children.length > 0;
  }

  /** Call once all mounts are known. */
  placementsOf(router: Router): Placement[] {
    const known = this.placements.get(router);
    if (known) return known;
    this.placements.set(router, []);
    const below = (outer: Placement, prefixes: string[], node?: number): Placement[] =>
      prefixes.map((prefix) => ({
        prefix: joinPaths(outer.prefix, prefix),
        partial: [...outer.partial.map((one) => joinPaths(one, prefix)), ...router.prefixes],
        routers: [router, ...outer.routers],
        setUp: node === undefined ? outer.setUp : [node, ...outer.setUp],
        isAdrift: outer.isAdrift,
      }));
    let all = router.mounts.flatMap(({ parent, prefixes, replacesPrefix, node }) => {
      const own = replacesPrefix && prefixes[0] !== "" ? [""] : router.prefixes;
      const joined = prefixes.flatMap((prefix) => own.map((one) => joinPaths(prefix, one)));
      return this.placementsOf(parent).flatMap((outer) => below(outer, joined, node));
    });
    if (all.length === 0 || all.length > MAX_PREFIXES) {
      const isAdrift = !router.isApplication || all.length > 0;
      all = below({ prefix: isAdrift ? "/*" : "", partial: [], routers: [], setUp: [], isAdrift }, router.prefixes);
    }
    this.placements.set(router, all);
    return all;
  }

  private create(prefixes: string[], isApplication: boolean, mounts: Router["mounts"] = []): Router {
    return { prefixes, mounts, isApplication, middleware: this.wiring.linker.edges.addNode() };
  }

  prefixesIn(term: Term | undefined): string[] {
    const texts = listedTexts(this.wiring, term);
    // A prefix that is not known may also be none.
    return texts.length === 0 ? [""] : texts.map((text) => (text === HOLE ? `/${HOLE}` : text));
  }

  private find(term: Term, mayBeUntyped: boolean): Router[] {
    const { unit, id } = term;
    if (term.op === Op.Local || term.op === Op.Named) return this.of(term.inner, mayBeUntyped);
    if (term.op === Op.Either)
      return unit.options(id).flatMap((one) => this.of(this.wiring.term(unit, one), mayBeUntyped));
    if (term.op === Op.Parameter) {
      const fn = unit.defs[unit.first(id)];
      const isUntyped = mayBeUntyped && !unit.semantics.isStatic && term.definitions().length === 0;
      const isRouter = this.parameters.get(fn)?.[unit.second(id)] || this.isRouter(term) || isUntyped;
      return isRouter ? [this.parameter(fn, unit.second(id))] : [];
    }
    if (term.isCall) return this.resultOf(term, mayBeUntyped);
    if (term.op === Op.Instance || term.op === Op.Composite) return this.isRouter(term) ? [this.made(term)] : [];
    const options = new Spelling(this.wiring).options(term).filter((one) => one.unit !== unit || one.id !== id);
    const routers = options.flatMap((one) => this.of(one));
    if (routers.length > 0) return routers;
    // Go's `http.HandleFunc` registers with a mux that the package holds.
    return term.op !== Op.Member && this.isRouter(term) ? [this.made(term)] : [];
  }

  private isRouter(term: Term): boolean {
    const origin = term.origin() ?? "";
    return this.dialect.routers.exec(origin)?.[0].replace(/\(\)$/, "") === origin.replace(/\(\)$/, "");
  }

  private made(term: Term): Router {
    const prefixes = this.prefixesIn(term.isCall ? this.dialect.prefixOf?.(term) : undefined);
    return {
      ...this.create(prefixes, this.dialect.applications.test(term.origin() ?? "")),
      creation: term,
      gates: [term.get("dependencies") ?? []].flat(),
    };
  }

  private resultOf(call: Term, mayBeUntyped: boolean): Router[] {
    const { inner: callee } = call;
    const functions = callee.definitions().filter(({ kind }) => kind === Kind.Function);
    if (functions.length > 0) return functions.flatMap((fn) => this.returnedBy(fn));
    if (this.isRouter(call)) return mayBeUntyped ? this.of(call) : [this.made(call)];
    if (callee.op !== Op.Member) return [];
    const parents = this.of(callee.inner, mayBeUntyped);
    const { groups = {} } = this.dialect;
    if (parents.length === 0 || !Object.hasOwn(groups, callee.name)) return parents;
    const prefixes = this.prefixesIn(groups[callee.name](call));
    const mounts = parents.map((parent) => ({ parent, prefixes }));
    return [
      {
        ...this.create([""], false, mounts),
        gates: call.args.slice(1).filter((arg) => arg.op !== Op.Definition || arg.name !== "func"),
      },
    ];
  }

  /** A declared result hides which router is returned: it is then one that the function makes. */
  private returnedBy(fn: Def): Router[] {
    const returned = this.wiring.term(fn.unit, fn.definition.value);
    if (returned.op !== Op.Instance) return this.of(returned);
    return this.callers
      .in(fn)
      .filter(({ term }) => term.inner.definitions().length === 0 && this.isRouter(term))
      .slice(0, 1)
      .flatMap(({ term }) => this.of(term));
  }

  private callbacksIn(term: Term): Def[] {
    const functions = term.definitions().filter(({ kind }) => kind === Kind.Function);
    if (functions.length > 0) return functions;
    // A plugin may be wrapped, as by `fastify-plugin`.
    return term.sources().flatMap((source) => (source.isCall && source.args[0] ? source.args[0].definitions() : []));
  }

  private parameter(fn: Def, position: number): Router {
    const routers = this.parameters.getOrInsertComputed(fn, () => []);
    if (routers[position]) return routers[position];
    const router = this.create([""], false);
    routers[position] = router;
    const parameters = fn.definition.parameters ?? [];
    for (const { term, owner } of fn.name ? this.callers.of(fn) : []) {
      const passed = term.args[position - Number(parameters[0]?.name === "self")];
      for (const parent of passed ? this.of(passed) : [])
        router.mounts.push({ parent, prefixes: [""], node: nodeOfRegistration(owner) });
    }
    return router;
  }
}
