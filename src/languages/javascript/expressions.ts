import type { MemberExpression, Node, ObjectExpression, TemplateLiteral } from "oxc-parser";
import { words } from "../../collections.js";
import { type ExprId, NOTHING, OPAQUE, Op, Trait, UNKNOWN, Use } from "../file-index.js";
import { noteFlags } from "../flags.js";
import { assignmentValue } from "./assignments.js";
import { callValue } from "./calls.js";
import { defineClass, defineFunction } from "./functions.js";
import { jsxValue } from "./jsx.js";
import { loadedModule } from "./modules.js";
import { typeValue } from "./types.js";
import { accessorTrait, dottedName, isFunction, keyName, unwrap, usesThis, type Walk } from "./walk.js";

const COMPARISONS = words("< <= > >= == === != !==");

/** Walks an expression and records this use of it. */
export function used(w: Walk, node: Node, use: Use, name?: string): ExprId {
  const value = evaluate(w, node, name);
  w.b.use(value, use, w.line(node));
  return value;
}

/**
 * Walks an expression and gives what it evaluates to. The caller records how that is used.
 * `name` is what a function defined here is called.
 */
export function evaluate(w: Walk, node: Node, name?: string): ExprId {
  const { b } = w;
  switch (node.type) {
    case "Identifier":
      return node.name === "undefined" ? NOTHING : w.name(node.name);
    case "Literal":
      if (typeof node.value === "string") return b.text(node.value);
      return "regex" in node ? OPAQUE : b.literal(String(node.value));
    case "MemberExpression":
      return memberValue(w, node);
    case "CallExpression":
    case "NewExpression":
      return callValue(w, node, name);
    case "ThisExpression":
      return w.self;
    case "Super":
      return w.classId < 0 ? UNKNOWN : b.expr(Op.Super, w.classId);
    case "ArrowFunctionExpression":
    case "FunctionExpression":
      return defineFunction(w, node, name ?? node.id?.name ?? "anonymous");
    case "ClassExpression":
      return defineClass(w, node, name ?? node.id?.name ?? "anonymous");
    case "ObjectExpression":
      return recordValue(w, node, name);
    case "ArrayExpression":
      return b.boundedSequence(
        node.elements.map((item, at) => (item ? used(w, item, Use.Value, name && `${name}[${at}]`) : NOTHING)),
      );
    case "SpreadElement":
      return b.expr(Op.Element, used(w, node.argument, Use.Value));
    case "TemplateLiteral":
      return b.concat(templateParts(w, node, Use.Read));
    case "TaggedTemplateExpression":
      return b.call(
        Op.Call,
        evaluate(w, node.tag),
        templateParts(w, node.quasi, Use.Value),
        w.line(node),
        w.endLine(node),
      );
    case "AwaitExpression":
      return evaluate(w, node.argument, name);
    case "ChainExpression":
    case "TSNonNullExpression":
    case "TSSatisfiesExpression":
    case "TSInstantiationExpression":
      return evaluate(w, node.expression, name);
    case "TSAsExpression":
    case "TSTypeAssertion": {
      const value = evaluate(w, node.expression, name);
      const type = typeValue(w, node.typeAnnotation);
      // A cast to `any` often gets at what the declared type lacks, which the lookup then finds by name.
      return b.isInformative(type) && type !== OPAQUE ? b.either(value, type) : value;
    }
    case "LogicalExpression": {
      const left = evaluate(w, node.left, name);
      const right = conditionally(w, node.right, name, 1);
      if (node.operator !== "&&") return b.either(left, right);
      b.use(left, Use.Read, w.line(node));
      return right;
    }
    case "ConditionalExpression":
      used(w, node.test, Use.Read);
      return b.either(conditionally(w, node.consequent, name, 1), conditionally(w, node.alternate, name, 0));
    case "BinaryExpression": {
      const left = used(w, node.left, Use.Read);
      const right = used(w, node.right, Use.Read);
      if (node.operator === "instanceof") b.use(b.member(right, "[Symbol.hasInstance]"), Use.Value, w.line(node));
      if (COMPARISONS.has(node.operator)) b.compare(left, node.operator, right, w.line(node));
      return node.operator === "+" ? b.joined(left, right) : OPAQUE;
    }
    case "UnaryExpression":
      if (node.operator === "-" && node.argument.type === "Literal") return b.literal(`-${node.argument.value}`);
      used(w, node.argument, Use.Read);
      return OPAQUE;
    case "UpdateExpression": {
      const target = used(w, node.argument, Use.Read);
      if (b.opOf(target) === Op.Member) b.note(target, Use.Assign, w.line(node), NOTHING);
      return OPAQUE;
    }
    case "AssignmentExpression":
      return assignmentValue(w, node, name);
    case "SequenceExpression":
      for (const earlier of node.expressions.slice(0, -1)) used(w, earlier, Use.Read);
      return evaluate(w, node.expressions[node.expressions.length - 1], name);
    case "YieldExpression":
      if (node.argument) used(w, node.argument, Use.Value);
      return UNKNOWN;
    case "ImportExpression":
      return loadedModule(w, node.source, true);
    case "JSXElement":
    case "JSXFragment":
      return jsxValue(w, node);
    default:
      return unwrap(node) === node ? UNKNOWN : evaluate(w, unwrap(node), name);
  }
}

