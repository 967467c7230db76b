import { append } from "../../collections.js";
import type { Def, Unit } from "../../graph/model.js";
import { type Mention, mentionsIn } from "../../graph/term.js";
import { Use } from "../../languages/file-index.js";
import type { Wiring } from "../wiring.js";
import { type Bindings, Spelling } from "./spelling.js";

const MAX_DEPTH = 3;

/** The calls in some files, by the function that they call. */
export class Callers {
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
    return (this.byName.get(fn.name) ?? []).filter(({ term, owner }) => {
      const callees = term.inner.definitions();
      return owner !== fn && (callees.includes(fn) || (callees.length === 0 && fn.isMethod));
    });
  }

  /** The calls that a function makes. */
  in(fn: Def): Mention[] {
    return mentionsIn(this.wiring.evaluator, fn.unit, Use.Call).filter(({ owner }) => owner === fn);
  }

  /** Reads a call's arguments. Where a helper passes its own parameters on, that is done for each call of the helper. */
  trace<T>(call: Mention, read: (spelling: Spelling) => T, bindings: Bindings = new Map()): [Mention, T][] {
    const spelling = new Spelling(this.wiring, bindings);
    const found = read(spelling);
    const helper = [...spelling.unbound].find((fn) => fn.name !== "" && this.of(fn).length > 0);
    if (!helper || bindings.size >= MAX_DEPTH) return [[call, found]];
    return this.of(helper).flatMap((caller) => this.trace(caller, read, new Map([...bindings, [helper, caller.term]])));
  }
}
