import type { Mention, Term } from "../../../graph/term.js";
import type { Framework } from "../usage.js";

export const VERBS = ["get", "post", "put", "patch", "delete", "head", "options"];

/** What a call on a router, or a decorator made by one, registers. Paths and methods are still expressions. */
export interface Registration {
  /** Empty for any. */
  methods: (string | Term)[];
  path: Term | undefined;
  /** The last does the work. */
  handlers: Term[];
  name?: Term;
}

/** A router, or a function that is given one, is put below a prefix. */
export interface Mounting {
  prefix: Term | undefined;
  children: Term[];
  /** The prefix takes the place of the child's own. */
  replacesPrefix?: boolean;
}

/** How one framework spells its routers. The keys are the names of a router's methods. */
export interface Dialect extends Framework {
  /** Matches the origin of an application or a router. */
  routers: RegExp;
  /** Matches the origin of one that is served by itself. */
  applications: RegExp;
  routes: Record<string, (call: Term) => Registration>;
  mounts?: Record<string, (call: Term) => Mounting>;
  /** They give a router for a longer prefix. Any other call on a router gives that router. */
  groups?: Record<string, (call: Term) => Term | undefined>;
  /** The prefix that a router is made with. */
  prefixOf?(creation: Term): Term | undefined;
  /** The method that gives a router its prefix afterwards. */
  prefixer?: string;
  /** Splits a pattern that says more than a path. */
  parse?(pattern: string, call: Mention): { path: string; methods: string[] };
}

/** `router.get(path, ...handlers)` and its like, under these names. */
export function verbRoutes(names: string[], any: string[] = []): Dialect["routes"] {
  return Object.fromEntries(
    [...names, ...any].map((name) => [
      name,
      (call: Term): Registration => pathFirst(call.args, any.includes(name) ? [] : [name]),
    ]),
  );
}

/** The path may be left out, as after `router.route(path)`. */
export function pathFirst(args: Term[], methods: Registration["methods"]): Registration {
  const hasPath = args.length > 0 && (args[0].texts().length > 0 || (args.length > 1 && !isCode(args[0])));
  return { methods, path: hasPath ? args[0] : undefined, handlers: args.slice(Number(hasPath)) };
}

/** `router.use(prefix, ...children)`, where the prefix may be left out. */
export function prefixFirst({ args }: Term): Mounting {
  const { path, handlers } = pathFirst(args, []);
  return { prefix: path, children: handlers };
}

function isCode(term: Term): boolean {
  return term.isCall || term.definitions().length > 0 || term.sources().some((source) => source.isCall);
}