function conditionally(w: Walk, node: Node, name: string | undefined, decisions: number): ExprId {
  const position = w.b.enterBranch(decisions);
  const value = evaluate(w, node, name);
  w.b.leave(position);
  return value;
}

function templateParts(w: Walk, node: TemplateLiteral, use: Use): ExprId[] {
  const parts: ExprId[] = [];
  node.quasis.forEach((quasi, at) => {
    if (quasi.value.raw) parts.push(w.b.text(quasi.value.cooked ?? quasi.value.raw));
    if (node.expressions[at]) parts.push(used(w, node.expressions[at], use));
  });
  return parts;
}

export function memberValue(w: Walk, node: MemberExpression, object: ExprId = used(w, node.object, Use.Read)): ExprId {
  const name = keyName(node.property, node.computed);
  if (name === "prototype") return w.b.instance(object);
  if (name !== undefined && !/^\d/.test(name)) return w.b.member(object, name);
  if (name !== undefined) return w.b.expr(Op.Item, object, Number(name) | 0);
  return w.b.expr(Op.Index, object, used(w, node.property, Use.Read));
}

/**
 * An object literal. When it is all that a variable of the file holds (`holder`), a property is reached only by its
 * name, or when the variable is passed on. Anywhere else we cannot tell who reads it.
 */
export function recordValue(w: Walk, node: ObjectExpression, name: string | undefined, holder?: ExprId): ExprId {
  const { b } = w;
  const properties: ExprId[] = [];
  let self = holder;
  for (const property of node.properties) {
    if (property.type === "SpreadElement") {
      properties.push(used(w, property.argument, Use.Value, name));
      continue;
    }
    const key = keyName(property.key, property.computed);
    if (key === undefined) used(w, property.key, Use.Read);
    else if (property.key.type === "Literal") noteFlags(b, key);
    const inner = unwrap(property.value);
    const label = key ?? `[${dottedName(property.key) ?? "computed"}]`;
    const qualified = w.atTopLevel && name ? `${name}${key === undefined ? "" : "."}${label}` : label;
    let value: ExprId;
    if (isFunction(inner)) {
      const isArrow = inner.type === "ArrowFunctionExpression";
      if (!isArrow) self ??= b.local("this", UNKNOWN);
      const traits = accessorTrait(property.kind) | (!isArrow && usesThis(w, inner) ? Trait.NeedsReceiver : 0);
      value = defineFunction(w, inner, qualified, { at: property, traits, self: isArrow ? undefined : self });
    } else if (inner.type === "ObjectExpression" && holder !== undefined && key !== undefined) {
      value = recordValue(w, inner, qualified, b.member(holder, key));
    } else {
      value = evaluate(w, property.value, qualified);
    }
    if (key === "__proto__") b.note(value, Use.Create, w.line(property));
    if (holder !== undefined && key !== undefined) b.use(value, Use.Store, w.line(property), b.member(holder, key));
    else b.use(value, Use.Value, w.line(property));
    properties.push(b.named(key ?? "", value));
  }
  const record = b.record(properties);
  if (self !== undefined && self !== holder) b.assignLocal(self, record);
  return record;
}
