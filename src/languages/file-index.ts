/**
 * What one source file says, in terms that hold for every language. It is plain data and depends on the file's name
 * and text alone.
 *
 * Expressions and references are the bulk of it, so they are packed into integer arrays that cost almost nothing to
 * cache or to pass between threads. Names are resolved as far as one file allows: a local variable stands for the
 * values that it is given.
 */
export interface FileIndex {
  /** The first is the file's own top-level code. A parent comes before its children. */
  definitions: Definition[];
  imports: Import[];
  exports: Export[];
  strings: string[];
  /** `EXPR_SIZE` integers each: an `Op` and its two operands. */
  exprs: Int32Array;
  /** `REF_SIZE` integers each, in the order of `RefField`. */
  refs: Int32Array;
  /** Go: the package clause. */
  packageName?: string;
  /** Comments that tools obey, such as `//go:build` and `@jest-environment`. */
  directives: string[];
  /** The header says that a tool wrote the file: `draft` for one of our own unreviewed drafts. */
  origin?: "generated" | "draft";
  /** Why the file could not be read in full. Its definitions may then be incomplete. */
  failure?: string;
}

/** An index into `exprs`, counted in expressions. */
export type ExprId = number;

export const EXPR_SIZE = 3;

/** Stands in a text for a part that is only known at run time. */
export const HOLE = "\0";

/** Go's zero values, as they are written. */
export const ZERO = /^(?:nil|false|0|"")$/;

export enum Op {
  /** Anything at all. Always expression 0. */
  Unknown,
  /** A value that holds no code of the project. Always expression 1. */
  Opaque,
  /** No value, and the end of a list. Always expression 2. */
  Nothing,
  /** (definition) */
  Definition,
  /** (import) */
  Import,
  /** (string): a name that the file does not define. */
  Global,
  /** (values, string): a local variable, with all that is assigned to it, and its name. */
  Local,
  /** (function, position) */
  Parameter,
  /** (object, string) */
  Member,
  /** (object, key) */
  Index,
  /** (callee, list of arguments) */
  Call,
  /** (class, list of arguments) */
  New,
  /** (type, 1 if it cannot be an interface): a value declared to have this type, or a subtype. */
  Instance,
  /** (class): the class or a subclass, as a value. */
  Subclass,
  /** (class definition): its bases, as `super` sees them. */
  Super,
  /** (one, other) */
  Either,
  /** (head, tail) */
  List,
  /** (value, string): a keyword argument, or a property of a record. */
  Named,
  /** (list of items): an array or tuple, in order. */
  Sequence,
  /** (list of named values and spread records): an object or dictionary literal. */
  Record,
  /** (element, key): any number of such elements. */
  Collection,
  /** (collection, 1 to prefer its keys): what iterating over it gives. */
  Element,
  /** (sequence, position) */
  Item,
  /** (string) */
  Text,
  /** (left, right) */
  Concat,
  /** (string): a number, boolean or null as it is written. */
  Literal,
  /** (value, list of parameter types): a function that returns it. */
  Returning,
  /** (record): a value declared to have these members, whatever its class. */
  Shape,
  /** (value of its type, list of items): a literal that names its type, as in Go. */
  Composite,
}

export const UNKNOWN: ExprId = 0;
export const OPAQUE: ExprId = 1;
export const NOTHING: ExprId = 2;

export enum RefField {
  /** The definition whose code holds the reference. */
  Owner,
  Expr,
  /** A `Use`, with `RefFlag`s above it. */
  Use,
  Line,
  /** Depends on the `Use`. */
  Extra,
}

export const REF_SIZE = 5;

/** What a reference does with its expression. */
export enum Use {
  /** Evaluates a `Call` or `New`. Extra: the last line of the call, or of the block that it guards. */
  Call,
  /** Reads it to get at a member, or to compare it. A function read so is not called. */
  Read,
  /** Lets it go where we do not follow. */
  Value,
  /** Passes it on. Extra: the call. */
  Argument,
  Return,
  /** Stores it. Extra: the `Member` that receives it. */
  Store,
  /** Assigns to this `Member` or `Index`. Extra: the value, or `NOTHING` if its class has it as a field. */
  Assign,
  /** Names it as a type. */
  Type,
  /** Makes this value without calling a constructor. */
  Create,
  /** Loads this `Import`. */
  Load,
  /** Throws it, or returns it as an error. */
  Raise,
  /** An `assert` statement, or a check that this error is set. Extra: 1 for the latter. */
  Assert,
  /** A `try` block that catches this. Extra: the block's last line. */
  Catch,
  /** A comparison with a number, as a `Sequence` of the value, the operator as `Text`, and the `Literal`. */
  Compare,
  /** A text holds this command-line flag, a `Literal`, or one that is `UNKNOWN`. Extra: 1 if it is no prose. */
  Flag,
  /** Go: may make this field or variable other than zero; or, for a `Composite`, its fields by position. */
  Set,
  /** The references up to the `GuardEnd` run only for one of this `Sequence` of flags, or of what a `Set` sets. */
  Guard,
  GuardEnd,
}

