import { words } from "../../collections.js";
import { type ExprId, NOTHING, OPAQUE, Op, RefFlag, UNKNOWN, Use } from "../file-index.js";
import type { SyntaxNode } from "../syntax-node.js";
import { defineFunction } from "./functions.js";
import { noteSet } from "./guards.js";
import { membersInTemplate } from "./templates.js";
import { filled, hasZeroElements, PLAIN_TYPES, typeValue, zeroValue } from "./types.js";
import type { Walk } from "./walk.js";

const COMPARISONS = words("< <= > >= == !=");
const PLAIN_RESULT = words("len cap copy delete close clear print println real imag");

/** Walks an expression and records this use of it. */
export function used(w: Walk, node: SyntaxNode, use: Use, name?: string): ExprId {
  const value = evaluate(w, node, name);
  w.b.use(value, use, node.line);
  return value;
}

/** Walks an expression and gives what it evaluates to. `name` is what a function defined here is called. */
export function evaluate(w: Walk, node: SyntaxNode, name?: string): ExprId {
  const { b } = w;
  const { children } = node;
  switch (node.type) {
    case "identifier":
      return w.name(node.text);
    case "selector_expression":
      return b.member(used(w, children[0], Use.Read), children[1].text);
    case "call_expression":
      return callValue(w, node, name);
    case "interpreted_string_literal":
    case "raw_string_literal":
      if (node.text.includes("{{")) useInTemplate(w, node);
      return b.text(node.text.slice(1, -1));
    case "int_literal":
    case "float_literal":
    case "true":
    case "false":
    case "nil":
      return b.literal(node.text);
    case "composite_literal":
      return compositeValue(w, children[1], typeValue(w, children[0], true), children[0], name);
    case "func_literal":
      return defineFunction(w, node, name ?? null);
    case "parenthesized_expression":
    case "literal_element":
    case "variadic_argument":
      return evaluate(w, children[0], name);
    case "unary_expression":
      if (children[0].type === "&" || children[0].type === "*") {
        const target = evaluate(w, children[1], name);
        if (children[0].type === "&") noteSet(w, target, node.line);
        return target;
      }
      if (/^-[\d.]+$/.test(node.text)) return b.literal(node.text);
      return children[0].type === "<-"
        ? b.expr(Op.Element, used(w, children[1], Use.Read))
        : b.local("", used(w, children[1], Use.Read));
    case "binary_expression":
      return operationValue(w, node);
    case "index_expression": {
      // It may as well be a generic function and its type argument.
      const object = used(w, children[0], Use.Value);
      used(w, children[1], Use.Value);
      return b.expr(Op.Element, object);
    }
    case "slice_expression":
      return b.local("", children.map((child) => used(w, child, Use.Read))[0]);
    case "type_assertion_expression":
      used(w, children[0], Use.Read);
      return typeValue(w, children[1]);
    case "type_conversion_expression":
    case "type_instantiation_expression":
      return conversionValue(w, node);
    default:
      if (node.type.endsWith("_type") || node.type === "type_identifier") return typeValue(w, node);
      for (const child of children) used(w, child, Use.Value);
      return children.length === 0 ? OPAQUE : UNKNOWN;
  }
}

/** A template may call the methods that its actions name. */
function useInTemplate(w: Walk, { text, line }: SyntaxNode): void {
  for (const name of new Set(membersInTemplate(text))) w.b.use(w.b.member(UNKNOWN, name), Use.Value, line);
}

/** The grammar cannot tell `T[A](x)` from a call of a generic function, or of an entry in a table. */
function conversionValue(w: Walk, node: SyntaxNode): ExprId {
  const { b } = w;
  const [type, ...operands] = node.children;
  const isInstantiation = node.type === "type_instantiation_expression";
  const args = operands.map((operand) => (isInstantiation ? zeroValue(w, operand) : used(w, operand, Use.Value)));
  if (type.type !== "generic_type" && !isInstantiation) return b.expr(Op.Composite, zeroValue(w, type), b.list(args));
  const instance = typeValue(w, type);
  const callee = b.opOf(instance) === Op.Instance ? b.first(instance) : UNKNOWN;
  return isInstantiation ? callee : b.call(Op.Call, callee, args, node.line, node.endLine);
}

function operationValue(w: Walk, node: SyntaxNode): ExprId {
  const { b } = w;
  const [leftNode, { type: operator }, rightNode] = node.children;
  const left = used(w, leftNode, Use.Read);
  const position = operator === "&&" || operator === "||" ? b.enterBranch() : b.position();
  const right = used(w, rightNode, Use.Read);
  b.leave(position);
  if (!COMPARISONS.has(operator)) return operator === "+" ? b.joined(left, right) : b.local("", b.either(left, right));
  b.compare(left, operator, right, node.line);
  // `err == nil`, and `(err != nil) != wantErr`, are how a test asks for an error.
  const compared =
    leftNode.type === "parenthesized_expression" ? /^\((\w*err\w*) [!=]= nil\)$/i.exec(leftNode.text)?.[1] : undefined;
  if (compared) b.note(w.name(compared), Use.Assert, node.line, 1);
  else if (operator === "==" && rightNode.type === "nil" && /err/i.test(leftNode.text))
    b.note(left, Use.Assert, node.line, 1);
  return OPAQUE;
}

