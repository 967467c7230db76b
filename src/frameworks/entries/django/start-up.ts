import { Mark } from "../../../graph/edges.js";
import { type Def, Kind, type Unit } from "../../../graph/model.js";
import { guessed, type Site } from "../../../graph/site.js";
import { type Mention, mentionsIn } from "../../../graph/term.js";
import { Op, passesAllOn, Trait, Use } from "../../../languages/file-index.js";
import { MIGRATION } from "../../../project/names.js";
import { classesFrom, methodsOf } from "../classes.js";
import { imports } from "../usage.js";
import type { Django } from "./index.js";

/** What Django imports from each installed application. */
const APPLICATION_FILE = /(?:^|\/)(?:models|admin|apps)(\/__init__)?\.py$/;
const SETTING = /^(?:INSTALLED_APPS|MIDDLEWARE|ROOT_URLCONF|DATABASES|REST_FRAMEWORK)$/;
const SETTINGS_FILE = /(?:^|\/)settings\/|settings\w*\.py$/;
/** Logging's settings name a class under the key `()`, or in a module of that purpose. */
const FOR_LIBRARIES = /log|middleware|backend|storage|validator|router|hasher|authentication|permission/i;
const FOR_EACH_REQUEST = /^(?:__init__|__call__|process_request|process_response|process_view)$/;

/** What Django loads and runs before any test, and what its settings name. */
export function startUp(django: Django): void {
  const { entries, units, start } = django;
  const { wiring } = entries;
  const migrators = units
    .filter(({ isTest, texts }) => isTest && texts.has("migrate"))
    .concat(units.filter((unit) => unit.isTest && imports(unit, /^django\.db\.migrations|^django_test_migrations/)));
  for (const unit of units) {
    const { path } = unit.file;
    const found = APPLICATION_FILE.exec(path);
    if (found && (found[1] || imports(unit, /^django\b/)))
      wiring.load(unit.file.auxiliary ? guessed(start) : start, path);
    if (MIGRATION.test(path)) migrate(django, unit, migrators);
    const isSettings = holdsSettings(unit);
    if (isSettings) readSettings(django, unit);
    for (const mention of namedInTexts(django, unit)) runNamed(django, mention, isSettings);
  }
  for (const config of classesFrom(wiring, units, /\.\w*AppConfig$|\.AdminConfig$/)) {
    wiring.linker.creation.construct(start, config);
    for (const ready of methodsOf(wiring, config).filter(({ name }) => name === "ready"))
      wiring.linker.run(start, ready);
  }
}

function holdsSettings({ file, defs, index }: Unit): boolean {
  if (file.kind === "test") return false;
  return (
    defs.some(({ name }) => SETTING.test(name)) ||
    ((index.strings.includes("configure") || SETTINGS_FILE.test(file.path)) &&
      index.strings.some((name) => SETTING.test(name))) ||
    (SETTINGS_FILE.test(file.path) && passesAllOn(index))
  );
}

/** Django may read any setting for any test. The code that a setting names is linked apart from it. */
function readSettings({ entries: { wiring }, start }: Django, unit: Unit): void {
  wiring.load(guessed(start), unit.file.path);
  for (const def of unit.defs) {
    if (def.kind === Kind.Variable && /^[A-Z]/.test(def.name))
      wiring.linker.edges.add(start.from, def.node, guessed(start).info);
  }
  wiring.references.takeOver(unit, (_site, expr) => isNamedInText(unit, expr));
}

function isNamedInText(unit: Unit, expr: number): boolean {
  return unit.op(expr) === Op.Import && unit.index.imports[unit.first(expr)].guessed === true;
}

function namedInTexts({ entries: { wiring } }: Django, unit: Unit): Mention[] {
  if (!unit.index.imports.some(({ guessed: isText }) => isText)) return [];
  return mentionsIn(wiring.evaluator, unit, Use.Value).filter(({ term }) => isNamedInText(unit, term.id));
}

/** Middleware, context processors, backends and validators: Django calls whatever a dotted path names. */
function runNamed(django: Django, mention: Mention, isSettings: boolean): void {
  const { wiring, handlers } = django.entries;
  const { term, owner } = mention;
  const { specifier } = term.unit.index.imports[term.unit.first(term.id)];
  const isMiddleware = owner.name.startsWith("MIDDLEWARE") || /middleware/i.test(specifier);
  let site: Site = guessed(isSettings ? django.start : wiring.siteOf(mention));
  if (isSettings && isMiddleware) site = django.requested;
  else if (isSettings && specifier.includes("context_processor"))
    site = { ...django.requested, from: django.templates.rendered };
  else if (isSettings && owner.name === "REST_FRAMEWORK") site = guessed(django.requested);
  const { loads } = wiring.program.resolution(term.unit, term.unit.first(term.id));
  for (const path of isSettings ? loads : [])
    wiring.load({ ...guessed(site), info: guessed(site).info | Mark.Silent }, path);
  for (const def of term.definitions()) {
    if (def.kind === Kind.Function && isSettings) handlers.run({ ...site, owner }, term);
    if (def.kind !== Kind.Class || django.models.all.has(def)) continue;
    wiring.linker.creation.construct(site, def);
    // Other source code names a class in order to load it and call it by itself.
    const isForProject =
      !isSettings && !term.unit.isTest && !FOR_LIBRARIES.test(specifier) && !term.unit.texts.has("()");
    if (isForProject) wiring.linker.hooks.giveAway(site, def);
    for (const method of methodsOf(wiring, def).filter(({ name }) => !/^_[a-z]/.test(name))) {
      if (!isForProject) wiring.linker.run(FOR_EACH_REQUEST.test(method.name) ? site : guessed(site), method);
      else if (!method.has(Trait.Constructor)) wiring.linker.dispatch.guessAnywhere(def, method);
    }
  }
}

/** The test database is built by running each migration forwards. Only a test that migrates by itself goes back. */
function migrate({ entries: { wiring }, start }: Django, unit: Unit, migrators: Unit[]): void {
  const run = (site: Site, functions: Def[] = []): void => {
    wiring.load({ ...site, info: site.info | Mark.Silent }, unit.file.path);
    for (const fn of functions) wiring.linker.run(site, fn);
  };
  for (const { term } of wiring.calls(unit, new Set(["RunPython"]))) {
    const [forwards = term.get("code"), backwards = term.get("reverse_code")] = term.args;
    run(guessed(start), forwards?.definitions());
    for (const { defs } of migrators) run(guessed({ ...start, from: defs[0].node }), backwards?.definitions());
  }
}
