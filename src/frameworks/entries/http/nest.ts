import { type Def, Kind } from "../../../graph/model.js";
import { guessed, type Site, siteAt, Weight } from "../../../graph/site.js";
import type { Term } from "../../../graph/term.js";
import { Op } from "../../../languages/file-index.js";
import type { Wiring } from "../../wiring.js";
import { type Entries, placeOf } from "../context.js";
import { readReplacedProviders } from "../replaced-providers.js";
import { gatesIn, type RouteFacts } from "../route-facts.js";
import { listedTexts } from "../spelling.js";
import type { Framework } from "../usage.js";
import { readNestHooks } from "./nest-hooks.js";
import { joinPaths } from "./paths.js";

const nest: Framework = { name: "nestjs", language: "javascript", packages: /^@nestjs\/common$/ };
const ROUTE = /^(?:Get|Post|Put|Patch|Delete|Head|Options|All|Sse)$/;

/** Controllers declare their routes with decorators, and a container creates them with what they ask for. */
export function readNest(entries: Entries): void {
  const { wiring, usage } = entries;
  const units = usage.unitsOf(nest).filter((unit) => !unit.isTest);
  readNestHooks(wiring, usage.unitsOf(nest));
  readReplacedProviders(wiring, usage.unitsOf(nest));
  const global = units.flatMap((unit) => wiring.calls(unit, new Set(["setGlobalPrefix"])));
  const roots = units.flatMap((unit) => wiring.calls(unit, new Set(["create"])));
  const starts = roots.filter(({ term }) => term.inner.inner.name === "NestFactory").map(({ owner }) => owner.node);
  const [globalPrefix = ""] = global.flatMap(({ term }) => listedTexts(wiring, term.args[0]));
  for (const type of units.flatMap((unit) => unit.defs)) {
    const controller = wiring.decoratorsOf(type).find(({ inner }) => inner.name === "Controller");
    if (!controller || type.kind !== Kind.Class) continue;
    const [options] = controller.args;
    const prefixes = pathsIn(wiring, options?.op === Op.Record ? options.get("path") : options);
    const version = options?.get("version")?.text;
    const { classes } = wiring.evaluator;
    for (const method of classes.lineageOf(type).flatMap((one) => classes.methodsOf(one))) {
      for (const route of wiring.decoratorsOf(method).filter(({ inner }) => ROUTE.test(inner.name))) {
        const own = prefixes.flatMap((prefix) => pathsIn(wiring, route.args[0]).map((path) => joinPaths(prefix, path)));
        const versioned = own.map((path) => joinPaths(version ? `v${version}` : "", path));
        // A test's application seldom has the prefix that the real one is given.
        const paths = [...new Set([...versioned.map((path) => joinPaths(globalPrefix, path)), ...versioned, ...own])];
        const methods = { All: [], Sse: ["GET"] }[route.inner.name] ?? [route.inner.name.toUpperCase()];
        const site = entries.table("javascript").add({ methods, paths, owner: type, setUp: [type.node, ...starts] });
        wiring.linker.run(site, method);
        provide(wiring, { ...site, info: Weight.Step }, type, new Set());
        // Pipes turn what is sent into the classes of the parameters, and run the decorators of their fields.
        for (const dto of typesOf(wiring, method))
          wiring.linker.creation.construct({ ...site, info: Weight.Step }, dto);
        wiring.linker.settled.add(method);
        entries.markRoute([method], nest.name, methods, paths[0], placeOf(method), () => factsOf(wiring, type, method));
        for (const one of [type, method].flatMap((def) => wiring.decoratorsOf(def))) enhance(wiring, site, one);
      }
    }
  }
}

function factsOf(wiring: Wiring, type: Def, method: Def): RouteFacts {
  const decorators = [type, method].flatMap((def) => wiring.decoratorsOf(def));
  const named = (name: string): Term[] => decorators.filter(({ inner }) => inner.name === name);
  return { application: undefined, gates: gatesIn(named("UseGuards")), options: named("HttpCode") };
}

function pathsIn(wiring: Wiring, term: Term | undefined): string[] {
  return term ? listedTexts(wiring, term) : [""];
}

/** Creates a class and the providers that its constructor names. */
function provide(wiring: Wiring, site: Site, type: Def, seen: Set<Def>): void {
  if (seen.has(type)) return;
  seen.add(type);
  const { classes } = wiring.evaluator;
  wiring.linker.creation.construct(site, type);
  for (const wanted of (classes.find(type, "constructor")?.defs ?? []).flatMap((one) => typesOf(wiring, one)))
    if (wanted.definition.decorators) provide(wiring, site, wanted, seen);
}

function typesOf(wiring: Wiring, { unit, definition }: Def): Def[] {
  return (definition.parameters ?? [])
    .flatMap(({ type }) => wiring.term(unit, type).values())
    .flatMap((value) => (value.kind === Kind.Instance && value.def.kind === Kind.Class ? [value.def] : []));
}

const ENHANCERS: Record<string, string> = {
  UseGuards: "canActivate",
  UseInterceptors: "intercept",
  UsePipes: "transform",
  UseFilters: "catch",
};

function enhance(wiring: Wiring, site: Site, decorator: Term): void {
  if (!Object.hasOwn(ENHANCERS, decorator.inner.name)) return;
  const name = ENHANCERS[decorator.inner.name];
  for (const type of decorator.args.flatMap((arg) => (arg.op === Op.New ? arg.inner : arg).definitions())) {
    if (type.kind !== Kind.Class) continue;
    const inside = siteAt(site.from, type, Weight.Step);
    provide(wiring, inside, type, new Set());
    for (const method of wiring.evaluator.classes.find(type, name)?.defs ?? [])
      wiring.linker.run(name === "catch" ? guessed(inside) : inside, method);
  }
}
