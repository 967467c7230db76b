import type {
  AssignmentExpression,
  ExportAllDeclaration,
  ExportDefaultDeclaration,
  ExportNamedDeclaration,
  ImportDeclaration,
  Node,
  ObjectExpression,
} from "oxc-parser";
import { words } from "../../collections.js";
import { type ExprId, HOLE, type Import, Op, RefFlag, Trait, UNKNOWN, Use } from "../file-index.js";
import { defineValue } from "./declarations.js";
import { evaluate, recordValue, used } from "./expressions.js";
import { eachName } from "./patterns.js";
import { walkStatement } from "./statements.js";
import { dottedName, keyName, unwrap, usesThis, type Walk } from "./walk.js";

const LOADERS = words("require $require proxyquire esmock rewire importFresh");

const nameOf = (node: Node): string => keyName(node, false) as string;

function addImport(w: Walk, at: Node, specifier: string, name: string, local: string, typeOnly: boolean): ExprId {
  const entry: Import = { specifier, name, local, line: w.line(at) };
  if (typeOnly) entry.typeOnly = true;
  return w.b.addImport(entry);
}

const isType = (kind: string | null | undefined): boolean => kind === "type" || kind === "typeof";

export function walkImport(w: Walk, node: ImportDeclaration): void {
  w.unhashed.add(node);
  const specifier = node.source.value;
  let loaded =
    node.specifiers.length === 0 ? addImport(w, node, specifier, "*", "", isType(node.importKind)) : undefined;
  for (const one of node.specifiers) {
    const named = one.type === "ImportSpecifier";
    const name = named ? nameOf(one.imported) : one.type === "ImportDefaultSpecifier" ? "default" : "*";
    const typeOnly = isType(node.importKind) || (named && isType(one.importKind));
    const binding = addImport(w, node, specifier, name, one.local.name, typeOnly);
    w.b.bindTopLevel(one.local.name, binding);
    if (!typeOnly) loaded ??= binding;
  }
  if (loaded !== undefined && !isType(node.importKind)) w.b.note(loaded, Use.Load, w.line(node));
}

/** `require(source)` or `import(source)`. */
export function loadedModule(w: Walk, source: Node, onDemand: boolean): ExprId {
  const { b } = w;
  const specifier = b.patternOf(used(w, source, Use.Read));
  const entry: Import = {
    specifier: specifier.startsWith(HOLE) ? HOLE : specifier,
    name: "*",
    local: "",
    line: w.line(source),
  };
  if (onDemand || !w.atTopLevel || b.flags & RefFlag.Conditional || w.tries > 0) entry.optional = true;
  if (!onDemand) entry.required = true;
  const module = b.addImport(entry);
  b.note(module, Use.Load, entry.line);
  return entry.specifier === HOLE ? UNKNOWN : module;
}

function addExport(w: Walk, name: string, value: ExprId): void {
  // A namespace's own exports are members of it, not of the file.
  if (w.namespaceExports) w.namespaceExports.push(w.b.named(name, value));
  else w.b.exports.push({ name, value });
}

export function walkExport(
  w: Walk,
  node: ExportNamedDeclaration | ExportAllDeclaration | ExportDefaultDeclaration,
): void {
  const { b } = w;
  if (node.type === "ExportDefaultDeclaration") {
    const { declaration } = node;
    const named =
      (declaration.type === "FunctionDeclaration" ||
        declaration.type === "ClassDeclaration" ||
        declaration.type === "TSInterfaceDeclaration") &&
      declaration.id;
    if (named) walkStatement(w, declaration);
    if (declaration.type !== "TSDeclareFunction")
      addExport(w, "default", named ? w.name(named.name) : exportedValue(w, declaration, "default", node));
  } else if (node.type === "ExportNamedDeclaration" && node.declaration) {
    const { declaration } = node;
    walkStatement(w, declaration);
    const patterns =
      declaration.type === "VariableDeclaration" ? declaration.declarations.map((one) => one.id) : [declaration.id];
    if (declaration.type === "TSDeclareFunction") return;
    for (const pattern of patterns) eachName(pattern, (name) => addExport(w, name, exportedName(w, name)));
  } else {
    w.unhashed.add(node);
    const typeOnly = isType(node.exportKind);
    const pairs =
      node.type === "ExportAllDeclaration"
        ? [{ from: "*", to: node.exported ? nameOf(node.exported) : "*", typeOnly }]
        : node.specifiers.map((one) => ({
            from: one.local ? nameOf(one.local) : "*",
            to: nameOf(one.exported),
            typeOnly: typeOnly || isType(one.exportKind),
          }));
    let loaded: ExprId | undefined;
    for (const pair of pairs) {
      const value = node.source
        ? addImport(w, node, node.source.value, pair.from, "", pair.typeOnly)
        : w.name(pair.from);
      if (node.source && !pair.typeOnly) loaded ??= value;
      addExport(w, pair.to, value);
    }
    if (loaded !== undefined) b.note(loaded, Use.Load, w.line(node));
  }
}

