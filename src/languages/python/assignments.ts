import { type ExprId, NOTHING, Op, RefFlag, Trait, UNKNOWN, Use } from "../file-index.js";
import type { SyntaxNode } from "../syntax-node.js";
import { implicitCall } from "./calls.js";
import { defineFunction } from "./definitions.js";
import { evaluate, noteCodePath, used } from "./expressions.js";
import { typeValue } from "./types.js";
import { lastName, type Walk } from "./walk.js";

const PATTERNS = new Set(["pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "expression_list"]);

/** Gives `value` to a name, an attribute, an item, or a pattern of these. */
export function assign(w: Walk, target: SyntaxNode, value: ExprId, type: ExprId = UNKNOWN): void {
  const { b } = w;
  if (target.type === "identifier") {
    assignName(w, target.text, value, type);
  } else if (target.type === "attribute") {
    const object = used(w, target.children[0], Use.Read);
    const name = target.children[1].text;
    const member = b.member(object, name);
    const isField = object === w.self && w.classId >= 0;
    if (isField) b.assignLocal(b.field(w.classId, name, type), value);
    b.use(value, Use.Store, target.line, member);
    b.note(member, Use.Assign, target.line, isField ? NOTHING : value);
  } else if (target.type === "subscript") {
    const [object] = target.children.map((child) => used(w, child, Use.Read));
    b.use(value, Use.Value, target.line);
    implicitCall(w, object, "__setitem__", target.line);
  } else if (PATTERNS.has(target.type)) {
    const isSpread = target.children.some((child) => child.type.includes("splat"));
    target.children.forEach((child, position) => {
      assign(w, child, isSpread ? UNKNOWN : b.expr(Op.Item, value, position));
    });
  } else if (target.children.length === 1) {
    assign(w, target.children[0], value);
  }
}

function assignName(w: Walk, name: string, value: ExprId, type: ExprId): void {
  const { b } = w;
  if (w.classBody >= 0) {
    // A constant's text says more than its type.
    const isConstant = b.textOf(value) !== undefined && name === name.toUpperCase();
    b.assignLocal(w.scope.bind(name, b.field(w.classBody, name, isConstant ? UNKNOWN : type)), value);
    return;
  }
  if (w.atTopLevel) {
    w.publish(name, b.local(name, value));
    return;
  }
  const isOuter = w.outerNames?.has(name);
  const earlier = isOuter ? w.scope.find(name) : w.scope.own(name);
  if (earlier === undefined && isOuter) b.reassignTopLevel(name, value);
  else if (earlier !== undefined && b.opOf(earlier) === Op.Local && !b.isDeclared(earlier))
    b.assignLocal(earlier, value);
  else if (earlier === undefined) b.assignLocal(w.scope.bind(name, b.typedLocal(name, type)), value);
  else {
    // A name may be given something else than was declared or defined for it.
    if (b.opOf(earlier) !== Op.Local) b.use(earlier, Use.Value, b.current.line);
    w.scope.bind(name, b.local(name, b.either(earlier, value)));
  }
}

export function walkAssignment(w: Walk, node: SyntaxNode, statement: SyntaxNode): void {
  const { b } = w;
  const targets: SyntaxNode[] = [];
  let right: SyntaxNode | undefined = node;
  for (; right?.type.endsWith("assignment"); right = right.child("right")) targets.push(right.children[0]);
  if (
    w.atModuleLevel &&
    b.owner === 0 &&
    targets.every((target) => target.type === "identifier" || PATTERNS.has(target.type))
  ) {
    defineVariable(w, targets, right, node, statement);
    return;
  }
  if (w.classBody >= 0 && right?.type === "call" && lastName(right) === "property") {
    defineProperty(w, targets[0].text, right);
    return;
  }
  const extended = w.atModuleLevel && b.owner === 0 ? extendedDefinition(w, targets[0]) : undefined;
  const position = extended === undefined ? b.position() : b.enter(extended, RefFlag.AtLoad);
  const type = typeValue(w, node.child("type"));
  const value = right ? evaluate(w, right) : NOTHING;
  if (node.type === "augmented_assignment") used(w, targets[0], Use.Read);
  for (const target of targets) {
    if (w.classBody >= 0 && target.type === "identifier")
      b.use(value, Use.Store, node.line, b.member(b.exprOf(w.classBody), target.text));
    else if (target.type !== "attribute" && target.type !== "subscript") b.use(value, Use.Value, node.line);
  }
  noteCodePath(w, value, node.line);
  // A pattern reads these members where it gives arguments by position.
  for (const name of targets[0].text === "__match_args__" ? (b.itemsOf(value) ?? []) : [])
    b.use(b.member(UNKNOWN, b.textOf(name) ?? ""), Use.Read, node.line);
  for (const target of targets)
    assign(w, target, node.child("operator")?.type === "+=" ? extendedText(w, target, value) : value, type);
  b.leave(position);
}

/** `url += query` extends a text. A list would rather gain the part's elements. */
function extendedText(w: Walk, target: SyntaxNode, part: ExprId): ExprId {
  const { b } = w;
  const local = target.type === "identifier" ? w.scope.own(target.text) : undefined;
  if (local === undefined || b.opOf(local) !== Op.Local) return part;
  const isText = [b.first(local), part].some((one) => b.opOf(one) === Op.Text || b.opOf(one) === Op.Concat);
  return isText ? b.joined(local, part) : part;
}

/** `name = property(get, set)` gives the class accessors that call these. */
function defineProperty(w: Walk, name: string, call: SyntaxNode): void {
  const { b } = w;
  call.children[1].children.forEach((argument, position) => {
    const keyword = argument.type === "keyword_argument" ? argument.children[0].text : undefined;
    const isGetter = keyword ? keyword === "fget" : position === 0;
    const isBoth = argument.type.endsWith("_splat");
    const traits = isBoth ? Trait.Getter | Trait.Setter : isGetter ? Trait.Getter : Trait.Setter;
    const id = w.define("function", name, null, call, Trait.Member | traits);
    const outer = b.enter(id);
    b.definitions[id].value = b.call(Op.Call, evaluate(w, keyword ? argument.children[1] : argument), [], call.line);
    b.leave(outer);
  });
}

/** The definition of this module that `a.b = ...` or `a[b] = ...` adds to. It matters only to those who use that. */
function extendedDefinition(w: Walk, target: SyntaxNode): number | undefined {
  const root = target.children[0];
  return root?.type === "identifier" ? w.b.ownDefinition(w.b.topLevelBindings(root.text)?.at(-1)) : undefined;
}

function defineVariable(
  w: Walk,
  targets: SyntaxNode[],
  right: SyntaxNode | undefined,
  node: SyntaxNode,
  statement: SyntaxNode,
): void {
  const { b } = w;
  const names = targets.flatMap((target) => target.text.match(/[\p{L}_][\p{L}\p{N}_]*/gu) ?? []);
  const [name = "_"] = names;
  if (right?.type === "lambda" && names.length === 1) {
    w.publish(name, defineFunction(w, right, statement, name));
    return;
  }
  const id = w.define("variable", name, name, statement, name.startsWith("_") ? Trait.Private : Trait.Exported);
  const position = b.enter(id, RefFlag.AtLoad);
  const type = typeValue(w, node.child("type"));
  const value = right ? used(w, right, Use.Value) : NOTHING;
  b.definitions[id].value = targets.some((target) => target.type !== "identifier")
    ? UNKNOWN
    : b.isInformative(type)
      ? b.either(value, type)
      : value;
  b.leave(position);
  for (const one of names) w.publish(one, b.exprOf(id));
}