function callValue(w: Walk, node: SyntaxNode, name: string | undefined): ExprId {
  const { b } = w;
  const [calleeNode] = node.children;
  const argNodes = node.child("arguments")?.children ?? [];
  for (const argument of node.child("type_arguments")?.children ?? []) zeroValue(w, argument);
  const builtIn = calleeNode.type === "identifier" && w.isUnbound(calleeNode.text) ? calleeNode.text : "";
  if ((builtIn === "new" || builtIn === "make") && argNodes.length > 0) {
    for (const size of argNodes.slice(1)) used(w, size, Use.Read);
    const [type, size] = argNodes;
    if (type.type.endsWith("_literal") || type.type === "call_expression") return evaluate(w, type);
    const isFilled = hasZeroElements(type) && (type.type === "map_type" || size?.text !== "0");
    return isFilled ? filled(w, typeValue(w, type), node.line) : zeroValue(w, type);
  }
  if (builtIn === "append") return b.local("", argNodes.map((arg) => used(w, arg, Use.Value))[0]);
  if (PLAIN_RESULT.has(builtIn) || PLAIN_TYPES.has(builtIn)) {
    return b.expr(Op.Composite, OPAQUE, b.list([b.text(builtIn), ...argNodes.map((arg) => used(w, arg, Use.Read))]));
  }
  const { flags } = b;
  if (builtIn === "panic" && flags & RefFlag.Conditional) b.flags |= RefFlag.OnFailure;
  const callee = evaluate(w, calleeNode);
  // A method may change what it is called on.
  if (b.opOf(callee) === Op.Member) noteSet(w, b.first(callee), node.line);
  const args = argNodes.map((arg) => evaluate(w, arg, name));
  const call = b.call(
    Op.Call,
    callee,
    args,
    calleeNode.type === "func_literal" ? node.line : calleeNode.endLine,
    node.endLine,
  );
  if (builtIn === "panic") b.note(call, Use.Raise, node.line);
  b.flags = flags;
  const template = calleeNode.text === "fmt.Sprintf" && args.length > 0 ? b.textOf(args[0]) : undefined;
  return template === undefined ? call : b.filledTemplate(template.split(/%[-+# \d.]*[a-zA-Z]/), args.slice(1));
}

/** `{...}` of the given type, which an enclosing literal may imply. */
function compositeValue(
  w: Walk,
  body: SyntaxNode,
  type: ExprId,
  typeNode: SyntaxNode | undefined,
  name: string | undefined,
): ExprId {
  const { b } = w;
  const isCollection = b.opOf(type) === Op.Collection;
  if (!isCollection && type !== OPAQUE) b.note(type, Use.Create, body.line);
  if (typeNode?.type === "map_type" && hasZeroElements(typeNode)) filled(w, type, body.line);
  const fields =
    typeNode?.type === "struct_type" ? typeNode.children[0].children.flatMap((field) => field.childrenOf("name")) : [];
  const elementType = isCollection ? b.first(type) : b.expr(Op.Element, type);
  const items = body.children.map((element, at) => {
    const [keyNode, valueNode] =
      element.type === "keyed_element"
        ? element.children.map((part) => part.children[0] ?? part)
        : [undefined, element.children[0] ?? element];
    const field = keyNode
      ? !isCollection && keyNode.type.endsWith("identifier")
        ? keyNode.text
        : undefined
      : fields[at]?.text;
    // Under a named type, a plain key may be a field or a constant.
    let key = NOTHING;
    if (keyNode?.type === "literal_value")
      compositeValue(w, keyNode, b.expr(Op.Element, type, 1), undefined, undefined);
    else if (keyNode && !(field && w.scope.find(field) !== undefined)) key = used(w, keyNode, Use.Read);
    const label = field ?? b.textOf(key);
    const inner = name && w.atTopLevel ? (label ? `${name}.${label}` : `${name}[${at}]`) : undefined;
    const value =
      valueNode.type === "literal_value"
        ? compositeValue(w, valueNode, elementType, typeNode?.children.at(-1), inner)
        : evaluate(w, valueNode, inner);
    if (field) noteSet(w, b.member(type, field), element.line, valueNode);
    if (field) b.use(value, Use.Store, element.line, b.member(type, field));
    else b.use(value, Use.Value, element.line);
    return label === undefined ? value : b.named(label, value);
  });
  const composite = b.expr(Op.Composite, type, b.list(b.bounded(items)));
  if (!isCollection && fields.length === 0 && body.children[0]?.type === "literal_element")
    b.note(composite, Use.Set, body.line);
  // Another package's struct may be a library's, which is then given the items.
  if (typeNode?.type === "qualified_type" && items.length > 0) b.note(composite, Use.Create, body.line);
  return composite;
}