/** What a declaration has just bound. Going by the name would count as a mention of it. */
function exportedName(w: Walk, name: string): ExprId {
  return w.b.topLevelBindings(name)?.at(-1) ?? w.name(name);
}

/** A name or a module is passed on as it is, which uses nothing. Anything else becomes a definition. */
export function exportedValue(w: Walk, node: Node, name: string, at: Node): ExprId {
  const inner = unwrap(node);
  if (inner.type === "Identifier" || isRequire(w, inner)) {
    if (inner.type === "Identifier" && w.atTopLevel) w.unhashed.add(at);
    return evaluate(w, inner);
  }
  const ownName = name === "default" && "id" in inner && inner.id?.type === "Identifier" ? inner.id.name : name;
  return defineValue(w, ownName, node, at);
}

/** `require`, however it was got, and the test helpers that stand in for it. */
export function isLoader(callee: Node): boolean {
  return callee.type === "Identifier" && LOADERS.has(callee.name);
}

/** `require("x")`, or a member of it. */
export function isRequire(w: Walk, node: Node): boolean {
  if (node.type === "MemberExpression") return !node.computed && isRequire(w, node.object);
  return (
    node.type === "CallExpression" &&
    isLoader(node.callee) &&
    node.arguments.length === 1 &&
    node.arguments[0].type === "Literal"
  );
}

/** The CommonJS export that this is the target for: `=` for the module itself. */
function exportNameOf(w: Walk, target: Node): string | undefined {
  const path = dottedName(target);
  const match = path?.includes("exports") ? /^(module\.)?exports(?:\.([^.]+))?$/.exec(path) : null;
  if (!match || w.b.topLevelBindings(match[1] ? "module" : "exports")) return undefined;
  return match[2] ?? "=";
}

/** Handles an assignment to `exports` or `module.exports`, and gives the value. */
export function assignExports(
  w: Walk,
  node: AssignmentExpression,
  target: Node,
  name: string | undefined,
): ExprId | undefined {
  const { b } = w;
  const exported = exportNameOf(w, target);
  if (exported === undefined) return undefined;
  const right = unwrap(node.right);
  const isHeld = b.owner !== 0 || !w.atTopLevel;
  if (exported === "=" && right.type === "ObjectExpression" && !isHeld && !hasState(w, right))
    return exportProperties(w, right);
  let value: ExprId;
  const variable = w.atTopLevel && b.current.kind === "variable" ? b.exprOf(b.owner) : undefined;
  if (variable !== undefined && right.type === "ObjectExpression") value = recordValue(w, right, name, variable);
  else if (isHeld) value = used(w, node.right, Use.Value, name ?? exported);
  else if (right.type === "AssignmentExpression") value = evaluate(w, right, exported);
  else value = exportedValue(w, node.right, exported === "=" ? "default" : exported, node);
  // In `var app = module.exports = {}` the export is the variable, to which members are added later.
  b.exports.push({ name: exported, value: variable ?? value });
  if (exported === "=" && b.opOf(value) === Op.Import) b.exports.push({ name: "*", value });
  return value;
}

/** With accessors that work on `this`, it is an object or a prototype rather than a list of exports. */
function hasState(w: Walk, { properties }: ObjectExpression): boolean {
  return properties.some((one) => one.type === "Property" && one.kind !== "init" && usesThis(w, one));
}

function exportProperties(w: Walk, node: ObjectExpression): ExprId {
  const { b, self } = w;
  w.self = b.freeName("exports");
  for (const property of node.properties) {
    if (property.type === "SpreadElement") {
      b.exports.push({ name: "*", value: evaluate(w, property.argument) });
      continue;
    }
    const name = keyName(property.key, property.computed);
    if (name === undefined) used(w, property.value, Use.Value);
    else {
      const value = exportedValue(w, property.value, name, property);
      if (property.kind === "get") b.definitions[b.first(value)].traits |= Trait.Getter;
      b.exports.push({ name, value });
    }
  }
  w.self = self;
  return b.freeName("exports");
}
