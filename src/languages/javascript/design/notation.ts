import { checksOf, type Inspector } from "../../../design/checks.js";
import type { ConstantName, Value } from "../../../design/evaluate/values.js";
import { argumentsIn, type Sample } from "../../../design/inputs/sample.js";
import { described, joinAll, type Notation, type Pen, quoted } from "../../../design/notation.js";
import type { Primitive } from "../../../design/outline.js";
import { isPlain } from "./semantics.js";

function primitive(value: Primitive, { names }: Pen): string {
  return typeof value === "string" ? quoted(value, names.quote) : Object.is(value, -0) ? "-0" : String(value);
}

function property(name: string, code: string | undefined, pen: Pen): string | undefined {
  const key =
    name === "__proto__" ? `[${primitive(name, pen)}]` : /^[A-Za-z_$][\w$]*$/.test(name) ? name : primitive(name, pen);
  return code && `${key}: ${code}`;
}

function braces(body: string | undefined): string | undefined {
  return body === "" ? "{}" : body && `{ ${body} }`;
}

function collection(kind: "Set" | "Map", body: string): string {
  return body ? `new ${kind}([${body}])` : `new ${kind}()`;
}

function constantName({ symbol, member }: ConstantName, pen: Pen): string {
  const name = pen.names.symbol(symbol);
  return member === undefined
    ? name
    : /^[A-Za-z_$][\w$]*$/.test(member)
      ? `${name}.${member}`
      : `${name}[${primitive(member, pen)}]`;
}

function argumentList(args: Sample[], print: (sample: Sample) => string): string {
  const given = args.slice(0, args.findLastIndex(({ kind }) => kind !== "omitted") + 1);
  return given.flatMap((one) => (one.rest ? one.parts.map(print) : print(one))).join(", ");
}

function sample(one: Sample, pen: Pen): string {
  const print = (part: Sample): string => sample(part, pen);
  switch (one.kind) {
    case "omitted":
      return "undefined";
    case "missing":
      return pen.names.isCode ? "{}" : described(one, pen.program);
    case "scalar":
      return primitive(one.value, pen);
    case "constant":
      return constantName(one.constant, pen);
    case "list": {
      const items = one.parts.map(print).join(", ");
      return one.shape === "set" ? collection("Set", items) : `[${items}]`;
    }
    case "dict":
    case "record": {
      const given = one.parts.filter(({ kind }) => kind !== "omitted");
      if (one.kind === "dict" && one.shape)
        return collection("Map", given.map((part) => `[${primitive(part.key, pen)}, ${print(part)}]`).join(", "));
      return braces(given.map((part) => property(part.name, print(part), pen)).join(", ")) as string;
    }
    case "made":
      return `new ${pen.names.symbol(one.maker)}(${argumentList(argumentsIn(one.parts), print)})`;
    case "function": {
      const result = one.parts[0] ? print(one.parts[0]) : "undefined";
      return `() => ${result === "undefined" ? "{}" : result.startsWith("{") ? `(${result})` : result}`;
    }
    case "blank":
      return `Object.create(${pen.names.symbol(one.symbol)}.prototype)`;
    case "step":
      return one.name;
    default:
      return one.stock.code(pen.names, one.parts.map(print));
  }
}

function literal(value: Value, pen: Pen, depth = 0): string | undefined {
  const inner = (part: Value): string | undefined => (depth < 5 ? literal(part, pen, depth + 1) : undefined);
  const { constant } = value;
  if (
    constant?.member &&
    value.kind === "scalar" &&
    pen.program.dialect.canName(constant.symbol, pen.home, pen.program)
  ) {
    if (pen.program.lineageOf(constant.symbol).classes[0]?.outline.model === "enum") return constantName(constant, pen);
  }
  if (value.kind === "scalar") return primitive(value.value, pen);
  if (isPlain(value) && !value.isBare)
    return braces(joinAll([...value.fields].map(([name, part]) => property(name, inner(part), pen))));
  if (value.kind === "list" && !value.shape && !value.isView) {
    const items = joinAll(value.items.map(inner));
    return items === undefined ? undefined : `[${items}]`;
  }
  if (value.kind !== "dict") return undefined;
  const entries = joinAll(
    [...value.entries.values()].map((pair) => inner(value.shape ? pair[0] : { kind: "list", items: pair })),
  );
  return entries === undefined ? undefined : collection(value.shape ? "Set" : "Map", entries);
}

const inspector: Inspector = {
  literal,
  length: (actual) => `${actual}.length`,
  isPublic: (name, { of }, { program }) =>
    !of ||
    !program
      .lineageOf(of)
      .classes.some(({ outline }) => outline.fields.some((field) => field.name === name && field.private)),
};

export const notation: Notation = {
  throws: "throws",
  sample,
  argumentList,
  declare: (name, one, pen) => `const ${name} = ${sample(one, pen)}`,
  call({ callee, receiver, args }, print, { names, program }) {
    const { role } = program.functionOf(callee) ?? {};
    const list = argumentList(args, print);
    if (role === "constructor") return `new ${names.symbol(program.ownerOf(callee) ?? callee)}(${list})`;
    const name = receiver ? `${print(receiver)}.${callee.definition.name}` : names.symbol(callee);
    return role === "getter" ? name : role === "setter" ? `${name} = ${list || "undefined"}` : `${name}(${list})`;
  },
  checks: (actual, value, _type, pen) => checksOf(actual, value, inspector, pen),
};
