import { words } from "../../collections.js";
import { type ExprId, NOTHING, Op, RefFlag, Trait, UNKNOWN, Use } from "../file-index.js";
import { Scope } from "../scope.js";
import type { SyntaxNode } from "../syntax-node.js";
import { implicitCall, isTakenFrom } from "./calls.js";
import { evaluate, used } from "./expressions.js";
import { walkBlock } from "./statements.js";
import { typeValue } from "./types.js";
import { lastName, type Walk } from "./walk.js";

const CONSTRUCTORS = words("__init__ __new__ __post_init__ __attrs_post_init__");
const DECORATOR_TRAITS: Record<string, number> = {
  staticmethod: Trait.Static,
  classmethod: Trait.Static,
  setter: Trait.Setter,
  deleter: Trait.Setter,
  getter: Trait.Getter,
  overload: Trait.Abstract,
};

function visibility(name: string): number {
  return name.startsWith("_") && !name.endsWith("__") ? Trait.Private : Trait.Exported;
}

/** `outer` is the statement around it, with any decorators. */
export function defineFunction(w: Walk, node: SyntaxNode, outer: SyntaxNode, givenName?: string): ExprId {
  const { b, classBody, atTopLevel, classId, self } = w;
  const name = node.child("name")?.text ?? givenName ?? "";
  const decorators = outer.children.filter((child) => child.type === "decorator").map((one) => one.children[0]);
  const decoratorNames = decorators.map(lastName);
  const body = node.child("body") as SyntaxNode;
  const isMethod = classBody >= 0 && node.type !== "lambda";
  let traits = visibility(name) | (node.source.text.startsWith("async", node.start) ? Trait.Async : 0);
  for (const one of decoratorNames)
    traits |= /property$|^cached_attribute$|^reify$/.test(one)
      ? Trait.Getter
      : Object.hasOwn(DECORATOR_TRAITS, one)
        ? DECORATOR_TRAITS[one]
        : 0;
  if (isMethod) traits |= Trait.Member | (CONSTRUCTORS.has(name) ? Trait.Constructor : 0);
  if (isMethod && b.definitions[classBody].traits & Trait.Interface && isStub(body)) traits |= Trait.Abstract;

  if (isMethod && onlyRaises(body))
    traits |= Trait.Stub | (/^raise NotImplementedError\b/.test(body.children.at(-1)?.text ?? "") ? Trait.Fails : 0);
  if (isMethod && decoratorNames.includes("abstractmethod") && isStub(body)) traits |= Trait.Stub;

  const isOverload = decoratorNames.includes("overload");
  const id = w.define("function", name, name && !isOverload ? w.qualify(name) : null, outer, traits);
  const definition = b.definitions[id];
  definition.line = node.line;
  if (isOverload) {
    w.leaveUnhashed(outer);
    return NOTHING;
  }
  // Decorators and defaults are evaluated where the function is defined.
  const position = b.enter(id, atTopLevel ? RefFlag.AtLoad : 0);
  walkDecorators(w, decorators);
  if (isMethod) w.classId = classBody;
  const scope = new Scope(w.closureScope);
  const ownSelf = bindParameters(w, node, scope, isMethod && !decoratorNames.includes("staticmethod"));
  b.flags = 0;
  const declared = typeValue(w, node.child("return_type"));
  const inside = b.position();
  w.classId = classId;
  b.leave(position);

  const walkBody = (): void => {
    const { closureScope, deferred, outerNames } = w;
    const saved = {
      scope: w.scope,
      classBody: w.classBody,
      classId: w.classId,
      self: w.self,
      atTopLevel: w.atTopLevel,
      returned: w.returned,
      yielded: w.yielded,
    };
    const before = b.position();
    b.leave(inside);
    Object.assign(w, {
      scope,
      closureScope: scope,
      classBody: -1,
      atTopLevel: false,
      returned: NOTHING,
      yielded: NOTHING,
      deferred: [],
      outerNames: undefined,
    });
    w.classId = isMethod ? classBody : classId;
    w.self = isMethod ? ownSelf : self;
    if (node.type === "lambda") w.returned = used(w, body, Use.Return);
    else walkBlock(w, body);
    if (w.yielded !== NOTHING) definition.traits |= Trait.Generator;
    definition.value = b.declaredOr(declared, w.yielded === NOTHING ? w.returned : b.collection(w.yielded));
    for (const nested of w.deferred) nested();
    Object.assign(w, saved, { closureScope, deferred, outerNames });
    b.leave(before);
  };
  const docstring = skipDocstring(
    w,
    body,
    decorators.some((one) => one.type === "call"),
  );
  definition.bodyLine = ((docstring && body.children[1]) || body).line;
  if (atTopLevel) walkBody();
  else w.deferred.push(walkBody);
  return b.exprOf(id);
}

