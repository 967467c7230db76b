import {
  builtinCall,
  type Expr,
  type ExprOf,
  type FunctionOutline,
  literal,
  type Stmt,
  switchSubject,
} from "../../../design/outline.js";
import { type Excerpt, part } from "../../excerpt.js";
import type { SyntaxNode } from "../../syntax-node.js";
import { readExpression, typeExpression } from "./expressions.js";
import { readParameters, readResults } from "./types.js";

const LOOKS_LIKE_ERROR = /^(?:\w+\.)?(?:\w*[eE]rr\w*|e)$|^(?:errors|fmt)\.|^&?[\w.]*Error\{/;

export function outlineFunction(node: SyntaxNode, source: Excerpt): FunctionOutline {
  const line = source.line(node);
  const results = readResults(node, source);
  const parameters = readParameters(node.child("parameters"), source).map((one, position) =>
    /^_?$/.test(one.name) ? { ...one, name: `arg${position + 1}` } : one,
  );
  const body = node.child("body");
  return {
    kind: "function",
    line,
    parameters,
    results: results.map(({ type }) => type),
    resultNames: results[0]?.name
      ? results.map(({ name }, position) => (name === "_" ? `#${position}` : name))
      : undefined,
    body: body ? readBlock(body, source) : [{ kind: "unknown", line }],
  };
}

function readBlock(node: SyntaxNode | undefined, source: Excerpt): Stmt[] {
  const statements = node?.children.find(({ type }) => type === "statement_list")?.children ?? [];
  return statements.flatMap((child) => readStatement(child, source));
}

function tuple(node: SyntaxNode, values: Expr[], source: Excerpt): Expr {
  return values.length === 1
    ? values[0]
    : source.expr(node, { kind: "list", items: values.map((value) => ({ value })), shape: "tuple" });
}

function assignment(
  node: SyntaxNode,
  targets: Expr[],
  values: Expr[],
  declare: ExprOf<"assign">["declare"],
  source: Excerpt,
): Stmt {
  const [first] = values;
  const isLookup = targets.length === 2 && values.length === 1 && first.kind === "index";
  if (
    targets.length === 2 &&
    values.length === 1 &&
    first.kind === "call" &&
    first.callee.kind === "builtin" &&
    first.callee.name === "#assert"
  )
    first.args.push({ value: literal(first, true) });
  const value = isLookup ? builtinCall(first, "#lookup", first.object, first.key) : tuple(node, values, source);
  return {
    kind: "expression",
    value: source.expr(node, { kind: "assign", target: tuple(node, targets, source), value, declare }),
  };
}

function readVariables(spec: SyntaxNode, source: Excerpt): Stmt[] {
  if (spec.type.endsWith("_list")) return spec.children.flatMap((one) => readVariables(one, source));
  const targets = spec
    .childrenOf("name")
    .filter(({ type }) => type === "identifier")
    .map((name) => readExpression(name, source));
  const written = spec.child("type");
  const type = written && typeExpression(written, source);
  const given = spec.child("value")?.children.map((value) => readExpression(value, source));
  if (!type) {
    const values = spec.type === "const_spec" ? given?.map((value) => builtinCall(value, "#constant", value)) : given;
    return [values ? assignment(spec, targets, values, "block", source) : { kind: "unknown", line: source.line(spec) }];
  }
  const zeros = assignment(
    spec,
    targets,
    targets.map(() => builtinCall(type, "#zero", type)),
    "block",
    source,
  );
  return given ? [zeros, assignment(spec, targets, given, undefined, source)] : [zeros];
}

function readStatement(node: SyntaxNode, source: Excerpt, label?: string): Stmt | Stmt[] {
  const read = (child: SyntaxNode): Expr => readExpression(child, source);
  const list = (name: string): Expr[] => part(node, name).children.map(read);
  const optional = (child: SyntaxNode | undefined): Stmt[] => (child ? [readStatement(child, source)].flat() : []);
  const line = source.line(node);
  const [first] = node.children;
  switch (node.type) {
    case "expression_statement": {
      const value = read(first);
      const isPanic = value.kind === "call" && value.callee.text === "panic";
      return isPanic ? { kind: "throw", line, value: value.args[0]?.value } : { kind: "expression", value };
    }
    case "short_var_declaration":
      return assignment(node, list("left"), list("right"), "block", source);
    case "assignment_statement":
    case "inc_statement":
    case "dec_statement": {
      const isStep = node.type !== "assignment_statement";
      const operator = isStep ? node.text.slice(-1) : part(node, "operator").text.slice(0, -1);
      const [targets, values] = isStep
        ? [[read(first)], [literal(source.place(node), 1)]]
        : [list("left"), list("right")];
      const combined = source.expr(node, { kind: "binary", operator, left: targets[0], right: values[0] });
      return assignment(node, targets, operator ? [combined] : values, undefined, source);
    }
    case "var_declaration":
    case "const_declaration":
      return node.children.flatMap((spec) => readVariables(spec, source));
    case "return_statement": {
      const values = first?.children.map(read) ?? [];
      const error = LOOKS_LIKE_ERROR.test(values.at(-1)?.text ?? "") ? values.at(-1) : undefined;
      return { kind: "return", line, value: first && tuple(first, values, source), error };
    }
    case "block":
      return { kind: "block", body: readBlock(node, source) };
    case "if_statement": {
      const yes = readBlock(part(node, "consequence"), source);
      const choice: Stmt = {
        kind: "if",
        test: read(part(node, "condition")),
        yes,
        no: optional(node.child("alternative")),
      };
      return node.child("initializer")
        ? { kind: "block", body: [...optional(node.child("initializer")), choice] }
        : choice;
    }
    case "for_statement": {
      const body = readBlock(part(node, "body"), source);
      if (first.type === "range_clause") {
        const items = (first.child("left")?.children ?? []).map((one) => ({ value: read(one) }));
        if (items.length > 0 && !first.text.includes(":=")) return { kind: "unknown", line };
        return {
          kind: "each",
          target: source.expr(first, { kind: "list", items }),
          source: read(part(first, "right")),
          pairs: true,
          body,
          label,
        };
      }
      const test = first.type === "for_clause" ? first.child("condition") : first.field === "body" ? undefined : first;
      const loop: Stmt = {
        kind: "loop",
        test: test && read(test),
        update: optional(first.child("update")),
        body,
        label,
      };
      return { kind: "block", body: [...optional(first.child("initializer")), loop] };
    }
    case "expression_switch_statement":
      return { kind: "block", body: [...optional(node.child("initializer")), ...readSwitch(node, label, source)] };
    case "type_switch_statement":
      return { kind: "block", body: [...optional(node.child("initializer")), ...readTypeSwitch(node, label, source)] };
    case "defer_statement":
      return { kind: "defer", call: read(first) };
    case "go_statement":
    case "send_statement":
      return { kind: "expression", value: source.expr(node, { kind: "unknown" }) };
    case "labeled_statement":
      return node.children[1] ? readStatement(node.children[1], source, first.text) : [];
    case "break_statement":
    case "continue_statement":
      return { kind: node.type === "break_statement" ? "break" : "continue", label: first?.text };
    case "empty_statement":
    case "fallthrough_statement":
      return [];
    default:
      return { kind: "unknown", line };
  }
}

function readSwitch(node: SyntaxNode, label: string | undefined, source: Excerpt): Stmt[] {
  const value = node.child("value");
  const subject = value && switchSubject(readExpression(value, source), "==");
  const arms = node.children
    .filter(({ type }) => type.endsWith("_case"))
    .map((arm) => ({
      tests: (arm.child("value")?.children ?? [])
        .map((one) => readExpression(one, source))
        .map((test) => subject?.equals(test) ?? test),
      body: readBlock(arm, source),
      fallsThrough: arm.children.at(-1)?.children.at(-1)?.type === "fallthrough_statement",
    }));
  return [...(subject ? [subject.setup] : []), { kind: "switch", arms, label }];
}

function readTypeSwitch(node: SyntaxNode, label: string | undefined, source: Excerpt): Stmt[] {
  const subject = readExpression(part(node, "value"), source);
  const held = source.expr(node, { kind: "name", name: node.child("alias")?.text ?? "#subject" });
  const testOf = (type: SyntaxNode): Expr => {
    const place = { line: source.line(type), text: `${subject.text}.(${type.text})` };
    return builtinCall(place, "#is", held, type.text === "nil" ? literal(place, null) : typeExpression(type, source));
  };
  const arms = node.children
    .filter(({ type }) => type.endsWith("_case"))
    .map((arm) => ({
      tests: arm
        .childrenOf("type")
        .filter(({ text }) => text !== ",")
        .map(testOf),
      body: readBlock(arm, source),
    }));
  return [assignment(node, [held], [subject], "block", source), { kind: "switch", arms, label }];
}
