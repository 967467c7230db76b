import { words } from "../../collections.js";
import { type ExprId, HOLE, NOTHING, OPAQUE, Op, UNKNOWN, Use } from "../file-index.js";
import { OWN_MODULE } from "../specifiers.js";
import type { SyntaxNode } from "../syntax-node.js";
import { evaluate, noteCodePath, used } from "./expressions.js";
import { formatValue, notePrinted, notePrintingCall } from "./printing.js";
import { typeValue } from "./types.js";
import { dottedName, lastName, type Walk } from "./walk.js";

const PLAIN_RESULT = words(
  "str int float bool bytes len repr round ord chr hash id range print callable format any all",
);
const SAME_ELEMENTS = words("list set frozenset tuple sorted reversed iter");
const ADDERS = words("append add insert extend update setdefault");
const LOADERS = words("import_module __import__ run_module importorskip");
/** Their text arguments name code in order to replace it or to log under its name, not to run it. */
const NAMES_WITHOUT_USE = words(
  "patch object dict setattr delattr getLogger assertLogs assertNoLogs set_level at_level assertEqual assertIn startswith",
);

/** A call that the syntax implies, such as `__enter__` for `with`. Only a known receiver can make it matter. */
export function implicitCall(w: Walk, object: ExprId, method: string, line: number): ExprId {
  const op = w.b.opOf(object);
  if (op === Op.Text || op === Op.Literal || op === Op.Concat || op === Op.Sequence || op === Op.Opaque) return UNKNOWN;
  return w.b.call(Op.Call, w.b.member(object, method), [], line);
}

/** `endLine` reaches past the call when it opens a `with` block. */
export function callValue(w: Walk, node: SyntaxNode, endLine = node.endLine): ExprId {
  const { b } = w;
  const [calleeNode, list] = node.children;
  const argNodes = list.type === "argument_list" ? list.children : [list];
  const name = lastName(calleeNode);
  if (name === "cast" && argNodes.length === 2 && isTakenFrom(w, calleeNode, /^typing/))
    return b.declaredOr(typeValue(w, argNodes[0]), b.local("", used(w, argNodes[1], Use.Value)));
  if (name === "update_wrapper" && argNodes.length > 0 && isTakenFrom(w, calleeNode, /^functools$/))
    return b.local("", argNodes.map((arg, at) => used(w, arg, at === 0 ? Use.Value : Use.Read))[0]);
  if (calleeNode.type === "identifier" && w.isUnbound(name)) {
    const result = builtInValue(w, name, argNodes, node.line);
    if (result !== undefined) return result;
  }
  const callee = evaluate(w, calleeNode);
  const args = argNodes.map((arg) => evaluate(w, arg));
  const line = calleeNode.endLine;
  const call = b.call(Op.Call, callee, args, line, endLine);
  notePrintingCall(w, name, args, line);
  if (name === "dir" && args.length === 1) implicitCall(w, args[0], "__dir__", line);
  if (LOADERS.has(name) && args.length > 0) return loaderResult(w, name, args, line);
  const replaced = args.length === 3 && (name === "setattr" || name === "object") ? b.textOf(args[1]) : undefined;
  if (replaced !== undefined && b.opOf(args[0]) !== Op.Local)
    b.note(b.member(args[0], replaced), Use.Assign, line, args[2]);
  // Django loads the module of each such name from every application.
  for (const text of name === "autodiscover_modules" ? args.flatMap((arg) => b.textOf(arg) ?? []) : [])
    loadedModule(w, b.text(`${HOLE}.${text}`), line, false);
  // A subclass that is made on the spot may override any default of its base.
  if (name === "type" && args.length === 3 && b.opOf(args[2]) !== Op.Record)
    noteAnyAssigned(w, b.expr(Op.Item, args[1], 0), line);
  if (!NAMES_WITHOUT_USE.has(name))
    for (const arg of args) noteCodePath(w, b.opOf(arg) === Op.Named ? b.first(arg) : arg, line);
  if (b.opOf(callee) !== Op.Member) return call;
  const object = b.first(callee);
  if (name === "update" && b.opOf(object) === Op.Member && b.strings[b.second(object)] === "__dict__")
    noteAnyAssigned(w, b.first(object), line);
  if (b.opOf(object) === Op.Local && args.length > 0 && ADDERS.has(name) && b.opOf(b.first(object)) === Op.Collection)
    b.assignLocal(object, name === "extend" || name === "update" ? args[0] : b.collection(args[args.length - 1]));
  if (name === "items")
    return b.either(call, b.collection(b.sequence([b.expr(Op.Element, object, 1), b.expr(Op.Element, object)])));
  const template = name === "format" ? b.textOf(object) : undefined;
  return template === undefined ? call : formatValue(w, template, args, line);
}

/** The object is given members whose names are not written. */
function noteAnyAssigned({ b }: Walk, object: ExprId, line: number): void {
  b.note(b.expr(Op.Index, object, UNKNOWN), Use.Assign, line, NOTHING);
}

