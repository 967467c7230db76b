import { append } from "../../collections.js";
import type { Def, Unit } from "../../graph/model.js";
import { type Mention, mentionsIn } from "../../graph/term.js";
import { Use } from "../../languages/file-index.js";
import type { Wiring } from "../wiring.js";
import { type Bindings, Spelling } from "./spelling.js";

const MAX_DEPTH = 3;
/** A call of such a name on something unknown is not taken for a call of a helper. */
const COMMON = /^(?:get|post|put|patch|delete|head|options|request|open|run|invoke)$/i;

/** The calls in some files, by the function that they call. */
export class Callers {
  private readonly known = new Map<Def, Mention[]>();
  private byName: Map<string, Mention[]> | undefined;

  constructor(
    private readonly wiring: Wiring,
    private readonly units: Unit[],
  ) {}

  of(fn: Def): Mention[] {
    if (!this.byName) {
      this.byName = new Map();
      for (const unit of this.units) {
        for (const call of mentionsIn(this.wiring.evaluator, unit, Use.Call))
          append(this.byName, call.term.inner.name, call);
      }
    }
    const namesakes = this.byName.get(fn.name) ?? [];
    return this.known.getOrInsertComputed(fn, () =>
      namesakes.filter(({ term, owner }) => {
        const callees = term.inner.definitions();
        return owner !== fn && (callees.includes(fn) || (callees.length === 0 && fn.isMethod && !COMMON.test(fn.name)));
      }),
    );
  }

  /** The calls that a function makes. */
  in(fn: Def): Mention[] {
    return mentionsIn(this.wiring.evaluator, fn.unit, Use.Call).filter(({ owner }) => owner === fn);
  }

  /** Reads a call's arguments. Where a helper passes its own parameters on, that is done for each call of the helper. */
  trace<T>(call: Mention, read: (spelling: Spelling) => T, bindings: Bindings = new Map()): [Mention, T][] {
    const spelling = new Spelling(this.wiring, bindings);
    const found = spelling.together(read);
    let helper: Def | undefined = call.owner;
    while (helper && !(spelling.unbound.has(helper) && helper.name !== "" && this.of(helper).length > 0))
      helper = helper.parent;
    if (!helper || bindings.size >= MAX_DEPTH) return found.map((one) => [call, one]);
    return this.of(helper).flatMap((caller) =>
      this.trace(caller, read, new Map([...bindings, [helper as Def, caller.term]])),
    );
  }
}
