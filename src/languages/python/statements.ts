import { type ExprId, Op, RefFlag, UNKNOWN, Use } from "../file-index.js";
import { walkBehind } from "../flags.js";
import type { SyntaxNode } from "../syntax-node.js";
import { assign, walkAssignment } from "./assignments.js";
import { callValue, implicitCall } from "./calls.js";
import { defineClass, defineFunction } from "./definitions.js";
import { used, walkLoopHead } from "./expressions.js";
import { walkImport } from "./imports.js";
import { defineAlias } from "./types.js";
import type { Walk } from "./walk.js";

export function walkBlock(w: Walk, block: SyntaxNode | undefined): void {
  for (const statement of block?.children ?? []) walkStatement(w, statement);
}

function walkBranch(w: Walk, block: SyntaxNode | undefined, decisions: number, flags?: number): void {
  const position = w.b.enterBranch(decisions, flags);
  walkBlock(w, block);
  w.b.leave(position);
}

/** `condition` is what must hold for the block to be entered. */
function walkArm(w: Walk, condition: SyntaxNode, block: SyntaxNode | undefined): void {
  walkBehind(w.b, condition.text, condition.line, () => walkBranch(w, block, 1));
}

function walkStatement(w: Walk, node: SyntaxNode): void {
  const { b } = w;
  const { children } = node;
  switch (node.type) {
    case "expression_statement":
      for (const child of children) {
        if (child.type.endsWith("assignment")) walkAssignment(w, child, node);
        else if (child.type !== "string" || child.children.length > 3) used(w, child, Use.Read);
      }
      break;
    case "return_statement":
      if (children[0]) w.returned = b.either(w.returned, used(w, children[0], Use.Return));
      break;
    case "if_statement":
      walkIf(w, node);
      break;
    case "function_definition":
    case "class_definition":
    case "decorated_definition": {
      const inner = node.child("definition") ?? node;
      const value = inner.type === "class_definition" ? defineClass(w, inner, node) : defineFunction(w, inner, node);
      if (b.opOf(value) !== Op.Definition) break;
      w.bind((inner.child("name") as SyntaxNode).text, value);
      break;
    }
    case "import_statement":
    case "import_from_statement":
      walkImport(w, node);
      break;
    case "for_statement":
    case "while_statement":
      if (node.type === "for_statement") walkLoopHead(w, node);
      else used(w, children[0], Use.Read);
      walkBranch(w, node.child("body"), 1, 0);
      walkBlock(w, node.child("alternative")?.children[0]);
      break;
    case "with_statement":
      for (const item of children[0].children) walkWithItem(w, item.children[0], node.endLine);
      walkBlock(w, node.child("body"));
      break;
    case "try_statement":
      walkTry(w, node);
      break;
    case "raise_statement":
      walkRaise(w, node);
      break;
    case "assert_statement":
      b.note(children.map((child) => used(w, child, Use.Read))[0], Use.Assert, node.line);
      break;
    case "match_statement":
      for (const subject of node.childrenOf("subject")) used(w, subject, Use.Read);
      for (const arm of node.child("body")?.children ?? []) {
        for (const part of arm.children.slice(0, -1)) walkCasePattern(w, part);
        if (arm.children[1]?.type === "case_pattern") walkBranch(w, arm.children.at(-1), 1);
        else walkArm(w, arm.children[0] ?? arm, arm.children.at(-1));
      }
      break;
    case "global_statement":
    case "nonlocal_statement":
      w.outerNames = new Set([...(w.outerNames ?? []), ...children.map((name) => name.text)]);
      break;
    case "delete_statement":
      for (const target of children) if (target.type !== "identifier") assign(w, target, UNKNOWN);
      break;
    case "future_import_statement":
      break;
    case "type_alias_statement":
      defineAlias(w, node);
      break;
    case "ERROR":
    case "block":
      walkBlock(w, node);
      break;
    default:
      used(w, node, Use.Read);
  }
}

