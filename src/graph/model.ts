import {
  type Definition,
  EXPR_SIZE,
  type ExprId,
  type FileIndex,
  NOTHING,
  Op,
  Trait,
} from "../languages/file-index.js";
import type { ModuleSystem, Resolution, Semantics } from "../languages/semantics.js";
import type { ProjectFile } from "../project/types.js";

/** What an expression can stand for. */
export enum Kind {
  /** Anything at all. */
  Unknown,
  /** What code outside the project gives back, which may be anything that it was given. */
  Result,
  /** It holds no code of the project. */
  Opaque,
  /** An instance of a class from outside the project. */
  Foreign,
  /** A package, a global, or a member of one. */
  External,
  Module,
  /** A file's top-level code. */
  TopLevel,
  Function,
  Class,
  /** The variable itself, beside what it holds: members can be assigned to it. */
  Variable,
  Type,
  Instance,
  /** A class or any of its subclasses. */
  Subclass,
  Super,
  /** A record, a collection, a text or a number, as it is written. */
  Literal,
  /** A name for an expression of another file. */
  Alias,
  /** A name for a member of other names. */
  Member,
}

export type Value = Def | ClassValue | ExprValue | Module | External | MemberName | PlainValue;
export type Values = readonly Value[];

/** Most expressions have one value, so each value keeps the list that holds only itself. */
abstract class Single {
  readonly alone: Values = [this as unknown as Value];
}

export class PlainValue extends Single {
  constructor(readonly kind: Kind.Unknown | Kind.Opaque) {
    super();
  }
}

export const NO_VALUES: Values = [];
export const ANYTHING = new PlainValue(Kind.Unknown).alone;
export const PLAIN = new PlainValue(Kind.Opaque).alone;

export class ExprValue extends Single {
  constructor(
    readonly kind: Kind.Result | Kind.Foreign | Kind.Literal | Kind.Alias,
    readonly unit: Unit,
    readonly expr: ExprId,
  ) {
    super();
  }
}

export class ClassValue extends Single {
  constructor(
    readonly kind: Kind.Instance | Kind.Subclass | Kind.Super,
    readonly def: Def,
    /** It may as well belong to a subclass. */
    readonly isOpen: boolean,
  ) {
    super();
  }
}

export class MemberName extends Single {
  readonly kind = Kind.Member;
  constructor(
    readonly holders: Values,
    readonly name: string,
  ) {
    super();
  }
}

export class External extends Single {
  readonly kind = Kind.External;
  private members: Map<string, External> | undefined;

  constructor(
    /** As `node:fs.promises.writeFile`. */
    readonly path: string,
    /** Its members are its own, as a package's are, and not objects that the project gave it. */
    readonly isNamespace: boolean,
  ) {
    super();
  }

  member(name: string): External {
    this.members ??= new Map();
    let member = this.members.get(name);
    if (!member) {
      member = new External(`${this.path}.${name}`, false);
      this.members.set(name, member);
    }
    return member;
  }
}

export class Module extends Single {
  readonly kind = Kind.Module;
  readonly units: Unit[] = [];
  /** The names that have been looked up in it. */
  readonly names = new Map<string, Values>();
  exports: Map<string, ExprValue[]> | undefined;

  constructor(
    readonly key: string,
    readonly language: Language,
  ) {
    super();
  }
}

/** One language in one project. */
export interface Language {
  semantics: Semantics;
  system: ModuleSystem;
  modules: Map<string, Module>;
  externals: Map<string, External>;
}

const KINDS = {
  module: Kind.TopLevel,
  function: Kind.Function,
  class: Kind.Class,
  variable: Kind.Variable,
  type: Kind.Type,
} as const;

/** A definition in its file. */
export class Def extends Single {
  readonly kind: (typeof KINDS)[Definition["kind"]];
  private derived: ClassValue[] | undefined = undefined;

  constructor(
    readonly unit: Unit,
    readonly definition: Definition,
    readonly node: number,
  ) {
    super();
    this.kind = KINDS[definition.kind];
  }

  get name(): string {
    return this.definition.name;
  }

  get parent(): Def | undefined {
    return this.definition.parent < 0 ? undefined : this.unit.defs[this.definition.parent];
  }

  /** Itself, or the nearest definition around it that is a symbol of the file. */
  get outermost(): Def {
    let def: Def = this;
    while (def.definition.symbol === null && def.definition.parent >= 0) def = def.parent as Def;
    return def;
  }

  has(traits: Trait | number): boolean {
    return (this.definition.traits & traits) !== 0;
  }

