import { find } from "../../../design/evaluate/builtins.js";
import { type Argument, builtinCall, type Expr, type ExprForm, literal, type Type } from "../../../design/outline.js";
import { type Excerpt, numberForm, part, unescaped } from "../../excerpt.js";
import type { SyntaxNode } from "../../syntax-node.js";
import { outlineFunction } from "./statements.js";
import { PREDECLARED, readType } from "./types.js";

const WORDS: Record<string, boolean | null> = { true: true, false: false, nil: null };

export function readExpression(node: SyntaxNode, source: Excerpt): Expr {
  if (node.type === "parenthesized_expression" || node.type === "literal_element")
    return readExpression(node.children[0], source);
  return source.expr(node, formOf(node, source));
}

export function typeExpression(node: SyntaxNode, source: Excerpt): Expr {
  return source.expr(node, { kind: "type", type: readType(node, source) });
}

function formOf(node: SyntaxNode, source: Excerpt): ExprForm {
  const field = (name: string): Expr => readExpression(part(node, name), source);
  const place = source.place(node);
  const { text } = place;
  switch (node.type) {
    case "identifier":
      return { kind: "name", name: text };
    case "iota":
      return source.iota === undefined ? { kind: "unknown" } : literal(place, source.iota);
    case "true":
    case "false":
    case "nil":
      return literal(place, WORDS[text]);
    case "int_literal":
    case "float_literal":
      return numberForm(text, node.type === "float_literal");
    case "raw_string_literal":
      return literal(place, text.slice(1, -1).replaceAll("\r", ""));
    case "interpreted_string_literal":
    case "rune_literal": {
      const value = unescaped(text.slice(1, -1));
      return value === undefined
        ? { kind: "unknown" }
        : literal(place, node.type === "rune_literal" ? value.codePointAt(0) : value);
    }
    case "selector_expression":
      return { kind: "member", object: field("operand"), name: part(node, "field").text };
    case "index_expression":
      return { kind: "index", object: field("operand"), key: field("index") };
    case "slice_expression":
      return builtinCall(
        place,
        "#slice",
        field("operand"),
        ...["start", "end"].map((name) => (node.child(name) ? field(name) : literal(place, null))),
      );
    case "call_expression":
      return readCall(node, source);
    case "type_conversion_expression":
      return { kind: "call", callee: typeExpression(part(node, "type"), source), args: [{ value: field("operand") }] };
    case "composite_literal":
      return readComposite(part(node, "body"), readType(part(node, "type"), source), source);
    case "type_assertion_expression":
      return builtinCall(place, "#assert", field("operand"), typeExpression(part(node, "type"), source));
    case "func_literal":
      return { kind: "function", outline: outlineFunction(node, source) };
    case "unary_expression": {
      const [operator, operand] = [part(node, "operator").text, field("operand")];
      if (operator === "!") return { kind: "not", operand };
      if (operator !== "-") return builtinCall(place, `#${operator}`, operand);
      if (operand.kind === "literal") return { ...operand, value: -(operand.value as number) };
      return { kind: "binary", operator, left: literal(place, 0), right: operand };
    }
    case "binary_expression": {
      const [operator, left, right] = [part(node, "operator").text, field("left"), field("right")];
      if (operator === "&&" || operator === "||")
        return { kind: "logical", operator: operator === "&&" ? "and" : "or", left, right };
      return { kind: "binary", operator, left, right };
    }
    default:
      return { kind: "unknown" };
  }
}

function readCall(node: SyntaxNode, source: Excerpt): ExprForm {
  const called = part(node, "function");
  const takesType = called.text === "make" || called.text === "new";
  const args = part(node, "arguments").children.map((one, position): Argument => {
    if (one.type === "variadic_argument")
      return { value: readExpression(one.children[0], source), spread: "positional" };
    return { value: takesType && position === 0 ? typeExpression(one, source) : readExpression(one, source) };
  });
  const type = source.typeVariables.get(called.text) ?? find(PREDECLARED, called.text);
  return {
    kind: "call",
    callee: type ? source.expr(called, { kind: "type", type }) : readExpression(called, source),
    args,
  };
}

/** `#composite(type, items, keys, field = value)`: only the type says whether a name is a field or a key. */
function readComposite(body: SyntaxNode, type: Type | undefined, source: Excerpt): ExprForm {
  if (!type) return { kind: "unknown" };
  const place = source.place(body);
  if (type.kind === "pointer") return builtinCall(place, "#&", source.expr(body, readComposite(body, type.to, source)));
  const elementType = type.kind === "list" ? type.element : type.kind === "map" ? type.value : undefined;
  const read = ({ children: [node] }: SyntaxNode): Expr =>
    node.type === "literal_value"
      ? source.expr(node, readComposite(node, elementType, source))
      : readExpression(node, source);
  const [items, keys, fields]: Argument[][] = [[], [], []];
  for (const element of body.children) {
    const [key, value] = element.type === "keyed_element" ? element.children : [undefined, element];
    if (key && !elementType && key.children[0].type === "identifier")
      fields.push({ name: key.text, value: read(value) });
    else {
      items.push({ value: read(value) });
      if (key) keys.push({ value: read(key) });
    }
  }
  const operands: ExprForm[] = [
    { kind: "type", type },
    { kind: "list", items },
    { kind: "list", items: keys },
  ];
  const args = [...operands.map((form) => ({ value: source.expr(body, form) })), ...fields];
  return { kind: "call", callee: source.expr(body, { kind: "builtin", name: "#composite" }), args };
}
