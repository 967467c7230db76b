import {
  type Argument,
  builtinCall,
  type Expr,
  type ExprForm,
  type FunctionOutline,
  literal,
  type Stmt,
} from "../../../design/outline.js";
import { type Excerpt, numberForm, part, unescaped } from "../../excerpt.js";
import type { SyntaxNode } from "../../syntax-node.js";
import { outlineFunction } from "./declarations.js";

const WORDS: Record<string, boolean | null> = { true: true, false: false, none: null };
const COMPREHENSIONS: Record<string, string> = {
  list_comprehension: "list",
  set_comprehension: "set",
  dictionary_comprehension: "dict",
};

export function readExpression(node: SyntaxNode, source: Excerpt): Expr {
  if (node.type === "parenthesized_expression") return readExpression(node.children[0], source);
  return source.expr(node, formOf(node, source));
}

function readItems(nodes: SyntaxNode[], source: Excerpt): Argument[] {
  return nodes.map((node): Argument => {
    if (node.type === "keyword_argument")
      return { name: part(node, "name").text, value: readExpression(part(node, "value"), source) };
    const spread = node.type.startsWith("list_splat")
      ? "positional"
      : node.type === "dictionary_splat"
        ? "keywords"
        : undefined;
    return { value: readExpression(spread ? node.children[0] : node, source), spread };
  });
}

function formOf(node: SyntaxNode, source: Excerpt): ExprForm {
  const read = (child: SyntaxNode): Expr => readExpression(child, source);
  const field = (name: string): Expr => read(part(node, name));
  const { children, type } = node;
  const place = source.place(node);
  switch (type) {
    case "identifier":
      return { kind: "name", name: node.text };
    case "integer":
    case "float":
      return numberForm(node.text, type === "float");
    case "true":
    case "false":
    case "none":
      return { kind: "literal", value: WORDS[type] };
    case "string":
      return readString(node, source);
    case "concatenated_string":
      return { kind: "template", parts: children.map(read) };
    case "attribute": {
      const object = part(node, "object");
      const owner = object.text === "super()" ? source.expr(object, { kind: "super" }) : read(object);
      return { kind: "member", object: owner, name: part(node, "attribute").text };
    }
    case "subscript":
      return readSubscript(node, source);
    case "call": {
      const list = part(node, "arguments");
      return {
        kind: "call",
        callee: field("function"),
        args: readItems(list.type === "argument_list" ? list.children : [list], source),
      };
    }
    case "list":
    case "list_pattern":
      return { kind: "list", items: readItems(children, source) };
    case "tuple":
    case "tuple_pattern":
    case "pattern_list":
    case "expression_list":
      return { kind: "list", items: readItems(children, source), shape: "tuple" };
    case "set":
      return builtinCall(place, "set", source.expr(node, { kind: "list", items: readItems(children, source) }));
    case "dictionary": {
      const entries = children.map((one) =>
        one.type === "pair"
          ? { key: read(part(one, "key")), value: read(part(one, "value")) }
          : { key: null, value: read(one.children[0]) },
      );
      return { kind: "record", entries, keyed: true };
    }
    case "pair":
      return { kind: "list", items: [{ value: field("key") }, { value: field("value") }], shape: "tuple" };
    case "not_operator":
      return { kind: "not", operand: field("argument") };
    case "unary_operator": {
      const operand = field("argument");
      if (part(node, "operator").text !== "-") return { kind: "unknown" };
      if (operand.kind === "literal" && typeof operand.value === "number") return { ...operand, value: -operand.value };
      return { kind: "binary", operator: "-", left: literal(place, 0), right: operand };
    }
    case "binary_operator":
      return { kind: "binary", operator: part(node, "operator").text, left: field("left"), right: field("right") };
    case "boolean_operator":
      return {
        kind: "logical",
        operator: part(node, "operator").text as "and",
        left: field("left"),
        right: field("right"),
      };
    case "comparison_operator":
      return readComparisons(node, source);
    case "conditional_expression":
      return { kind: "conditional", yes: read(children[0]), test: read(children[1]), no: read(children[2]) };
    case "named_expression":
      return { kind: "assign", target: field("name"), value: field("value"), declare: "function" };
    case "lambda":
      return { kind: "function", outline: outlineFunction(node, source) };
    case "await":
      return { kind: "await", value: read(children[0]) };
    case "yield":
      if (/^yield\s+from\b/.test(node.text)) return { kind: "unknown" };
      return { kind: "yield", value: children[0] ? read(children[0]) : literal(place, null) };
    case "generator_expression":
      return readGenerator(node, source);
    default:
      return COMPREHENSIONS[type]
        ? builtinCall(place, COMPREHENSIONS[type], source.expr(node, readGenerator(node, source)))
        : { kind: "unknown" };
  }
}

