import type { Node, TSTypeReference } from "oxc-parser";
import { ANY, type Field, type Primitive, type Type } from "../../../design/outline.js";
import { dottedName, keyName } from "../walk.js";
import type { Source } from "./source.js";

const UNREADABLE: Type = { kind: "opaque", name: "" };
const KEYWORDS: Record<string, Type> = {
  TSStringKeyword: { kind: "string" },
  TSTemplateLiteralType: { kind: "string" },
  TSNumberKeyword: { kind: "number" },
  TSBooleanKeyword: { kind: "boolean" },
  TSAnyKeyword: ANY,
  TSUnknownKeyword: ANY,
  TSNullKeyword: { kind: "literal", value: null },
  TSUndefinedKeyword: { kind: "literal", value: undefined },
  TSVoidKeyword: { kind: "literal", value: undefined },
  TSObjectKeyword: { kind: "record", fields: [] },
};

type Annotated = { typeAnnotation?: { typeAnnotation: Node } | null };
type Generic = {
  typeParameters?: { params?: { name: { name: string }; constraint: Node | null; default: Node | null }[] } | null;
};

/** The declared type of a parameter or property. Flow's annotations count as none. */
export function annotationOf(node: object, source: Source): Type {
  const annotation = (node as Annotated).typeAnnotation?.typeAnnotation;
  return annotation?.type.startsWith("TS") ? readType(annotation, source) : ANY;
}

/** Brings a declaration's type parameters into scope, and gives their names. */
export function bindTypeParameters(node: object, source: Source): string[] {
  return ((node as Generic).typeParameters?.params ?? []).map((parameter) => {
    const { name } = parameter.name;
    const bound = parameter.constraint ?? parameter.default;
    source.typeVariables.set(name, { kind: "variable", name, bound: bound ? readType(bound, source) : ANY });
    return name;
  });
}

export function readType(node: Node, source: Source): Type {
  const read = (child: Node): Type => readType(child, source);
  switch (node.type) {
    case "TSLiteralType": {
      const { literal } = node;
      if (literal.type === "Literal" && !("bigint" in literal))
        return { kind: "literal", value: literal.value as Primitive };
      return literal.type === "UnaryExpression"
        ? { kind: "literal", value: Number(source.place(literal).text) }
        : UNREADABLE;
    }
    case "TSUnionType":
      return { kind: "union", options: node.types.map(read) };
    case "TSIntersectionType":
      return { kind: "record", fields: [], bases: node.types.map(read) };
    case "TSArrayType":
      return { kind: "list", element: read(node.elementType) };
    case "TSTupleType":
      return { kind: "tuple", items: node.elementTypes.filter(({ type }) => !/Rest|Optional/.test(type)).map(read) };
    case "TSNamedTupleMember":
      return read(node.elementType);
    case "TSParenthesizedType":
      return read(node.typeAnnotation);
    case "TSTypeOperator":
      return node.operator === "readonly" ? read(node.typeAnnotation) : UNREADABLE;
    case "TSFunctionType":
    case "TSMethodSignature":
    case "TSCallSignatureDeclaration":
      return {
        kind: "function",
        parameters: [],
        results: node.returnType ? [read(node.returnType.typeAnnotation)] : [],
      };
    case "TSTypeLiteral":
      return readMembers(node.members, [], source);
    case "TSTypeReference":
      return readReference(node, source);
    default:
      return KEYWORDS[node.type] ?? UNREADABLE;
  }
}

export function readMembers(members: Node[], bases: Type[], source: Source): Type {
  const fields: Field[] = [];
  for (const member of members) {
    if (member.type === "TSCallSignatureDeclaration") return readType(member, source);
    if (member.type === "TSIndexSignature" && members.length === 1 && bases.length === 0) {
      return { kind: "map", key: { kind: "string" }, value: annotationOf(member, source) };
    }
    if (member.type !== "TSPropertySignature" && member.type !== "TSMethodSignature") continue;
    const name = keyName(member.key, member.computed);
    const type = member.type === "TSMethodSignature" ? readType(member, source) : annotationOf(member, source);
    if (name !== undefined && !fields.some((one) => one.name === name))
      fields.push({ name, type, optional: member.optional });
  }
  return { kind: "record", fields, bases };
}

function typeNames(node: Node): string[] {
  return node.type === "TSQualifiedName"
    ? [...typeNames(node.left), node.right.name]
    : (dottedName(node) ?? "").split(".");
}

export function namedType(node: Node, args: Type[], source: Source): Type {
  return { kind: "named", path: source.path, names: typeNames(node), args };
}

function keysOf(type: Type | undefined): string[] {
  if (type?.kind === "union") return type.options.flatMap(keysOf);
  return type?.kind === "literal" ? [String(type.value)] : [];
}

function readReference(node: TSTypeReference, source: Source): Type {
  const name = typeNames(node.typeName).join(".");
  const nodes = node.typeArguments?.params ?? [];
  // `z.infer<typeof schema>` stands for the type that the variable describes.
  if (/\.(?:infer|input|output)$/.test(name) && nodes[0]?.type === "TSTypeQuery")
    return namedType(nodes[0].exprName, [], source);
  const args = nodes.map((one) => readType(one, source));
  const [first = ANY, second = ANY] = args;
  switch (name) {
    case "Array":
    case "ReadonlyArray":
    case "Iterable":
      return { kind: "list", element: first };
    case "Set":
    case "ReadonlySet":
      return { kind: "list", element: first, shape: "set" };
    case "Map":
    case "ReadonlyMap":
      return { kind: "map", key: first, value: second, shape: "Map" };
    case "Record": {
      const fields = keysOf(first).map((key) => ({ name: key, type: second }));
      return fields.length > 0 ? { kind: "record", fields } : { kind: "map", key: first, value: second };
    }
    case "Readonly":
    case "Required":
    case "NonNullable":
    case "Awaited":
    case "Promise":
      return first;
    case "Partial":
      return { kind: "view", of: first, partial: true };
    case "Pick":
      return { kind: "view", of: first, pick: keysOf(second) };
    case "Omit":
      return { kind: "view", of: first, omit: keysOf(second) };
    case "ReactNode":
    case "React.ReactNode":
      return { kind: "string" };
    case "Function":
      return { kind: "function", parameters: [], results: [] };
    default:
      return source.typeVariables.get(name) ?? namedType(node.typeName, args, source);
  }
}