function walkIf(w: Walk, node: SyntaxNode): void {
  const { b, typeChecking } = w;
  const [condition, consequence, ...alternatives] = node.children;
  const test = w.atModuleLevel ? condition.text : "";
  if (/^__name__\s*==\s*["']__main__["']$|^["']__main__["']\s*==\s*__name__$/.test(test)) {
    // It runs when the file is started as a program, never on import.
    const id = w.define("variable", "__main__", "__main__", node);
    w.publish("__main__", b.exprOf(id));
    const position = b.enter(id);
    walkBlock(w, consequence);
    b.leave(position);
  } else {
    w.typeChecking ||= /^(\w+\.)?TYPE_CHECKING$/.test(condition.text);
    if (w.typeChecking && w.atModuleLevel && alternatives.length === 0) w.leaveUnhashed(node);
    used(w, condition, Use.Read);
    walkArm(w, condition, consequence);
    w.typeChecking = typeChecking;
  }
  for (const alternative of alternatives) {
    const block = alternative.children.at(-1);
    if (alternative.type === "else_clause") walkBranch(w, block, 0);
    else {
      used(w, alternative.children[0], Use.Read);
      walkArm(w, alternative.children[0], block);
    }
  }
}

function walkWithItem(w: Walk, item: SyntaxNode, endLine: number): void {
  const isNamed = item.type === "as_pattern";
  const managerNode = isNamed ? item.children[0] : item;
  if (managerNode.type === "tuple" || managerNode.type === "parenthesized_expression") {
    for (const inner of managerNode.children) walkWithItem(w, inner, endLine);
    return;
  }
  const manager = managerNode.type === "call" ? callValue(w, managerNode, endLine) : used(w, managerNode, Use.Read);
  const entered = implicitCall(w, manager, "__enter__", item.line);
  implicitCall(w, manager, "__exit__", item.line);
  if (isNamed) assign(w, item.children[1], entered);
}

function walkTry(w: Walk, node: SyntaxNode): void {
  const { b } = w;
  const [body, ...clauses] = node.children;
  w.tries++;
  walkBlock(w, body);
  for (const clause of clauses) {
    const block = clause.children.at(-1);
    if (!clause.type.startsWith("except")) {
      walkBlock(w, block);
      continue;
    }
    const head = clause.children.length > 1 ? clause.children[0] : undefined;
    const types = head?.type === "as_pattern" ? head.children[0] : head;
    const caught: ExprId[] = (types?.type === "tuple" ? types.children : types ? [types] : []).map((type) =>
      used(w, type, Use.Read),
    );
    b.note(caught.length > 0 ? b.anyOf(caught) : UNKNOWN, Use.Catch, body.line, body.endLine);
    if (head?.type === "as_pattern") assign(w, head.children[1], b.anyOf(caught.map((type) => b.instance(type))));
    walkBranch(w, block, 1, RefFlag.Conditional | RefFlag.OnFailure);
  }
  w.tries--;
}

function walkRaise(w: Walk, node: SyntaxNode): void {
  const { b } = w;
  const [errorNode, cause] = node.children;
  if (!errorNode || errorNode.field === "cause") return;
  const { flags } = b;
  if (flags & RefFlag.Conditional) b.flags |= RefFlag.OnFailure;
  let error = used(w, errorNode, Use.Read);
  // Raising a class creates it.
  if (errorNode.type !== "call" && b.opOf(error) !== Op.Local) error = b.call(Op.Call, error, [], node.line);
  b.note(error, Use.Raise, node.line);
  if (cause) used(w, cause, Use.Read);
  b.flags = flags;
}

function walkCasePattern(w: Walk, node: SyntaxNode, namesClass = false): void {
  const { b } = w;
  if (node.type === "if_clause") {
    used(w, node, Use.Read);
  } else if (node.type === "dotted_name" && (namesClass || node.children.length > 1)) {
    let value = w.name(node.children[0].text);
    b.use(value, Use.Read, node.line);
    for (const part of node.children.slice(1)) {
      value = b.member(value, part.text);
      b.use(value, Use.Read, node.line);
    }
  } else if (node.type === "identifier") {
    assign(w, node, UNKNOWN);
  } else {
    node.children.forEach((child, at) => {
      if (at === 0 && node.type === "keyword_pattern") b.use(b.member(UNKNOWN, child.text), Use.Read, node.line);
      else walkCasePattern(w, child, at === 0 && node.type === "class_pattern");
    });
  }
}