function onlyRaises({ children }: SyntaxNode): boolean {
  const last = children[children.length - 1];
  const hasOnlyDocstring =
    children.length === 1 || (children.length === 2 && children[0].children[0]?.type === "string");
  return hasOnlyDocstring && last.type === "raise_statement" && last.text.includes("NotImplemented");
}

function isStub(body: SyntaxNode): boolean {
  return body.children.every(
    (statement) => statement.type === "pass_statement" || /^(string|ellipsis)$/.test(statement.children[0]?.type),
  );
}

/** A docstring is prose, unless it holds a doctest or may be shown as help. Says whether there is one. */
export function skipDocstring(w: Walk, body: SyntaxNode, mayBeRead: boolean): boolean {
  const [first] = body.children;
  if (first?.type !== "expression_statement" || first.children[0].type !== "string") return false;
  if (!mayBeRead && !first.text.includes(">>>")) w.leaveUnhashed(first);
  return true;
}

function walkDecorators(w: Walk, decorators: SyntaxNode[]): void {
  if (decorators.length === 0) return;
  w.b.current.decorators = decorators.map((decorator) => {
    const value = evaluate(w, decorator);
    w.b.call(Op.Call, value, [], decorator.line);
    return value;
  });
}

/** Gives the first parameter's local. */
function bindParameters(w: Walk, node: SyntaxNode, scope: Scope, hasReceiver: boolean): ExprId {
  const { b } = w;
  let receiver = UNKNOWN;
  for (const parameter of node.child("parameters")?.children ?? []) {
    if (parameter.type.endsWith("_separator")) continue;
    const target = parameter.type.endsWith("parameter") ? parameter.children[0] : parameter;
    const name = target.text.replace(/^\*+/, "");
    const defaultNode = parameter.child("value");
    const { flags } = b;
    b.flags = 0;
    let type = typeValue(w, parameter.child("type"));
    b.flags = flags;
    const isReceiver = hasReceiver && !b.current.parameters && target.type === "identifier";
    if (target.type !== "identifier") type = b.collection(type);
    else if (isReceiver) type = receiverType(w);
    const local = b.addParameter(
      defaultNode ? { name, type, initial: used(w, defaultNode, Use.Value) } : { name, type },
    );
    scope.bind(name, local);
    if (isReceiver) receiver = local;
  }
  return receiver;
}

function receiverType(w: Walk): ExprId {
  const { b } = w;
  const isClass = b.current.traits & Trait.Static || /^__(new|init_subclass|class_getitem)__$/.test(b.current.name);
  return isClass ? b.expr(Op.Subclass, b.exprOf(w.classId)) : b.instance(b.exprOf(w.classId));
}

export function defineClass(w: Walk, node: SyntaxNode, outer: SyntaxNode): ExprId {
  const { b, classBody, atTopLevel } = w;
  const name = (node.child("name") as SyntaxNode).text;
  const id = w.define(
    "class",
    name,
    w.qualify(name),
    outer,
    visibility(name) | (classBody >= 0 ? Trait.Member | Trait.Static : 0) | (w.typeChecking ? Trait.Abstract : 0),
  );
  const definition = b.definitions[id];
  const position = b.enter(id, atTopLevel ? RefFlag.AtLoad : 0);
  walkDecorators(
    w,
    outer.children.filter((child) => child.type === "decorator").map((one) => one.children[0]),
  );
  for (const base of node.child("superclasses")?.children ?? []) {
    if (base.type === "keyword_argument") {
      const option = used(w, base, Use.Value);
      if (base.children[0].text === "metaclass") definition.metaclass = option;
      continue;
    }
    const named = base.type === "subscript" ? base.children[0] : base;
    // That of asyncio or Twisted is an ordinary base.
    if (lastName(named) === "Protocol" && !isTakenFrom(w, named, /^(?!.*(?:typing|types|compat))/))
      definition.traits |= Trait.Interface;
    if (/(?:Enum|Flag|Choices)$/.test(lastName(named))) definition.traits |= Trait.Implicit;
    const value = used(w, named, Use.Read);
    if (named !== base) implicitCall(w, value, "__class_getitem__", base.line);
    definition.bases = [...(definition.bases ?? []), value];
  }
  const body = node.child("body") as SyntaxNode;
  skipDocstring(w, body, false);
  const outerScope = w.scope;
  w.scope = new Scope(w.closureScope);
  w.classBody = id;
  walkBlock(w, body);
  w.classBody = classBody;
  w.scope = outerScope;
  b.leave(position);
  return b.exprOf(id);
}
