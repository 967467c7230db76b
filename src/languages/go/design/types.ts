import { find } from "../../../design/evaluate/builtins.js";
import { ANY, type Field, type Parameter, type Type, type TypeOf } from "../../../design/outline.js";
import { type Excerpt, part } from "../../excerpt.js";
import type { SyntaxNode } from "../../syntax-node.js";

function integer(name: string, bits: number, isSigned: boolean): [string, Type] {
  const max = Math.min(2 ** (bits - Number(isSigned)) - 1, Number.MAX_SAFE_INTEGER);
  return [name, { kind: "number", name, min: isSigned ? -max : 0, max }];
}

export const PREDECLARED: Record<string, Type> = {
  ...Object.fromEntries([
    ...[8, 16, 32, 64].flatMap((bits) => [integer(`int${bits}`, bits, true), integer(`uint${bits}`, bits, false)]),
    integer("int", 64, true),
    integer("uint", 64, false),
    integer("uintptr", 64, false),
    integer("byte", 8, false),
    integer("rune", 32, true),
    integer("time.Duration", 64, true),
  ]),
  float64: { kind: "number", name: "float64", float: true },
  float32: { kind: "opaque", name: "float32" },
  string: { kind: "string" },
  bool: { kind: "boolean" },
  any: ANY,
  error: { kind: "opaque", name: "error", nullable: true },
};
/** A type that we can neither make nor write. */
const UNREADABLE: TypeOf<"opaque"> = { kind: "opaque", name: "" };

export function readType(node: SyntaxNode, source: Excerpt): Type {
  const field = (name: string): Type => readType(part(node, name), source);
  const { children, text } = node;
  switch (node.type) {
    case "identifier":
    case "type_identifier":
    case "qualified_type":
      return (
        source.typeVariables.get(text) ??
        find(PREDECLARED, text) ?? { kind: "named", path: source.path, names: text.split("."), args: [] }
      );
    case "generic_type": {
      const base = field("type");
      return base.kind === "named"
        ? { ...base, args: part(node, "type_arguments").children.map((one) => readType(one, source)) }
        : UNREADABLE;
    }
    case "parenthesized_type":
    case "type_elem":
    case "negated_type":
    case "type_constraint":
      return readType(children[0], source);
    case "pointer_type":
      return { kind: "pointer", to: readType(children[0], source) };
    case "slice_type":
    case "implicit_length_array_type":
      return { kind: "list", element: field("element") };
    case "array_type": {
      const size = Number(part(node, "length").text);
      return Number.isInteger(size) ? { kind: "list", element: field("element"), size } : UNREADABLE;
    }
    case "map_type":
      return { kind: "map", key: field("key"), value: field("value") };
    case "function_type": {
      const parameters = readParameters(node.child("parameters"), source);
      const results = readResults(node, source).map(({ type }) => type);
      return {
        kind: "function",
        parameters: parameters.map(({ type }) => type),
        results,
        variadic: !!parameters.at(-1)?.rest,
      };
    }
    case "struct_type":
      return { kind: "record", fields: children[0].children.flatMap((one) => readFields(one, source)) };
    case "interface_type":
      return children.length === 0 ? ANY : { ...UNREADABLE, nullable: true };
    default:
      return node.type === "channel_type" ? { ...UNREADABLE, nullable: true } : UNREADABLE;
  }
}

function readFields(node: SyntaxNode, source: Excerpt): Field[] {
  const written = part(node, "type");
  const type = readType(written, source);
  const names = node.childrenOf("name");
  if (names.length > 0) return names.map(({ text }) => ({ name: text, type }));
  const name = written.text.replace(/\[.*/s, "").split(".").at(-1) as string;
  return [{ name, type: node.text.startsWith("*") ? { kind: "pointer", to: type } : type, embedded: true }];
}

export function readParameters(list: SyntaxNode | undefined, source: Excerpt): Parameter[] {
  return (list?.children ?? []).flatMap((node): Parameter[] => {
    const rest = node.type === "variadic_parameter_declaration" ? "positional" : undefined;
    const written = readType(part(node, "type"), source);
    const type: Type = rest ? { kind: "list", element: written } : written;
    const names = node.childrenOf("name").map(({ text }) => text);
    return (names.length > 0 ? names : [""]).map((name) => ({ name, type, rest }));
  });
}

export function readResults(node: SyntaxNode, source: Excerpt): Parameter[] {
  const result = node.child("result");
  return !result || result.type === "parameter_list"
    ? readParameters(result, source)
    : [{ name: "", type: readType(result, source) }];
}

/** Brings type parameters into scope, each standing for a type that its constraint allows. */
export function bindTypeParameters(node: SyntaxNode, source: Excerpt): (Type & { kind: "variable" })[] {
  const declarations = node.child("type_parameters")?.children ?? [];
  const variables = declarations.map((one) =>
    one.childrenOf("name").map(({ text: name }) => {
      const variable: Type = { kind: "variable", name, bound: PREDECLARED.int };
      source.typeVariables.set(name, variable);
      return variable;
    }),
  );
  declarations.forEach((one, position) => {
    const constraint = part(one, "type");
    if (/^(?:any|comparable|interface\{\}|(?:cmp|constraints)\.(?:Ordered|Integer|Signed))$/.test(constraint.text))
      return;
    const first = readType(constraint, source);
    for (const variable of variables[position])
      variable.bound = first.kind === "named" || first.kind === "pointer" ? UNREADABLE : first;
  });
  return variables.flat();
}
