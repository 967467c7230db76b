import type { CallExpression, MemberExpression, NewExpression, Node } from "oxc-parser";
import { words } from "../../collections.js";
import { type ExprId, NOTHING, Op, UNKNOWN, Use } from "../file-index.js";
import { defineMembers } from "./descriptors.js";
import { evaluate, memberValue, used } from "./expressions.js";
import { inlineFunction } from "./functions.js";
import { isLoader, loadedModule } from "./modules.js";
import { builtInValue } from "./types.js";
import { dottedName, isFunction, keyName, unwrap, type Walk } from "./walk.js";

/** Array methods that call their argument before they return. */
const ITERATORS = words("map forEach filter find findIndex findLast some every flatMap reduce sort toSorted");
const HTTP_METHODS = words("get post put patch delete head options all");

type Call = CallExpression | NewExpression;

export function callValue(w: Walk, node: Call, name: string | undefined): ExprId {
  const { b } = w;
  const callee = unwrap(node.callee);
  if (node.type === "CallExpression") {
    if (isLoader(callee) && node.arguments.length > 0) {
      for (const stubs of node.arguments.slice(1)) used(w, stubs, Use.Value);
      // A project may have a function of its own by such a name.
      b.call(Op.Call, evaluate(w, callee), [], w.line(node));
      return loadedModule(w, node.arguments[0], false);
    }
    const described = defineMembers(w, node, callee);
    if (described !== undefined) return described;
    if (callee.type === "MemberExpression") return methodCallValue(w, node, callee, name);
    if (isFunction(callee) && !callee.id) return immediateCallValue(w, node, callee, node.arguments);
  }
  if (callee.type === "Super" && w.classId >= 0)
    return emit(w, node, b.member(evaluate(w, callee), "constructor"), name);
  const call = emit(w, node, evaluate(w, node.callee), name);
  if (node.type === "CallExpression" || callee.type !== "Identifier") return call;
  if (callee.name === "Proxy") return b.either(call, UNKNOWN);
  const builtIn = builtInValue(w, callee.name, node.typeArguments?.params ?? []);
  // The call stays an alternative, since a `new Request(url)` matters to whoever reads requests.
  return builtIn === undefined || callee.name === "Promise" ? (builtIn ?? call) : b.either(call, builtIn);
}

/** A function that is called where it is written. One that wraps a whole file leaves its functions at the top level. */
function immediateCallValue(w: Walk, node: Call, callee: Node, argNodes: Node[]): ExprId {
  if (!isFunction(callee)) return UNKNOWN;
  const wrapsFile = w.atTopLevel && w.b.owner === 0;
  const args = argNodes.map((arg) => {
    const isFactory =
      wrapsFile &&
      isFunction(arg) &&
      arg.params.length < 20 &&
      w.endLine(arg) - w.line(arg) > w.endLine(callee) - w.line(callee);
    return isFactory ? w.b.expr(Op.Returning, inlineFunction(w, arg, [], true), NOTHING) : used(w, arg, Use.Value);
  });
  return inlineFunction(w, callee, args, wrapsFile && node.type === "CallExpression");
}

function methodCallValue(w: Walk, node: Call, callee: MemberExpression, name: string | undefined): ExprId {
  const { b } = w;
  const method = keyName(callee.property, callee.computed) ?? "";
  const line = w.line(callee.property);
  if (method === "call" || method === "apply" || method === "bind") {
    const inner = unwrap(callee.object);
    if (method === "call" && isFunction(inner)) return immediateCallValue(w, node, inner, node.arguments.slice(1));
    const object = evaluate(w, callee.object, name);
    const args = node.arguments.map((arg) => evaluate(w, arg));
    callThroughPrototype(w, inner, line);
    // The object may as well have a method of this name.
    b.use(b.member(object, method), Use.Value, line);
    for (const arg of args) b.use(arg, Use.Value, line);
    if (method === "bind") return b.either(object, UNKNOWN);
    b.use(object, Use.Read, line);
    return b.either(b.call(Op.Call, object, method === "call" ? args.slice(1) : [], line, w.endLine(node)), UNKNOWN);
  }
  const object = evaluate(w, callee.object, name);
  const [callback] = node.arguments;
  const isThen = method === "then";
  if (callback && (ITERATORS.has(method) || isThen)) {
    const element = isThen ? object : b.expr(Op.Element, object);
    if (isFunction(callback) && node.arguments.length <= 2 && !callback.id) {
      b.use(object, isThen ? Use.Read : Use.Value, line);
      const position = b.enterBranch(0, 0);
      const result = inlineFunction(w, callback, method === "reduce" ? [UNKNOWN, element] : [element]);
      b.leave(position);
      const rest = node.arguments.slice(1).map((arg) => evaluate(w, arg));
      const call = b.call(Op.Call, b.member(object, method), [UNKNOWN, ...rest], line, w.endLine(node));
      if (isThen) return b.either(result, UNKNOWN);
      return method === "map" ? b.either(call, b.collection(result)) : call;
    }
    b.use(object, Use.Value, line);
    if (!isThen && callback.type === "Identifier") b.call(Op.Call, evaluate(w, callback), [], line);
  } else {
    b.use(object, Use.Read, line);
  }
  const call = emit(w, node, memberValue(w, callee, object), name, line);
  if (w.isGlobal(callee.object, "Reflect")) return reflectedValue(w, method, call, line);
  if (method === "assign" && w.isGlobal(callee.object, "Object")) noteCopied(w, call, line);
  return w.isGlobal(callee.object, "Object") || w.isGlobal(callee.object, "Promise")
    ? standardResult(w, method, call)
    : call;
}

