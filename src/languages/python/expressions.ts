import { words } from "../../collections.js";
import { type ExprId, NOTHING, OPAQUE, Op, UNKNOWN, Use } from "../file-index.js";
import type { SyntaxNode } from "../syntax-node.js";
import { assign } from "./assignments.js";
import { callValue, implicitCall, ownModule } from "./calls.js";
import { defineFunction } from "./definitions.js";
import { notePrinted, percentValue } from "./printing.js";
import { lastName, type Walk } from "./walk.js";

const COMPARISONS = words("< <= > >= == !=");
const OPERATOR_METHODS: Record<string, string> = {
  "+": "add",
  "-": "sub",
  "*": "mul",
  "/": "truediv",
  "|": "or",
  "&": "and",
};
/** `package.module.name` or `module:name`, as settings and plugin tables name code. */
const CODE_PATH = /^[A-Za-z_]\w*(?:(?:\.[A-Za-z_]\w*)+(?::[\w.]+)?|:[A-Za-z_][\w.]*)$/;

/** Walks an expression and records this use of it. */
export function used(w: Walk, node: SyntaxNode, use: Use): ExprId {
  const value = evaluate(w, node);
  w.b.use(value, use, node.line);
  if (use === Use.Value || use === Use.Return) noteCodePath(w, value, node.line);
  return value;
}

export function noteCodePath(w: Walk, value: ExprId, line: number): void {
  const text = w.b.textOf(value);
  if (text === undefined || !CODE_PATH.test(text)) return;
  const named = w.b.addImport({
    specifier: text.replace(":", "."),
    name: "*",
    local: "",
    line,
    optional: true,
    guessed: true,
  });
  w.b.note(named, Use.Load, line);
  w.b.note(named, Use.Value, line);
}

/** Walks an expression and gives what it evaluates to. The caller records how that is used. */
export function evaluate(w: Walk, node: SyntaxNode): ExprId {
  const { b } = w;
  const { children } = node;
  switch (node.type) {
    case "identifier":
      return w.name(node.text);
    case "attribute": {
      const object = used(w, children[0], Use.Read);
      const name = children[1].text;
      if ((name === "fset" || name === "fdel") && b.opOf(object) === Op.Member)
        b.note(object, Use.Assign, node.line, NOTHING);
      if (name[0] === "_" && !name.endsWith("__")) notePrivate(w, object, name, node.line);
      return name === "__class__" ? b.expr(Op.Subclass, object) : b.member(object, name);
    }
    case "call":
      return callValue(w, node);
    case "string":
    case "concatenated_string":
      return stringValue(w, node);
    case "integer":
    case "float":
    case "true":
    case "false":
    case "none":
      return b.literal(node.text);
    case "subscript": {
      if (children[1].type === "identifier" && node.text === "sys.modules[__name__]") return ownModule(w, node.line);
      const object = used(w, children[0], Use.Read);
      const [key] = children.slice(1).map((one) => used(w, one, Use.Read));
      const ownName = b.opOf(object) === Op.Member && lastName(children[0]) === "__dict__" ? b.textOf(key) : undefined;
      if (ownName !== undefined) return b.either(b.member(b.first(object), ownName), UNKNOWN);
      implicitCall(w, object, "__getitem__", node.line);
      if (children[1].type === "slice") return b.local("", object);
      if (b.opOf(object) === Op.Import && b.imports[b.first(object)].typeOnly) return b.expr(Op.Index, object, key);
      return children[1].type === "integer"
        ? b.expr(Op.Item, object, Number(children[1].text) | 0)
        : b.expr(Op.Element, object);
    }
    case "list":
    case "tuple":
    case "set":
    case "expression_list":
      return b.boundedSequence(children.map((item) => used(w, item, Use.Value)));
    case "dictionary":
      return b.record(children.map((entry) => entryValue(w, entry)));
    case "list_splat":
      return b.expr(Op.Element, used(w, children[0], Use.Value));
    case "parenthesized_expression":
    case "await":
    case "dictionary_splat":
      return evaluate(w, children[0]);
    case "keyword_argument":
      return b.named(children[0].text, evaluate(w, children[1]));
    case "lambda":
      return defineFunction(w, node, node);
    case "conditional_expression":
      used(w, children[1], Use.Read);
      return b.either(conditionally(w, children[0], 1), conditionally(w, children[2], 0));
    case "boolean_operator": {
      const left = evaluate(w, children[0]);
      const right = conditionally(w, children[2], 1);
      if (children[1].type === "or") return b.either(left, right);
      b.use(left, Use.Read, node.line);
      return right;
    }
    case "comparison_operator": {
      const operands = children.map((child) => (child.field === "operators" ? NOTHING : used(w, child, Use.Read)));
      for (let at = 1; at < children.length - 1; at += 2) {
        if (COMPARISONS.has(children[at].type))
          b.compare(operands[at - 1], children[at].type, operands[at + 1], node.line);
      }
      return OPAQUE;
    }
    case "binary_operator":
      return operationValue(w, node);
    case "unary_operator":
      if (/^-[\d.]+$/.test(node.text)) return b.literal(node.text);
      break;
    case "named_expression": {
      const value = used(w, children[1], Use.Value);
      assign(w, children[0], value);
      return b.local("", value);
    }
    case "yield":
      w.yielded = b.either(w.yielded, children[0] ? yieldedValue(w, node) : OPAQUE);
      return UNKNOWN;
    case "list_comprehension":
    case "set_comprehension":
    case "generator_expression":
    case "dictionary_comprehension":
      return comprehensionValue(w, node);
    default:
  }
  for (const child of children) used(w, child, Use.Read);
  return node.type === "not_operator" ? OPAQUE : UNKNOWN;
}

