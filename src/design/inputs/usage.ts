import { append, words } from "../../collections.js";
import {
  ANY,
  type Expr,
  type Field,
  type FunctionOutline,
  namesOf,
  type Parameter,
  type Type,
  visitExprs,
} from "../outline.js";
import type { Program } from "../program.js";
import { typeByName } from "./scalars.js";

const ARITHMETIC = words("< <= > >= - * / // ** %");
const NUMERIC_CALL = /^(?:Math\.\w+|math\.\w+|abs|round|range|Number\.is\w+|#negate)$/;
const MAX_DEPTH = 3;

/** A guess, which a case may depart from. */
function guessed(type: Type | undefined): Type {
  return type && type.kind !== "any" ? { kind: "union", options: [type, ANY] } : ANY;
}

function typeOfLiteral(expr: Expr | undefined): Type | undefined {
  if (expr?.kind === "template") return { kind: "string" };
  if (expr?.kind === "list") return { kind: "list", element: ANY };
  if (expr?.kind !== "literal" || expr.value == null) return undefined;
  return typeof expr.value === "number"
    ? { kind: "number", float: expr.float }
    : { kind: typeof expr.value as "string" };
}

/** Guesses the types of a function's untyped values from what it does with them. */
class Usage {
  private readonly evidence = new Map<string, (() => Type | undefined)[]>();
  private readonly members = new Map<string, string[]>();
  private readonly keys = new Map<string, string[]>();
  private readonly elements = new Map<string, string>();
  private readonly indexed = new Set<string>();
  /** Variables that stand for a part of a parameter. */
  private readonly aliases = new Map<string, string>();

  constructor(
    outline: FunctionOutline,
    private readonly path: string,
    private readonly program: Program,
  ) {
    for (const { name, pattern } of outline.parameters) if (pattern) this.alias(pattern, name);
    visitExprs(
      outline.body,
      (expr) => this.note(expr),
      (loop) => this.noteElements(loop.source, loop.target),
    );
  }

  typeOf({ name, initial, rest }: Parameter): Type {
    const found = typeOfLiteral(initial) ?? this.guess(name, 0);
    return rest && found?.kind !== "list" ? { kind: "list", element: ANY } : guessed(found);
  }

  private pathOf(expr: Expr): string | undefined {
    if (expr.kind === "name") return this.aliases.get(expr.name) ?? expr.name;
    if (expr.kind === "logical" && expr.operator !== "and") return this.pathOf(expr.left);
    if (expr.kind !== "member" && expr.kind !== "index") return undefined;
    const key = expr.kind === "member" ? expr.name : expr.key.kind === "literal" ? expr.key.value : undefined;
    const object = this.pathOf(expr.object);
    return object && `${object}.${typeof key === "string" ? key : "*"}`;
  }

  private alias(target: Expr, path: string): void {
    if (target.kind === "name") this.aliases.set(target.name, path);
    else if (target.kind === "assign") {
      this.alias(target.target, path);
      append(this.evidence, path, () => typeOfLiteral(target.value));
    } else if (target.kind === "record") {
      for (const { key, value } of target.entries) {
        if (key?.kind !== "literal") continue;
        append(this.members, path, String(key.value));
        this.alias(value, `${path}.${key.value}`);
      }
    }
  }

  private suggest(expr: Expr, type: () => Type | undefined): void {
    const path = this.pathOf(expr);
    if (path) append(this.evidence, path, type);
  }

  private noteElements(source: Expr, target: Expr | undefined): void {
    const path = this.pathOf(source);
    if (!path) return;
    this.elements.set(path, `${path}.*`);
    if (target) this.alias(target, `${path}.*`);
  }

  private note(expr: Expr): void {
    if (expr.kind === "assign" && expr.declare) {
      const path = this.pathOf(expr.value);
      if (path) this.alias(expr.target, path);
    } else if (expr.kind === "member" || expr.kind === "index") {
      const path = this.pathOf(expr.object) ?? "";
      if (expr.kind === "member") append(this.members, path, expr.name);
      else if (expr.key.kind === "literal" && typeof expr.key.value === "string")
        append(this.keys, path, expr.key.value);
      else this.indexed.add(path);
    } else if (expr.kind === "binary") {
      const { operator, left, right } = expr;
      const isNumeric = ARITHMETIC.has(operator) && typeOfLiteral(left)?.kind !== "string";
      const beside = (other: Expr): Type | undefined =>
        typeOfLiteral(other) ?? (isNumeric ? { kind: "number" } : undefined);
      if (operator.endsWith("in") || left.text.startsWith("typeof")) return;
      this.suggest(left, () => beside(right));
      this.suggest(right, () => beside(left));
    } else if (expr.kind === "call")
      this.noteCall(
        expr.callee,
        expr.args.map(({ value }) => value),
      );
  }

  private noteCall(callee: Expr, args: Expr[]): void {
    const names = callee.kind === "builtin" ? [callee.name] : namesOf(callee);
    const name = names?.join(".") ?? "";
    this.suggest(callee, () => ({ kind: "function", parameters: [], results: [] }));
    if (callee.kind === "member" && args[0]?.kind === "function") {
      const parameter = args[0].outline.parameters[callee.name === "reduce" ? 1 : 0];
      const target = parameter && (parameter.pattern ?? { ...callee, kind: "name" as const, name: parameter.name });
      if (this.program.dialect.typeWith?.(callee.name)?.kind === "list") this.noteElements(callee.object, target);
    } else if (callee.kind === "member" && callee.name === "get" && args[0]?.kind === "literal") {
      if (this.program.dialect.language === "python")
        append(this.keys, this.pathOf(callee.object) ?? "", `${args[0].value}`);
    }
    if (names && args[0] && /\.(?:safeP|p)arse(?:Async)?$/.test(name)) {
      const schema: Type = { kind: "named", path: this.path, names: names.slice(0, -1), args: [] };
      this.suggest(args[0], () => (this.program.resolve(schema).kind === "record" ? schema : undefined));
    }
    args.forEach((argument, position) => {
      if (NUMERIC_CALL.test(name)) this.suggest(argument, () => ({ kind: "number" }));
      else if (name === "sum") this.suggest(argument, () => ({ kind: "list", element: guessed({ kind: "number" }) }));
      else if (name === "len") this.indexed.add(this.pathOf(argument) ?? "");
      else if (names && position < 4) this.suggest(argument, () => this.parameterType(names, position));
    });
  }

  private parameterType(names: string[], position: number): Type | undefined {
    const callee = this.program.lookup(this.path, names);
    const type = callee && this.program.parametersOf(callee)[position]?.type;
    return type?.kind === "any" ? undefined : type;
  }

  private guess(path: string, depth: number): Type | undefined {
    if (depth > MAX_DEPTH) return undefined;
    const { dialect } = this.program;
    const inner = (name: string): Type => guessed(this.guess(`${path}.${name}`, depth + 1));
    const fields = (names: string[]): Field[] => [...new Set(names)].map((name) => ({ name, type: inner(name) }));
    const members = this.members.get(path) ?? [];
    const keys = this.keys.get(path) ?? [];
    const builtin = members.map((member) => dialect.typeWith?.(member)).find((type) => type && type.kind !== "any");
    const own = members.filter((member) => !dialect.typeWith?.(member));
    if (keys.length > 0 && dialect.language === "python") return { kind: "record", fields: fields(keys), keyed: true };
    if (own.some((name) => name === "call" || name === "apply"))
      return { kind: "function", parameters: [], results: [] };
    if (own.length + keys.length > 0) return { kind: "record", fields: fields([...members, ...keys]) };
    if (builtin && builtin.kind !== "list") return builtin;
    if (builtin || this.elements.has(path)) return { kind: "list", element: inner("*") };
    for (const suggestion of this.evidence.get(path) ?? []) {
      const type = suggestion();
      if (type) return type;
    }
    const isPlural = path.endsWith("s") && (this.indexed.has(path) || members.length > 0);
    return isPlural ? { kind: "list", element: inner("*") } : typeByName(path);
  }
}

/** The parameters of a function in the file at `path`, with a guess for each that has no type. */
export function guessTypes(outline: FunctionOutline, path: string, program: Program): Parameter[] {
  const isUntyped = ({ type, rest }: Parameter): boolean =>
    (rest && type.kind === "list" ? type.element : type) === ANY;
  if (program.dialect.language === "go" || !outline.parameters.some(isUntyped)) return outline.parameters;
  const usage = new Usage(outline, path, program);
  return outline.parameters.map((one) => (isUntyped(one) ? { ...one, type: usage.typeOf(one) } : one));
}
