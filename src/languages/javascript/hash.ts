import type { Node } from "oxc-parser";
import { checkDepth, HASH_SEED, mixNumber, mixText } from "../hash.js";
import type { Walk } from "./walk.js";

type Loose = Record<string, unknown> & { type: string };

const typeHashes = new Map<string, number>();

/** Gives each symbol the hash of its syntax, less that of the symbols inside it. */
export function hashSymbols(w: Walk, program: Node): void {
  const { definitions } = w.b;
  let depth = 0;
  /** The overload signatures before a function belong to it. */
  let signatures = HASH_SEED;

  function visit(seed: number, node: Loose, inFunction: boolean): number {
    if (inFunction) return mixNode(seed, node, true);
    if (w.unhashed.has(node as unknown as Node)) return seed;
    if (node.type === "TSDeclareFunction" && !w.symbolNodes.has(node as unknown as Node)) {
      signatures = mixNode(signatures, node, true);
      return seed;
    }
    const id = w.symbolNodes.get(node as unknown as Node);
    if (id === undefined) {
      // Exporting a declaration is recorded as an export, and leaves the file's own code as it is.
      const isWrapper = node.type.startsWith("Export") && node.declaration;
      const inner = isWrapper ? node.declaration : node.type === "ExpressionStatement" ? node.expression : undefined;
      return inner ? visit(seed, inner as Loose, false) : mixNode(seed, node, false);
    }
    const { kind, parent } = definitions[id];
    definitions[id].hash = mixNode(kind === "function" ? signatures : HASH_SEED, node, kind === "function");
    signatures = HASH_SEED;
    return definitions[parent].kind === "variable" ? mixNumber(seed, 1) : seed;
  }

  function mixNode(seed: number, node: Loose, inFunction: boolean): number {
    const { type } = node;
    if (type === "Identifier" && !node.typeAnnotation && !node.optional && !(node.decorators as unknown[])?.length)
      return mixText(seed, node.name as string);
    if (type === "Literal")
      return mixText(
        mixNumber(seed, typeof node.value === "string" ? 2 : 3),
        node.regex ? (node.raw as string) : String(node.value),
      );
    if (type === "JSXText") return mixJsxText(seed, node.value as string);
    if (type === "TemplateElement") return mixText(seed, (node.value as { raw: string }).raw);
    if (
      type === "EmptyStatement" ||
      (type === "JSXExpressionContainer" && (node.expression as Loose).type === "JSXEmptyExpression")
    )
      return seed;
    let typeHash = typeHashes.get(type);
    if (typeHash === undefined) {
      typeHash = mixText(HASH_SEED, type);
      typeHashes.set(type, typeHash);
    }
    let hash = mixNumber(seed, typeHash);
    let slot = 0;
    checkDepth(++depth);
    for (const key in node) {
      const value = node[key];
      slot++;
      if (!value || typeof value === "number" || key === "type") continue;
      if (Array.isArray(value)) {
        for (const item of value) hash = item ? visit(hash, item, inFunction) : mixNumber(hash, 4);
        hash = mixNumber(hash, slot);
      } else if (typeof value === "object") {
        if ((value as Loose).type) hash = mixNumber(visit(hash, value as Loose, inFunction), slot);
      } else if (key !== "shorthand" && key !== "directive") {
        hash = value === true ? mixNumber(hash, slot) : mixText(hash, value as string);
      }
    }
    depth--;
    return hash;
  }

  let hash = HASH_SEED;
  for (const statement of (program as unknown as { body: Loose[] }).body) hash = visit(hash, statement, false);
  definitions[0].hash = hash;
}

/** JSX drops the white space around line breaks. */
function mixJsxText(seed: number, text: string): number {
  const lines = text.split("\n");
  const kept = lines
    .map((line, at) => (at > 0 ? line.trimStart() : line))
    .map((line, at) => (at < lines.length - 1 ? line.trimEnd() : line));
  const shown = kept.filter(Boolean).join(" ");
  return shown ? mixText(seed, shown) : seed;
}
