import { words } from "../../collections.js";
import { type Def, Kind } from "../../graph/model.js";
import { mentionsIn, type Term } from "../../graph/term.js";
import { HOLE, OPAQUE, Op, UNKNOWN, Use } from "../../languages/file-index.js";
import type { Wiring } from "../wiring.js";

/** Stands on both sides of a route's name, where a text holds the address of that route. */
export const NAMED = "\u0001";
/** They give the address of a route by its name. */
export const NAMERS = words("reverse reverse_lazy url_for url_path_for");
/** They give their first argument, as far as an address goes. */
const KEEPERS = words("URL Request String encodeURI quote resolve_url build_absolute_uri");
const EACH = words("each for");
const RECEIVER = /^(?:self|cls)$/;
const MAX_TEXTS = 128;
const MAX_ROWS = 256;
const MAX_STEPS = 16;

/** The call that each function is taken to serve. */
export type Bindings = ReadonlyMap<Def, Term>;

/** Works out the texts that expressions can be, through loops, tables, helpers and the names of routes. */
export class Spelling {
  /** The functions whose parameters were needed, and were not bound. */
  readonly unbound = new Set<Def>();
  private readonly tables = new Map<string, { rows: number; uses: number }>();
  private budget = 4000;

  constructor(
    private readonly wiring: Wiring,
    private bindings: Bindings = new Map(),
    private readonly picked?: { table: string; row: number },
  ) {}

  /** Reads several expressions together. If they come from one table, that is done for each of its rows. */
  together<T>(read: (spelling: Spelling) => T): T[] {
    const whole = read(this);
    const [table, { rows = 0 } = {}] = [...this.tables].find(([, { uses }]) => uses > 1) ?? [];
    if (table === undefined || rows > MAX_ROWS) return [whole];
    return Array.from({ length: rows }, (_, row) => read(new Spelling(this.wiring, this.bindings, { table, row })));
  }

  private rowsOf({ unit, id }: Term, rows: Term[]): Term[] {
    const table = `${unit.file.path}:${id}`;
    this.tables.set(table, { rows: rows.length, uses: (this.tables.get(table)?.uses ?? 0) + 1 });
    return this.picked?.table === table ? rows.slice(this.picked.row, this.picked.row + 1) : rows;
  }

  private elementsOf(list: Term, steps: number): Term[] {
    return this.options(list, steps - 1).flatMap((holder) =>
      holder.items.length > 0 && !holder.isCall ? holder.items : [this.wiring.term(list.unit, UNKNOWN)],
    );
  }

  /** Never empty. A part that is not known is a `HOLE`. */
  texts(term: Term | undefined, steps = MAX_STEPS): string[] {
    const texts = new Set((term ? this.options(term, steps) : []).flatMap((one) => this.spell(one, steps - 1)));
    return texts.size === 0 || texts.size > MAX_TEXTS ? [HOLE] : [...texts];
  }

  /** The expressions that make its value. */
  options(term: Term, steps = MAX_STEPS): Term[] {
    const { unit, id } = term;
    const unknown = [this.wiring.term(unit, UNKNOWN)];
    const further = (terms: Term[]): Term[] => terms.flatMap((one) => this.options(one, steps - 1));
    if (steps <= 0 || this.budget-- < 0) return unknown;
    switch (term.op) {
      case Op.Nothing:
        return [];
      case Op.Local:
      case Op.Named:
        return further([term.inner]);
      case Op.Either:
        return further(unit.options(id).map((option) => this.wiring.term(unit, option)));
      case Op.Parameter:
        return this.passedAs(term, steps);
      case Op.Element:
      case Op.Index: {
        const rows = this.rowsOf(term, this.elementsOf(term.inner, steps));
        return rows.flatMap((row) => (row.op === Op.Unknown ? [term] : further([row])));
      }
      case Op.Item:
        return further([term.inner]).flatMap((holder) =>
          holder.op === Op.Sequence ? further(holder.items.slice(unit.second(id), unit.second(id) + 1)) : unknown,
        );
      case Op.Member: {
        if (term.name === "href") return further([term.inner]);
        const rows = further([term.inner]);
        const isTable = rows.length > 0 && rows.every((row) => row.op === Op.Record || row.op === Op.Composite);
        const cells = isTable ? rows.flatMap((row) => row.get(term.name) ?? []) : [];
        return cells.length > 0 ? further(cells) : this.sources(term);
      }
      case Op.Definition:
      case Op.Import:
      case Op.Global: {
        const names = this.wiring.program.namesOf(unit, id);
        if (!names.every(({ kind }) => kind === Kind.Variable)) return this.sources(term);
        // A declared type is kept beside the value, and adds nothing to it.
        const values = (names as Def[]).map(({ unit: home, definition: { value } }) =>
          this.wiring.term(
            home,
            home.op(value) === Op.Either && home.second(value) === OPAQUE ? home.first(value) : value,
          ),
        );
        return further(values);
      }
      default:
        return [term];
    }
  }