export const USE_MASK = 0x1f;

export enum RefFlag {
  /** It sits in a branch that may not be taken. */
  Conditional = 0x20,
  /** It runs when its file is loaded, though its owner is a variable or class. */
  AtLoad = 0x40,
  /** It runs only when something has failed: in a catch block, or to build an error. */
  OnFailure = 0x80,
}

export enum Trait {
  /** Other files can name it. */
  Exported = 1,
  Private = 2,
  Static = 4,
  /** It runs when it is read. */
  Getter = 8,
  Async = 16,
  /** A function without a body of its own, or a class that only type checkers see. */
  Abstract = 32,
  /** A class that only describes others. */
  Interface = 64,
  /** It is a member of its parent class, or of its Go receiver. */
  Member = 128,
  Constructor = 256,
  /** A class whose values can arise without being created, like an enum or a Go type over `int`. */
  Implicit = 512,
  /** A function whose first statement skips the test. */
  Skips = 1024,
  Generator = 2048,
  /** A variable that its own file refers to. */
  Mentioned = 4096,
  /** It runs when it is assigned. */
  Setter = 8192,
  /** A method that is only there for subclasses to replace. */
  Stub = 16384,
  /** A method that does nothing but say that it is not implemented, or panic. */
  Fails = 32768,
  /** A method that uses its object, and loses it when it is passed on by itself. */
  NeedsReceiver = 65536,
}

export interface Definition {
  kind: "module" | "function" | "class" | "variable" | "type";
  /** Empty for an anonymous function. */
  name: string;
  /** The name within the file, such as `Invoice.total`. Null for the module, and for what a function encloses. */
  symbol: string | null;
  /** -1 for the module. */
  parent: number;
  line: number;
  endLine: number;
  /** The line of a function's first statement. */
  bodyLine: number;
  /** `Trait`s. */
  traits: number;
  /** Of its syntax tree, less comments, layout, imports and the definitions in it that have a `symbol`; else 0. */
  hash: number;
  /** What a variable holds, a function returns, or a type stands for. For a class, a `Record` of its fields. */
  value: ExprId;
  /** Decision points, and how deep they nest. Enclosed functions count for their owner. */
  branches: number;
  nesting: number;
  parameters?: Parameter[];
  bases?: ExprId[];
  /** Python: the class of this class. */
  metaclass?: ExprId;
  decorators?: ExprId[];
  /** Go: the name of a method's receiver type. */
  receiver?: string;
}

export interface Parameter {
  name: string;
  /** Its declared type, as a value; else `UNKNOWN`. */
  type: ExprId;
  /** Its default value, if it has one. */
  initial?: ExprId;
  /** The function calls it. */
  called?: true;
  /** The function stores it, or passes it on. */
  escapes?: true;
  /** The function takes a member by this name, and calls it or passes it on. */
  namesMember?: true;
  /** Go: the function does nothing with it but store it in this `Member`. */
  keptIn?: ExprId;
}

export interface Import {
  specifier: string;
  /** The name taken from the module; `*` for the module itself. */
  name: string;
  /** The name that it has in this file; empty if it has none. */
  local: string;
  line: number;
  typeOnly?: true;
  /** The code copes when it is missing, or loads it only on demand. */
  optional?: true;
  /** CommonJS loads it, for which a package may offer another file. */
  required?: true;
  /** It is a text that may name a module, and perhaps something in it. */
  guessed?: true;
}

export interface Export {
  /** `*` passes on every name of `value`; `=` makes `value` the module itself. */
  name: string;
  value: ExprId;
}

/** The file passes on all the names of another, by `export *` or `import *`. */
export function passesAllOn(index: FileIndex | undefined): boolean {
  return index?.exports.some(({ name }) => name === "*") ?? false;
}
