import { append, words } from "../../../collections.js";
import { Mark } from "../../../graph/edges.js";
import { type Def, Kind, type Unit } from "../../../graph/model.js";
import { unitsNamed } from "../../../graph/program.js";
import { guessed, type Site } from "../../../graph/site.js";
import type { Mention, Term } from "../../../graph/term.js";
import { type ExprId, HOLE, Op, RefFlag, Use } from "../../../languages/file-index.js";
import type { Wiring } from "../../wiring.js";
import { methodsOf } from "../classes.js";
import { NAMERS, textsOf } from "../spelling.js";
import { adminPages } from "./admin.js";
import type { Django } from "./index.js";
import { pathOfRegex } from "./url-patterns.js";
import { type Address, Views } from "./views.js";

const PATTERNS = words("path re_path url register register_converter");
const MAX_ADDRESSES = 32;
const ROOT: Address = { path: "", namespace: "" };

/** A call of `path`, or of a REST framework router's `register`. */
interface Pattern {
  call: Mention;
  view: Term;
  /** The patterns that include it, each with the namespace that it opens. */
  parents: { pattern: Pattern; namespace: string }[];
  /** A list in its own file includes it, so that the file's includers do not. */
  isNested: boolean;
}

/** Reads the URL configuration. Every file with patterns counts, since tests may pick any as their root. */
export class Urls {
  private readonly wiring: Wiring;
  private readonly byUnit = new Map<Unit, Pattern[]>();
  private readonly converters: Def[] = [];
  private readonly addresses = new Map<Pattern, Address[]>();

  constructor(private readonly django: Django) {
    this.wiring = django.entries.wiring;
  }

  read(): void {
    const { wiring, django } = this;
    for (const call of django.units.flatMap((unit) => wiring.calls(unit, PATTERNS))) this.collect(call);
    const patterns = [...this.byUnit.values()].flat();
    const outer = new Set(patterns.filter(({ view }) => view.inner.name === "include" || view.op === Op.Sequence));
    for (const pattern of outer) this.includeList(pattern);
    for (const pattern of outer) this.includeModule(pattern);

    const views = new Views(django);
    const admin = adminPages(django);
    for (const pattern of patterns) {
      const { call, view } = pattern;
      const addresses = this.addressesOf(pattern);
      const included = outer.has(pattern) ? this.targetOf(pattern) : view;
      if (included.op === Op.Member && included.name === "urls" && included.inner.values()[0]?.kind !== Kind.Module) {
        if (!this.isRouter(included.inner)) views.serveSite(call, addresses, admin, included);
      } else if (call.term.inner.name === "register") views.serveViewSet(call, addresses, view);
      else if (!outer.has(pattern)) views.serve(call, addresses, view);
      // A function may make the list that is included.
      else if (included.isCall)
        django.entries.handlers.run(guessed({ ...django.requested, owner: call.owner }), included);
      if (call.term.unit.file.kind !== "test") django.entries.handlers.takeOver(call);
    }
    views.linkOtherUses();
    this.loadOnUse();
    this.onlyLoadByName();
  }

  private collect(call: Mention): void {
    const { term } = call;
    const view = term.args[1] ?? term.get("view") ?? term.get("viewset");
    if (term.inner.name === "register_converter") {
      this.converters.push(...(term.args[0]?.definitions() ?? []));
      return;
    }
    const isPattern =
      term.inner.name === "register"
        ? this.isRouter(term.inner.inner)
        : /^django\.(?:conf\.)?urls\b/.test(term.inner.origin() ?? "");
    if (view && isPattern) append(this.byUnit, term.unit, { call, view, parents: [], isNested: false });
  }

  private isRouter(term: Term): boolean {
    const { classes } = this.wiring.evaluator;
    const bases = term
      .values()
      .flatMap((value) => (value.kind === Kind.Instance ? classes.outsideBasesOf(value.def) : []));
    return [term.origin() ?? "", ...bases].some((path) => /^rest_framework.*Router(?:\(\))?$/.test(path));
  }

  /** What `include` is given, which may stand in a pair with the name of its application. */
  private targetOf({ view }: Pattern): Term {
    const given = view.isCall ? (view.args[0] ?? view) : view;
    return given.op === Op.Sequence && given.items[1]?.text !== undefined ? given.items[0] : given;
  }

  private namespaceOf({ view }: Pattern, unit?: Unit): string {
    const declared = unit?.defs.find(({ name }) => name === "app_name");
    const own = declared && this.wiring.term(declared.unit, declared.definition.value).text;
    return view.get("namespace")?.text ?? (view.isCall ? view.args[0] : view)?.items[1]?.text ?? own ?? "";
  }

  private includeList(parent: Pattern): void {
    const { term, flags, line } = parent.call;
    for (const child of this.patternsIn(this.targetOf(parent), line, new Set())) {
      child.parents.push({ pattern: parent, namespace: this.namespaceOf(parent) });
      child.isNested ||= child.call.term.unit === term.unit && !(flags & RefFlag.Conditional);
    }
  }