  private sources(term: Term): Term[] {
    const isOpen = term.values().some((value) => value.kind !== Kind.Variable && !("expr" in value));
    return isOpen ? [term, ...term.sources()] : term.sources();
  }

  private passedAs(term: Term, steps: number): Term[] {
    const { unit, id } = term;
    const fn = unit.defs[unit.first(id)];
    const parameters = fn.definition.parameters ?? [];
    const { name, initial } = parameters[unit.second(id)];
    if (RECEIVER.test(name)) return [term];
    const call = this.bindings.get(fn);
    if (!call) {
      this.unbound.add(fn);
      return this.parametrized(fn, name, steps) ?? this.fromEach(fn, unit.second(id), steps) ?? this.sources(term);
    }
    const skipped = RECEIVER.test(parameters[0].name) ? 1 : 0;
    const passed = call.get(name) ?? call.args[unit.second(id) - skipped];
    if (!passed && initial === undefined) return this.sources(term);
    return this.options(passed ?? this.wiring.term(unit, initial as number), steps - 1);
  }

  /** What `pytest.mark.parametrize` gives to a parameter. */
  private parametrized(fn: Def, name: string, steps: number): Term[] | undefined {
    for (const { inner, args } of this.wiring.decoratorsOf(fn)) {
      if (inner.name !== "parametrize" || args.length < 2) continue;
      const names = args[0].text?.split(/\s*,\s*/) ?? args[0].items.map((item) => item.text);
      if (!names.includes(name)) continue;
      return this.rowsOf(args[1], this.elementsOf(args[1], steps)).flatMap((row) => {
        const isRow = row.inner.name === "param" || (row.op === Op.Sequence && names.length > 1);
        return this.options((isRow && row.args[names.indexOf(name)]) || row, steps - 1);
      });
    }
    return undefined;
  }

  /** What `it.each(table)` gives to a parameter of its callback. */
  private fromEach(fn: Def, position: number, steps: number): Term[] | undefined {
    const each = this.wiring
      .calls(fn.unit, EACH)
      .findLast(({ line, owner }) => owner === fn.parent && line <= fn.definition.line);
    const calls = each ? mentionsIn(this.wiring.evaluator, fn.unit, Use.Call) : [];
    const call = calls.find(({ term }) => term.inner.id === each?.term.id);
    const [table] = each?.term.args ?? [];
    if (!table || !call?.term.args.some((arg) => arg.definitions().includes(fn))) return undefined;
    return this.rowsOf(table, this.elementsOf(table, steps)).flatMap((row) => {
      const isSpread = row.op === Op.Sequence && each?.term.inner.name === "each";
      return this.options(isSpread ? (row.items[position] ?? this.wiring.term(fn.unit, UNKNOWN)) : row, steps - 1);
    });
  }

