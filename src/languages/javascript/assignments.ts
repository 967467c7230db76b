import type { AssignmentExpression, MemberExpression, Node } from "oxc-parser";
import { type ExprId, NOTHING, Op, RefFlag, Trait, Use } from "../file-index.js";
import { evaluate, memberValue, used } from "./expressions.js";
import { defineFunction } from "./functions.js";
import { assignExports } from "./modules.js";
import { destructure } from "./patterns.js";
import { dottedName, isFunction, keyName, unwrap, type Walk } from "./walk.js";

export function assignmentValue(w: Walk, node: AssignmentExpression, name: string | undefined): ExprId {
  const left = unwrap(node.left);
  const exported = assignExports(w, node, left, name);
  if (exported !== undefined) return exported;
  if (left.type === "MemberExpression") return assignMember(w, node, left);
  const value = evaluate(w, node.right, left.type === "Identifier" ? left.name : name);
  w.b.use(value, left.type === "ObjectPattern" ? Use.Read : Use.Value, w.line(node));
  destructure(w, left, value, (leaf, part) => assignTo(w, unwrap(leaf), part));
  return value;
}

export function assignTo(w: Walk, target: Node, value: ExprId): void {
  const { b } = w;
  if (target.type === "MemberExpression") {
    recordAssignment(w, target, memberValue(w, target), value);
  } else if (target.type === "Identifier") {
    const held = w.name(target.name);
    if (b.opOf(held) === Op.Local) b.assignLocal(held, value);
    else if (b.opOf(held) === Op.Global) b.reassignTopLevel(target.name, value);
  }
}

function recordAssignment(w: Walk, target: MemberExpression, member: ExprId, value: ExprId): void {
  const { b } = w;
  if (b.opOf(member) === Op.Index) b.note(member, Use.Assign, w.line(target), NOTHING);
  if (b.opOf(member) !== Op.Member) return;
  const name = keyName(target.property, target.computed) as string;
  if (w.classId >= 0 && unwrap(target.object).type === "ThisExpression") {
    b.assignLocal(b.field(w.classId, name), value);
    // It may have a setter.
    b.note(member, Use.Assign, w.line(target), NOTHING);
  } else {
    b.note(member, Use.Assign, w.line(target), value);
  }
}

/** The definition of this file that `a.b.c = ...` adds to. */
function extendedDefinition(w: Walk, target: MemberExpression): number | undefined {
  let root = unwrap(target.object);
  while (root.type === "MemberExpression") root = unwrap(root.object);
  if (root.type !== "Identifier" || w.scope.find(root.name) !== undefined) return undefined;
  const { b } = w;
  const binding = b
    .topLevelBindings(root.name)
    ?.findLast((one) => b.opOf(one) === Op.Definition && b.definitions[b.first(one)].kind !== "type");
  return b.ownDefinition(binding);
}

function assignMember(w: Walk, node: AssignmentExpression, target: MemberExpression): ExprId {
  const { b } = w;
  // At top level, `a.b = c` is part of what `a` is, and matters only to those who use `a`.
  const extended = w.atTopLevel && b.owner === 0 ? extendedDefinition(w, target) : undefined;
  const position = extended === undefined ? b.position() : b.enter(extended, RefFlag.AtLoad);
  const object = used(w, target.object, Use.Read);
  const member = memberValue(w, target, object);
  if (node.operator !== "=") b.use(member, Use.Read, w.line(node));
  const key = keyName(target.property, target.computed);
  const name =
    dottedName(target)?.replace(/\.prototype\b/, "") ?? key ?? `${dottedName(target.object) ?? ""}[computed]`;
  const right = unwrap(node.right);
  const value = isFunction(right)
    ? defineFunction(w, right, name, {
        at: node,
        self: right.type === "FunctionExpression" ? object : undefined,
        traits: key?.startsWith("_") ? Trait.Private : 0,
      })
    : evaluate(w, node.right, name);
  if (b.opOf(member) === Op.Member) b.use(value, Use.Store, w.line(node), member);
  else b.use(value, Use.Value, w.line(node));
  if (key === "__proto__") b.note(value, Use.Create, w.line(node));
  recordAssignment(w, target, member, value);
  b.leave(position);
  return value;
}
