import type { Node, VariableDeclaration } from "oxc-parser";
import { at, builtinCall, type Expr, literal, type Stmt, switchSubject } from "../../../design/outline.js";
import { outlineFunction } from "./declarations.js";
import { readExpression } from "./expressions.js";
import type { Source } from "./source.js";

/** Functions are declared before the block's other statements run. */
export function readBlock(nodes: Node[], source: Source): Stmt[] {
  const isHoisted = (node: Node): number => Number(node.type === "FunctionDeclaration");
  return nodes.toSorted((a, b) => isHoisted(b) - isHoisted(a)).flatMap((node) => readStatement(node, source));
}

function readVariables({ declarations, kind }: VariableDeclaration, source: Source): Stmt[] {
  return declarations.map((one) => {
    const place = source.place(one);
    const value = one.init ? readExpression(one.init, source) : literal(place, undefined);
    const declare = kind === "var" ? "function" : "block";
    return {
      kind: "expression",
      value: at(place, { kind: "assign", target: readExpression(one.id, source), value, declare }),
    };
  });
}

function readStatement(node: Node, source: Source, label?: string): Stmt | Stmt[] {
  const read = (child: Node): Expr => readExpression(child, source);
  const body = (child: Node | null): Stmt[] =>
    !child ? [] : readBlock(child.type === "BlockStatement" ? child.body : [child], source);
  const line = source.lineAt(node.start);
  switch (node.type) {
    case "ExpressionStatement":
      return { kind: "expression", value: read(node.expression) };
    case "VariableDeclaration":
      return readVariables(node, source);
    case "FunctionDeclaration": {
      const place = source.place(node);
      const value = at(place, { kind: "function", outline: outlineFunction(node, source) });
      return node.id
        ? { kind: "expression", value: at(place, { kind: "assign", target: read(node.id), value, declare: "block" }) }
        : [];
    }
    case "BlockStatement":
      return { kind: "block", body: body(node) };
    case "IfStatement":
      return { kind: "if", test: read(node.test), yes: body(node.consequent), no: body(node.alternate) };
    case "ReturnStatement":
      return { kind: "return", line, value: node.argument ? read(node.argument) : undefined };
    case "ThrowStatement":
      return { kind: "throw", line, value: read(node.argument) };
    case "WhileStatement":
    case "DoWhileStatement":
      return {
        kind: "loop",
        test: read(node.test),
        body: body(node.body),
        testsLast: node.type === "DoWhileStatement",
        label,
      };
    case "ForStatement": {
      const step = (child: Node | null): Stmt[] =>
        child?.type === "VariableDeclaration"
          ? readVariables(child, source)
          : child
            ? [{ kind: "expression", value: read(child) }]
            : [];
      const test = node.test ? read(node.test) : undefined;
      return {
        kind: "block",
        body: [...step(node.init), { kind: "loop", test, update: step(node.update), body: body(node.body), label }],
      };
    }
    case "ForOfStatement":
    case "ForInStatement": {
      const target = read(node.left.type === "VariableDeclaration" ? node.left.declarations[0].id : node.left);
      const right = read(node.right);
      const items = node.type === "ForInStatement" ? builtinCall(right, "Object.keys", right) : right;
      const isOuter = node.left.type !== "VariableDeclaration";
      return { kind: "each", target, isOuter, source: items, body: body(node.body), label };
    }
    case "SwitchStatement": {
      const { setup, equals } = switchSubject(read(node.discriminant), "===");
      const arms = node.cases.map(({ test, consequent }) => ({
        tests: test ? [equals(read(test))] : [],
        body: readBlock(consequent, source),
        fallsThrough: true,
      }));
      return [setup, { kind: "switch", arms, label }];
    }
    case "TryStatement": {
      const { handler } = node;
      const name = handler?.param?.type === "Identifier" ? handler.param.name : undefined;
      const handlers = handler
        ? [{ line: source.lineAt(handler.start), types: [], name, body: body(handler.body) }]
        : [];
      return { kind: "try", body: body(node.block), handlers, otherwise: [], always: body(node.finalizer) };
    }
    case "LabeledStatement":
      return node.body.type === "BlockStatement"
        ? { kind: "unknown", line }
        : readStatement(node.body, source, node.label.name);
    case "BreakStatement":
    case "ContinueStatement":
      return { kind: node.type === "BreakStatement" ? "break" : "continue", label: node.label?.name };
    case "EmptyStatement":
    case "TSTypeAliasDeclaration":
    case "TSInterfaceDeclaration":
    case "TSDeclareFunction":
      return [];
    default:
      return { kind: "unknown", line };
  }
}
