import type {
  Expression,
  Node,
  TSEnumDeclaration,
  TSModuleDeclaration,
  VariableDeclaration,
  VariableDeclarator,
} from "oxc-parser";
import { type ExprId, NOTHING, OPAQUE, Op, RefFlag, UNKNOWN, Use } from "../file-index.js";
import { assignTo } from "./assignments.js";
import { evaluate, recordValue, used } from "./expressions.js";
import { defineClass, defineFunction } from "./functions.js";
import { isRequire } from "./modules.js";
import { destructure, eachName } from "./patterns.js";
import { walkStatements } from "./statements.js";
import { annotatedType } from "./types.js";
import { dottedName, isFunction, keyName, unwrap, type Walk } from "./walk.js";

/** Binds the names that a block declares before any of it is walked, since its code may use them earlier. */
export function hoist(w: Walk, statements: Node[]): void {
  const { b, scope } = w;
  const promise = (name: string): ExprId => scope.bind(name, b.expr(Op.Definition, 0));
  for (const statement of statements) {
    if (statement.type === "FunctionDeclaration" || statement.type === "ClassDeclaration") {
      if (statement.id) promise(statement.id.name);
    } else if (statement.type === "VariableDeclaration") {
      for (const { id, init } of statement.declarations) {
        if (id.type !== "Identifier") eachName(id, (name) => scope.bind(name, b.local(name)));
        else if (statement.kind === "const" && isFunction(init)) promise(id.name);
        else if (
          statement.kind === "var" &&
          scope.find(id.name) !== undefined &&
          b.opOf(scope.find(id.name) as ExprId) === Op.Local
        )
          continue;
        else
          (statement.kind === "var" ? w.functionScope : scope).bind(
            id.name,
            b.typedLocal(id.name, annotatedType(w, id)),
          );
      }
    }
  }
}

export function walkVariables(w: Walk, node: VariableDeclaration): void {
  if (node.declare) return;
  for (const declarator of node.declarations) {
    if (w.atTopLevel && restatesExports(declarator)) evaluate(w, declarator.init);
    else if (w.atTopLevel) declareTopLevel(w, declarator, node.declarations.length === 1 ? node : declarator);
    else declareLocal(w, declarator, node.kind === "const");
  }
}

/** In `var exports = module.exports = {}` the name goes on meaning the module's exports. */
function restatesExports(node: VariableDeclarator): node is VariableDeclarator & { init: Expression } {
  const { id, init } = node;
  if (id.type !== "Identifier" || id.name !== "exports" || !init) return false;
  const isRenewed = init.type === "AssignmentExpression" && init.right.type === "ObjectExpression";
  return dottedName(isRenewed ? init.left : init) === "module.exports";
}

function declareLocal(w: Walk, { id, init }: VariableDeclarator, isConstant: boolean): void {
  if (!init) return;
  const name = id.type === "Identifier" ? id.name : undefined;
  if (name && isConstant && isFunction(init)) {
    w.bind(name, defineFunction(w, init, name));
    return;
  }
  // A module that is only given a name is not passed on.
  const value = evaluate(w, init, name);
  w.b.use(value, id.type === "ObjectPattern" || w.b.opOf(value) === Op.Import ? Use.Read : Use.Value, w.line(init));
  destructure(w, id, value, (leaf, part) => {
    if (leaf.type === "Identifier" && w.scope.find(leaf.name) === undefined)
      w.scope.bind(leaf.name, w.b.local(leaf.name));
    assignTo(w, leaf, part);
  });
}

