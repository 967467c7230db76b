import type { Node, TSInterfaceDeclaration, TSSignature, TSTypeAliasDeclaration, TSTypeReference } from "oxc-parser";
import { words } from "../../collections.js";
import { type ExprId, NOTHING, OPAQUE, Op, UNKNOWN } from "../file-index.js";
import { keyName, type Walk } from "./walk.js";

const SAME_AS_ARGUMENT = words("Promise PromiseLike Awaited Readonly Partial Required NonNullable Pick Omit");
const LISTS = words(
  "Array ReadonlyArray Set ReadonlySet WeakSet Iterable AsyncIterable IterableIterator Generator AsyncGenerator",
);
const MAPS = words("Map ReadonlyMap WeakMap Record");
const BUILT_IN =
  words(`Date RegExp URL URLSearchParams Headers Request Response FormData Blob Buffer ArrayBuffer Uint8Array
  DataView AbortSignal AbortController TextEncoder TextDecoder`);

export function annotatedType(w: Walk, node: object): ExprId {
  const annotation = (node as { typeAnnotation?: { typeAnnotation?: Node } | null }).typeAnnotation;
  return annotation?.typeAnnotation ? typeValue(w, annotation.typeAnnotation) : UNKNOWN;
}

/** A value of this type. */
export function typeValue(w: Walk, node: Node): ExprId {
  const { b } = w;
  switch (node.type) {
    case "TSTypeReference":
      return referenceValue(w, node);
    case "TSStringKeyword":
    case "TSNumberKeyword":
    case "TSBooleanKeyword":
    case "TSBigIntKeyword":
    case "TSSymbolKeyword":
    case "TSLiteralType":
    case "TSTemplateLiteralType":
    case "TSTypePredicate":
      return OPAQUE;
    case "TSNullKeyword":
    case "TSUndefinedKeyword":
    case "TSVoidKeyword":
    case "TSNeverKeyword":
      return NOTHING;
    case "TSUnionType":
    case "TSIntersectionType":
      return b.anyOf([...new Set(node.types.map((type) => typeValue(w, type)))]);
    case "TSArrayType":
      return b.collection(typeValue(w, node.elementType));
    case "TSTupleType":
      return b.sequence(node.elementTypes.map((type) => typeValue(w, type)));
    case "TSNamedTupleMember":
      return typeValue(w, node.elementType);
    case "TSTypeOperator":
      return node.operator === "readonly" ? typeValue(w, node.typeAnnotation) : OPAQUE;
    case "TSParenthesizedType":
      return typeValue(w, node.typeAnnotation);
    case "TSFunctionType":
      return signatureValue(w, node);
    case "TSTypeLiteral":
      return shapeOf(w, node.members);
    case "TSThisType":
      return w.self;
    default:
      return UNKNOWN;
  }
}

function signatureValue(w: Walk, node: { returnType: { typeAnnotation: Node } | null; params: Node[] }): ExprId {
  const result = node.returnType ? typeValue(w, node.returnType.typeAnnotation) : UNKNOWN;
  return w.b.expr(Op.Returning, result, w.b.list(node.params.map((parameter) => annotatedType(w, parameter))));
}

export function typeName(w: Walk, node: Node): ExprId {
  if (node.type === "Identifier") return w.name(node.name);
  return node.type === "TSQualifiedName" ? w.b.member(typeName(w, node.left), node.right.name) : UNKNOWN;
}

function referenceValue(w: Walk, node: TSTypeReference): ExprId {
  const name = node.typeName.type === "Identifier" ? node.typeName.name : "";
  const args = node.typeArguments?.params ?? [];
  if (name === "const") return UNKNOWN;
  if (name === "ReturnType" && args[0]?.type === "TSTypeQuery")
    return w.b.expr(Op.Call, typeName(w, args[0].exprName), NOTHING);
  return builtInValue(w, name, args) ?? w.b.instance(typeName(w, node.typeName));
}

/** A value of a standard class or utility type, such as `Map<K, V>`. */
export function builtInValue(w: Walk, name: string, args: Node[]): ExprId | undefined {
  const known = SAME_AS_ARGUMENT.has(name) || LISTS.has(name) || MAPS.has(name) || BUILT_IN.has(name);
  if (!known || !w.isUnbound(name)) return undefined;
  if (BUILT_IN.has(name)) return OPAQUE;
  const [first = UNKNOWN, second = UNKNOWN] = args.slice(0, 2).map((arg) => typeValue(w, arg));
  if (SAME_AS_ARGUMENT.has(name)) return first;
  // A record's members are its values, and anything may be read from one.
  if (name === "Record") return w.b.either(w.b.collection(second), UNKNOWN);
  return LISTS.has(name) ? w.b.collection(first) : w.b.collection(second, first);
}

function shapeOf(w: Walk, members: TSSignature[]): ExprId {
  const properties: ExprId[] = [];
  for (const member of members) {
    if (member.type !== "TSPropertySignature" && member.type !== "TSMethodSignature") continue;
    const name = keyName(member.key, member.computed);
    if (name === undefined) continue;
    properties.push(
      w.b.named(name, member.type === "TSMethodSignature" ? signatureValue(w, member) : annotatedType(w, member)),
    );
  }
  return w.b.expr(Op.Shape, w.b.record(properties));
}

/** A type parameter shadows any class of its name. */
export function bindTypeParameters(w: Walk, node: object): void {
  const { typeParameters } = node as { typeParameters?: { params?: { name: string | { name: string } }[] } | null };
  for (const { name } of typeParameters?.params ?? [])
    w.scope.bind(typeof name === "string" ? name : name.name, UNKNOWN);
}

export function declareType(w: Walk, node: TSInterfaceDeclaration | TSTypeAliasDeclaration): void {
  const id = w.define("type", node.id.name, node);
  const definition = w.b.definitions[id];
  if (w.atTopLevel || w.scope.own(node.id.name) === undefined) w.bind(node.id.name, w.b.exprOf(id));
  const outer = w.pushScope();
  bindTypeParameters(w, node);
  if (node.type === "TSTypeAliasDeclaration") {
    definition.value = typeValue(w, node.typeAnnotation);
  } else {
    definition.value = shapeOf(w, node.body.body);
    if (node.extends?.length) definition.bases = node.extends.map((base) => typeName(w, base.expression));
  }
  w.scope = outer;
}
