import { words } from "../../collections.js";
import { Kind, type Unit } from "../../graph/model.js";
import { unitsNamed } from "../../graph/program.js";
import { guessed } from "../../graph/site.js";
import { mentionsIn, type Term } from "../../graph/term.js";
import { Op, Use } from "../../languages/file-index.js";
import { IN_SOURCE } from "../../languages/specifiers.js";
import { childOf, nameOf, parentOf } from "../../project/paths.js";
import type { TestFile, Wiring } from "../wiring.js";

const SKIPPED =
  /^(?:x(?:it|test|describe|context|specify)|(?:it|test|describe|suite|context|specify)(?:\.\w+)*\.(?:skip|todo|fixme))(?:\.\w+)*(?:\(\))?$/;
const SKIP_WORDS = words("skip todo fixme xit xtest xdescribe xcontext xspecify");
const CASES = words("it test describe suite");
const MOCKERS = words("mock unstable_mockModule module");
const UNMOCKERS = words("unmock doUnmock dontMock requireActual importActual");

/** Vitest, Jest, Mocha, node:test and Playwright all run a test by loading its file, after their setup files. */
export function wireJavaScript(wiring: Wiring, tests: TestFile[]): void {
  for (const test of tests) {
    const start = wiring.startOf(test);
    const setupFiles = test.unit.file.runner?.setupFiles ?? [];
    for (const path of [test.path, ...setupFiles]) wiring.load(start, path);
    const setups = setupFiles.flatMap((path) => wiring.program.byPath.get(path) ?? []);
    // A global setup exports the functions that the runner calls.
    for (const { module } of setups) wiring.linker.escapes.module(start, module);
    const inSource = test.unit.defs.filter(({ definition }) => definition.symbol === IN_SOURCE);
    wiring.linker.names(start, inSource, Use.Read);
    skipCases(wiring, test);
    mockModules(wiring, test, [test.unit, ...setups]);
  }
}

function skipCases(wiring: Wiring, test: TestFile): void {
  const { unit } = test;
  if (!unit.index.strings.some((text) => SKIP_WORDS.has(text))) return;
  for (const { term } of mentionsIn(wiring.evaluator, unit, Use.Call)) {
    const isSkipped = SKIPPED.test(term.inner.dotted) || (CASES.has(term.inner.name) && term.args.some(saysSkip));
    // Playwright's `test.skip(condition)` names no case.
    if (isSkipped && term.args[0]?.op !== Op.Definition)
      wiring.references.claim(term, { from: wiring.skippedStartOf(test).from });
  }
}

function saysSkip(options: Term): boolean {
  const value = options.op === Op.Record ? (options.get("skip") ?? options.get("todo")) : undefined;
  return value?.literal === "true" || Boolean(value?.text);
}

function mockModules(wiring: Wiring, test: TestFile, units: Unit[]): void {
  const kept = new Set(
    units.flatMap((unit) => wiring.calls(unit, UNMOCKERS).flatMap(({ term }) => filesNamedBy(term))),
  );
  for (const unit of kept) {
    wiring.load(wiring.startOf(test), unit.file.path);
    wiring.linker.escapes.module(guessed(wiring.startOf(test)), unit.module);
  }
  for (const { term, owner } of units.flatMap((unit) => wiring.calls(unit, MOCKERS))) {
    if (owner.kind !== Kind.TopLevel || !/^(?:vi|vitest|jest|mock)$/.test(term.inner.inner.name)) continue;
    const [, replacement] = term.args;
    const keepsOriginal =
      replacement?.get("spy") || replacement?.definitions().some((factory) => factory.definition.parameters);
    for (const mocked of filesNamedBy(term)) {
      if (keepsOriginal || kept.has(mocked)) continue;
      const { path } = mocked.file;
      const manual = replacement
        ? undefined
        : wiring.program.byPath.get(childOf(parentOf(path), `__mocks__/${nameOf(path)}`));
      if (manual) {
        wiring.handOut(wiring.startOf(test), manual);
        if (
          wiring.calls(manual, UNMOCKERS).length > 0 ||
          manual.index.imports.some((_, id) => wiring.program.resolution(manual, id).loads.includes(path))
        )
          continue;
      }
      // An automatic mock is made from the real module, which is therefore loaded, and keeps its constants.
      const isAutomatic = !replacement && !manual;
      for (const def of mocked.defs) if (!isAutomatic || def.kind === Kind.Function) test.blocked.push(def.node);
    }
  }
}

/** The files that the first argument of a call names, as a specifier or as `import("...")`. */
function filesNamedBy({ unit, args: [first] }: Term): Unit[] {
  const specifier = first?.op === Op.Import ? unit.index.imports[unit.first(first.id)].specifier : first?.text;
  return specifier ? unitsNamed(unit, specifier) : [];
}
