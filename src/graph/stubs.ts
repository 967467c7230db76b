import { REF_SIZE, RefField, RefFlag, UNKNOWN, USE_MASK, Use } from "../languages/file-index.js";
import { Mark } from "./edges.js";
import type { Linker } from "./linker.js";
import type { Def, Unit } from "./model.js";
import type { Site } from "./site.js";
import { mentionsIn } from "./term.js";

const ANY_ERROR = /^(?:(?:Base)?Exception|RuntimeError)$/;
const CATCHERS = /raises|suppress/i;
const EXPECTS_FAILURE = /^(?:xfail|expectedFailure)$/;

/** A method that does nothing but fail would fail its test, so it runs only where something expects that failure. */
export class Stubs {
  private readonly calls = new Map<Def, number>();
  private readonly expecters = new Map<Unit, [Def, boolean][]>();

  constructor(private readonly linker: Linker) {}

  /** Reached when the stub may be called. */
  callNode(stub: Def): number {
    return this.calls.getOrInsertComputed(stub, () => this.linker.edges.addNode());
  }

  /** Its function names the very error with which a stub fails, and it stands where an error is awaited. */
  isExpectedAt({ owner, line }: Site): boolean {
    const isNamed = this.expectersOf(owner.unit).some(([one, isSpecific]) => one === owner && isSpecific);
    const calls = isNamed ? mentionsIn(this.linker.evaluator, owner.unit, Use.Call) : [];
    return calls.some((call) => call.line <= line && line <= call.extra && CATCHERS.test(call.term.inner.name));
  }

  private expectersOf(unit: Unit): [Def, boolean][] {
    return this.expecters.getOrInsertComputed(unit, expectersIn);
  }

  /** Call once nothing more is run. */
  finish(): void {
    if (this.calls.size === 0) return;
    const { edges, program } = this.linker;
    const expected = edges.addNode();
    const catchers: Def[] = [];
    for (const unit of program.units) {
      for (const [def, isSpecific] of this.expectersOf(unit)) {
        if (isSpecific || unit.isTest) edges.add(def.node, expected, Mark.Silent);
        else catchers.push(def);
      }
    }
    for (const [stub, node] of this.calls) {
      // Nearly every program catches all errors somewhere, so that counts only beside a call of this method.
      const own = catchers.filter(({ unit }) => unit === stub.unit || unit.index.strings.includes(stub.name));
      for (const needs of [expected, ...own.map((def) => def.node)]) edges.add(node, stub.node, 0, 0, needs);
    }
  }
}

/** The code that expects an error, each with whether it is that very one. */
function expectersIn(unit: Unit): [Def, boolean][] {
  const { refs } = unit.index;
  const { stubFailure, isStatic } = unit.semantics;
  if (!stubFailure) return [];
  // A test may also look for it in some output.
  if (unit.isTest && !isStatic && [...unit.texts].some((text) => stubFailure.test(text))) return [[unit.defs[0], true]];
  const expecters: [Def, boolean][] = [];
  for (let at = 0; at < refs.length; at += REF_SIZE) {
    const use = refs[at + RefField.Use] & USE_MASK;
    const expr = refs[at + RefField.Expr];
    // Python calls the error in order to raise it, while Go calls what catches it.
    const isCall = use === Use.Call && (isStatic || unit.isTest);
    if (!isCall && (isStatic || (use !== Use.Catch && use !== Use.Argument && use !== Use.Value))) continue;
    const names = (isCall ? [unit.first(expr)] : unit.options(expr)).map((one) => unit.nameOf(one));
    const owner = unit.defs[refs[at + RefField.Owner]];
    const isCaught =
      use === Use.Catch || (use === Use.Argument && CATCHERS.test(unit.nameOf(unit.first(refs[at + RefField.Extra]))));
    if (names.some((name) => (isCall && !isStatic ? EXPECTS_FAILURE : stubFailure).test(name))) {
      expecters.push([owner, true]);
      // A decorator that names the error registers a handler for it.
      if (refs[at + RefField.Use] & RefFlag.AtLoad && !unit.isTest) expecters.push([unit.defs[0], true]);
    } else if (isCaught && (expr === UNKNOWN || names.some((name) => ANY_ERROR.test(name))))
      expecters.push([owner, false]);
  }
  return expecters;
}
