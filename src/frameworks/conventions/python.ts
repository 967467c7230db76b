import { words } from "../../collections.js";
import { type Def, Kind, type Unit } from "../../graph/model.js";
import { guessed, type Site } from "../../graph/site.js";
import type { Term } from "../../graph/term.js";
import { Op, Use } from "../../languages/file-index.js";
import { childOf, foldersUpFrom, parentOf } from "../../project/paths.js";
import type { TestFile, Wiring } from "../wiring.js";
import { Fixtures } from "./fixtures.js";

const USUAL_NAMES = { functions: /^test/, classes: /^Test/ };
const MODULE_HOOK = /^(?:(?:setup|teardown)(?:_module|_function)?|(?:setUp|tearDown)Module|load_tests|pytest_\w+)$/;
const PLAIN_BASE = /^(?:object$|unittest|django\.test|rest_framework|abc|typing)/;
const BDD = /^pytest_bdd\b/;
const STEP = /^pytest_bdd\.(?:given|when|then|step)\(\)$/;
const SCENARIOS = words("scenario scenarios");
const SKIP = /(?:^|\.)skip(?:\(\))?$/;

/** pytest, unittest and Django collect tests by their names, and call hooks and fixtures around them. */
export function wirePython(wiring: Wiring, tests: TestFile[]): void {
  const { program, linker } = wiring;
  const fixtures = new Fixtures(wiring);
  for (const test of tests) {
    const { unit } = test;
    const start = wiring.startOf(test);
    const providers = fixtures.providersOf(unit);
    for (const one of [unit, ...providers]) {
      wiring.load(start, one.file.path);
      for (const folder of foldersUpFrom(parentOf(one.file.path))) wiring.load(start, childOf(folder, "__init__.py"));
      for (const def of one.defs)
        if (def.definition.parent === 0 && MODULE_HOOK.test(def.name) && def.name !== "pytest_plugins")
          linker.names(start, def.alone, Use.Call);
    }
    const { functions } = unit.file.runner?.testNames ?? USUAL_NAMES;
    // The runner does not see what a function encloses, whatever its name.
    for (const def of unit.defs)
      if (def.definition.symbol !== null && (def.kind === Kind.Class || functions.test(def.name)))
        linker.settled.add(def);
    const marks = unit.defs.filter((def) => def.name === "pytestmark");
    for (const mark of marks) linker.names(start, mark.alone, Use.Read);
    const isSkipped = marks.some((mark) => skips(wiring.term(unit, mark.definition.value)));
    const collector = new Collector(wiring, fixtures, test);
    const site = isSkipped ? wiring.skippedStartOf(test) : start;
    const scopes = [unit, ...providers];
    fixtures.supplyAutomatic(site, scopes, [
      ...fixtures.markedOn(unit, undefined),
      ...(unit.file.runner?.fixtures ?? []),
    ]);
    runSteps(wiring, fixtures, site, scopes);
    for (const name of program.exportedNames(unit.module)) {
      for (const value of program.exported(unit.module, name))
        if ("definition" in value) collector.collect(site, name, value, scopes);
    }
  }
}

/** pytest-bdd's steps run for the files that bind scenarios. `scopes` are such a file and those that serve it. */
function runSteps(wiring: Wiring, fixtures: Fixtures, site: Site, scopes: Unit[]): void {
  const usesBdd = (unit: Unit): boolean => unit.index.imports.some(({ specifier }) => BDD.test(specifier));
  if (!scopes.some(usesBdd)) return;
  const isStep = (decorator: Term): boolean => STEP.test(decorator.origin() ?? "");
  const hasScenarios = wiring.calls(scopes[0], SCENARIOS).length > 0;
  for (const step of scopes.filter(usesBdd).flatMap(({ defs }) => defs)) {
    if (!wiring.decoratorsOf(step).some(isStep)) continue;
    wiring.linker.settled.add(step);
    if (!hasScenarios) continue;
    wiring.linker.run(site, step);
    fixtures.supply(site, step, scopes);
  }
}

function skips(mark: Term): boolean {
  return mark.op === Op.Sequence ? mark.items.some(skips) : SKIP.test(mark.dotted);
}

class Collector {
  private readonly names: typeof USUAL_NAMES;

  constructor(
    private readonly wiring: Wiring,
    private readonly fixtures: Fixtures,
    private readonly test: TestFile,
  ) {
    this.names = test.unit.file.runner?.testNames ?? USUAL_NAMES;
  }

  collect(outer: Site, name: string, def: Def, scopes: (Unit | Def)[]): void {
    const { wiring, fixtures } = this;
    const isFunction = def.kind === Kind.Function && this.names.functions.test(name) && !fixtures.isFixture(def);
    // A test may also be made by a call, as in `TestCart = CartMachine.TestCase`.
    const isMade = def.kind === Kind.Variable && def.unit.isTest && /^test|test(?:s|case)?$/i.test(name);
    if (!isFunction && !isMade && !(def.kind === Kind.Class && this.isTestClass(name, def))) return;
    const site = wiring.decoratorsOf(def).some(skips) ? wiring.skippedStartOf(this.test) : outer;
    if (def.kind === Kind.Class) {
      this.collectClass(site, def, [def, ...scopes]);
      return;
    }
    wiring.linker.names(site, def.alone, Use.Call);
    fixtures.supply(site, def, scopes);
  }

  private isTestClass(name: string, type: Def): boolean {
    const { classes } = this.wiring.evaluator;
    if (classes.outsideBasesOf(type).some((path) => /Test|Case|^\?$/.test(path))) return type.unit.isTest;
    return this.names.classes.test(name) && type.unit.isTest;
  }

  private collectClass(site: Site, type: Def, scopes: (Unit | Def)[]): void {
    const { wiring, fixtures } = this;
    const { linker } = wiring;
    const { classes } = wiring.evaluator;
    const lineage = classes.lineageOf(type);
    const hasOwnHooks = classes.outsideBasesOf(type).some((path) => !PLAIN_BASE.test(path));
    linker.edges.add(site.from, type.node);
    linker.edges.add(site.from, linker.creation.exactNode(type));
    fixtures.supplyAutomatic(
      site,
      scopes,
      lineage.flatMap((one) => fixtures.markedOn(one.unit, one)),
    );
    for (const name of new Set(lineage.flatMap((one) => classes.methodsOf(one)).map((member) => member.name))) {
      for (const member of classes.find(type, name)?.defs ?? []) {
        if (member.kind === Kind.Class || this.names.functions.test(name)) this.collect(site, name, member, scopes);
        // Hooks have many names, such as `setUpTestData`; what no code calls is there for the runner.
        else if (/^_*(?:(?:async)?(?:set_?up|tear_?down)|run|init|pre_|post_|fixture_)/i.test(name))
          linker.run(site, member);
        else if (hasOwnHooks && !fixtures.isFixture(member)) linker.run(guessed(site), member);
      }
    }
  }
}
