/**
 * One definition in terms that hold for every language: enough to evaluate simple code, and to name the rest.
 * What a language cannot put in these terms becomes `unknown`.
 */
export type Declaration = FunctionOutline | ClassOutline | VariableOutline | TypeOutline;

export type Primitive = string | number | boolean | null | undefined;

export interface FunctionOutline {
  kind: "function";
  line: number;
  parameters: Parameter[];
  results: Type[];
  body: Stmt[];
  /** The name by which the body knows its receiver. */
  self?: string;
  /** Go: the receiver's type. */
  receiver?: Type;
  /** Go: names of the results, which a bare `return` gives. */
  resultNames?: string[];
  /** Go: the types with which a draft instantiates it. */
  typeArguments?: Type[];
  role?: "constructor" | "getter" | "setter" | "static";
  /** JS: the constructor puts it on each instance. */
  isField?: boolean;
  async?: boolean;
  generator?: boolean;
  /** A decorator or wrapper stands between callers and the body. */
  wrapped?: boolean;
}

export interface Field {
  name: string;
  type: Type;
  optional?: boolean;
  initial?: Expr;
  /** Go: its members count as the struct's own. */
  embedded?: boolean;
  private?: boolean;
}

export interface Parameter extends Field {
  rest?: "positional" | "keywords";
  keywordOnly?: boolean;
  /** What it is destructured into. */
  pattern?: Expr;
}

export interface ClassOutline {
  kind: "class";
  bases: Expr[];
  fields: Field[];
  statics: Field[];
  /** `data` has a constructor made of its fields, which `validated` also checks. `foreign` cannot be evaluated. */
  model?: "data" | "validated" | "enum" | "abstract" | "foreign";
}

export interface VariableOutline {
  kind: "variable";
  value: Expr;
  type?: Type;
}

export interface TypeOutline {
  kind: "type";
  type: Type;
  parameters: string[];
  /** Go: a type that each parameter may stand for. */
  bounds?: Type[];
  /** Go: a new type, with methods of its own, rather than another name. */
  distinct?: boolean;
}

/** Bounds on a number, or on a length. */
export interface Limits {
  min?: number;
  max?: number;
}

export type Type =
  | { kind: "any" }
  /** Nothing that we can make a value of. */
  | { kind: "opaque"; name: string; nullable?: boolean }
  | { kind: "boolean" }
  | ({ kind: "number"; float?: boolean; name?: string } & Limits)
  | ({ kind: "string"; format?: string; pattern?: string } & Limits)
  | { kind: "literal"; value: Primitive }
  | { kind: "union"; options: Type[] }
  | ({ kind: "list"; element: Type; shape?: "set" | "tuple"; size?: number } & Limits)
  | { kind: "tuple"; items: Type[] }
  | { kind: "map"; key: Type; value: Type; shape?: "Map" }
  /** `keyed`: its fields are read by key, as those of a Python dictionary. */
  | { kind: "record"; fields: Field[]; bases?: Type[]; keyed?: boolean }
  | { kind: "function"; parameters: Type[]; results: Type[]; variadic?: boolean }
  | { kind: "pointer"; to: Type }
  | { kind: "variable"; name: string; bound: Type }
  /** A record with only some fields of another, or with them optional. */
  | { kind: "view"; of: Type; pick?: string[]; omit?: string[]; partial?: boolean }
  /** A name as the file at `path` writes it. */
  | { kind: "named"; path: string; names: string[]; args: Type[] };

export const ANY: Type = { kind: "any" };

export interface Argument {
  value: Expr;
  name?: string;
  spread?: "positional" | "keywords";
}

export type Expr = { line: number; text: string } & ExprForm;

export type ExprForm =
  | { kind: "unknown" }
  | { kind: "literal"; value: Primitive; float?: boolean }
  | { kind: "name"; name: string }
  /** A function of the language's `Dialect`, which no name in the code can hide. */
  | { kind: "builtin"; name: string }
  | { kind: "type"; type: Type }
  | { kind: "super" }
  | { kind: "member"; object: Expr; name: string; optional?: boolean }
  | { kind: "index"; object: Expr; key: Expr; optional?: boolean }
  | { kind: "call"; callee: Expr; args: Argument[]; construct?: boolean; optional?: boolean }
  | { kind: "not"; operand: Expr }
  /** `==` and `!=` are the language's usual equality. */
  | { kind: "binary"; operator: string; left: Expr; right: Expr }
  | { kind: "logical"; operator: "and" | "or" | "??"; left: Expr; right: Expr }
  | { kind: "conditional"; test: Expr; yes: Expr; no: Expr }
  | { kind: "template"; parts: Expr[] }
  | { kind: "list"; items: Argument[]; shape?: "tuple" }
  /** An entry without a key is spread. */
  | { kind: "record"; entries: { key: Expr | null; value: Expr }[]; keyed?: boolean }
  | { kind: "function"; outline: FunctionOutline }
  /** As a part of a pattern, `value` is the default. `declare` names the scope in which the target is new. */
  | { kind: "assign"; target: Expr; value: Expr; declare?: "block" | "function"; givesOld?: boolean }
  | { kind: "await" | "yield"; value: Expr };

