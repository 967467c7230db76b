import { words } from "../../collections.js";
import { ANYTHING, Kind, type Unit, type Value } from "../../graph/model.js";
import { unitsNamed } from "../../graph/program.js";
import { guessed, type Site } from "../../graph/site.js";
import type { Mention } from "../../graph/term.js";
import { Use } from "../../languages/file-index.js";
import { stemOf } from "../../project/paths.js";
import type { Wiring } from "../wiring.js";

const EVALUATORS = words("exec eval Function runInContext runInNewContext runInThisContext");
/** A call with arguments. Prose writes `name()`. */
const CALL = /[A-Za-z_$][\w$]*(?=\((?!\)))/g;
const MEMBER = /\b[A-Za-z_]\w*\.[A-Za-z_]\w*(?![\w.])/g;
const IMPORTED = /(?<=\bfrom [\w.]{1,200} import (?:\w{1,80}, ){0,20})\w+/g;

/** A project that compiles texts to code, as template engines do, may call whatever its texts call. */
export function wireGeneratedCode(wiring: Wiring): void {
  const sources = wiring.program.units.filter(({ isTest, file }) => !isTest && !file.auxiliary);
  for (const units of Map.groupBy(sources, ({ file }) => file.workspace).values()) {
    const calls = units.flatMap((unit) => evaluationsIn(wiring, unit));
    if (calls.length === 0) continue;
    const site = wiring.afterAny(calls);
    // A file that spells the call of its own class is describing an instance.
    const names = new Set(
      units.flatMap((unit) => [...namesIn(unit, CALL)].filter((name) => !unit.defs.some((def) => def.name === name))),
    );
    const others = units.flatMap((unit) => [...listedNames(wiring, unit), ...namesIn(unit, IMPORTED)]);
    useNames(wiring, guessed(site), new Set([...names, ...others]), units);
    useMembers(wiring, guessed(site), units);
    // Its objects are then in the hands of that code.
    for (const type of wiring.evaluator.classes.all.filter(
      ({ name, unit }) => names.has(name) && units.includes(unit),
    )) {
      const methods = wiring.evaluator.classes.familyOf(type).flatMap((one) => wiring.evaluator.classes.methodsOf(one));
      for (const method of methods) wiring.linker.dispatch.guessMethod(site.from, method);
    }
  }
}

/** Generated code may read a property, call a private method, or use what one of the project's modules has. */
function useMembers({ linker, program }: Wiring, site: Site, units: Unit[]): void {
  const byStem = Map.groupBy(units, ({ file }) => stemOf(file.path));
  for (const pair of new Set(units.flatMap((unit) => [...namesIn(unit, MEMBER)]))) {
    const [holder, name] = pair.split(".");
    linker.dispatch.member(site, ANYTHING, name, /^_[a-z]/i.test(name) ? Use.Call : Use.Read, false);
    const exported = (byStem.get(holder) ?? []).flatMap(({ module }) => program.exported(module, name));
    const own = exported.filter((one) => "definition" in one);
    linker.names(site, own, Use.Value);
  }
}

/** A test may evaluate its own texts, or code that it reads, such as a manual's examples, with the modules that it imports. */
export function wireEvaluations(wiring: Wiring): void {
  for (const { unit } of wiring.tests) {
    const calls = evaluationsIn(wiring, unit);
    if (calls.length === 0) continue;
    const site = wiring.afterAny(calls);
    runSnippets(wiring, site, unit);
    if (calls.every(({ term }) => term.args[0]?.texts().length)) continue;
    const whole = unit.index.imports.flatMap(({ name, specifier }) => (name === "*" ? specifier : []));
    for (const { module } of whole.flatMap((specifier) => unitsNamed(unit, specifier)))
      wiring.linker.escapes.module(guessed(site), module);
  }
}

function evaluationsIn(wiring: Wiring, unit: Unit): Mention[] {
  const isStandard = (one: Value): boolean => one.kind === Kind.External && /^(?:(?:node:)?vm\.)?\w+$/.test(one.path);
  return wiring.calls(unit, EVALUATORS).filter(({ term }) => term.inner.values().some(isStandard));
}

/** A test passes a program as a text, which may use whatever of the project it names. */
export function runSnippets(wiring: Wiring, site: Site, test: Unit): void {
  const sources = wiring.program.units.filter(
    ({ isTest, file }) => !isTest && !file.auxiliary && file.workspace === test.file.workspace,
  );
  useNames(wiring, guessed(site), namesIn(test, /[A-Za-z_$][\w$]*(?=[(.])/g), sources);
}

/** The names of its own functions that a file spells as texts, other than in its list of exports, or as private members. */
function listedNames(wiring: Wiring, unit: Unit): string[] {
  const exported = unit.defs
    .filter(({ name }) => name === "__all__")
    .flatMap(({ definition }) => wiring.term(unit, definition.value).items);
  const privates = namesIn(unit, /(?<=\.)_[A-Za-z]\w*/g);
  return unit.defs
    .flatMap(({ kind, name }) => (kind === Kind.Variable ? [] : name))
    .filter((name) => privates.has(name) || (unit.texts.has(name) && !exported.some(({ text }) => text === name)));
}

function namesIn({ texts }: Unit, pattern: RegExp): Set<string> {
  return new Set([...texts].flatMap((text) => text.match(pattern) ?? []));
}

function useNames({ linker }: Wiring, site: Site, names: Set<string>, sources: Unit[]): void {
  for (const name of names) linker.dispatch.member(site, ANYTHING, name, Use.Call);
  for (const def of sources.flatMap((unit) => unit.defs)) {
    if (names.has(def.definition.symbol as string)) linker.names(site, def.alone, Use.Value);
  }
}
