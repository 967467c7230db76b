import { isNothing, isVague, textOf, type Value } from "../../../design/evaluate/values.js";
import { argumentsIn, type Sample } from "../../../design/inputs/sample.js";
import {
  type Check,
  described,
  longEscape,
  type Notation,
  type Pen,
  quoted,
  Unwritable,
} from "../../../design/notation.js";
import type { Primitive, Type, TypeOf } from "../../../design/outline.js";
import type { Program } from "../../../design/program.js";
import type { CodeSymbol } from "../../../graph/types.js";
import { responseChecks } from "./http.js";
import { BUFFERS, zero } from "./semantics.js";
import { PREDECLARED } from "./types.js";

const MAX_CHECKS = 6;

export function canName({ name, file }: CodeSymbol, home: string, program: Program): boolean {
  if (file.path.endsWith("_test.go")) return file.path.startsWith(home.slice(0, home.lastIndexOf("/") + 1));
  return /^\p{Lu}/u.test(name ?? "") || program.filesAround(home).includes(file.path);
}

function unwritable({ names }: Pen): string {
  if (names.isCode) throw new Unwritable();
  return "…";
}

/** A name from outside the project, as `net/http.Request`. */
export function qualified(name: string, { names }: Pen): string {
  const dot = name.lastIndexOf(".");
  return dot < 0 ? name : names.external(name.slice(0, dot), name.slice(dot + 1));
}

function namedType({ path, names, args }: TypeOf<"named">, pen: Pen): string {
  const { program } = pen;
  const symbol = program.lookup(path, names);
  const declaration = symbol && program.declarationOf(symbol);
  const isUnfit = (argument: Type, position: number): boolean =>
    argument.kind === "variable" &&
    declaration?.kind === "type" &&
    declaration.bounds?.[position] !== PREDECLARED.int &&
    argument.bound === PREDECLARED.int;
  if ((symbol ? !canName(symbol, pen.home, program) : names.length === 1 || names[0] === "C") || args.some(isUnfit))
    return unwritable(pen);
  const name = symbol ? pen.names.symbol(symbol) : qualified(program.externalName(path, names), pen);
  return args.length > 0 ? `${name}[${args.map((one) => typeName(one, pen)).join(", ")}]` : name;
}

function typeName(type: Type, pen: Pen): string {
  const name = (inner: Type): string => typeName(inner, pen);
  switch (type.kind) {
    case "any":
      return "interface{}";
    case "boolean":
      return "bool";
    case "string":
      return "string";
    case "number":
    case "opaque":
      return type.name ? qualified(type.name, pen) : unwritable(pen);
    case "variable":
      return name(type.bound);
    case "pointer":
      return `*${name(type.to)}`;
    case "list":
      return `[${type.size ?? ""}]${name(type.element)}`;
    case "map":
      return `map[${name(type.key)}]${name(type.value)}`;
    case "function":
      return signature(type, "", pen);
    case "named":
      return namedType(type, pen);
    default:
      return type.kind === "record" && type.fields.length === 0 ? "struct{}" : unwritable(pen);
  }
}

function signature({ parameters, results, variadic }: TypeOf<"function">, prefix: string, pen: Pen): string {
  const written = parameters.map((one) => typeName(one, pen));
  if (variadic) written.push(`...${written.pop()?.slice(2)}`);
  return `func(${written.join(", ")})${results.length > 0 ? ` (${results.map((one) => prefix + typeName(one, pen)).join(", ")})` : ""}`;
}

function primitive(value: Primitive): string {
  return typeof value === "string" ? quoted(value, '"', longEscape) : `${value ?? "nil"}`;
}

function zeroOf(type: Type, pen: Pen): string {
  const value = zero(type, pen.program);
  if (value.kind === "scalar" || isNothing(value)) return primitive(value.kind === "scalar" ? value.value : null);
  return value.kind === "unknown" ? `*new(${typeName(type, pen)})` : `${typeName(type, pen)}{}`;
}

function isZero(one: Sample, program: Program): boolean {
  return (
    one.kind === "omitted" ||
    (one.kind === "record" &&
      program.resolve(one.type).kind === "record" &&
      one.parts.every((part) => isZero(part, program)))
  );
}

function argumentList(args: Sample[], print: (sample: Sample) => string): string {
  return args.flatMap((one) => (one.rest ? one.parts.map(print) : print(one))).join(", ");
}

