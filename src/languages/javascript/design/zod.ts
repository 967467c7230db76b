import { ANY, type Expr, type Field, namesOf, optional, type Type } from "../../../design/outline.js";

const FORMATS = /^(?:email|url|uuid|date|datetime)$/;
const MAY_BE_LEFT_OUT = /^(?:optional|nullish|default|catch)$/;

/** The type that a zod schema describes, if the expression is one. */
export function schemaType(expr: Expr, path: string): Type | undefined {
  if (expr.kind !== "call" || expr.callee.kind !== "member") return undefined;
  const { object, name } = expr.callee;
  const args = expr.args.map(({ value }) => value);
  if (namesOf(object)?.[0] === "z") return basicType(name, args, path);
  const isDerived = /^(?:extend|merge|partial|pick|omit)$/.test(name);
  const inner = isDerived ? partType(object, path) : schemaType(object, path);
  return inner && refined(inner, name, args, path);
}

function partType(expr: Expr | undefined, path: string): Type {
  const names = expr && namesOf(expr);
  if (names) return { kind: "named", path, names, args: [] };
  if (expr?.kind !== "call" || expr.callee.kind !== "member") return ANY;
  const args = expr.args.map(({ value }) => value);
  return schemaType(expr, path) ?? refined(partType(expr.callee.object, path), expr.callee.name, args, path);
}

function mayBeLeftOut(expr: Expr): boolean {
  return (
    expr.kind === "call" &&
    expr.callee.kind === "member" &&
    (MAY_BE_LEFT_OUT.test(expr.callee.name) || mayBeLeftOut(expr.callee.object))
  );
}

function fieldsOf(shape: Expr | undefined, path: string): Field[] {
  return (shape?.kind === "record" ? shape.entries : []).flatMap(({ key, value }) =>
    key?.kind === "literal"
      ? { name: String(key.value), type: partType(value, path), optional: mayBeLeftOut(value) }
      : [],
  );
}

function basicType(name: string, args: Expr[], path: string): Type {
  const literalOf = (expr: Expr): Type => (expr.kind === "literal" ? { kind: "literal", value: expr.value } : ANY);
  const last = args.at(-1);
  const items = last?.kind === "list" ? last.items.map(({ value }) => value) : [];
  if (FORMATS.test(name) && name !== "date") return { kind: "string", format: name };
  switch (name) {
    case "string":
    case "number":
    case "boolean":
      return { kind: name };
    case "int":
      return { kind: "number", name: "int" };
    case "date":
      return { kind: "opaque", name: "Date" };
    case "literal":
      return args[0] ? literalOf(args[0]) : ANY;
    case "enum":
    case "nativeEnum":
      return items.length > 0 ? { kind: "union", options: items.map(literalOf) } : partType(args[0], path);
    case "union":
    case "discriminatedUnion":
      return { kind: "union", options: items.map((item) => partType(item, path)) };
    case "tuple":
      return { kind: "tuple", items: items.map((item) => partType(item, path)) };
    case "array":
      return { kind: "list", element: partType(args[0], path) };
    case "record":
      return { kind: "map", key: { kind: "string" }, value: partType(last, path) };
    case "object":
    case "strictObject":
    case "looseObject":
      return { kind: "record", fields: fieldsOf(args[0], path) };
    default:
      return ANY;
  }
}

function refined(type: Type, name: string, [first]: Expr[], path: string): Type {
  const keys = (): string[] => fieldsOf(first, path).map((field) => field.name);
  if (name === "nullable") return optional(type, null);
  if (name === "array") return { kind: "list", element: type };
  if (name === "partial") return { kind: "view", of: type, partial: true };
  if (name === "pick" || name === "omit") return { kind: "view", of: type, [name]: keys() };
  if (name === "extend") return { kind: "record", fields: fieldsOf(first, path), bases: [type] };
  if (name === "merge") return { kind: "record", fields: [], bases: [type, partType(first, path)] };
  if (type.kind === "string" && FORMATS.test(name)) return { ...type, format: name };
  if (type.kind === "string" && name === "regex" && first?.kind === "call" && first.args[0]?.value.kind === "literal") {
    return { ...type, pattern: String(first.args[0].value.value) };
  }
  if (type.kind === "number" && name === "int") return { ...type, name };
  if (type.kind !== "number" && type.kind !== "string" && type.kind !== "list") return type;
  const n = first?.kind === "literal" && typeof first.value === "number" ? first.value : undefined;
  const signs = { positive: { min: 1 }, nonempty: { min: 1 }, nonnegative: { min: 0 }, negative: { max: -1 } };
  const bounds =
    n === undefined
      ? signs
      : {
          min: { min: n },
          gte: { min: n },
          gt: { min: n + 1 },
          max: { max: n },
          lte: { max: n },
          lt: { max: n - 1 },
          length: { min: n, max: n },
        };
  return { ...type, ...(bounds[name as keyof typeof bounds] as object) };
}
