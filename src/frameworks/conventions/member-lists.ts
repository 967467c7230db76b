import { words } from "../../collections.js";
import type { Unit } from "../../graph/model.js";
import { guessed } from "../../graph/site.js";
import { mentionsIn } from "../../graph/term.js";
import { HOLE, Use } from "../../languages/file-index.js";
import type { Wiring } from "../wiring.js";

const LISTERS = words("getmembers getmembers_static vars dir __dict__ getOwnPropertyNames ownKeys");
const AFFIX_TESTS = words("startswith endswith startsWith endsWith");
const COUNTERS = words("NumMethod");

/** Code that lists the members of an object may call those that it picks. */
export function wireMemberLists(wiring: Wiring): void {
  for (const unit of wiring.program.units) {
    if (unit.file.language === "go") callEach(wiring, unit);
    else if (wiring.spells(unit, LISTERS)) callByAffix(wiring, unit);
  }
}

/** As in `for name, check in getmembers(self): if name.startswith("check_")`. */
function callByAffix(wiring: Wiring, unit: Unit): void {
  const tests = wiring.calls(unit, AFFIX_TESTS);
  if (tests.length === 0) return;
  const reads = [Use.Read, Use.Value].flatMap((use) => mentionsIn(wiring.evaluator, unit, use));
  const lists = [...wiring.calls(unit, LISTERS), ...reads.filter(({ term }) => term.name === "__dict__")];
  const listers = new Set(lists.map(({ owner }) => owner));
  for (const test of tests.filter(({ owner }) => listers.has(owner))) {
    const isPrefix = test.term.inner.name.startsWith("starts");
    for (const affix of test.term.args[0]?.texts().filter((text) => /[a-z]{2}/i.test(text)) ?? [])
      wiring.linker.computed.callMatching(guessed(wiring.siteOf(test)), isPrefix ? affix + HOLE : HOLE + affix);
  }
}

/** A loop up to Go's `NumMethod()` may call any method. */
function callEach(wiring: Wiring, unit: Unit): void {
  const loops = unit.index.strings.includes("Method") ? wiring.calls(unit, COUNTERS) : [];
  for (const loop of loops) wiring.linker.computed.callMatching(guessed(wiring.siteOf(loop)), HOLE);
}
