import { append, words } from "../../collections.js";
import { isCollection } from "../../graph/members.js";
import { type Def, Kind, type Unit, unionOf, type Values } from "../../graph/model.js";
import { unitsNamed } from "../../graph/program.js";
import { guessed, type Site } from "../../graph/site.js";
import type { Mention, Term } from "../../graph/term.js";
import { Op, Trait, Use } from "../../languages/file-index.js";
import { childOf, foldersUpFrom, parentOf } from "../../project/paths.js";
import type { Wiring } from "../wiring.js";

const BY_NAME = words("getfixturevalue usefixtures lazy_fixture lf");

/** Plugins ask for these, where a project defines them. */
const FOR_PLUGINS =
  words(`anyio_backend event_loop event_loop_policy django_db_setup django_db_modify_db_settings vcr_config
  browser_context_args celery_config`);
/** Plugins build these from the project's `app` fixture. */
const FROM_APP = words("client live_server config");

type Table = Map<string, Def[]>;

/** pytest's fixtures: which one a name means where, and what it gives. */
export class Fixtures {
  private readonly tables = new Map<Unit | Def, Table>();
  private readonly naming = new Map<Unit, Map<Def, Mention[]>>();
  private readonly opened = new Set<string>();
  private readonly providers = new Map<Unit, Unit[]>();

  constructor(private readonly wiring: Wiring) {
    wiring.evaluator.suppliers.push((fn, name) => this.valuesFor(fn, name));
  }

  /** The `conftest.py` files and plugins that serve a file, nearest first. */
  providersOf(unit: Unit): Unit[] {
    return this.providers.getOrInsertComputed(unit, () => {
      const { program } = this.wiring;
      const conftests = foldersUpFrom(parentOf(unit.file.path)).flatMap(
        (folder) => program.byPath.get(childOf(folder, "conftest.py")) ?? [],
      );
      const runners = unit.file.runner ? [unit.file.runner] : unit.file.workspace.runners;
      const preloaded = runners.flatMap((runner) => runner.preloadedModules ?? []);
      // The set grows while it is read, since a plugin may name further ones.
      const all = new Set([unit, ...conftests, ...preloaded.flatMap((name) => unitsNamed(unit, name))]);
      for (const one of all) {
        const lists = one.defs.filter((def) => def.name === "pytest_plugins");
        for (const name of lists.flatMap((def) => textsIn(this.wiring.term(one, def.definition.value))))
          for (const plugin of unitsNamed(unit, name)) all.add(plugin);
      }
      return [...all].slice(1);
    });
  }

  /** Runs what a test or fixture asks for. `scopes` are where names are looked up, nearest first. */
  supply(site: Site, fn: Def, scopes: (Unit | Def)[]): void {
    const pending = this.requestsOf(site, fn);
    const seen = new Set<Def>();
    for (const name of pending) this.provide(site, name, scopes, pending, seen);
  }

  /** Runs the fixtures that apply without being asked for. */
  supplyAutomatic(site: Site, scopes: (Unit | Def)[], extra: string[]): void {
    const automatic = scopes.flatMap((scope) =>
      [...this.tableOf(scope)].filter(([, defs]) =>
        defs.some((def) => this.optionOf(def, "autouse")?.literal === "True"),
      ),
    );
    const pending = [...extra, ...FOR_PLUGINS, ...automatic.map(([name]) => name)];
    const seen = new Set<Def>();
    for (const name of pending) this.provide(site, name, scopes, pending, seen);
  }

