import type { CallExpression, Node } from "oxc-parser";
import { type ExprId, Op, Trait, UNKNOWN, Use } from "../file-index.js";
import { evaluate, used } from "./expressions.js";
import { defineFunction } from "./functions.js";
import { accessorTrait, dottedName, isFunction, keyName, type Walk } from "./walk.js";

type Described = [key: string | undefined, descriptor: Node];

/**
 * `defineProperty(object, "name", { get() {} })`, `defineProperties`, and helpers that take the getter itself.
 * Gives the object, or undefined unless the call is one of these with all its descriptors written out.
 */
export function defineMembers(w: Walk, node: CallExpression, callee: Node): ExprId | undefined {
  const described = describedBy(node, callee);
  if (!described?.every(([key, descriptor]) => key !== undefined && isWrittenOut(descriptor))) return undefined;
  const [objectNode] = node.arguments;
  const object = used(w, objectNode, Use.Read);
  const owner = dottedName(objectNode)?.replace(/\.prototype\b/, "") ?? "this";
  for (const [key = "", descriptor] of described) defineMember(w, object, key, `${owner}.${key}`, descriptor);
  w.b.call(Op.Call, evaluate(w, callee), [], w.line(node), w.endLine(node));
  return w.b.either(object, UNKNOWN);
}

function describedBy({ arguments: args }: CallExpression, callee: Node): Described[] | undefined {
  const [, second, third] = args;
  if (
    args.length === 3 &&
    second.type === "Literal" &&
    /(?:^|\.)define(?:Property|Getter)$/.test(dottedName(callee) ?? "")
  )
    return [[String(second.value), third]];
  if (args.length !== 2 || second.type !== "ObjectExpression" || dottedName(callee) !== "Object.defineProperties")
    return undefined;
  return second.properties.map((one) =>
    one.type === "Property" ? [keyName(one.key, one.computed), one.value] : [undefined, one],
  );
}

function isWrittenOut(descriptor: Node): boolean {
  if (descriptor.type !== "ObjectExpression") return isFunction(descriptor);
  return descriptor.properties.every(
    (one) => one.type === "Property" && !one.computed && (isFunction(one.value) || one.value.type === "Literal"),
  );
}

function defineMember(w: Walk, object: ExprId, key: string, name: string, descriptor: Node): void {
  const { b } = w;
  for (const at of descriptor.type === "ObjectExpression" ? descriptor.properties : [descriptor]) {
    const fn = at.type === "Property" ? at.value : at;
    if (!isFunction(fn)) continue;
    const traits = at.type === "Property" ? accessorTrait(keyName(at.key, false) ?? "") : Trait.Getter;
    const self = fn.type === "ArrowFunctionExpression" ? undefined : object;
    b.use(defineFunction(w, fn, name, { at, self, traits }), Use.Store, w.line(at), b.member(object, key));
  }
}
