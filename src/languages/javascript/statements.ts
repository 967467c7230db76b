import type { ForInStatement, ForOfStatement, IfStatement, Node, SwitchCase, TryStatement } from "oxc-parser";
import { OPAQUE, Op, RefFlag, Trait, UNKNOWN, Use } from "../file-index.js";
import { walkBehind } from "../flags.js";
import { IN_SOURCE } from "../specifiers.js";
import { assignTo } from "./assignments.js";
import { declareEnum, declareNamespace, hoist, walkVariables } from "./declarations.js";
import { evaluate, used } from "./expressions.js";
import { defineClass, defineFunction } from "./functions.js";
import { exportedValue, loadedModule, walkExport, walkImport } from "./modules.js";
import { bindLocals, destructure } from "./patterns.js";
import { declareType } from "./types.js";
import type { Walk } from "./walk.js";

/** Walks a function's body, or the file's. */
export function walkStatements(w: Walk, statements: Node[]): void {
  const { functionScope } = w;
  w.functionScope = w.scope;
  walkBlock(w, statements);
  w.functionScope = functionScope;
}

function walkBlock(w: Walk, statements: Node[]): void {
  if (!w.atTopLevel) hoist(w, statements);
  for (const statement of statements) walkStatement(w, statement);
}

function walkBranch(w: Walk, node: Node, decisions: number, flags?: number): void {
  const position = w.b.enterBranch(decisions, flags);
  walkStatement(w, node);
  w.b.leave(position);
}

export function walkStatement(w: Walk, node: Node): void {
  const { b, scope } = w;
  switch (node.type) {
    case "ExpressionStatement":
      if (node.expression.type === "AssignmentExpression") evaluate(w, node.expression);
      else used(w, node.expression, Use.Read);
      break;
    case "VariableDeclaration":
      walkVariables(w, node);
      break;
    case "ReturnStatement":
      if (node.argument) {
        const value = used(w, node.argument, Use.Return);
        w.returned = b.either(w.returned, value);
      }
      break;
    case "IfStatement": {
      if (w.atTopLevel && !node.alternate && w.text(node.test) === IN_SOURCE) {
        defineInSourceTests(w, node);
        break;
      }
      let branch: Node | null = node;
      for (; branch?.type === "IfStatement"; branch = branch.alternate) {
        used(w, branch.test, Use.Read);
        const { test, consequent } = branch;
        walkBehind(b, w.text(test), w.line(test), () => walkBranch(w, consequent, 1));
      }
      if (branch) walkBranch(w, branch, 0);
      break;
    }
    case "BlockStatement":
      w.pushScope();
      walkBlock(w, node.body);
      break;
    case "FunctionDeclaration":
      if (node.id) w.bind(node.id.name, defineFunction(w, node, node.id.name));
      break;
    case "ClassDeclaration":
      if (node.id && !node.declare) w.bind(node.id.name, defineClass(w, node, node.id.name));
      break;
    case "ThrowStatement": {
      const { flags } = b;
      if (flags & RefFlag.Conditional) b.flags |= RefFlag.OnFailure;
      b.note(used(w, node.argument, Use.Value), Use.Raise, w.line(node));
      b.flags = flags;
      break;
    }
    case "TryStatement":
      walkTry(w, node);
      break;
    case "ForStatement":
      w.pushScope();
      if (node.init?.type === "VariableDeclaration") {
        const { atTopLevel } = w;
        w.atTopLevel = false;
        walkBlock(w, [node.init]);
        w.atTopLevel = atTopLevel;
      } else if (node.init) used(w, node.init, Use.Read);
      for (const part of [node.test, node.update]) if (part) used(w, part, Use.Read);
      walkBranch(w, node.body, 1, 0);
      break;
    case "ForOfStatement":
    case "ForInStatement":
      w.pushScope();
      walkForEach(w, node);
      break;
    case "WhileStatement":
    case "DoWhileStatement":
      used(w, node.test, Use.Read);
      walkBranch(w, node.body, 1, 0);
      break;
    case "SwitchStatement":
      used(w, node.discriminant, Use.Read);
      w.pushScope();
      walkCases(w, node.cases);
      break;
    case "WithStatement":
      used(w, node.object, Use.Value);
      walkStatement(w, node.body);
      break;
    case "LabeledStatement":
      walkStatement(w, node.body);
      break;
    default:
      walkDeclaration(w, node);
  }
  w.scope = scope;
}

