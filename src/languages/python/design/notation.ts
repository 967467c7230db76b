import { checksOf, type Inspector } from "../../../design/checks.js";
import type { Value } from "../../../design/evaluate/values.js";
import { argumentsIn, type Sample } from "../../../design/inputs/sample.js";
import { described, joinAll, longEscape, type Notation, type Pen, quoted } from "../../../design/notation.js";
import type { Primitive } from "../../../design/outline.js";
import { DECIMAL, isDecimal } from "./decimal.js";
import { toText } from "./text.js";

/** Methods that callers reach through a built-in function. */
const PROTOCOL = /^__(repr|str|len)__$/;

function primitive(value: Primitive, float: boolean | undefined, { names }: Pen): string {
  return typeof value === "string"
    ? quoted(value, names.quote, longEscape)
    : (toText({ kind: "scalar", value, float }) ?? `${value}`);
}

function decimal(value: Primitive, { names }: Pen): string {
  return `${names.external("decimal", "Decimal")}(${quoted(`${value}`, names.quote)})`;
}

function sequence(items: string, count: number, shape: string | undefined): string {
  if (shape === "set") return count === 0 ? "set()" : `{${items}}`;
  return shape === "tuple" ? `(${items}${count === 1 ? "," : ""})` : `[${items}]`;
}

/** After an argument that is left out, the rest go by name. */
function argumentList(args: Sample[], print: (sample: Sample) => string): string {
  let isNamed = false;
  return args
    .flatMap((one) => {
      isNamed ||= one.kind === "omitted" || !!one.keyword;
      if (one.kind === "omitted") return [];
      return one.rest ? one.parts.map(print) : isNamed ? `${one.name}=${print(one)}` : print(one);
    })
    .join(", ");
}

function sample(one: Sample, pen: Pen): string {
  const { names } = pen;
  const print = (part: Sample): string => sample(part, pen);
  const given = one.parts.filter(({ kind }) => kind !== "omitted");
  switch (one.kind) {
    case "omitted":
      return "None";
    case "missing":
      return names.isCode ? "None" : described(one, pen.program);
    case "scalar":
      return one.number?.name === DECIMAL.name ? decimal(one.value, pen) : primitive(one.value, one.number?.float, pen);
    case "constant":
      return [names.symbol(one.constant.symbol), one.constant.member ?? []].flat().join(".");
    case "list":
      return sequence(one.parts.map(print).join(", "), one.parts.length, one.shape);
    case "dict":
    case "record":
      if (one.kind === "dict" || one.keyed)
        return `{${given.map((part) => `${primitive(part.key ?? part.name, false, pen)}: ${print(part)}`).join(", ")}}`;
      return `${names.external("types", "SimpleNamespace")}(${given.map((part) => `${part.name}=${print(part)}`).join(", ")})`;
    case "made":
      return `${names.symbol(one.maker)}(${argumentList(argumentsIn(one.parts), print)})`;
    case "function":
      return `lambda *args, **kwargs: ${one.parts[0] ? print(one.parts[0]) : "None"}`;
    case "blank":
      return `${names.symbol(one.symbol)}.__new__(${names.symbol(one.symbol)})`;
    case "step":
      return one.name;
    default:
      return one.stock.code(pen.names, one.parts.map(print));
  }
}

function literal(value: Value, pen: Pen, depth = 0): string | undefined {
  const inner = (part: Value): string | undefined => (depth < 5 ? literal(part, pen, depth + 1) : undefined);
  if (value.constant?.member && value.of) return `${pen.names.symbol(value.of)}.${value.constant.member}`;
  if (value.kind === "scalar")
    return isDecimal(value) ? decimal(value.value, pen) : primitive(value.value, value.float, pen);
  if (value.kind === "list" && value.shape !== "iterator" && !value.isView) {
    const items = joinAll(value.items.map(inner));
    return items === undefined ? undefined : sequence(items, value.items.length, value.shape);
  }
  if (value.kind !== "dict") return undefined;
  const entryOf = (pair: Value[]): string | undefined => {
    const [key, item] = pair.map(inner);
    return value.shape ? key : key && item && `${key}: ${item}`;
  };
  const entries = joinAll([...value.entries.values()].map(entryOf));
  return entries === undefined
    ? undefined
    : value.shape
      ? sequence(entries, value.entries.size, "set")
      : `{${entries}}`;
}

const inspector: Inspector = { literal, length: (actual) => `len(${actual})`, isPublic: () => true };

export const notation: Notation = {
  throws: "raises",
  sample,
  argumentList,
  declare: (name, one, pen) => `${name} = ${sample(one, pen)}`,
  call({ callee, receiver, args }, print, { names, program }) {
    const { role } = program.functionOf(callee) ?? {};
    const list = argumentList(args, print);
    if (role === "constructor") return `${names.symbol(program.ownerOf(callee) ?? callee)}(${list})`;
    if (!receiver) return `${names.symbol(callee)}(${list})`;
    const { name } = callee.definition;
    const builtin = PROTOCOL.exec(name)?.[1];
    if (builtin) return `${builtin}(${print(receiver)})`;
    if (role === "setter") return `setattr(${print(receiver)}, ${quoted(name, names.quote)}, ${list})`;
    return role === "getter" ? `${print(receiver)}.${name}` : `${print(receiver)}.${name}(${list})`;
  },
  checks(actual, value, _type, pen) {
    if (value.kind !== "list" || (value.shape !== "iterator" && !value.isView))
      return checksOf(actual, value, inspector, pen);
    const expected = literal({ kind: "list", items: value.items }, pen);
    return expected === undefined ? [] : [{ actual: `list(${actual})`, is: "alike", expected }];
  },
};
