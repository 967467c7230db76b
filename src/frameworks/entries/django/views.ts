import { type Def, Kind } from "../../../graph/model.js";
import { guessed, type Site, Weight } from "../../../graph/site.js";
import type { Mention, Term } from "../../../graph/term.js";
import { HOLE, Op } from "../../../languages/file-index.js";
import type { Wiring } from "../../wiring.js";
import { fieldOf, methodsOf } from "../classes.js";
import { implies } from "../handlers.js";
import { VERBS } from "../http/dialect.js";
import { joinPaths } from "../http/paths.js";
import type { Route } from "../http/route-table.js";
import { gatesIn, gatesOn, type RouteFacts, wrappersOfView } from "../route-facts.js";
import { listedTexts, nameOfView, textsOf } from "../spelling.js";
import type { AdminPage } from "./admin.js";
import type { Django } from "./index.js";
import { actionOf, runViewClass } from "./view-classes.js";

export interface Address {
  path: string;
  /** The namespaces around it, each with its `:`. */
  namespace: string;
}

const ACTIONS = [
  ["list", "GET", false],
  ["create", "POST", false],
  ["options", "OPTIONS", false],
  ["retrieve", "GET", true],
  ["update", "PUT", true],
  ["partial_update", "PATCH", true],
  ["destroy", "DELETE", true],
  ["options", "OPTIONS", true],
] as const;

/** Makes the routes for each kind of view. */
export class Views {
  private readonly wiring: Wiring;
  private readonly served = new Set<string>();

  constructor(private readonly django: Django) {
    this.wiring = django.entries.wiring;
  }

  serve(call: Mention, addresses: Address[], view: Term): void {
    const { entries } = this.django;
    const name = call.term.get("name") ?? call.term.args[3];
    const names = [...(name ? textsOf(this.wiring, name) : []), ...view.definitions().map(nameOfView)];
    const types: [Def, Term | undefined][] = [];
    const linkDoor = (door: Site): boolean => {
      const handlers = types.length > 0 ? types.map(([type]) => type) : functions;
      const gates = handlers.flatMap((one) => this.factsOf(one, view, types.length > 0 ? one : undefined).gates);
      return handlers.length === 1 && this.django.refusals.linkDoor(door, { view, handlers, gates });
    };
    const site = this.add(call, [], addresses, names, linkDoor);
    const functions = entries.handlers.run(site, view, (type, made) => types.push([type, made]));
    if (types.length === 0)
      entries.markRoute(functions, "django", allowedMethods(this.wiring, functions), addresses[0].path, call, (fn) =>
        this.factsOf(fn, view),
      );
    for (const extra of [call.term.args[2] ?? call.term.get("kwargs") ?? []].flat())
      this.readOptions(guessed(site), extra);
    this.readOptions(site, view);
    for (const [type, made] of types) {
      if (made) this.served.add(`${made.unit.file.path}:${made.id}`);
      for (const verb of VERBS) {
        const action = made?.args[0]?.get(verb)?.text ?? verb;
        const work = runViewClass(
          this.wiring,
          this.add(call, [verb.toUpperCase()], addresses, names, linkDoor),
          type,
          action,
        );
        entries.markRoute(work, "django", [verb.toUpperCase()], addresses[0].path, call, (fn) =>
          this.factsOf(fn, view, type),
        );
      }
    }
  }