function declareTopLevel(w: Walk, { id, init }: VariableDeclarator, at: Node): void {
  const { b } = w;
  const source = init?.type === "AwaitExpression" ? init.argument : init;
  if (source && (isRequire(w, source) || source.type === "ImportExpression") && bindImported(w, id, source)) {
    w.unhashed.add(at);
  } else if (id.type === "Identifier") {
    b.bindTopLevel(id.name, defineValue(w, id.name, init, at, annotatedType(w, id)));
  } else if (init) {
    const names: string[] = [];
    eachName(id, (name) => names.push(name));
    const whole = defineValue(
      w,
      `{${names.join(", ")}}`,
      init,
      at,
      UNKNOWN,
      id.type === "ObjectPattern" ? Use.Read : Use.Value,
    );
    const position = b.enter(b.first(whole), RefFlag.AtLoad);
    destructure(
      w,
      id,
      whole,
      (leaf, part) => {
        if (leaf.type !== "Identifier") return;
        const variable = b.define("variable", leaf.name, null, w.line(leaf), w.line(leaf));
        b.definitions[variable].value = part;
        const inside = b.enter(variable);
        b.use(whole, Use.Read, w.line(leaf));
        b.use(part, Use.Value, w.line(leaf));
        b.leave(inside);
        b.bindTopLevel(leaf.name, b.exprOf(variable));
      },
      Use.Read,
    );
    b.leave(position);
  }
}

/** `const { a, b: c } = require("x")` is an import, which uses nothing by itself. */
function bindImported(w: Walk, pattern: Node, source: Node): boolean {
  const { b } = w;
  const isPlain = (property: Node): boolean =>
    property.type === "Property" && !property.computed && property.value.type === "Identifier";
  if (pattern.type !== "Identifier" && !(pattern.type === "ObjectPattern" && pattern.properties.every(isPlain)))
    return false;
  const module = evaluate(w, source);
  const bind = (local: string, name: string | undefined): void => {
    const isWhole = b.opOf(module) === Op.Import;
    if (!isWhole) b.bindTopLevel(local, name === undefined ? module : b.member(module, name));
    else b.bindTopLevel(local, b.addImport({ ...b.imports[b.first(module)], name: name ?? "*", local }));
  };
  if (pattern.type === "Identifier") bind(pattern.name, undefined);
  else
    for (const property of pattern.properties)
      if (property.type === "Property" && property.value.type === "Identifier")
        bind(property.value.name, keyName(property.key, false));
  return true;
}

/** Defines a function, a class, or else a variable that holds the value. */
export function defineValue(
  w: Walk,
  name: string,
  node: Node | null,
  at: Node,
  type: ExprId = UNKNOWN,
  use = Use.Value,
): ExprId {
  const { b } = w;
  const inner = node && unwrap(node);
  if (isFunction(inner)) {
    return defineFunction(w, inner, name, { at, self: at.type === "Property" ? w.self : undefined });
  }
  if (inner?.type === "ClassExpression" || inner?.type === "ClassDeclaration") return defineClass(w, inner, name);
  const id = w.define("variable", name, at);
  const position = b.enter(id, RefFlag.AtLoad);
  let value = NOTHING;
  if (inner?.type === "ObjectExpression") value = recordValue(w, inner, name, b.exprOf(id));
  else if (node) value = used(w, node, use, name);
  b.definitions[id].value = b.isInformative(type) ? b.either(value, type) : value;
  b.leave(position);
  return b.exprOf(id);
}

export function declareEnum(w: Walk, node: TSEnumDeclaration): void {
  const id = w.define("variable", node.id.name, node);
  const position = w.b.enter(id);
  const values = node.body.members.map((member) =>
    w.b.named(keyName(member.id, false) ?? "", member.initializer ? used(w, member.initializer, Use.Read) : OPAQUE),
  );
  w.b.definitions[id].value = w.b.record(values);
  w.b.leave(position);
  w.bind(node.id.name, w.b.exprOf(id));
}

/** A namespace is a variable that holds what it exports. */
export function declareNamespace(w: Walk, node: TSModuleDeclaration): void {
  const { b, prefix, namespaceExports } = w;
  if (node.declare || node.id.type !== "Identifier" || node.body?.type !== "TSModuleBlock" || !w.atTopLevel) return;
  const members: ExprId[] = [];
  w.prefix = `${prefix}${node.id.name}.`;
  w.namespaceExports = members;
  walkStatements(w, node.body.body);
  w.prefix = prefix;
  w.namespaceExports = namespaceExports;
  const id = w.define("variable", node.id.name, node.id);
  const position = b.enter(id);
  for (const member of members)
    b.use(member, Use.Store, w.line(node), b.member(b.exprOf(id), b.strings[b.second(member)]));
  b.definitions[id].value = b.record(members);
  b.leave(position);
  b.bindTopLevel(node.id.name, b.exprOf(id));
}
