import { getOrCreate } from "../collections.js";
import { Op, REF_SIZE, RefField, USE_MASK, Use } from "../languages/file-index.js";
import { Mark } from "./edges.js";
import type { Linker } from "./linker.js";
import type { Def, Unit } from "./model.js";

const ANY_ERROR = /^(?:Base)?Exception$/;

/** A method that does nothing but fail would fail its test, so it runs only where something expects that failure. */
export class Stubs {
  private readonly calls = new Map<Def, number>();

  constructor(private readonly linker: Linker) {}

  /** Reached when the stub may be called. */
  callNode(stub: Def): number {
    return getOrCreate(this.calls, stub, () => this.linker.edges.addNode());
  }

  /** Call once nothing more is run. */
  finish(): void {
    if (this.calls.size === 0) return;
    const { edges, program } = this.linker;
    const expected = edges.addNode();
    const catchers: Def[] = [];
    for (const def of program.units.flatMap(expectersIn)) {
      // Go's `recover` may be any number of calls away.
      if (def.unit.isTest || def.unit.semantics.isStatic) edges.add(def.node, expected, Mark.Silent);
      else catchers.push(def);
    }
    for (const [stub, node] of this.calls) {
      // Source code catches it to learn whether a method is implemented, so it names that method.
      const own = catchers.filter(({ unit }) => unit === stub.unit || unit.index.strings.includes(stub.name));
      for (const needs of [expected, ...own.map((def) => def.node)]) edges.add(node, stub.node, 0, 0, needs);
    }
  }
}

function expectersIn(unit: Unit): Def[] {
  const { refs, strings } = unit.index;
  const { stubFailure } = unit.semantics;
  if (!stubFailure || !strings.some((text) => stubFailure.test(text) || ANY_ERROR.test(text))) return [];
  // A test may also look for it in some output.
  if (unit.isTest && !unit.semantics.isStatic && [...unit.texts].some((text) => stubFailure.test(text)))
    return [unit.defs[0]];
  const expecters: Def[] = [];
  for (let at = 0; at < refs.length; at += REF_SIZE) {
    const use = refs[at + RefField.Use] & USE_MASK;
    const expr = refs[at + RefField.Expr];
    // Python calls the error in order to raise it, while Go calls what catches it.
    const isExpecting = unit.semantics.isStatic
      ? use === Use.Call
      : use === Use.Catch || (unit.isTest && (use === Use.Argument || use === Use.Value));
    if (!isExpecting) continue;
    const named = unit.op(expr) === Op.Call ? [unit.first(expr)] : unit.options(expr);
    const isAnyError =
      use === Use.Argument &&
      ANY_ERROR.test(unit.nameOf(expr)) &&
      /raises/i.test(unit.nameOf(unit.first(refs[at + RefField.Extra])));
    if (isAnyError || named.some((one) => stubFailure.test(unit.nameOf(one))))
      expecters.push(unit.defs[refs[at + RefField.Owner]]);
  }
  return expecters;
}
