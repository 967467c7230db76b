import { type FileIndex, NOTHING, RefFlag, UNKNOWN, Use } from "../file-index.js";
import type { FlatTree } from "../flat-tree.js";
import { mixNumber, mixText } from "../hash.js";
import type { SyntaxNode } from "../syntax-node.js";
import { parseTree } from "../tree-sitter.js";
import { GoIndexBuilder } from "./builder.js";
import { used } from "./expressions.js";
import { declareFunction, defineFunction } from "./functions.js";
import { noteSet } from "./guards.js";
import { specsOf, spread } from "./statements.js";
import { declareType, zeroValue } from "./types.js";
import { visibility, Walk } from "./walk.js";

const DIRECTIVE = /^\/\/(?:go:(?!generate)|export | \+build )/;
const EXAMPLE_OUTPUT = /^\/[/*]\s*(?:unordered )?output:/i;

export async function indexGo(_path: string, text: string, flat?: FlatTree): Promise<FileIndex> {
  const { root, nodes, comments, failure } = await parseTree("go", text, flat);
  const w = new Walk(new GoIndexBuilder(root.endLine));
  for (const node of root.children) walkDeclaration(w, node);
  w.hashSymbols(nodes);
  for (const group of root.children) if (group.type === "const_declaration") hashIotaPositions(w, group);
  hashCodeInComments(w, comments, text);
  const index = w.b.finish(
    comments.map((comment) => comment.text.trimEnd()).filter((comment) => DIRECTIVE.test(comment)),
  );
  index.packageName = root.children.find((node) => node.type === "package_clause")?.children[0]?.text ?? "";
  if (failure) index.failure = failure;
  return index;
}

function walkDeclaration(w: Walk, node: SyntaxNode): void {
  if (node.type === "function_declaration" || node.type === "method_declaration") declareFunction(w, node);
  else if (node.type === "type_declaration") for (const spec of node.children) declareType(w, spec);
  else if (node.type === "import_declaration") walkImports(w, node);
  else if (node.type === "ERROR") for (const child of node.children) walkDeclaration(w, child);
  else if (node.type === "var_declaration" || node.type === "const_declaration") {
    // A constant without a value repeats the one before it.
    let model: SyntaxNode | undefined;
    for (const spec of specsOf(node)) {
      if (!model || node.type === "var_declaration" || spec.child("value")) model = spec;
      declareVariables(w, spec, model);
    }
  }
}

function walkImports(w: Walk, declaration: SyntaxNode): void {
  const { b } = w;
  w.leaveUnhashed(declaration);
  for (const spec of specsOf(declaration)) {
    const specifier = spec.child("path")?.text.slice(1, -1) ?? "";
    // The package may call itself otherwise, which only the linker can know.
    const usualName = specifier
      .replace(/[/.]v\d+$/, "")
      .replace(/^.*\/(go-)?|[-.]go$/g, "")
      .replaceAll("-", "");
    const local = spec.child("name")?.text ?? usualName;
    const module = b.addImport({ specifier, name: "*", local, line: spec.line });
    b.note(module, Use.Load, spec.line);
    if (local !== "_") b.bindTopLevel(local, module);
  }
}

function declareVariables(w: Walk, spec: SyntaxNode, model: SyntaxNode): void {
  const { b } = w;
  const names = spec
    .childrenOf("name")
    .filter((name) => name.type === "identifier")
    .map((name) => name.text);
  const nodes = model.child("value")?.children ?? [];
  const [name] = names;
  if (name === undefined) return;
  if (nodes.length === 1 && nodes[0].type === "func_literal") {
    w.publish(name, defineFunction(w, nodes[0], name, spec));
    return;
  }
  const id = w.define("variable", name, name, spec, visibility(name));
  // `var _ I = (*T)(nil)` only asks the compiler a question.
  if (name === "_" && spec.child("type")) return;
  const position = b.enter(id, RefFlag.AtLoad);
  const typeNode = model.child("type");
  const type = typeNode ? zeroValue(w, typeNode) : UNKNOWN;
  const values = spread(
    w,
    names.length,
    nodes.map((node) => used(w, node, Use.Value, name)),
    nodes,
  );
  b.definitions[id].value = b.isInformative(type) ? b.either(type, values[0] ?? NOTHING) : b.anyOf(values);
  if (nodes.length > 0 || isEmbedded(spec))
    noteSet(w, b.exprOf(id), spec.line, names.length === 1 ? nodes[0] : undefined);
  b.leave(position);
  for (const one of names) w.publish(one, b.exprOf(id));
}

/** The compiler fills it from a file. */
function isEmbedded({ source: { text }, start }: SyntaxNode): boolean {
  return /\/\/go:embed .*\s+(?:\/\/.*\s+)*(?:var\s+)?$/.test(text.slice(Math.max(0, start - 500), start));
}

/** A constant's value may follow from its place in the group, and from the last one that is spelled out. */
function hashIotaPositions(w: Walk, group: SyntaxNode): void {
  if (!group.text.includes("iota") && group.children.every((spec) => spec.child("value"))) return;
  const members = w.b.definitions.filter(
    ({ kind, line }) => kind === "variable" && line >= group.line && line <= group.endLine,
  );
  let model = 0;
  members.forEach((definition, at) => {
    if (group.children[at]?.child("value")) model = definition.hash;
    definition.hash = mixNumber(mixNumber(definition.hash, model), at);
  });
}

/** An example's expected output and a cgo preamble are comments that count. */
function hashCodeInComments(w: Walk, comments: SyntaxNode[], text: string): void {
  const { definitions, imports } = w.b;
  const cgo = imports.find((entry) => entry.specifier === "C");
  for (const comment of comments) {
    if (cgo && comment.line < cgo.line) definitions[0].hash = mixText(definitions[0].hash, comment.text);
    if (!EXAMPLE_OUTPUT.test(comment.text)) continue;
    const example = definitions.findLast(({ symbol, line }) => symbol !== null && line <= comment.line);
    if (example)
      example.hash = mixText(example.hash, text, comment.start, text.indexOf("\n}", comment.start) + 1 || text.length);
  }
}
