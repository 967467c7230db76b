import { type Definition, type ExprId, Trait } from "../languages/file-index.js";
import type { ModuleSystem, Semantics } from "../languages/semantics.js";
import type { Unit } from "./unit.js";

export type { Unit };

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
  private list: Values | undefined = undefined;

  get alone(): Values {
    this.list ??= [this as unknown as Value];
    return this.list;
  }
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
