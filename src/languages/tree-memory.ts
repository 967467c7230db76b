import type { Language, Tree } from "web-tree-sitter";
import { type FlatTree, NODE_SIZE, NodeField } from "./flat-tree.js";
import { mixNumber } from "./hash.js";
import type { Names } from "./syntax-node.js";
import { ownHashOf } from "./tree-hash.js";

/*
 * Copies a tree straight out of tree-sitter's memory. Its cursor takes six calls into WebAssembly for each node, which
 * cost as much as parsing. The byte offsets are those of `subtree.h` and `parser.h` in the one release that the build
 * bundles, and a test compares the copy with what the cursor shows.
 */
const SUBTREE_BYTES = 8;
/** `SubtreeInlineData`: a short token, held in place of a pointer. */
const INLINE = { symbol: 1, padding: 6, size: 7 };
/** `SubtreeHeapData`. Its children lie just before it. */
const HEAP = { padding: 4, size: 16, childCount: 36, symbol: 40, flags: 44, production: 68 };
/** `TSLanguage` */
const LANGUAGE = { aliasesPerProduction: 36, fieldSlices: 64, fieldEntries: 68, publicSymbols: 76, aliases: 84 };
const VISIBLE = 1;
const EXTRA = 4;
const ERROR_SYMBOL = 0xffff;

/** What a formatter may add or drop. */
const LAYOUT = new Set([",", ";", "(", ")", "\n", "\0", '"', "`", "line_continuation"]);

enum Sort {
  Named,
  /** A keyword or a sign. */
  Token,
  Layout,
  Comment,
}

/** What Emscripten keeps on the object that it was started with. It replaces the views when the memory grows. */
export interface WasmMemory {
  HEAPU8: Uint8Array;
  HEAPU16: Uint16Array;
  HEAP32: Int32Array;
}

const addressOf = (handle: Language | Tree): number => (handle as unknown as { 0: number })[0];

/** An error has the id after all others. */
export function namesOf({ types, fields }: Language): Names {
  // V8 keeps one copy of each property name, so these compare with the walkers' literals by address.
  const shared = (name = ""): string => Object.keys({ [name]: true })[0];
  return {
    types: Array.from([...types, "ERROR"], shared),
    fields: Array.from(fields, (one) => (one ? shared(one) : null)),
  };
}

export function treeCopier(memory: WasmMemory, language: Language): (tree: Tree, text: string) => FlatTree {
  const { types } = namesOf(language);
  const errorId = types.length - 1;
  const sorts = Uint8Array.from(types, (type, id) => {
    if (type === "comment") return Sort.Comment;
    if (LAYOUT.has(type)) return Sort.Layout;
    return id === errorId || language.nodeTypeIsNamed(id) ? Sort.Named : Sort.Token;
  });
  const ownHashes = types.map(ownHashOf);
  const table = (offset: number): number => memory.HEAP32[(addressOf(language) + offset) >> 2];
  const aliasesPerProduction = table(LANGUAGE.aliasesPerProduction) & 0xffff;
  const aliases = table(LANGUAGE.aliases) >> 1;
  const publicSymbols = table(LANGUAGE.publicSymbols) >> 1;
  const fieldSlices = table(LANGUAGE.fieldSlices) >> 1;
  const fieldEntries = table(LANGUAGE.fieldEntries) >> 1;
  let { HEAPU8: bytes, HEAPU16: halves, HEAP32: ints } = memory;
  let text: string;
  let comments: FlatTree["comments"];
  let nodes = new Int32Array(NODE_SIZE << 12);
  let length = 0;
  /** Of the node whose children are being copied. */
  let childCount = 0;
  let tokens = 0;

  /** An entry is a field, then a byte for the child's position and one that is 0 for the production's own fields. */
  function fieldAt(production: number, position: number): number {
    const first = fieldEntries + 2 * halves[fieldSlices + 2 * production];
    const end = first + 2 * halves[fieldSlices + 2 * production + 1];
    for (let at = first; at < end; at += 2) if (halves[at + 1] === position) return halves[at];
    return 0;
  }

  function add(id: number, field: number, start: number, end: number, first: number): void {
    if (length + NODE_SIZE > nodes.length) {
      const larger = new Int32Array(nodes.length * 2);
      larger.set(nodes);
      nodes = larger;
    }
    nodes[length + NodeField.Type] = id;
    nodes[length + NodeField.Field] = field;
    nodes[length + NodeField.Start] = start;
    nodes[length + NodeField.End] = end;
    nodes[length + NodeField.ChildCount] = childCount;
    nodes[length + NodeField.First] = first;
    nodes[length + NodeField.Hash] = ownHashes[id](text, start, end, tokens, childCount);
    length += NODE_SIZE;
  }

  /** Hidden rules hand their children, and their field, on to the visible node above. Offsets count bytes of UTF-16. */
  function copyChildren(subtree: number, offset: number, outerField: number): void {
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
        if (hasChildren) copyChildren(child, before, field);
        continue;
      }

      const symbol = alias || (child ? halves[(child + HEAP.symbol) >> 1] : bytes[at + INLINE.symbol]);
      const id = symbol === ERROR_SYMBOL ? errorId : halves[publicSymbols + symbol];
      const sort = sorts[id];
      if (sort === Sort.Comment) comments.push([start >> 1, end >> 1]);
      else if (sort === Sort.Token && field === 0) tokens = mixNumber(mixNumber(tokens, id), childCount);
      else if (sort === Sort.Named || field !== 0) {
        const first = length;
        const siblings = childCount;
        const outerTokens = tokens;
        childCount = 0;
        tokens = 0;
        if (sort === Sort.Named && hasChildren) copyChildren(child, before, 0);
        add(id, field, start >> 1, end >> 1, first);
        childCount = siblings + 1;
        tokens = outerTokens;
      }
    }
  }

  return (tree, parsed) => {
    const { typeId } = tree.rootNode;
    ({ HEAPU8: bytes, HEAPU16: halves, HEAP32: ints } = memory);
    [text, comments, length, childCount, tokens] = [parsed, [], 0, 0, 0];
    copyChildren(ints[addressOf(tree) >> 2], 0, 0);
    add(typeId === ERROR_SYMBOL ? errorId : typeId, 0, 0, text.length, 0);
    return { nodes: nodes.slice(0, length), comments };
  };
}