/** The name, or the module whose member it is, has been imported from there. Projects have namesakes of their own. */
export function isTakenFrom(w: Walk, callee: SyntaxNode, specifiers: RegExp): boolean {
  const { b } = w;
  const name = dottedName(callee).replace(/\.\w+$/, "");
  const binding = w.scope.find(name) ?? b.topLevelBindings(name)?.at(-1) ?? UNKNOWN;
  return b.opOf(binding) === Op.Import && specifiers.test(b.imports[b.first(binding)].specifier);
}

export function ownModule(w: Walk, line: number): ExprId {
  return w.b.addImport({ specifier: OWN_MODULE, name: "*", local: "", line, typeOnly: true });
}

function loaderResult(w: Walk, loader: string, args: ExprId[], line: number): ExprId {
  const module = loadedModule(w, args[0], line, loader === "run_module");
  if (loader !== "__import__" || args.length > 1) return module;
  // Without a list of names to take, it gives the top package.
  const top = /^\w+(?=\.)/.exec(w.b.patternOf(args[0]))?.[0];
  return top === undefined ? module : loadedModule(w, w.b.text(top), line, false);
}

function loadedModule(w: Walk, name: ExprId, line: number, runsMain: boolean): ExprId {
  const { b } = w;
  const pattern = b.patternOf(name);
  const specifier = /\w|^\./.test(pattern) ? pattern : HOLE;
  const module = b.addImport({ specifier, name: "*", local: "", line, optional: true });
  b.note(module, Use.Load, line);
  if (specifier === HOLE) return UNKNOWN;
  if (runsMain) {
    // A package is run by its `__main__.py`.
    const script = loadedModule(w, b.text(`${specifier}.__main__`), line, false);
    for (const one of [module, script]) b.note(b.member(one, "__main__"), Use.Read, line);
  }
  return b.local("", module);
}

function builtInValue(w: Walk, name: string, argNodes: SyntaxNode[], line: number): ExprId | undefined {
  const { b } = w;
  const read = (): ExprId[] =>
    argNodes.map((arg) => used(w, arg, arg.type === "keyword_argument" ? Use.Return : Use.Read));
  switch (name) {
    case "super":
      read();
      return w.classId < 0 ? UNKNOWN : b.expr(Op.Super, w.classId);
    case "isinstance":
    case "issubclass":
      if (argNodes.length === 2) narrow(w, used(w, argNodes[0], Use.Read), argNodes[1], name === "isinstance");
      return OPAQUE;
    case "getattr": {
      const [object = UNKNOWN, key = UNKNOWN, fallback = NOTHING] = read();
      const text = b.textOf(key);
      b.noteMemberKey(key);
      // A setting's default may name code, as in `getattr(settings, "FORM", "shop.forms.OrderForm")`.
      noteCodePath(w, fallback, line);
      return b.either(text === undefined ? b.expr(Op.Index, object, key) : b.member(object, text), fallback);
    }
    case "hasattr":
    case "setattr": {
      const args = argNodes.map((arg, at) => used(w, arg, at < 2 ? Use.Read : Use.Value));
      const text = args.length > 1 ? b.textOf(args[1]) : undefined;
      if (text !== undefined)
        b.note(b.member(args[0], text), name === "hasattr" ? Use.Read : Use.Assign, line, args[2] ?? NOTHING);
      else if (args.length === 3) b.note(b.expr(Op.Index, args[0], args[1]), Use.Assign, line, NOTHING);
      return OPAQUE;
    }
    case "globals":
      return ownModule(w, line);
    case "locals":
      for (const local of w.atTopLevel ? [] : w.scope.ownValues()) b.use(local, Use.Value, line);
      return UNKNOWN;
    case "type":
      return argNodes.length === 1 ? b.expr(Op.Subclass, read()[0]) : undefined;
    case "enumerate":
      return b.collection(b.sequence([OPAQUE, b.expr(Op.Element, read()[0] ?? UNKNOWN, 1)]));
    case "zip":
      return b.collection(b.sequence(read().map((one) => b.expr(Op.Element, one, 1))));
    case "next":
      return b.either(b.expr(Op.Element, read()[0] ?? UNKNOWN, 1), UNKNOWN);
    default:
  }
  if (SAME_ELEMENTS.has(name)) return b.collection(b.either(b.expr(Op.Element, read()[0] ?? UNKNOWN, 1), UNKNOWN));
  if (!PLAIN_RESULT.has(name)) return undefined;
  const args = read();
  if (args.length === 1 && name === "len") implicitCall(w, args[0], "__len__", line);
  if (name === "print" || (args.length === 1 && (name === "str" || name === "repr")))
    for (const arg of args) notePrinted(w, arg, name === "repr", line);
  // The call is kept for those who read arguments, as in `len(items) > 3` or `str(path)`.
  return b.expr(Op.Composite, OPAQUE, b.list([b.text(name), ...args]));
}

/** A class in a type test is not created by it, but tells what the tested local may be. */
function narrow(w: Walk, tested: ExprId, types: SyntaxNode, isInstance: boolean): void {
  for (const node of types.type === "tuple" ? types.children : [types]) {
    const type = used(w, node, Use.Read);
    const isBuiltIn = node.type === "identifier" && w.isUnbound(node.text);
    if (!isBuiltIn) implicitCall(w, type, "__subclasshook__", node.line);
    if (isInstance && !isBuiltIn && w.b.opOf(tested) === Op.Local) w.b.assignLocal(tested, w.b.instance(type));
  }
}
