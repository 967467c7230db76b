import type { AssignmentExpression, BinaryExpression, Node, UnaryExpression } from "oxc-parser";
import {
  type Argument,
  at,
  builtinCall,
  type Expr,
  type ExprForm,
  literal,
  type Place,
  type Primitive,
} from "../../../design/outline.js";
import { keyName, unwrap } from "../walk.js";
import { outlineFunction } from "./declarations.js";
import type { Source } from "./source.js";

const OPERATORS: Record<string, string> = { "===": "==", "!==": "!=", "==": "~", "!=": "!~" };
const LOGICAL = { "&&": "and", "||": "or", "??": "??" } as const;

/** Patterns are read as the expressions that they look like. */
export function readExpression(outer: Node, source: Source): Expr {
  const node = unwrap(outer);
  const place = source.place(node);
  return at(place, formOf(node, place, source));
}

function formOf(node: Node, place: Place, source: Source): ExprForm {
  const read = (child: Node): Expr => readExpression(child, source);
  const items = (nodes: (Node | null)[]): Argument[] =>
    nodes.map((item) => {
      if (item?.type === "SpreadElement" || item?.type === "RestElement")
        return { value: read(item.argument), spread: "positional" };
      return { value: item ? read(item) : literal(place, undefined) };
    });
  switch (node.type) {
    case "Literal":
      if ("regex" in node && node.regex)
        return builtinCall(place, "RegExp", literal(place, node.regex.pattern), literal(place, node.regex.flags));
      return "bigint" in node ? { kind: "unknown" } : literal(place, node.value as Primitive);
    case "Identifier":
      return node.name === "undefined" ? literal(place, undefined) : { kind: "name", name: node.name };
    case "ThisExpression":
      return { kind: "name", name: "this" };
    case "Super":
      return { kind: "super" };
    case "ChainExpression":
      return read(node.expression);
    case "TemplateLiteral": {
      const parts = node.quasis.flatMap(({ value }, position) => {
        const hole = node.expressions[position];
        return [literal(place, value.cooked ?? ""), ...(hole ? [read(hole)] : [])];
      });
      return { kind: "template", parts };
    }
    case "MemberExpression": {
      const { optional } = node;
      if (node.computed) return { kind: "index", object: read(node.object), key: read(node.property), optional };
      return { kind: "member", object: read(node.object), name: keyName(node.property, false) ?? "", optional };
    }
    case "CallExpression":
      return { kind: "call", callee: read(node.callee), args: items(node.arguments), optional: node.optional };
    case "NewExpression":
      return { kind: "call", callee: read(node.callee), args: items(node.arguments), construct: true };
    case "ArrayExpression":
    case "ArrayPattern":
      return { kind: "list", items: items(node.elements) };
    case "ObjectExpression":
    case "ObjectPattern": {
      if (node.properties.some((one) => one.type === "Property" && one.kind !== "init")) return { kind: "unknown" };
      const entries = node.properties.map((one) => {
        if (one.type !== "Property") return { key: null, value: read(one.argument) };
        return { key: one.computed ? read(one.key) : literal(place, keyName(one.key, false)), value: read(one.value) };
      });
      return { kind: "record", entries };
    }
    case "ArrowFunctionExpression":
    case "FunctionExpression":
      return { kind: "function", outline: outlineFunction(node, source) };
    case "UnaryExpression":
      return unary(node, place, source);
    case "UpdateExpression": {
      const target = read(node.argument);
      const value = at(place, { kind: "binary", operator: node.operator[0], left: target, right: literal(place, 1) });
      return { kind: "assign", target, value, givesOld: !node.prefix };
    }
    case "BinaryExpression":
      return binary(node as BinaryExpression, source);
    case "LogicalExpression":
      return { kind: "logical", operator: LOGICAL[node.operator], left: read(node.left), right: read(node.right) };
    case "ConditionalExpression":
      return { kind: "conditional", test: read(node.test), yes: read(node.consequent), no: read(node.alternate) };
    case "AssignmentPattern":
      return { kind: "assign", target: read(node.left), value: read(node.right) };
    case "AssignmentExpression":
      return assignment(node, place, source);
    case "SequenceExpression":
      return builtinCall(place, "#last", ...node.expressions.map(read));
    case "AwaitExpression":
      return { kind: "await", value: read(node.argument) };
    case "YieldExpression":
      return node.argument && !node.delegate ? { kind: "yield", value: read(node.argument) } : { kind: "unknown" };
    default:
      return { kind: "unknown" };
  }
}

function unary(node: UnaryExpression, place: Place, source: Source): ExprForm {
  const operand = readExpression(node.argument, source);
  switch (node.operator) {
    case "!":
      return { kind: "not", operand };
    case "-":
      if (operand.kind === "literal" && typeof operand.value === "number") return literal(place, -operand.value);
      return { kind: "binary", operator: "*", left: operand, right: literal(place, -1) };
    case "+":
      return builtinCall(place, "Number", operand);
    case "void":
      return builtinCall(place, "#last", operand, literal(place, undefined));
    case "delete":
      if (operand.kind === "member") return builtinCall(place, "#delete", operand.object, literal(place, operand.name));
      return operand.kind === "index"
        ? builtinCall(place, "#delete", operand.object, operand.key)
        : { kind: "unknown" };
    default:
      return builtinCall(place, `#${node.operator}`, operand);
  }
}

function binary(node: BinaryExpression, source: Source): ExprForm {
  const [left, right] = [readExpression(node.left, source), readExpression(node.right, source)];
  // The name that `typeof` is compared with tells which type to try.
  if (
    left.kind === "call" &&
    left.callee.kind === "builtin" &&
    left.callee.name === "#typeof" &&
    right.kind === "literal"
  ) {
    left.args.push({ value: right });
  }
  return { kind: "binary", operator: OPERATORS[node.operator] ?? node.operator, left, right };
}

function assignment(node: AssignmentExpression, place: Place, source: Source): ExprForm {
  const [target, right] = [readExpression(node.left, source), readExpression(node.right, source)];
  const operator = node.operator.slice(0, -1);
  if (operator === "") return { kind: "assign", target, value: right };
  if (operator in LOGICAL) {
    const store = at(place, { kind: "assign", target, value: right });
    return { kind: "logical", operator: LOGICAL[operator as "&&"], left: target, right: store };
  }
  return { kind: "assign", target, value: at(place, { kind: "binary", operator, left: target, right }) };
}
