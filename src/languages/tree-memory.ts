import type { Language, Tree } from "web-tree-sitter";
import { mixNumber } from "./hash.js";
import { type Source, SyntaxNode } from "./syntax-node.js";

/*
 * Copies a tree straight out of tree-sitter's memory. Its cursor takes six calls into WebAssembly for each node, which
 * cost as much as parsing. The byte offsets are those of `subtree.h` and `parser.h` in the one release that the build
 * bundles, and a test compares the copy with what the cursor shows.
 */
const SUBTREE_BYTES = 8;
/** `SubtreeInlineData`: a short token, held in place of a pointer. */
const INLINE = { symbol: 1, padding: 6, size: 7 };
/** `SubtreeHeapData`. Its children lie just before it. */
const HEAP = { padding: 4, size: 16, childCount: 36, symbol: 40, flags: 44, production: 66 };
/** `TSLanguage` */
const LANGUAGE = { aliasesPerProduction: 36, fieldSlices: 64, fieldEntries: 68, publicSymbols: 76, aliases: 84 };
const VISIBLE = 1;
const EXTRA = 4;
const ERROR_SYMBOL = 0xffff;

/** Tokens that a formatter may add or drop. */
const LAYOUT_TOKENS = new Set([",", ";", "(", ")", "\n", "\0", '"', "`"]);

/** What Emscripten keeps on the object that it was started with. It replaces the views when the memory grows. */
export interface WasmMemory {
  HEAPU8: Uint8Array;
  HEAPU16: Uint16Array;
  HEAP32: Int32Array;
}

export interface CopiedTree {
  root: SyntaxNode;
  comments: SyntaxNode[];
}

const addressOf = (handle: Language | Tree): number => (handle as unknown as { 0: number })[0];

export function treeCopier(memory: WasmMemory, language: Language): (tree: Tree, source: Source) => CopiedTree {
  const { types, fields } = language;
  const named = types.map((_, id) => language.nodeTypeIsNamed(id));
  const isLayout = types.map((type) => LAYOUT_TOKENS.has(type));
  const table = (offset: number): number => memory.HEAP32[(addressOf(language) + offset) >> 2];
  const aliasesPerProduction = table(LANGUAGE.aliasesPerProduction) & 0xffff;
  const aliases = table(LANGUAGE.aliases) >> 1;
  const publicSymbols = table(LANGUAGE.publicSymbols) >> 1;
  const fieldSlices = table(LANGUAGE.fieldSlices) >> 1;
  const fieldEntries = table(LANGUAGE.fieldEntries) >> 1;
  let { HEAPU8: bytes, HEAPU16: halves, HEAP32: ints } = memory;
  let comments: SyntaxNode[];

  /** An entry is a field, then a byte for the child's position and one that is 0 for the production's own fields. */
  function fieldAt(production: number, position: number): number {
    const first = fieldEntries + 2 * halves[fieldSlices + 2 * production];
    const end = first + 2 * halves[fieldSlices + 2 * production + 1];
    for (let at = first; at < end; at += 2) if (halves[at + 1] === position) return halves[at];
    return 0;
  }

  /** Hidden rules hand their children, and their field, on to the visible node above. Offsets count bytes of UTF-16. */
  function copyChildren(parent: SyntaxNode, subtree: number, offset: number, outerField: number): void {
    const production = halves[(subtree + HEAP.production) >> 1];
    let end = offset;
    let position = 0;
    for (let at = subtree - SUBTREE_BYTES * ints[(subtree + HEAP.childCount) >> 2]; at < subtree; at += SUBTREE_BYTES) {
      const child = bytes[at] & 1 ? 0 : ints[at >> 2];
      const flags = child ? bytes[child + HEAP.flags] : bytes[at] >> 1;
      const before = end;
      const start = before + (child ? ints[(child + HEAP.padding) >> 2] : bytes[at + INLINE.padding]);
      end = start + (child ? ints[(child + HEAP.size) >> 2] : bytes[at + INLINE.size]);
      const hasChildren = child !== 0 && ints[(child + HEAP.childCount) >> 2] > 0;

      const isPlain = production === 0 || (flags & EXTRA) !== 0;
      const alias = isPlain ? 0 : halves[aliases + production * aliasesPerProduction + position];
      const field = flags & EXTRA ? 0 : (isPlain ? 0 : fieldAt(production, position)) || outerField;
      if (!(flags & EXTRA)) position++;
      if (!alias && !(flags & VISIBLE)) {
        if (hasChildren) copyChildren(parent, child, before, field);
        continue;
      }

      const symbol = alias || (child ? halves[(child + HEAP.symbol) >> 1] : bytes[at + INLINE.symbol]);
      const id = symbol === ERROR_SYMBOL ? symbol : halves[publicSymbols + symbol];
      const isNamed = id === ERROR_SYMBOL || named[id];
      if (!isNamed && field === 0) {
        if (!isLayout[id]) parent.tokens = mixNumber(mixNumber(parent.tokens, id), parent.children.length);
        continue;
      }
      const type = id === ERROR_SYMBOL ? "ERROR" : types[id];
      const node = new SyntaxNode(type, fields[field] ?? null, start >> 1, end >> 1, parent.source);
      if (type === "comment") comments.push(node);
      else if (type !== "line_continuation") parent.add(node);
      if (isNamed && hasChildren) copyChildren(node, child, before, 0);
    }
  }

  return (tree, source) => {
    const root = new SyntaxNode(tree.rootNode.type, null, 0, source.text.length, source);
    ({ HEAPU8: bytes, HEAPU16: halves, HEAP32: ints } = memory);
    comments = [];
    copyChildren(root, ints[addressOf(tree) >> 2], 0, 0);
    return { root, comments };
  };
}