  serveViewSet(call: Mention, addresses: Address[], view: Term): void {
    const { wiring } = this;
    for (const type of view.definitions().filter(({ kind }) => kind === Kind.Class)) {
      const model = /^\w+(?=\.objects)/.exec(fieldOf(wiring, type, "queryset")?.dotted ?? "")?.[0].toLowerCase();
      const base = (call.term.get("basename") ?? call.term.args[2])?.text ?? model ?? HOLE;
      const serve = (action: string, methods: string[], isDetail: boolean, tail: string, name: string): void => {
        const below = `${isDetail ? "<pk>/" : ""}${tail}`;
        const own = addresses.map((one) => ({ ...one, path: joinPaths(one.path, below).replace(/\/?$/, "/") }));
        // A router also takes the format as a suffix.
        const all = [...own, ...own.map((one) => ({ ...one, path: one.path.replace(/\/$/, ".<format>") }))];
        const work = runViewClass(wiring, this.add(call, methods, all, [`${base}-${name}`]), type, action);
        this.django.entries.markRoute(work, "django", methods, own[0].path, call, (fn) => this.factsOf(fn, view, type));
      };
      for (const [action, verb, isDetail] of ACTIONS) serve(action, [verb], isDetail, "", isDetail ? "detail" : "list");
      for (const method of methodsOf(wiring, type)) {
        const action = actionOf(wiring, method);
        if (!action) continue;
        const verbs = listedTexts(wiring, action.get("methods")).map((verb) => verb.toUpperCase());
        const path = (action.get("url_path")?.text ?? method.name).replace(/\(\?P<(\w+)>[^)]*\)/g, "<$1>");
        const name = action.get("url_name")?.text ?? method.name.replaceAll("_", "-");
        const methods = verbs.length === 0 ? ["GET"] : verbs.includes(HOLE) ? [] : verbs;
        serve(method.name, methods, action.get("detail")?.literal === "True", path, name);
      }
    }
  }

  /** The `urls` of an object that has routes of its own, as the admin site does. */
  serveSite(call: Mention, addresses: Address[], admin: AdminPage[], urls: Term): void {
    const below = (path: string): Address[] =>
      addresses.map((one) => ({ ...one, path: joinPaths(one.path || "/", path) }));
    const isAdmin = /admin|site/i.test(urls.dotted);
    const namespace = urls.inner.origin()?.startsWith("django") ? "admin:" : `${HOLE}admin${HOLE}:`;
    const site = this.add(call, [], below("*"), [isAdmin ? namespace + HOLE : HOLE]);
    for (const term of [urls, urls.inner]) this.django.entries.handlers.run(guessed(site), term);
    for (const { path, name, node } of isAdmin ? admin : [])
      implies(this.wiring, this.add(call, [], below(path), [namespace + name]).from, node);
  }

  /** A view that code calls by itself gets a request of any verb. */
  linkOtherUses(): void {
    for (const call of this.django.units.flatMap((unit) => this.wiring.calls(unit, new Set(["as_view"])))) {
      const { term, owner } = call;
      if (owner.kind !== Kind.Function || this.served.has(`${term.unit.file.path}:${term.id}`)) continue;
      const site = { ...this.wiring.siteOf(call), info: Weight.Step };
      for (const type of term.inner.inner.definitions()) runViewClass(this.wiring, site, type, "");
    }
  }

  private factsOf(fn: Def, view: Term, type?: Def): RouteFacts {
    const { wiring } = this;
    const lineage = type ? wiring.evaluator.classes.lineageOf(type) : [];
    const mixins = (type ? wiring.evaluator.classes.outsideBasesOf(type) : []).flatMap((origin) => {
      const name = origin.startsWith("rest_framework")
        ? "permission_classes"
        : /\w+(?:Required|Test)Mixin$/.exec(origin)?.[0];
      return name ? [{ name, origin, functions: [] }] : [];
    });
    const dispatchers = (type && wiring.evaluator.classes.find(type, "dispatch")?.defs) ?? [];
    const gates = [
      ...gatesIn(wrappersOfView(wiring, view)),
      ...mixins,
      ...[...lineage, ...dispatchers, fn].flatMap((def) => gatesOn(wiring, def)),
      ...dispatchers.map((def) => ({ name: def.name, origin: undefined, functions: [def] })),
    ];
    const isStandard = gates.every(({ origin }) => /^django\.contrib\.(?:auth|admin)\./.test(origin ?? ""));
    const admitsSuperuser = gates.length > 0 && isStandard && this.django.models.users.length === 0;
    return { application: undefined, gates, options: [], admitsSuperuser };
  }

  private add(
    { owner, line }: Mention,
    methods: string[],
    addresses: Address[],
    names: string[],
    linkDoor?: Route["linkDoor"],
  ): Site {
    const paths = [...new Set(addresses.map(({ path }) => path))];
    const full = addresses.flatMap(({ namespace }) => names.map((name) => namespace + name));
    const site = this.django.entries
      .table("python")
      .add({ methods, paths, names: [...new Set(full)], owner, setUp: [], linkDoor });
    return { ...site, line };
  }

  /** What `as_view` is given, also for a view from outside the project. */
  private readOptions(site: Site, view: Term): void {
    for (const item of view.items) {
      if (item.op !== Op.Named) this.readOptions(site, item);
      else {
        this.django.entries.handlers.run(site, item);
        for (const text of textsOf(this.wiring, item)) this.django.templates.mention(site, text);
      }
    }
  }
}

/** The verbs to which a decorator limits a function. Empty for any. */
function allowedMethods(wiring: Wiring, [fn]: Def[]): string[] {
  return (fn ? wiring.decoratorsOf(fn) : []).flatMap((decorator) => {
    if (/^(?:require_http_methods|api_view)$/.test(decorator.inner.name)) return listedTexts(wiring, decorator.args[0]);
    return /^require_(GET|POST)$/.exec(decorator.name)?.slice(1) ?? [];
  });
}