/** `self.__open` is always the enclosing class's own. Code outside writes it as `_Vault__open`. */
function notePrivate({ b, self, classId }: Walk, object: ExprId, name: string, line: number): void {
  const mangled = /^_[A-Z]\w*?(__\w+)$/.exec(name)?.[1];
  if (mangled) b.use(b.member(object, mangled), Use.Value, line);
  else if (name[1] === "_" && object === self && classId >= 0)
    b.use(b.member(b.exprOf(classId), name), Use.Value, line);
}

function yieldedValue(w: Walk, node: SyntaxNode): ExprId {
  const value = used(w, node.children[0], Use.Return);
  return /^yield\s+from\b/.test(node.text) ? w.b.expr(Op.Element, value) : value;
}

function conditionally(w: Walk, node: SyntaxNode, decisions: number): ExprId {
  const position = w.b.enterBranch(decisions);
  const value = evaluate(w, node);
  w.b.leave(position);
  return value;
}

function entryValue(w: Walk, entry: SyntaxNode): ExprId {
  if (entry.type !== "pair") return used(w, entry, Use.Value);
  const key = used(w, entry.children[0], Use.Value);
  return w.b.named(w.b.textOf(key) ?? "", used(w, entry.children[1], Use.Value));
}

function operationValue(w: Walk, node: SyntaxNode): ExprId {
  const { b } = w;
  const operator = node.children[1].type;
  // Libraries let these combine classes and functions into new ones.
  const use = operator === "&" || operator === "|" || operator === ">>" ? Use.Value : Use.Read;
  const left = used(w, node.children[0], use);
  const right = used(w, node.children[2], use);
  const template = operator === "%" ? b.textOf(left) : undefined;
  if (template !== undefined) return percentValue(w, template, b.itemsOf(right) ?? [right], node.line);
  if (OPERATOR_METHODS[operator]) implicitCall(w, left, `__${OPERATOR_METHODS[operator]}__`, node.line);
  return operator === "+" ? b.joined(left, right) : b.opOf(left) === Op.Literal ? OPAQUE : UNKNOWN;
}

function stringValue(w: Walk, node: SyntaxNode): ExprId {
  const parts: ExprId[] = [];
  for (const piece of node.type === "string" ? [node] : node.children) {
    for (const child of piece.children) {
      if (child.type === "string_content") parts.push(w.b.text(child.text));
      else if (child.type === "interpolation") {
        const [value] = child.children.map((one) => used(w, one, Use.Read));
        notePrinted(w, value, /!r|=\s*}/.test(child.text), child.line);
        parts.push(value);
      }
    }
  }
  return w.b.concat(parts);
}

function comprehensionValue(w: Walk, node: SyntaxNode): ExprId {
  const { b, atTopLevel, classBody } = w;
  const outer = w.pushScope();
  w.atTopLevel = false;
  w.classBody = -1;
  const position = b.enterBranch(1, 0);
  const [body, ...clauses] = node.children;
  for (const clause of clauses) {
    if (clause.type === "for_in_clause") walkLoopHead(w, clause);
    else used(w, clause, Use.Read);
  }
  const [element, key] = (body.type === "pair" ? body.children.toReversed() : [body]).map((one) =>
    used(w, one, Use.Value),
  );
  b.leave(position);
  w.scope = outer;
  w.atTopLevel = atTopLevel;
  w.classBody = classBody;
  return b.collection(element, key);
}

/** The `x in xs` of a loop or comprehension. */
export function walkLoopHead(w: Walk, node: SyntaxNode): void {
  const collection = used(w, node.child("right") as SyntaxNode, Use.Value);
  implicitCall(w, collection, "__iter__", node.line);
  assign(w, node.children[0], w.b.expr(Op.Element, collection, 1));
}
