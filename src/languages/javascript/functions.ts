import type { Class, Node } from "oxc-parser";
import { type ExprId, NOTHING, Op, RefFlag, Trait, UNKNOWN, Use } from "../file-index.js";
import { evaluate, used } from "./expressions.js";
import { bindLocals } from "./patterns.js";
import { walkStatements } from "./statements.js";
import { annotatedType, bindTypeParameters, typeName, typeValue } from "./types.js";
import {
  accessorTrait,
  dottedName,
  type FunctionNode,
  isFunction,
  keyName,
  unwrap,
  usesThis,
  type Walk,
} from "./walk.js";

/** A class may bind all its methods to each instance, in a loop or through a library. */
const BINDS_ALL = /\]\.bind\(|[aA]uto[bB]ind|bindAll/;

interface FunctionOptions {
  /** The declaration around the function, where that is what a reader would call the function. */
  at?: Node;
  traits?: number;
  /** What `this` is in it. */
  self?: ExprId;
  decorators?: Node[];
}

export function defineFunction(
  w: Walk,
  node: FunctionNode,
  name: string | null,
  options: FunctionOptions = {},
): ExprId {
  const { b } = w;
  const traits = (options.traits ?? 0) | (node.async ? Trait.Async : 0) | (node.generator ? Trait.Generator : 0);
  const id = w.define("function", name, options.at ?? node, node.body ? traits : traits | Trait.Abstract);
  const definition = b.definitions[id];
  const { atTopLevel, self, returned } = w;
  const outer = w.pushScope();
  const position = b.enter(id);
  w.atTopLevel = false;
  walkDecorators(w, options.decorators, atTopLevel);
  if (node.type !== "ArrowFunctionExpression")
    w.self = options.self ?? (definition.name ? b.instance(b.exprOf(id)) : UNKNOWN);
  else if (options.self !== undefined) w.self = options.self;
  if (node.type === "FunctionExpression" && node.id) w.scope.bind(node.id.name, b.exprOf(id));
  bindTypeParameters(w, node);
  for (const parameter of node.params) bindParameter(w, parameter, atTopLevel);

  w.returned = NOTHING;
  if (node.body) {
    definition.bodyLine = w.line((node.body.type === "BlockStatement" && node.body.body[0]) || node.body);
    walkBody(w, node, Use.Return);
  }
  const declared = node.returnType ? typeValue(w, node.returnType.typeAnnotation) : UNKNOWN;
  definition.value = b.declaredOr(declared, node.generator || !node.body ? UNKNOWN : w.returned);

  b.leave(position);
  w.scope = outer;
  w.atTopLevel = atTopLevel;
  w.self = self;
  w.returned = returned;
  return b.exprOf(id);
}

function walkBody(w: Walk, node: FunctionNode, use: Use): void {
  if (node.body?.type === "BlockStatement") walkStatements(w, node.body.body);
  else if (node.body) w.returned = used(w, node.body, use);
}

/** Walks a function that is called on the spot as part of the code around it, and gives what it returns. */
export function inlineFunction(w: Walk, node: FunctionNode, args: ExprId[], staysTopLevel = false): ExprId {
  const { atTopLevel, returned } = w;
  const outer = w.pushScope();
  w.atTopLevel &&= staysTopLevel;
  w.returned = NOTHING;
  node.params.forEach((parameter, position) => {
    bindLocals(w, parameter, w.b.declaredOr(annotatedType(w, parameter), args[position] ?? UNKNOWN));
  });
  walkBody(w, node, Use.Return);
  const result = w.returned;
  w.scope = outer;
  w.atTopLevel = atTopLevel;
  w.returned = returned;
  return result;
}

function bindParameter(w: Walk, node: Node, atLoad: boolean): void {
  const { b } = w;
  walkDecorators(w, (node as { decorators?: Node[] }).decorators, atLoad, false);
  const pattern = node.type === "TSParameterProperty" ? node.parameter : node;
  const target = pattern.type === "AssignmentPattern" ? pattern.left : pattern;
  const name = target.type === "Identifier" ? target.name : "";
  const type = annotatedType(w, target);
  if (name === "this") {
    if (b.isInformative(type)) w.self = type;
    return;
  }
  let initial: ExprId | undefined;
  if (pattern.type === "AssignmentPattern") {
    const position = b.enterBranch(0);
    initial = used(w, pattern.right, Use.Value);
    b.leave(position);
  }
  const local = b.addParameter(initial === undefined ? { name, type } : { name, type, initial });
  if (name) w.scope.bind(name, local);
  else bindLocals(w, target, local);
  if (node.type === "TSParameterProperty" && w.classId >= 0) b.assignLocal(b.field(w.classId, name), local);
}

function walkDecorators(w: Walk, decorators: Node[] | undefined, atLoad: boolean, record = true): void {
  if (!decorators?.length) return;
  const { b, atTopLevel } = w;
  const position = b.enter(b.owner, atLoad ? RefFlag.AtLoad : 0);
  w.atTopLevel = false;
  const values = decorators.map((decorator) => {
    const value = evaluate(w, (decorator as { expression: Node }).expression);
    b.call(Op.Call, value, [], w.line(decorator));
    return value;
  });
  if (record) b.current.decorators = values;
  w.atTopLevel = atTopLevel;
  b.leave(position);
}

export function defineClass(w: Walk, node: Class, name: string | null): ExprId {
  const { b, classId, self, prefix } = w;
  const id = w.define("class", name, node);
  const definition = b.definitions[id];
  const outer = w.pushScope();
  const position = b.enter(id, w.atTopLevel ? RefFlag.AtLoad : 0);
  if (node.type === "ClassExpression" && node.id) w.scope.bind(node.id.name, b.exprOf(id));
  bindTypeParameters(w, node);
  walkDecorators(w, node.decorators, w.atTopLevel);
  const bases = node.superClass ? [used(w, node.superClass, Use.Read)] : [];
  // An interface is recorded as a declared value, which tells it from a base class.
  for (const { expression } of node.implements ?? []) if (expression) bases.push(b.instance(typeName(w, expression)));
  if (bases.length > 0) definition.bases = bases;

  w.classId = id;
  w.prefix = `${definition.symbol ?? "class"}.`;
  for (const member of node.body.body) {
    if (member.type !== "PropertyDefinition") continue;
    const field = keyName(member.key, member.computed);
    if (field !== undefined && member.typeAnnotation && !isFunction(member.value))
      b.field(id, field, annotatedType(w, member));
  }
  const bindsAll = BINDS_ALL.test(w.text(node));
  for (const member of node.body.body) walkMember(w, member, id, bindsAll);
  w.classId = classId;
  w.self = self;
  w.prefix = prefix;
  w.scope = outer;
  b.leave(position);
  return b.exprOf(id);
}

function walkMember(w: Walk, member: Class["body"]["body"][number], classId: number, bindsAll: boolean): void {
  const { b, atTopLevel } = w;
  if (member.type === "TSIndexSignature") return;
  const isStatic = member.type === "StaticBlock" || member.static;
  w.self = isStatic ? b.expr(Op.Subclass, b.exprOf(classId)) : b.instance(b.exprOf(classId));
  b.flags = isStatic && atTopLevel ? RefFlag.AtLoad : 0;
  if (member.type === "StaticBlock") {
    w.atTopLevel = false;
    walkStatements(w, member.body);
    w.atTopLevel = atTopLevel;
    return;
  }
  if (member.computed) used(w, member.key, Use.Read);
  const name = keyName(member.key, member.computed) ?? `[${dottedName(member.key) ?? "computed"}]`;
  const value = member.value && unwrap(member.value);
  const kind = "kind" in member ? member.kind : "method";
  if (value && isFunction(value)) {
    // An overload's signature says nothing that the implementation does not.
    if (!value.body && member.type === "MethodDefinition") return;
    const traits =
      Trait.Member |
      (isStatic ? Trait.Static : 0) |
      (kind === "constructor" ? Trait.Constructor : 0) |
      accessorTrait(kind) |
      (member.type === "MethodDefinition" && !isStatic && !bindsAll && !member.decorators?.length && usesThis(w, value)
        ? Trait.NeedsReceiver
        : 0) |
      (name.startsWith("#") || (member.accessibility ?? "public") !== "public" ? Trait.Private : 0);
    const method = defineFunction(w, value, name, { at: member, traits, self: w.self, decorators: member.decorators });
    b.definitions[b.first(method)].name = name;
    return;
  }
  walkDecorators(w, member.decorators, atTopLevel, false);
  if (!value) return;
  const held = evaluate(w, member.value as Node, name);
  b.use(held, Use.Store, w.line(member), b.member(w.self, name));
  b.assignLocal(b.field(classId, name), held);
}