/** `Base.prototype.save.call(this)` runs that class's own method, whatever overrides it. */
function callThroughPrototype(w: Walk, method: Node, line: number): void {
  const [, type, name] = /^([\w$]+)\.prototype\.([\w$]+)$/.exec(dottedName(method) ?? "") ?? [];
  if (type && !w.isUnbound(type)) w.b.use(w.b.member(w.name(type), name), Use.Value, line);
}

/** `Reflect.get(object, key)` is `object[key]`, and `set` assigns to that. */
function reflectedValue({ b }: Walk, method: string, call: ExprId, line: number): ExprId {
  const [object, key] = b.listed(b.second(call));
  if (key === undefined || (method !== "get" && method !== "set")) return call;
  const name = b.textOf(key);
  const member = name === undefined ? b.expr(Op.Index, object, key) : b.member(object, name);
  b.note(member, method === "get" ? Use.Read : Use.Assign, line, NOTHING);
  return method === "get" ? b.either(member, call) : call;
}

/** `Object.assign` runs the setters of its first argument. */
function noteCopied({ b }: Walk, call: ExprId, line: number): void {
  const [object, ...sources] = b.listed(b.second(call));
  for (const source of sources) {
    const items = b.opOf(source) === Op.Record ? b.listed(b.first(source)) : [source];
    for (const item of items) {
      const target =
        b.opOf(item) === Op.Named ? b.expr(Op.Member, object, b.second(item)) : b.expr(Op.Index, object, UNKNOWN);
      b.note(target, Use.Assign, line, NOTHING);
    }
  }
}

/** What the standard functions that pass an object on give back. */
function standardResult(w: Walk, method: string, call: ExprId): ExprId {
  const { b } = w;
  const args = b.second(call);
  const first = args === NOTHING ? UNKNOWN : b.first(args);
  if (method === "freeze" || method === "seal" || method === "resolve" || method === "getPrototypeOf")
    return b.local("", first);
  if (method === "create" || method === "assign") return b.local("", b.either(first, UNKNOWN));
  return method === "values" ? b.collection(b.expr(Op.Element, first)) : call;
}

function emit(w: Walk, node: Call, callee: ExprId, name: string | undefined, line = w.line(node)): ExprId {
  const args = node.arguments.map((arg) => evaluate(w, arg, w.atTopLevel ? argumentName(node, arg, name) : undefined));
  return w.b.call(node.type === "NewExpression" ? Op.New : Op.Call, callee, args, line, w.endLine(node));
}

/** A function passed at top level is named by its route, else by what holds the result, else by the call. */
function argumentName(call: Call, arg: Node, name: string | undefined): string {
  const callee = unwrap(call.callee);
  const method = callee.type === "MemberExpression" ? keyName(callee.property, callee.computed) : undefined;
  const [first] = call.arguments;
  const label = first.type === "Literal" && typeof first.value === "string" ? first.value.slice(0, 80) : undefined;
  if (isFunction(arg) && arg.id && name === undefined) return arg.id.name;
  if (method && HTTP_METHODS.has(method) && label?.startsWith("/")) return `${method.toUpperCase()} ${label}`;
  return name ?? `${dottedName(callee) ?? method ?? "call"}(${label ?? ""})`;
}