  private includeModule(parent: Pattern): void {
    const target = this.targetOf(parent);
    const units = [
      ...target.texts().flatMap((name) => unitsNamed(target.unit, name)),
      ...target.values().flatMap((value) => (value.kind === Kind.Module ? value.units : [])),
    ];
    for (const unit of units) {
      const listed = unit.defs
        .filter(({ name }) => name === "urlpatterns")
        .flatMap(({ definition }) =>
          this.patternsIn(this.wiring.term(unit, definition.value), definition.line, new Set()),
        );
      for (const child of new Set([...(this.byUnit.get(unit) ?? []), ...listed])) {
        if (!child.isNested) child.parents.push({ pattern: parent, namespace: this.namespaceOf(parent, unit) });
      }
    }
  }

  /** A name stands for what it has been given before `line`, as in `urlpatterns = [path("x/", include(urlpatterns))]`. */
  private patternsIn(term: Term, line: number, seen: Set<Def>): Pattern[] {
    const { unit, id } = term;
    const all = (terms: Term[]): Pattern[] => terms.flatMap((one) => this.patternsIn(one, line, seen));
    if (term.isCall) {
      const own = this.byUnit.get(unit)?.filter(({ call }) => call.term.id === id) ?? [];
      return own.length > 0 ? own : all(term.args);
    }
    if (term.op === Op.Sequence) return all(term.items);
    if (term.op === Op.Concat) return all([term.inner, this.wiring.term(unit, unit.second(id))]);
    if (term.op === Op.Element) return all([term.inner]);
    if (term.name === "urls" && this.isRouter(term.inner)) {
      const holders = term.inner.values().filter(({ kind }) => kind === Kind.Variable);
      const isOnRouter = ({ call }: Pattern): boolean =>
        call.term.inner.name === "register" && call.term.inner.inner.values().some((one) => holders.includes(one));
      return [...this.byUnit.values()].flat().filter(isOnRouter);
    }
    return (this.wiring.program.namesOf(unit, id).filter(({ kind }) => kind === Kind.Variable) as Def[]).flatMap(
      (def) => {
        if (seen.has(def) || (def.unit === unit && def.definition.endLine >= line)) return [];
        seen.add(def);
        return this.patternsIn(this.wiring.term(def.unit, def.definition.value), def.definition.line, seen);
      },
    );
  }

  private addressesOf(pattern: Pattern): Address[] {
    const known = this.addresses.get(pattern);
    if (known) return known;
    this.addresses.set(pattern, [ROOT]);
    const { term } = pattern.call;
    const isPrefix =
      pattern.view.inner.name === "include" || pattern.view.name === "urls" || term.inner.name === "register";
    const own = textsOf(this.wiring, term.args[0] ?? term.get("route") ?? term.get("prefix")).map((text) => {
      if (term.inner.name !== "path") return pathOfRegex(text, isPrefix);
      return text === HOLE && !isPrefix ? "*" : text.replace(/^\0+\/?/, `${HOLE}/`);
    });
    const outer = pattern.parents.flatMap(({ pattern: parent, namespace }) =>
      this.addressesOf(parent).map((one) => ({ ...one, namespace: one.namespace + (namespace && `${namespace}:`) })),
    );
    const all = (outer.length > 0 ? outer : [ROOT]).flatMap((one) =>
      own.map((path) => ({ ...one, path: one.path + path })),
    );
    const distinct = [...new Map(all.map((one) => [`${one.namespace} ${one.path}`, one])).values()];
    const addresses = distinct.length > MAX_ADDRESSES ? own.map((path) => ({ ...ROOT, path: `*/${path}` })) : distinct;
    this.addresses.set(pattern, addresses);
    return addresses;
  }

  /** A text that names a URL configuration picks or reloads it, and calls none of its views. */
  private onlyLoadByName(): void {
    const { references, program } = this.wiring;
    for (const unit of this.django.units.filter(({ index }) => index.imports.some((one) => one.guessed))) {
      const isConfiguration = (expr: ExprId): boolean =>
        unit.op(expr) === Op.Import &&
        unit.index.imports[unit.first(expr)].guessed === true &&
        program
          .namesOf(unit, expr)
          .every((one) => one.kind === Kind.Module && one.units.some((file) => this.byUnit.has(file)));
      references.takeOver(unit, (_site, expr, use) => use === Use.Value && isConfiguration(expr));
    }
  }

  /** Requests and `reverse` load the configuration, and read all of it: its lists, and its handlers of errors. */
  private loadOnUse(): void {
    const { wiring, django } = this;
    const used: Site = { ...django.requested, from: wiring.linker.edges.addNode() };
    wiring.linker.edges.add(django.requested.from, used.from, Mark.Silent);
    for (const { owner } of django.units.flatMap((unit) => wiring.calls(unit, NAMERS)))
      if (owner.kind === Kind.Function) wiring.linker.edges.add(owner.node, used.from, Mark.Silent);
    for (const method of this.converters.flatMap((type) => methodsOf(wiring, type)))
      wiring.linker.run(guessed(used), method);
    for (const [unit, patterns] of this.byUnit) {
      if (unit.file.kind === "test") continue;
      wiring.load({ ...used, info: Mark.Silent }, unit.file.path);
      const lists = unit.defs.filter(({ name }) => name === "urlpatterns" || name === "app_name");
      for (const def of new Set([...lists, ...patterns.map(({ call }) => call.owner)]))
        wiring.linker.edges.add(used.from, def.node, used.info | Mark.Silent);
      for (const def of unit.defs) {
        if (/^handler\d{3}$/.test(def.name))
          wiring.linker.edges.add(django.requested.from, def.node, guessed(used).info);
      }
    }
  }
}