export interface Handler {
  line: number;
  /** Empty when it catches everything. */
  types: Expr[];
  name?: string;
  body: Stmt[];
}

export interface Arm {
  /** Any of them selects it; none makes it the default. */
  tests: Expr[];
  body: Stmt[];
  fallsThrough?: boolean;
}

export type Stmt =
  | { kind: "unknown"; line: number }
  | { kind: "expression"; value: Expr }
  | { kind: "block"; body: Stmt[] }
  | { kind: "if"; test: Expr; yes: Stmt[]; no: Stmt[] }
  /** `error`: the result by which a Go function reports a failure. */
  | { kind: "return"; line: number; value?: Expr; error?: Expr }
  /** Without a value, it throws again what was caught. */
  | { kind: "throw"; line: number; value?: Expr }
  | {
      kind: "loop";
      test?: Expr;
      update?: Stmt[];
      body: Stmt[];
      testsLast?: boolean;
      label?: string;
      otherwise?: Stmt[];
    }
  | {
      kind: "each";
      target: Expr;
      /** The target is declared outside the loop. */
      isOuter?: boolean;
      source: Expr;
      pairs?: boolean;
      body: Stmt[];
      label?: string;
      otherwise?: Stmt[];
    }
  | { kind: "switch"; arms: Arm[]; label?: string }
  | { kind: "try"; body: Stmt[]; handlers: Handler[]; otherwise: Stmt[]; always: Stmt[] }
  | { kind: "defer"; call: Expr }
  | { kind: "break" | "continue"; label?: string };

export type ExprOf<K extends Expr["kind"]> = Extract<Expr, { kind: K }>;
export type StmtOf<K extends Stmt["kind"]> = Extract<Stmt, { kind: K }>;
export type TypeOf<K extends Type["kind"]> = Extract<Type, { kind: K }>;

export interface Place {
  line: number;
  text: string;
}

export function at({ line, text }: Place, form: ExprForm): Expr {
  return { ...form, line, text };
}

export function literal(place: Place, value: Primitive): Expr {
  return at(place, { kind: "literal", value });
}

export function builtinCall(place: Place, name: string, ...operands: Expr[]): Expr {
  const args = operands.map((value) => ({ value }));
  return at(place, { kind: "call", callee: at(place, { kind: "builtin", name }), args });
}

export function optional(type: Type, empty: null | undefined): Type {
  return { kind: "union", options: [type, { kind: "literal", value: empty }] };
}

/** A switch evaluates its subject once. Gives the statement that does, and the test of one arm against it. */
export function switchSubject(subject: Expr, operator: string): { setup: Stmt; equals(value: Expr): Expr } {
  const held = subject.kind === "name" ? subject : at(subject, { kind: "name", name: `#${subject.line}` });
  const value =
    held === subject ? held : at(subject, { kind: "assign", target: held, value: subject, declare: "block" });
  return {
    setup: { kind: "expression", value },
    equals: (right) =>
      at(
        { line: right.line, text: `${subject.text} ${operator} ${right.text}` },
        { kind: "binary", operator: "==", left: held, right },
      ),
  };
}

/** The dotted name that an expression spells, if it is one. */
export function namesOf(expr: Expr): string[] | undefined {
  if (expr.kind === "name") return [expr.name];
  return expr.kind === "member" ? namesOf(expr.object)?.concat(expr.name) : undefined;
}

/** Visits every expression in a piece of outline, parents first. Enclosed functions are included. */
export function visitExprs(
  node: object,
  visit: (expr: Expr) => void,
  visitLoop?: (loop: StmtOf<"each">) => void,
): void {
  if ("text" in node) visit(node as Expr);
  else if ((node as Stmt).kind === "each") visitLoop?.(node as StmtOf<"each">);
  for (const key in node) {
    const child = (node as Record<string, unknown>)[key];
    if (typeof child === "object" && child !== null && key !== "type") visitExprs(child, visit, visitLoop);
  }
}
