import { find } from "../../../design/evaluate/builtins.js";
import { ANY, type Expr, optional, type Type } from "../../../design/outline.js";
import type { Excerpt } from "../../excerpt.js";
import type { SyntaxNode } from "../../syntax-node.js";
import { DECIMAL } from "./decimal.js";
import { readExpression } from "./expressions.js";

const TEXT: Type = { kind: "string" };
const PLAIN: Record<string, Type> = {
  str: TEXT,
  AnyStr: TEXT,
  EmailStr: { kind: "string", format: "email" },
  HttpUrl: { kind: "string", format: "url" },
  int: { kind: "number" },
  PositiveInt: { kind: "number", min: 1 },
  NonNegativeInt: { kind: "number", min: 0 },
  float: { kind: "number", float: true },
  PositiveFloat: { kind: "number", float: true, min: 0.01 },
  Decimal: DECIMAL,
  bool: { kind: "boolean" },
  Any: ANY,
  object: ANY,
  TypeVar: ANY,
  conint: { kind: "number" },
  confloat: { kind: "number", float: true },
  constr: TEXT,
};

/** The limits of pydantic's `Field(gt=0)` and the like, applied to a type. */
export function constrained(type: Type, call: Expr | undefined): Type {
  if (call?.kind !== "call" || (type.kind !== "number" && type.kind !== "string" && type.kind !== "list")) return type;
  const step = type.kind === "number" && type.float ? 0.01 : 1;
  let result = type;
  for (const { name = "", value } of call.args) {
    if (value.kind !== "literal") continue;
    const limit = value.value as number;
    if (/^(?:ge|gt|min_length|min_items)$/.test(name)) result = { ...result, min: limit + (name === "gt" ? step : 0) };
    else if (/^(?:le|lt|max_length|max_items)$/.test(name))
      result = { ...result, max: limit - (name === "lt" ? step : 0) };
    else if (/^(?:pattern|regex)$/.test(name) && result.kind === "string")
      result = { ...result, pattern: String(value.value) };
  }
  return result;
}

export function readType(node: SyntaxNode | undefined, source: Excerpt): Type {
  if (!node) return ANY;
  const { children } = node;
  switch (node.type) {
    case "type":
    case "parenthesized_expression":
      return readType(children[0], source);
    case "none":
      return { kind: "literal", value: null };
    case "union_type":
    case "binary_operator":
      return {
        kind: "union",
        options: children.filter(({ field }) => field !== "operator").map((one) => readType(one, source)),
      };
    case "generic_type":
      return applied(children[0].text, children[1].children, source);
    case "subscript":
      return applied(children[0].text, children.slice(1), source);
    case "call":
      return constrained(
        find(PLAIN, children[0].text.split(".").at(-1) as string) ?? { kind: "opaque", name: "" },
        readExpression(node, source),
      );
    case "string": {
      const [, name, orNone] = /^["']([\w.]+)( *\| *None)?["']$/.exec(node.text) ?? [];
      const type: Type = name ? applied(name, [], source) : { kind: "opaque", name: "" };
      return orNone ? optional(type, null) : type;
    }
    default:
      return /^[\w.]+$/.test(node.text) ? applied(node.text, [], source) : { kind: "opaque", name: "" };
  }
}

function applied(written: string, nodes: SyntaxNode[], source: Excerpt): Type {
  const names = written.split(".");
  const name = names.at(-1) as string;
  const inner = (node: SyntaxNode): SyntaxNode => (node.type === "type" ? node.children[0] : node);
  const arg = (position: number): Type => readType(nodes[position], source);
  switch (name) {
    case "Optional":
      return optional(arg(0), null);
    case "Union":
      return { kind: "union", options: nodes.map((node) => readType(node, source)) };
    case "Literal": {
      const values = nodes.map((node) => readExpression(inner(node), source));
      return {
        kind: "union",
        options: values.flatMap((one): Type[] =>
          one.kind === "literal" ? [{ kind: "literal", value: one.value }] : [],
        ),
      };
    }
    case "Annotated":
      return nodes.slice(1).reduce((type, node) => constrained(type, readExpression(inner(node), source)), arg(0));
    case "Final":
    case "Required":
    case "NotRequired":
      return arg(0);
    case "list":
    case "List":
    case "Sequence":
    case "MutableSequence":
    case "Iterable":
    case "Collection":
      return { kind: "list", element: arg(0) };
    case "set":
    case "Set":
    case "AbstractSet":
      return { kind: "list", element: arg(0), shape: "set" };
    case "tuple":
    case "Tuple":
      if (nodes.length === 0 || nodes[1]?.text === "...") return { kind: "list", element: arg(0), shape: "tuple" };
      return { kind: "tuple", items: nodes.map((node) => readType(node, source)) };
    case "dict":
    case "Dict":
    case "Mapping":
    case "MutableMapping":
      return { kind: "map", key: arg(0), value: arg(1) };
    case "Callable":
      return { kind: "function", parameters: [], results: nodes[1] && arg(1) !== ANY ? [arg(1)] : [] };
    default:
      return find(PLAIN, name) ?? { kind: "named", path: source.path, names, args: [] };
  }
}
