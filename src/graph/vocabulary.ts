import { EXPR_SIZE, type ExprId, Op, REF_SIZE, RefField, Trait, USE_MASK, Use } from "../languages/file-index.js";
import type { Unit } from "./model.js";

/** What a member of some name can be, anywhere in the project's code of one language. */
export enum Sort {
  /** A method, or a place where code may be kept. */
  Code = 1,
  Export = 2,
  Accessor = 4,
  /** Something is put in an object under it. */
  Stored = 8,
  StoredGetter = 16,
  StoredSetter = 32,
}

const READABLE = Sort.Export | Sort.Accessor | Sort.StoredGetter | Sort.StoredSetter;
/** Marks a cached answer, so that 0 can mean "not looked up". */
const KNOWN = 128;

/** The member names that can lead to code. Most references are to others, such as `toBe` or `length`, and need no work. */
export class Vocabulary {
  private readonly sorts = new Map<string, number>();
  /** The names of the members that are called, each with whether only tests do so. */
  private readonly called = new Map<string, boolean>();
  /** A module makes up the names that it is asked for. */
  private isOpen = false;
  private unit: Unit | undefined;
  private byString = new Uint8Array(0);

  constructor(units: Unit[]) {
    for (const unit of units) this.learn(unit);
  }

  sortOf(name: string): number {
    return this.sorts.get(name) ?? 0;
  }

  /** A bundle may hold the very library that would call a hook of that name. */
  noteCall({ file, isTest }: Unit, name: string): void {
    if (file.kind !== "generated") this.called.set(name, isTest && !this.isCalledBySource(name));
  }

  isEverCalled(name: string): boolean {
    return this.called.has(name);
  }

  isCalledBySource(name: string): boolean {
    return this.called.get(name) === false;
  }

  /** Whether this use of a `Member` can lead anywhere. Quickest for one file after another. */
  matters(unit: Unit, member: ExprId, use: Use): boolean {
    if (unit !== this.unit) {
      this.unit = unit;
      this.byString = new Uint8Array(unit.index.strings.length);
    }
    const id = unit.second(member);
    this.byString[id] ||= this.sortOf(unit.index.strings[id]) | KNOWN;
    const wanted = use === Use.Read || use === Use.Type || use === Use.Assign ? READABLE : ~KNOWN;
    return this.isOpen || (this.byString[id] & wanted) !== 0;
  }

  private add(name: string, sort: number): void {
    this.sorts.set(name, this.sortOf(name) | sort);
  }

  private learn(unit: Unit): void {
    const { exprs, refs, strings, exports, definitions } = unit.index;
    const found = new Uint8Array(strings.length);
    for (let at = 0; at < exprs.length; at += EXPR_SIZE) {
      if (exprs[at] === Op.Named && mayHoldCode(unit.op(exprs[at + 1]))) found[exprs[at + 2]] |= Sort.Code;
    }
    for (let at = 0; at < refs.length; at += REF_SIZE) {
      const use = refs[at + RefField.Use] & USE_MASK;
      const expr = refs[at + RefField.Expr];
      if (use === Use.Assign && unit.op(expr) === Op.Member) found[unit.second(expr)] |= Sort.Code;
      if (use !== Use.Store) continue;
      const traits = unit.op(expr) === Op.Definition ? definitions[unit.first(expr)].traits : 0;
      found[unit.second(refs[at + RefField.Extra])] |=
        Sort.Stored | (traits & Trait.Getter ? Sort.StoredGetter : 0) | (traits & Trait.Setter ? Sort.StoredSetter : 0);
    }
    for (const { parameters } of unit.semantics.isStatic ? definitions : []) {
      for (const { keptIn } of parameters ?? []) if (keptIn) found[unit.second(keptIn)] |= Sort.Code | Sort.Stored;
    }
    for (let id = 0; id < found.length; id++) if (found[id] !== 0) this.add(strings[id], found[id]);
    for (const { name, traits } of definitions) {
      if (traits & Trait.Member)
        this.add(name, Sort.Code | (traits & (Trait.Getter | Trait.Setter) ? Sort.Accessor : 0));
    }
    for (const { name } of exports) {
      this.add(name, Sort.Export);
      this.isOpen ||= name === unit.semantics.missingName;
    }
    const { standIns, undecorated } = unit.semantics;
    for (const name of standIns?.keys() ?? []) this.add(name, Sort.Code);
    if (undecorated) this.add(undecorated, Sort.Code);
    // A package has its submodules as members.
    if (unit.module.language.system.submodule) for (const name of unit.module.key.split("/")) this.add(name, Sort.Code);
  }
}

function mayHoldCode(op: Op): boolean {
  return op > Op.Nothing && op !== Op.Text && op !== Op.Concat && op !== Op.Literal && op !== Op.Sequence;
}