function sample(one: Sample, pen: Pen): string {
  const { program, names } = pen;
  const print = (part: Sample): string => sample(part, pen);
  const type = program.resolve(one.type);
  switch (one.kind) {
    case "omitted":
    case "missing":
      return one.kind === "missing" && !names.isCode ? described(one, program) : zeroOf(one.type, pen);
    case "scalar":
      return type.symbol && type.kind !== "any" && canName(type.symbol, pen.home, program)
        ? `${typeName(one.type, pen)}(${primitive(one.value)})`
        : primitive(one.value);
    case "constant":
      return names.symbol(one.constant.symbol);
    case "list":
      return `${typeName(one.type, pen)}{${one.parts.map(print).join(", ")}}`;
    case "dict":
      return `${typeName(one.type, pen)}{${one.parts.map((part) => `${primitive(part.key)}: ${print(part)}`).join(", ")}}`;
    case "record": {
      const fields = one.parts.filter((part) => !isZero(part, program)).map((part) => `${part.name}: ${print(part)}`);
      return `${type.kind === "pointer" ? `&${typeName(type.to, pen)}` : typeName(one.type, pen)}{${fields.join(", ")}}`;
    }
    case "made":
      return `${names.symbol(one.maker)}(${argumentList(argumentsIn(one.parts), print)})`;
    case "function": {
      if (type.kind !== "function") return unwritable(pen);
      const isZeros = one.parts.every(({ kind }) => kind === "omitted");
      const body =
        one.parts.length === 0 ? "{}" : isZeros ? "{ return }" : `{ return ${one.parts.map(print).join(", ")} }`;
      const stub = `${signature(type, isZeros ? "_ " : "", pen)} ${body}`;
      return type.symbol ? `${typeName(one.type, pen)}(${stub})` : stub;
    }
    case "blank":
    case "step":
      return one.name;
    default:
      return one.stock.code(pen.names, one.parts.map(print));
  }
}

/** Goes by the declared type, since the checks must compile. */
function checks(actual: string, value: Value, declared: Type | undefined, pen: Pen, depth = 0): Check[] {
  const { program } = pen;
  if (!declared || isVague(value) || depth > 2) return [];
  const type = program.resolve(declared);
  const inner = (path: string, part: Value, partType: Type): Check[] => checks(path, part, partType, pen, depth + 1);
  const equal = (path: string, expected: string): Check => ({ actual: path, is: "equal", expected });
  if (value.kind === "scalar" && value.value === null) return [{ actual, is: "nothing", expected: "nil" }];
  if (value.kind === "scalar") {
    if (type.kind !== "number" && type.kind !== "string" && type.kind !== "boolean") return [];
    const constant = value.constant?.symbol;
    const isNamed = constant && type.symbol && value.of === type.symbol && canName(constant, pen.home, program);
    return [equal(actual, isNamed ? pen.names.symbol(constant) : primitive(value.value))];
  }
  if (value.kind === "list" && type.kind === "list") {
    const items = value.items
      .slice(0, 4)
      .flatMap((item, position) => inner(`${actual}[${position}]`, item, type.element));
    return [equal(`len(${actual})`, `${value.items.length}`), ...items];
  }
  if (value.kind === "dict" && type.kind === "map") {
    const entries = [...value.entries.values()].flatMap(([key, item]) =>
      key.kind === "scalar" ? inner(`${actual}[${primitive(key.value)}]`, item, type.value) : [],
    );
    return [equal(`len(${actual})`, `${value.entries.size}`), ...entries];
  }
  const struct = type.kind === "pointer" ? program.resolve(type.to) : type;
  if (value.kind === "object" && value.builtin === "recorder")
    return depth === 0 && pen.isThorough ? responseChecks(actual, value, primitive) : [];
  if (value.kind === "object" && value.builtin === "buffer") {
    const text = textOf(value.fields.get("#text"));
    const isReadable = (struct.kind === "opaque" && BUFFERS.has(struct.name)) || (depth === 0 && pen.isThorough);
    return isReadable && text !== undefined ? [equal(`${actual}.String()`, primitive(text))] : [];
  }
  const isNillable = type.kind === "pointer" || type.kind === "function" || (type.kind === "opaque" && type.nullable);
  const present: Check[] = isNillable && !isNothing(value) ? [{ actual, is: "something", expected: "nil" }] : [];
  if (value.kind !== "object" || struct.kind !== "record") return present;
  const isOwn = !struct.symbol || program.filesAround(pen.home).includes(struct.symbol.file.path);
  const fields = struct.fields.filter(({ name }) => name !== "_" && (isOwn || /^\p{Lu}/u.test(name)));
  const parts = fields.flatMap(({ name, type: fieldType }) =>
    inner(`${actual}.${name}`, value.fields.get(name) as Value, fieldType),
  );
  const set = parts.filter(({ is, expected }) => is === "something" || !/^(?:0|""|false|nil)$/.test(expected));
  return [...present, ...(pen.isThorough ? parts : (set.length > 0 ? set : parts.slice(0, 2)).slice(0, MAX_CHECKS))];
}

export const notation: Notation = {
  throws: "panics with",
  sample,
  argumentList,
  declare: (name, one, pen) =>
    one.kind === "omitted" || one.kind === "missing"
      ? `var ${name} ${typeName(one.type, pen)}`
      : `${name} := ${sample(one, pen)}`,
  call({ callee, receiver, args }, print, pen) {
    const types = pen.program.functionOf(callee)?.typeArguments?.map((one) => typeName(one, pen));
    const name = receiver ? `${print(receiver)}.${callee.definition.name}` : pen.names.symbol(callee);
    return `${name}${types ? `[${types.join(", ")}]` : ""}(${argumentList(args, print)})`;
  },
  checks,
};
