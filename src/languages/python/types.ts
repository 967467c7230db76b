import { words } from "../../collections.js";
import { type ExprId, NOTHING, OPAQUE, Op, UNKNOWN, Use } from "../file-index.js";
import type { SyntaxNode } from "../syntax-node.js";
import { used } from "./expressions.js";
import { lastName, type Walk } from "./walk.js";

const PLAIN = words("str int float bool bytes complex bytearray Literal LiteralString AnyStr TypeGuard TypeIs");
const LISTS =
  words(`list List set Set frozenset FrozenSet deque Deque Sequence MutableSequence Iterable Iterator Collection
  Generator AsyncIterator AsyncIterable AsyncGenerator ContextManager AbstractContextManager`);
const MAPS = words("dict Dict Mapping MutableMapping defaultdict DefaultDict OrderedDict");
const SAME_AS_ARGUMENT = words("Optional ClassVar Final Annotated Awaitable Required NotRequired Mapped");
/** Which value it is says more than these do. */
const UNSPECIFIC = words("Any object Callable ModuleType");
const DOTTED_NAME = /^[A-Za-z_][\w.]*$/;

/** A value of the type that this annotation names. */
export function typeValue(w: Walk, node: SyntaxNode | undefined): ExprId {
  const { b } = w;
  switch (node?.type) {
    case "type":
    case "parenthesized_expression":
      return typeValue(w, node.children[0]);
    case "none":
      return NOTHING;
    case "identifier":
    case "attribute":
    case "member_type":
      return namedValue(w, node.text, node.line);
    case "string":
      return b.anyOf(
        node.text
          .replace(/^["']+(?:[\w.]*Optional\[(.*)\]|(.*?))["']+$/s, "$1$2")
          .split("|")
          .map((name) => namedValue(w, name.trim(), node.line)),
      );
    case "union_type":
    case "binary_operator":
      return b.either(typeValue(w, node.children[0]), typeValue(w, node.children.at(-1)));
    case "generic_type":
      return genericValue(w, node.children[0], node.children[1].children);
    case "subscript":
      return genericValue(w, node.children[0], node.children.slice(1));
    case undefined:
      return UNKNOWN;
    default:
      used(w, node as SyntaxNode, Use.Value);
      return UNKNOWN;
  }
}

function namedValue(w: Walk, dotted: string, line: number): ExprId {
  const { b } = w;
  if (dotted === "None") return NOTHING;
  if (!DOTTED_NAME.test(dotted)) {
    // A library that reads annotations finds the classes in a text such as `list[Order]`.
    for (const name of /[[\]]/.test(dotted) ? (dotted.match(/[A-Za-z_][\w.]*/g) ?? []) : []) namedValue(w, name, line);
    return UNKNOWN;
  }
  const [first, ...rest] = dotted.split(".");
  const last = rest.at(-1) ?? first;
  if (last === "Self" && w.classId >= 0) return b.instance(b.exprOf(w.classId));
  if (UNSPECIFIC.has(last)) return UNKNOWN;
  if (w.isUnbound(first) && PLAIN.has(first)) return OPAQUE;
  if (w.isUnbound(first) && (LISTS.has(first) || MAPS.has(first))) return b.collection(UNKNOWN);
  const type = rest.reduce((object, name) => b.member(object, name), w.name(first));
  b.use(type, Use.Type, line);
  return b.instance(type);
}

function genericValue(w: Walk, base: SyntaxNode, argNodes: SyntaxNode[]): ExprId {
  const { b } = w;
  const name = lastName(base);
  if (PLAIN.has(name)) return OPAQUE;
  if (name === "Callable") return b.expr(Op.Returning, typeValue(w, argNodes[1]), NOTHING);
  const args = argNodes.map((arg) => (arg.text === "..." ? NOTHING : typeValue(w, arg)));
  const [first = UNKNOWN, second = UNKNOWN] = args;
  if (SAME_AS_ARGUMENT.has(name)) return first;
  if (name === "Union") return b.anyOf(args);
  if (name === "Coroutine") return args[2] ?? UNKNOWN;
  if (name === "type" || name === "Type")
    return b.opOf(first) === Op.Instance ? b.expr(Op.Subclass, b.first(first)) : UNKNOWN;
  if (name === "tuple" || name === "Tuple")
    return second === NOTHING || args.length === 1 ? b.collection(first) : b.sequence(args);
  if (LISTS.has(name)) return b.collection(first);
  return MAPS.has(name) ? b.collection(second, first) : typeValue(w, base);
}

/** `type Orders = list[Order]`. The grammar also takes `type(order).total = value` for one. */
export function defineAlias(w: Walk, node: SyntaxNode): void {
  const { b } = w;
  const [left, right] = node.children;
  const name = /^\w+/.exec(left.text)?.[0];
  if (name === undefined) {
    for (const side of node.children) used(w, side.children[0] ?? side, Use.Value);
    return;
  }
  const id = w.define("type", name, w.qualify(name), node);
  const position = b.enter(id);
  b.definitions[id].value = typeValue(w, right);
  b.leave(position);
  w.bind(name, b.exprOf(id));
}