/** `a < b < c` is `a < b and b < c`. */
function readComparisons(node: SyntaxNode, source: Excerpt): Expr {
  const operands = node.children.filter(({ field }) => field !== "operators");
  const links = operands.slice(1).map((right, position): Expr => {
    const left = operands[position];
    const signs = node.children.filter(
      ({ field, start }) => field === "operators" && start >= left.end && start < right.start,
    );
    const operator = signs
      .map(({ text }) => text)
      .join(" ")
      .replace(/\s+/g, " ");
    const text = node.source.text.slice(left.start, right.end);
    return {
      kind: "binary",
      operator,
      left: readExpression(left, source),
      right: readExpression(right, source),
      line: source.line(left),
      text,
    };
  });
  return links.reduce((left, right) => source.expr(node, { kind: "logical", operator: "and", left, right }));
}

function readSubscript(node: SyntaxNode, source: Excerpt): ExprForm {
  const object = readExpression(part(node, "value"), source);
  const keys = node.childrenOf("subscript");
  const [key] = keys;
  if (keys.length !== 1) return { kind: "unknown" };
  if (key.type !== "slice") return { kind: "index", object, key: readExpression(key, source) };
  const place = source.place(node);
  const bounds = [literal(place, null), literal(place, null), literal(place, null)];
  let [position, done] = [0, key.start];
  for (const child of key.children) {
    position += node.source.text.slice(done, child.start).split(":").length - 1;
    bounds[position] = readExpression(child, source);
    done = child.end;
  }
  return builtinCall(place, "#slice", object, ...bounds);
}

/** A comprehension is a generator function that is called on the spot. */
function readGenerator(node: SyntaxNode, source: Excerpt): ExprForm {
  const [element, ...clauses] = node.children;
  const read = (child: SyntaxNode): Expr => readExpression(child, source);
  const body = clauses.reduceRight(
    (inner, clause): Stmt[] =>
      clause.type === "if_clause"
        ? [{ kind: "if", test: read(clause.children[0]), yes: inner, no: [] }]
        : [{ kind: "each", target: read(part(clause, "left")), source: read(part(clause, "right")), body: inner }],
    [{ kind: "expression", value: source.expr(element, { kind: "yield", value: read(element) }) }] as Stmt[],
  );
  const outline: FunctionOutline = {
    kind: "function",
    line: source.line(node),
    parameters: [],
    results: [],
    body,
    generator: true,
  };
  return { kind: "call", callee: source.expr(node, { kind: "function", outline }), args: [] };
}

function readString(node: SyntaxNode, source: Excerpt): ExprForm {
  const prefix = node.children[0].text.toLowerCase();
  if (/[bt]/.test(prefix))
    return prefix.includes("b") ? builtinCall(source.place(node), "#bytes") : { kind: "unknown" };
  const parts = node.children.slice(1, -1).map((child): Expr => {
    const place = source.place(child);
    if (child.type === "string_content") {
      const lines = child.text.replaceAll("\r\n", "\n");
      const written = prefix.includes("f") ? lines.replace(/\{\{|\}\}/g, (pair) => pair[0]) : lines;
      const text = prefix.includes("r") ? written : unescaped(written);
      return text === undefined ? source.expr(child, { kind: "unknown" }) : literal(place, text);
    }
    if (/=\s*(?:[!:][^=]*)?\}$/.test(child.text)) return source.expr(child, { kind: "unknown" });
    const value = readExpression(child.children[0], source);
    const converted = child.child("type_conversion")?.text === "!r" ? builtinCall(place, "repr", value) : value;
    return builtinCall(
      place,
      "format",
      converted,
      literal(place, child.child("format_specifier")?.text.slice(1) ?? ""),
    );
  });
  return parts.length === 0
    ? { kind: "literal", value: "" }
    : parts.length === 1 && parts[0].kind === "literal"
      ? parts[0]
      : { kind: "template", parts };
}