  get isMethod(): boolean {
    return this.kind === Kind.Function && this.has(Trait.Member);
  }

  /** The one value of this kind that belongs to this class. */
  as(kind: ClassValue["kind"], isOpen = true): ClassValue {
    const slot = isOpen ? kind - Kind.Instance : 3;
    this.derived ??= [];
    this.derived[slot] ??= new ClassValue(kind, this, isOpen);
    return this.derived[slot];
  }
}

/** One indexed file, with what has been worked out about it. */
export class Unit {
  readonly defs: Def[];
  readonly exprs: Int32Array;
  /** It is test code, or code that only serves tests. */
  readonly isTest: boolean;
  readonly resolutions: (Resolution | undefined)[];
  readonly imported: (Values | undefined)[];
  /** By the string of the name. */
  readonly globals: (Values | undefined)[];
  readonly values: (Values | undefined)[];
  private written: Set<string> | undefined = undefined;

  constructor(
    readonly file: ProjectFile,
    readonly index: FileIndex,
    readonly module: Module,
    firstNode: number,
  ) {
    this.defs = index.definitions.map((definition, id) => new Def(this, definition, firstNode + id));
    this.exprs = index.exprs;
    this.isTest = file.kind === "test" || file.kind === "support";
    this.resolutions = new Array(index.imports.length);
    this.imported = new Array(index.imports.length);
    this.globals = new Array(index.strings.length);
    this.values = new Array(index.exprs.length / EXPR_SIZE);
  }

  /** The texts that are written in it. */
  get texts(): ReadonlySet<string> {
    if (!this.written) {
      this.written = new Set();
      for (let at = 0; at < this.exprs.length; at += EXPR_SIZE) {
        if (this.exprs[at] === Op.Text) this.written.add(this.index.strings[this.exprs[at + 1]]);
      }
    }
    return this.written;
  }

  get semantics(): Semantics {
    return this.module.language.semantics;
  }

  op(expr: ExprId): Op {
    return this.exprs[expr * EXPR_SIZE];
  }

  first(expr: ExprId): number {
    return this.exprs[expr * EXPR_SIZE + 1];
  }

  second(expr: ExprId): number {
    return this.exprs[expr * EXPR_SIZE + 2];
  }

  /** The name of a `Member`, `Named` or `Local`. */
  label(expr: ExprId): string {
    return this.index.strings[this.second(expr)];
  }

  items(list: ExprId): ExprId[] {
    const items: ExprId[] = [];
    for (let rest = list; rest !== NOTHING; rest = this.second(rest)) items.push(this.first(rest));
    return items;
  }

  /** The alternatives of an `Either`, which may be thousands deep; else the expression alone. */
  options(expr: ExprId): ExprId[] {
    const options: ExprId[] = [];
    for (const pending = [expr]; pending.length > 0; ) {
      const next = pending.pop() as ExprId;
      if (this.op(next) === Op.Either) pending.push(this.second(next), this.first(next));
      else options.push(next);
    }
    return options;
  }

  /** The name by which the source refers to something: a variable's, a member's, or an import's own name. */
  nameOf(expr: ExprId): string {
    switch (this.op(expr)) {
      case Op.Definition:
        return this.defs[this.first(expr)].name;
      case Op.Import: {
        const { name, local } = this.index.imports[this.first(expr)];
        return name === "*" || name === "default" ? local : name;
      }
      case Op.Global:
        return this.index.strings[this.first(expr)];
      case Op.Member:
      case Op.Local:
      case Op.Named:
        return this.label(expr);
      case Op.Either:
        return this.nameOf(this.second(expr));
      default:
        return "";
    }
  }
}

const MAX_VALUES = 48;

/** Past a limit, values that lead to no code lose their identity, and then the rest stand for anything. */
export function union(one: Values, other: Values): Values {
  if (one.length === 0 || one === other) return other;
  let all: Value[] | undefined;
  for (const value of other) {
    if ((all ?? one).includes(value)) continue;
    all ??= [...one];
    all.push(value);
  }
  if (!all || all.length <= MAX_VALUES) return all ?? one;
  const kept = all.filter((value) => value.kind > Kind.External && value.kind !== Kind.Literal);
  return [...ANYTHING, ...kept.slice(0, MAX_VALUES / 2)];
}

export function unionOf<T>(items: readonly T[], valuesOf: (item: T) => Values): Values {
  let all = NO_VALUES;
  for (const item of items) all = union(all, valuesOf(item));
  return all;
}
