import { words } from "../../collections.js";
import { Mark } from "../../graph/edges.js";
import { ANYTHING, Kind, type Unit } from "../../graph/model.js";
import { unitsNamed } from "../../graph/program.js";
import { guessed, siteAt } from "../../graph/site.js";
import { Sort } from "../../graph/vocabulary.js";
import { Op, Use } from "../../languages/file-index.js";
import { parentOf } from "../../project/paths.js";
import type { TestFile, Wiring } from "../wiring.js";

const LOOKUPS = words("MethodByName");
const SUBCLASSES = words("__subclasses__");
const PRIVATE_GETTERS = words("__get__ __GetDependency__");
const MATCHERS = words("toMatchObject objectContaining toEqual include contain match like partialDeepStrictEqual");
/** A name, a path of names, or one in a format string. */
const SPELLED = /^[\w$.]+$|\{\w*\.[\w.]+/;

/** Members and classes that are found by reflection. */
export function wireReflection(wiring: Wiring): void {
  const { linker, evaluator } = wiring;
  for (const unit of wiring.program.units) {
    if (unit.file.language === "go") {
      for (const call of wiring.calls(unit, LOOKUPS)) {
        linker.edges.add(call.owner.node, linker.computed.anyCall, Mark.Silent, call.line);
        const folder = parentOf(unit.file.path);
        for (const sibling of wiring.program.units)
          if (!sibling.isTest && parentOf(sibling.file.path) === folder)
            linker.computed.callSpelled(wiring.siteOf(call), sibling);
      }
    }
    for (const call of unit.file.language === "python" ? wiring.calls(unit, SUBCLASSES) : []) {
      const bases = call.term.inner.inner
        .values()
        .flatMap((one) => (one.kind === Kind.Class ? one : one.kind === Kind.Subclass ? one.def : []));
      for (const type of bases.flatMap((base) => evaluator.classes.familyOf(base).slice(1))) {
        linker.creation.construct(guessed(wiring.siteOf(call)), type, type.unit.defs[0].node);
      }
    }
  }
  const namesakes = new Map<string, number>();
  for (const test of wiring.tests) {
    spellMembers(wiring, test, namesakes);
    takePrivates(wiring, test.unit);
  }
}

/** With `rewire`, a test takes what a module does not export. */
function takePrivates(wiring: Wiring, test: Unit): void {
  for (const call of test.file.language === "javascript" ? wiring.calls(test, PRIVATE_GETTERS) : []) {
    const units = test.index.imports.flatMap(({ specifier }) => unitsNamed(test, specifier));
    for (const name of call.term.args[0]?.texts() ?? []) {
      const found = units.flatMap((unit) => wiring.program.topLevel(unit, name));
      wiring.linker.names(wiring.siteOf(call), found, Use.Value);
    }
  }
}

/** A matcher reads the getters that a test spells as texts or keys. A call by a computed name may be of a method so spelled. */
function spellMembers(wiring: Wiring, test: TestFile, namesakes: Map<string, number>): void {
  const { linker } = wiring;
  const start = guessed(wiring.startOf(test));
  const names = [...test.unit.texts].flatMap((text) => SPELLED.exec(text)?.[0].split(/\W/) ?? []);
  const keys = wiring
    .calls(test.unit, MATCHERS)
    .flatMap(({ term }) => term.args.flatMap((arg) => (arg.op === Op.Record ? arg.items : [])));
  for (const name of new Set([...names, ...keys.map((key) => key.name)])) {
    if (linker.vocabularyOf(test.unit).sortOf(name) & (Sort.Accessor | Sort.StoredGetter))
      linker.dispatch.member(start, ANYTHING, name, Use.Read);
  }
  const site = siteAt(linker.edges.addNode(), start.owner, start.info);
  linker.edges.add(test.root, site.from, 0, 1, linker.computed.anyCall);
  for (const name of new Set(names)) {
    const methods = wiring.evaluator.classes.methodsNamed(name);
    if (methods.length === 0) continue;
    const node = namesakes.getOrInsertComputed(`${test.unit.file.language} ${name}`, () => {
      const any = linker.edges.addNode();
      for (const method of methods)
        if (method.unit.semantics === test.unit.semantics && !method.unit.isTest)
          linker.dispatch.guessMethod(any, method);
      return any;
    });
    linker.edges.add(site.from, node);
  }
}