  private provide(site: Site, name: string, scopes: (Unit | Def)[], pending: string[], seen: Set<Def>): void {
    for (const scope of scopes) {
      const fixtures = this.tableOf(scope).get(name) ?? [];
      for (const fixture of fixtures.filter((one) => !seen.has(one))) {
        seen.add(fixture);
        this.wiring.linker.run(site, fixture);
        for (const wanted of this.requestsOf(site, fixture)) pending.push(wanted);
      }
      // A fixture that asks for its own name gets the one that it overrides.
      if (
        fixtures.length > 0 &&
        !fixtures.some((one) => one.definition.parameters?.some((parameter) => parameter.name === name))
      )
        return;
    }
    if (FROM_APP.has(name)) pending.push("app");
    // A call may have made the fixture, as in `database = factories.postgres()`.
    for (const scope of scopes) {
      const values = "definition" in scope ? [] : this.wiring.program.exported(scope.module, name);
      for (const made of values) {
        if (made.kind !== Kind.Variable || made.unit.op(made.definition.value) !== Op.Call) continue;
        this.wiring.linker.names(guessed(site), made.alone, Use.Value);
      }
    }
  }

  private namingCalls(unit: Unit): Map<Def, Mention[]> {
    return this.naming.getOrInsertComputed(unit, () =>
      Map.groupBy(this.wiring.calls(unit, BY_NAME), ({ owner }) => owner),
    );
  }

  private requestsOf(site: Site, fn: Def): string[] {
    const named = this.namingCalls(fn.unit).get(fn) ?? [];
    const args = named.flatMap(({ term }) => term.args);
    // A name that is not written there most often comes from a table of parameters. Once for each test file is enough.
    const key = `${site.from} ${fn.unit.file.path} ${fn.parent?.node}`;
    const isOpen = args.some(({ op }) => op !== Op.Text) && !this.opened.has(key);
    if (isOpen) this.opened.add(key);
    return [
      ...(fn.definition.parameters ?? []).map(({ name }) => name),
      ...args.flatMap(textsIn),
      ...(isOpen ? fn.unit.texts : []),
    ];
  }

  /** The names in `usefixtures` marks that belong to a class or a module. */
  markedOn(unit: Unit, owner: Def | undefined): string[] {
    return [...this.namingCalls(unit)]
      .flatMap(([one, calls]) => (one === owner || one.name === "pytestmark" ? calls : []))
      .flatMap(({ term }) => term.args.flatMap(textsIn));
  }

  isFixture(def: Def): boolean {
    return def.kind === Kind.Function && this.decoratorOf(def) !== undefined;
  }

  private decoratorOf(def: Def): Term | undefined {
    return this.wiring
      .decoratorsOf(def)
      .find((one) => /^(?:yield_)?fixture$/.test((one.isCall ? one.inner : one).name));
  }

  private optionOf(fixture: Def, name: string): Term | undefined {
    return this.decoratorOf(fixture)?.get(name);
  }

  private tableOf(scope: Unit | Def): Table {
    return this.tables.getOrInsertComputed(scope, () => {
      const { program, evaluator, linker } = this.wiring;
      const members =
        "definition" in scope
          ? evaluator.classes.lineageOf(scope).flatMap((type) => evaluator.classes.methodsOf(type))
          : program.exportedNames(scope.module).flatMap((name) => program.exported(scope.module, name));
      const table: Table = new Map();
      for (const def of members) {
        if (def.kind !== Kind.Function || !this.isFixture(def)) continue;
        append(table, this.optionOf(def, "name")?.text ?? def.name, def);
        linker.settled.add(def);
      }
      return table;
    });
  }

  private valuesFor(fn: Def, name: string): Values | undefined {
    if (!fn.unit.isTest || fn.unit.file.language !== "python" || fn.definition.symbol === null) return undefined;
    const { evaluator } = this.wiring;
    const scopes = [...(fn.isMethod ? [fn.parent as Def] : []), fn.unit, ...this.providersOf(fn.unit)];
    const fixtures = scopes
      .map((scope) =>
        this.tableOf(scope)
          .get(name)
          ?.filter((one) => one !== fn),
      )
      .find((found) => found?.length);
    return (
      fixtures &&
      unionOf(fixtures, (fixture) =>
        unionOf(evaluator.returnedBy(fixture), (value) =>
          fixture.has(Trait.Generator) && isCollection(value) ? evaluator.members.elementsOf(value) : value.alone,
        ),
      )
    );
  }
}

function textsIn(term: Term): string[] {
  return term.op === Op.Sequence ? term.items.flatMap((item) => item.texts()) : term.texts();
}
