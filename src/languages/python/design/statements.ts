import {
  type Arm,
  builtinCall,
  type Expr,
  type Handler,
  literal,
  type Stmt,
  switchSubject,
} from "../../../design/outline.js";
import { type Excerpt, part } from "../../excerpt.js";
import type { SyntaxNode } from "../../syntax-node.js";
import { outlineFunction } from "./declarations.js";
import { readExpression } from "./expressions.js";

export function readBlock(node: SyntaxNode | undefined, source: Excerpt): Stmt[] {
  return node?.children.flatMap((child) => readStatement(child, source)) ?? [];
}

function assignment(node: SyntaxNode, target: Expr, value: Expr, source: Excerpt): Expr {
  const isOuter = target.kind === "name" && source.outerNames.has(target.name);
  return source.expr(node, { kind: "assign", target, value, declare: isOuter ? undefined : "function" });
}

function readAssignment(node: SyntaxNode, source: Excerpt): Expr {
  if (node.type !== "assignment" && node.type !== "augmented_assignment") return readExpression(node, source);
  const right = node.child("right");
  if (!right) return literal(source.place(node), null);
  const target = readExpression(part(node, "left"), source);
  const value = readAssignment(right, source);
  const operator = node.child("operator")?.text.slice(0, -1);
  if (!operator) return assignment(node, target, value, source);
  // `+=` extends a list in place.
  const combined = source.expr(node, { kind: "binary", operator, left: target, right: value });
  return assignment(node, target, operator === "+" ? builtinCall(combined, "#add", target, value) : combined, source);
}

function readStatement(node: SyntaxNode, source: Excerpt): Stmt | Stmt[] {
  const read = (child: SyntaxNode): Expr => readExpression(child, source);
  const block = (owner: SyntaxNode | undefined): Stmt[] =>
    readBlock(
      owner?.children.findLast(({ type }) => type === "block"),
      source,
    );
  const clause = (type: string): SyntaxNode | undefined => node.children.find((child) => child.type === type);
  const line = source.line(node);
  const [first] = node.children;
  switch (node.type) {
    case "expression_statement":
      return first.type === "string" ? [] : { kind: "expression", value: readAssignment(first, source) };
    case "return_statement":
      return { kind: "return", line, value: first && read(first) };
    case "raise_statement":
      return { kind: "throw", line, value: first && read(first) };
    case "assert_statement": {
      const value = builtinCall(source.place(node), "AssertionError", ...node.children.slice(1).map(read));
      return { kind: "if", test: read(first), yes: [], no: [{ kind: "throw", line, value }] };
    }
    case "if_statement":
      return [node, ...node.childrenOf("alternative")].reduceRight(
        (no, one): Stmt[] =>
          one.type === "else_clause"
            ? block(one)
            : [{ kind: "if", test: read(part(one, "condition")), yes: block(one), no }],
        [] as Stmt[],
      );
    case "while_statement":
      return {
        kind: "loop",
        test: read(part(node, "condition")),
        body: block(node),
        otherwise: block(clause("else_clause")),
      };
    case "for_statement": {
      const [target, items] = [read(part(node, "left")), read(part(node, "right"))];
      return { kind: "each", target, source: items, body: block(node), otherwise: block(clause("else_clause")) };
    }
    case "try_statement": {
      const handlers = node.children
        .filter(({ type }) => type === "except_clause")
        .map((one) => readHandler(one, source));
      return {
        kind: "try",
        body: block(node),
        handlers,
        otherwise: block(clause("else_clause")),
        always: block(clause("finally_clause")),
      };
    }
    case "with_statement":
      return [...first.children.map((item) => readContext(item.children[0], source)), ...block(node)];
    case "match_statement":
      return readMatch(node, source) ?? { kind: "unknown", line };
    case "function_definition":
    case "decorated_definition":
    case "class_definition": {
      const name = read(part(node.child("definition") ?? node, "name"));
      const value = source.expr(
        node,
        node.type === "function_definition"
          ? { kind: "function", outline: outlineFunction(node, source) }
          : { kind: "unknown" },
      );
      return { kind: "expression", value: assignment(node, name, value, source) };
    }
    case "delete_statement": {
      const target = read(first);
      return target.kind === "index"
        ? { kind: "expression", value: builtinCall(target, "#delete", target.object, target.key) }
        : { kind: "unknown", line };
    }
    case "global_statement":
    case "nonlocal_statement":
      for (const name of node.children) source.outerNames.add(name.text);
      return [];
    case "break_statement":
      return { kind: "break" };
    case "continue_statement":
      return { kind: "continue" };
    case "pass_statement":
    case "import_statement":
    case "import_from_statement":
      return [];
    default:
      return { kind: "unknown", line };
  }
}

function readContext(item: SyntaxNode, source: Excerpt): Stmt {
  const isNamed = item.type === "as_pattern";
  const manager = readExpression(isNamed ? item.children[0] : item, source);
  const entered = builtinCall(manager, "#enter", manager);
  const target = isNamed ? part(item, "alias").children[0] : undefined;
  return {
    kind: "expression",
    value: target ? assignment(item, readExpression(target, source), entered, source) : entered,
  };
}

function readHandler(node: SyntaxNode, source: Excerpt): Handler {
  const head = node.children.filter(({ type }) => type !== "block");
  const [caught, alias] = head[0]?.type === "as_pattern" ? head[0].children : head;
  const types = (caught?.type === "tuple" ? caught.children : caught ? [caught] : []).map((one) =>
    readExpression(one, source),
  );
  return { line: source.line(node), types, name: alias?.text, body: readBlock(node.children.at(-1), source) };
}

/** A pattern as the values that it stands for; undefined if it takes its subject apart. */
function valuesOf(pattern: SyntaxNode, source: Excerpt): Expr[] | undefined {
  const { type, children, text } = pattern;
  if (/^-\d+$/.test(text)) return [literal(source.place(pattern), Number(text))];
  if (type === "case_pattern" || type === "union_pattern") {
    const options = children.map((child) => valuesOf(child, source));
    return options.includes(undefined) || /\|\s*-/.test(text) ? undefined : (options.flat() as Expr[]);
  }
  if (type !== "dotted_name")
    return /^(?:string|integer|float|true|false|none)$/.test(type) ? [readExpression(pattern, source)] : undefined;
  const [root, ...members] = children;
  const member = (object: Expr, { text: name }: SyntaxNode): Expr =>
    source.expr(pattern, { kind: "member", object, name });
  return members.length > 0 ? [members.reduce(member, readExpression(root, source))] : undefined;
}

function readMatch(node: SyntaxNode, source: Excerpt): Stmt[] | undefined {
  const { setup, equals } = switchSubject(readExpression(part(node, "subject"), source), "==");
  const arms: Arm[] = [];
  for (const arm of part(node, "body").children) {
    const values = arm.children.length === 2 ? valuesOf(arm.children[0], source) : undefined;
    if (!values) return undefined;
    arms.push({ tests: values.map(equals), body: readBlock(arm.children[1], source) });
  }
  // Unlike a switch, a match is not what `break` leaves.
  const anyOf = (tests: Expr[]): Expr =>
    tests.reduce((left, right) => ({ ...right, kind: "logical", operator: "or", left, right }));
  return [
    setup,
    ...arms.reduceRight(
      (no, { tests, body }): Stmt[] =>
        tests.length === 0 ? body : [{ kind: "if", test: anyOf(tests), yes: body, no }],
      [] as Stmt[],
    ),
  ];
}