  private spell(term: Term, steps: number): string[] {
    if (term.text !== undefined) return [term.text];
    if (term.op === Op.Composite && term.inner.op === Op.Opaque)
      return this.texts(term.get("seen") ?? (term.args[0]?.text === "str" ? term.args[1] : undefined), steps);
    if (term.op === Op.Concat) {
      const earlier = this.earlierValues(term);
      const heads = earlier?.flatMap((one) => this.texts(one, steps)) ?? this.texts(term.inner, steps + 1);
      const once = this.texts(this.wiring.term(term.unit, term.unit.second(term.id)), steps);
      // A loop may extend a path again.
      const tails = earlier ? once.flatMap((one) => (/^[?&#]/.test(one) ? one : [one, one + HOLE])) : once;
      return heads.flatMap((head) =>
        (heads.length * tails.length > MAX_TEXTS ? [HOLE] : tails).map((one) => head + one),
      );
    }
    // Go writes a method as `http.MethodGet`.
    if (term.op === Op.Member && /^Method[A-Z][a-z]+$/.test(term.name)) return [term.name.slice(6).toUpperCase()];
    return term.isCall ? this.resultOf(term, steps) : [HOLE];
  }

  /** In `url = url + query`, the variable stands for what it was given before. */
  private earlierValues({ unit, id, inner: head }: Term): Term[] | undefined {
    const options = head.op === Op.Local ? unit.options(head.inner.id) : [];
    const earlier = options.filter((option) => option < id);
    const isExtended =
      earlier.length > 0 && options.some((option) => option >= id && startsWith(this.wiring.term(unit, option), id));
    return isExtended ? earlier.map((option) => this.wiring.term(unit, option)) : undefined;
  }

  /** Python replaces each occurrence and JavaScript the first, so one that occurs twice is left unknown. */
  private replaced({ inner: callee, args }: Term, old: string, steps: number): string[] {
    const [first, ...others] = this.texts(args[1], steps);
    return this.texts(callee.inner, steps).map((text) => {
      const parts = text.split(old);
      // It may stand in the part that only the route knows.
      if (text.includes(NAMED)) return HOLE;
      return parts.join(others.length > 0 || parts.length > 2 ? HOLE : first);
    });
  }

  private resultOf(call: Term, steps: number): string[] {
    const { inner: callee, args } = call;
    const functions = callee.definitions().filter(({ kind }) => kind === Kind.Function);
    if (functions.length === 0) {
      if (NAMERS.has(callee.name)) {
        const given = args[0] ?? call.get("viewname");
        const names = (given ? this.options(given, steps) : []).flatMap((one) => {
          const views = one.definitions();
          return views.length > 0 ? views.map(nameOfView) : this.spell(one, steps - 1);
        });
        return (names.length > 0 && names.length <= MAX_TEXTS ? [...new Set(names)] : [HOLE]).map(
          (name) => NAMED + name + NAMED,
        );
      }
      if (callee.name === "replace" && args.length === 2 && args[0].text)
        return this.replaced(call, args[0].text, steps);
      if (callee.name === "toString") return this.texts(callee.inner, steps);
      return KEEPERS.has(callee.name) ? this.texts(args[0], steps) : [HOLE];
    }
    return functions.flatMap((fn) => {
      const outer = this.bindings;
      this.bindings = new Map([...outer, [fn, call]]);
      const texts = this.texts(this.wiring.term(fn.unit, fn.definition.value), steps);
      this.bindings = outer;
      return texts;
    });
  }
}

function startsWith(text: Term, head: number): boolean {
  return text.id === head || (text.op === Op.Concat && startsWith(text.inner, head));
}

/** Django also finds a route by its view. */
export function nameOfView({ node }: Def): string {
  return `view-${node}`;
}

export function textsOf(wiring: Wiring, term: Term | undefined): string[] {
  return new Spelling(wiring).texts(term);
}

/** The texts in a list, or the one text that stands in its place. */
export function listedTexts(wiring: Wiring, term: Term | undefined): string[] {
  const spelling = new Spelling(wiring);
  return (term ? spelling.options(term) : [])
    .flatMap((one) => (one.op === Op.Sequence || one.op === Op.Composite ? one.items : [one]))
    .flatMap((one) => spelling.texts(one));
}
