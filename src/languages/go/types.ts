import { words } from "../../collections.js";
import { type ExprId, NOTHING, OPAQUE, Op, Trait, UNKNOWN, Use } from "../file-index.js";
import type { SyntaxNode } from "../syntax-node.js";
import { used } from "./expressions.js";
import { visibility, type Walk } from "./walk.js";

export const PLAIN_TYPES =
  words(`string bool byte rune int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr
  float32 float64 complex64 complex128`);

/** A value of this type. */
export function typeValue(w: Walk, node: SyntaxNode | undefined, isConcrete = false): ExprId {
  if (!node) return UNKNOWN;
  const { b } = w;
  const { children } = node;
  switch (node.type) {
    case "type_identifier":
    case "identifier": {
      const name = node.text;
      if (PLAIN_TYPES.has(name)) return OPAQUE;
      return name === "any" || name === "error" ? UNKNOWN : namedValue(w, w.name(name), node, isConcrete);
    }
    case "qualified_type":
    case "selector_expression":
      return namedValue(w, b.member(w.name(children[0].text), children[1].text), node, isConcrete);
    case "pointer_type":
    case "unary_expression":
      return typeValue(w, children.at(-1), true);
    case "parenthesized_type":
    case "type_elem":
      return typeValue(w, children[0], isConcrete);
    case "generic_type":
      // Generic code can make values of its type arguments.
      for (const argument of children[1].children) zeroValue(w, argument);
      return typeValue(w, children[0], isConcrete);
    case "array_type":
      used(w, children[0], Use.Read);
      return b.collection(typeValue(w, children[1]));
    case "slice_type":
    case "implicit_length_array_type":
    case "channel_type":
      return b.collection(typeValue(w, children[0]));
    case "map_type":
      return b.collection(typeValue(w, children[1]), typeValue(w, children[0]));
    case "function_type":
      return b.expr(Op.Returning, resultValue(w, node.child("result")), NOTHING);
    case "struct_type":
      return b.either(b.record(structFields(w, node).fields), hasEmbedded(node) ? UNKNOWN : NOTHING);
    default:
      return UNKNOWN;
  }
}

function namedValue(w: Walk, type: ExprId, node: SyntaxNode, isConcrete: boolean): ExprId {
  w.b.use(type, Use.Type, node.line);
  return w.b.instance(type, isConcrete);
}

export function resultValue(w: Walk, result: SyntaxNode | undefined): ExprId {
  if (result?.type !== "parameter_list") return result ? typeValue(w, result) : OPAQUE;
  const values = result.children.flatMap((one) => {
    const value = typeValue(w, one.child("type"));
    return Array.from({ length: Math.max(1, one.childrenOf("name").length) }, () => value);
  });
  return values.length === 1 ? values[0] : w.b.sequence(values);
}

/** A variable of this type holds a value of it from the start, also when that is a nil pointer with methods. */
export function zeroValue(w: Walk, type: SyntaxNode): ExprId {
  const value = typeValue(w, type);
  if (type.type === "array_type") return filled(w, value, type.line);
  if (value !== OPAQUE && value !== UNKNOWN) w.b.note(value, Use.Create, type.line);
  return value;
}

/** Notes that a value, or each element of a collection, comes to be although no code spells it. */
export function filled({ b }: Walk, value: ExprId, line: number): ExprId {
  let element = value;
  while (b.opOf(element) === Op.Collection) element = b.first(element);
  if (element !== OPAQUE && element !== UNKNOWN) b.note(element, Use.Create, line);
  return value;
}

/** A slice that is made with a length, or a map that lacks a key, gives values of this type that nothing has put there. */
export function hasZeroElements(type: SyntaxNode | undefined): boolean {
  const isCollection = type?.type === "map_type" || type?.type === "slice_type";
  return isCollection && type.children.at(-1)?.type !== "pointer_type";
}

function hasEmbedded(struct: SyntaxNode): boolean {
  return struct.children[0].children.some((field) => !field.child("name"));
}

function structFields(w: Walk, struct: SyntaxNode): { fields: ExprId[]; embedded: ExprId[] } {
  const fields: ExprId[] = [];
  const embedded: ExprId[] = [];
  for (const field of struct.children[0].children) {
    const type = field.child("type");
    if (!type) continue;
    const isIndirect = /^(pointer|slice|map|channel|function)_type$/.test(type.type) || field.text.startsWith("*");
    // A decoder fills a tagged field, whatever its type.
    const value = isIndirect ? typeValue(w, type) : zeroValue(w, type);
    if (isIndirect && field.child("tag")) filled(w, value, field.line);
    const names = field.childrenOf("name").map((name) => name.text);
    if (names.length === 0) embedded.push(value);
    for (const name of names.length > 0 ? names : [baseName(type)]) fields.push(w.b.named(name, value));
  }
  return { fields, embedded };
}

/** `T` for `*pkg.T[A]`. */
export function baseName(type: SyntaxNode): string {
  return /([\p{L}\p{N}_]+)\s*(?:\[.*)?\)?$/su.exec(type.text)?.[1] ?? "";
}

export function bindTypeParameters(w: Walk, node: SyntaxNode): void {
  for (const declaration of node.child("type_parameters")?.children ?? []) {
    for (const name of declaration.childrenOf("name")) w.scope.bind(name.text, UNKNOWN);
  }
}

/** One node for each parameter: `a, b int` declares two. */
function parametersOf(method: SyntaxNode): SyntaxNode[] {
  return (method.child("parameters")?.children ?? []).flatMap((one) =>
    one.child("name") ? one.childrenOf("name") : one,
  );
}

export function declareType(w: Walk, spec: SyntaxNode): void {
  const { b } = w;
  const name = spec.children[0].text;
  const type = spec.child("type") as SyntaxNode;
  // A struct that is written out in an alias has no other name, and its fields hold what a named one's would.
  const kind = spec.type === "type_alias" && type.type !== "struct_type" ? "type" : "class";
  const traits = type.type === "interface_type" ? Trait.Interface : type.type === "struct_type" ? 0 : Trait.Implicit;
  const id = w.define(kind, name, name, spec, visibility(name) | traits);
  const definition = b.definitions[id];
  if (w.atTopLevel) w.publish(name, b.exprOf(id));
  else w.scope.bind(name, b.exprOf(id));
  const outer = w.pushScope();
  const position = b.enter(id);
  bindTypeParameters(w, spec);
  if (type.type === "struct_type") {
    const { fields, embedded } = structFields(w, type);
    definition.value = b.record(fields);
    if (embedded.length > 0) definition.bases = embedded;
  } else if (kind === "class" && type.type === "interface_type") {
    const methods = type.children.filter((element) => element.type === "method_elem");
    const signature = (method: SyntaxNode): ExprId =>
      b.expr(Op.Returning, resultValue(w, method.child("result")), b.list(parametersOf(method).map(() => UNKNOWN)));
    definition.value = b.record(methods.map((method) => b.named(method.children[0].text, signature(method))));
    definition.bases = type.children
      .filter((element) => element.type === "type_elem")
      .map((element) => typeValue(w, element));
  } else {
    definition.value = typeValue(w, type);
  }
  b.leave(position);
  w.scope = outer;
}