/** They run when their file is the test, never on import, and what they define is no part of the product. */
function defineInSourceTests(w: Walk, node: IfStatement): void {
  const position = w.b.enter(w.define("variable", IN_SOURCE, node, Trait.Mentioned));
  w.atTopLevel = false;
  walkStatement(w, node.consequent);
  w.atTopLevel = true;
  w.b.leave(position);
}

function walkDeclaration(w: Walk, node: Node): void {
  switch (node.type) {
    case "ImportDeclaration":
      walkImport(w, node);
      break;
    case "ExportNamedDeclaration":
    case "ExportAllDeclaration":
    case "ExportDefaultDeclaration":
      walkExport(w, node);
      break;
    case "TSInterfaceDeclaration":
    case "TSTypeAliasDeclaration":
      declareType(w, node);
      break;
    case "TSEnumDeclaration":
      declareEnum(w, node);
      break;
    case "TSModuleDeclaration":
      if (!node.global) declareNamespace(w, node);
      break;
    case "TSExportAssignment":
      w.b.exports.push({ name: "=", value: exportedValue(w, node.expression, "default", node) });
      break;
    case "TSImportEqualsDeclaration":
      if (node.moduleReference.type === "TSExternalModuleReference" && node.importKind !== "type") {
        w.bind(node.id.name, loadedModule(w, node.moduleReference.expression, false));
      } else if (node.moduleReference.type === "TSQualifiedName") {
        const [first, ...names] = w.text(node.moduleReference).split(".");
        w.bind(
          node.id.name,
          names.reduce((object, name) => w.b.member(object, name), w.name(first)),
        );
      }
      break;
    default:
  }
}

function walkCases(w: Walk, cases: SwitchCase[]): void {
  for (const { test } of cases) if (test) used(w, test, Use.Read);
  const position = w.b.enterBranch(cases.filter((arm) => arm.test && arm.consequent.length > 0).length);
  if (!w.atTopLevel)
    hoist(
      w,
      cases.flatMap((arm) => arm.consequent),
    );
  // The labels from which the code falls through to this one.
  let labels: string[] = [];
  for (const arm of cases) {
    labels.push(arm.test ? w.text(arm.test) : "default");
    if (arm.consequent.length === 0) continue;
    walkBehind(w.b, labels.join(), w.line(arm), () => {
      for (const statement of arm.consequent) walkStatement(w, statement);
    });
    labels = leavesCase(arm.consequent.at(-1)) ? [] : ["default"];
  }
  w.b.leave(position);
}

function leavesCase(last: Node | undefined): boolean {
  if (last?.type === "BlockStatement") return leavesCase(last.body.at(-1));
  return /^(?:Break|Continue|Return|Throw)Statement$/.test(last?.type ?? "");
}

function walkForEach(w: Walk, node: ForOfStatement | ForInStatement): void {
  const collection = used(w, node.right, Use.Value);
  const element = node.type === "ForOfStatement" ? w.b.expr(Op.Element, collection) : OPAQUE;
  if (node.left.type === "VariableDeclaration") bindLocals(w, node.left.declarations[0].id, element);
  else destructure(w, node.left, element, (leaf, part) => assignTo(w, leaf, part));
  const { atTopLevel } = w;
  w.atTopLevel = false;
  walkBranch(w, node.body, 1, 0);
  w.atTopLevel = atTopLevel;
}

function walkTry(w: Walk, { block, handler, finalizer }: TryStatement): void {
  if (handler) w.b.note(UNKNOWN, Use.Catch, w.line(block), w.endLine(block));
  w.tries++;
  walkStatement(w, block);
  w.tries--;
  if (handler) {
    const outer = w.pushScope();
    if (handler.param) bindLocals(w, handler.param);
    walkBranch(w, handler.body, 1, RefFlag.Conditional | RefFlag.OnFailure);
    w.scope = outer;
  }
  if (finalizer) walkStatement(w, finalizer);
}
