import type { JSXElement, JSXFragment, Node } from "oxc-parser";
import { type ExprId, OPAQUE, Op, UNKNOWN, Use } from "../file-index.js";
import { evaluate, used } from "./expressions.js";
import type { Walk } from "./walk.js";

/** The name that stands for the function to which JSX compiles. No identifier can have it. */
export const JSX_FACTORY = "<jsx>";

/** An element is a call of its component, with its attributes as one record. */
export function jsxValue(w: Walk, node: JSXElement | JSXFragment): ExprId {
  const { b } = w;
  w.usesJsx = true;
  b.use(b.freeName(JSX_FACTORY), Use.Read, w.line(node));
  const args: ExprId[] = [];
  const opening = node.type === "JSXElement" ? node.openingElement : undefined;
  const properties = (opening?.attributes ?? []).map((attribute) => {
    if (attribute.type === "JSXSpreadAttribute") return used(w, attribute.argument, Use.Value);
    const name = attribute.name.type === "JSXIdentifier" ? attribute.name.name : attribute.name.name.name;
    const inner = attribute.value?.type === "JSXExpressionContainer" ? attribute.value.expression : attribute.value;
    const value = inner ? evaluate(w, inner, name) : OPAQUE;
    // A handler waits for its event; any other function is there for the component to call.
    if (/^on[A-Z]/.test(name)) b.use(value, Use.Value, w.line(attribute));
    else args.push(value);
    return b.named(name, value);
  });
  for (const child of node.children) {
    if (child.type === "JSXElement" || child.type === "JSXFragment") jsxValue(w, child);
    else if (child.type !== "JSXText") args.push(evaluate(w, child.expression));
  }
  const component = opening ? componentOf(w, opening.name) : OPAQUE;
  if (component === OPAQUE) for (const arg of args) b.use(arg, Use.Value, w.line(node));
  else b.call(Op.Call, component, [b.record(properties), ...args], w.line(node), w.endLine(node));
  return UNKNOWN;
}

function componentOf(w: Walk, name: Node, isObject = false): ExprId {
  if (name.type === "JSXIdentifier") {
    if (name.name === "this") return w.self;
    return isObject || !/^[a-z]/.test(name.name) ? w.name(name.name) : OPAQUE;
  }
  if (name.type !== "JSXMemberExpression") return OPAQUE;
  const object = componentOf(w, name.object, true);
  w.b.use(object, Use.Read, w.line(name));
  return w.b.member(object, name.property.name);
}
