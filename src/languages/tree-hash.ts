import { NODE_SIZE, NodeField } from "./flat-tree.js";
import { checkDepth, HASH_SEED, mixNumber, mixText } from "./hash.js";

/** Marks syntax that no hash covers. */
export const UNHASHED = -1;

/** Gives a node's own hash. `tokens` is that of the keywords and signs among its children. */
type OwnHash = (text: string, start: number, end: number, tokens: number, childCount: number) => number;

/** A Python tuple is the same with its brackets and without. */
const WITHOUT_BRACKETS = new Map([
  ["tuple", "expression_list"],
  ["tuple_pattern", "pattern_list"],
]);

/** How nodes of a type are hashed, so that quotes, brackets and trailing commas do not count. */
export function ownHashOf(type: string): OwnHash {
  const seed = mixText(HASH_SEED, WITHOUT_BRACKETS.get(type) ?? type);
  const isList = /_list$|parameters$|^tuple$/.test(type);
  const isString = type.includes("string");
  const plain: OwnHash = (text, start, end, tokens, childCount) =>
    childCount > 0 || (!isString && (tokens !== 0 || isList))
      ? mixNumber(seed, tokens)
      : mixText(HASH_SEED, text, start, end);
  switch (type) {
    case "string_end":
      return () => 0;
    case "is not":
    case "not in":
      return () => seed;
    case "string_start":
      return (text, start, end) => mixText(seed, text.slice(start, end).replace(/['"]/g, "").toLowerCase());
    // The text between two escapes is no node of its own.
    case "string_content":
    case "format_specifier":
      return (text, start, end) => mixText(seed, text, start, end);
    case "parenthesized_expression":
      return (text, start, end, tokens, childCount) =>
        childCount === 1 ? 0 : plain(text, start, end, tokens, childCount);
    // Elsewhere a trailing comma is layout, but it makes the one index of `table[1,]` a tuple.
    case "subscript":
      return (text, start, end, tokens, childCount) =>
        mixNumber(
          seed,
          tokens +
            Number(
              childCount === 2 &&
                text
                  .slice(start, end - 1)
                  .trimEnd()
                  .endsWith(","),
            ),
        );
    // Likewise for a pattern of one item.
    case "tuple_pattern":
    case "pattern_list":
      return (text, start, end, tokens, childCount) =>
        mixNumber(seed, tokens + Number(childCount === 1 && /,\s*\)?$/.test(text.slice(start, end))));
    case "case_clause":
      return (text, start, end, tokens) =>
        mixNumber(seed, tokens + Number(/^case [^,:\n]*,\s*:/.test(text.slice(start, end))));
    // `{total = }` prints its own spaces.
    case "interpolation":
      return (text, start, end, tokens) =>
        mixText(mixNumber(seed, tokens), /\s?=\s*(?=[!:}])/.exec(text.slice(start, end))?.[0] ?? "");
    // Only the semicolons tell which of its parts are left out.
    case "for_clause":
      return (text, start, end, tokens) =>
        mixNumber(seed, tokens + Number(text[start] === ";") + 2 * Number(text[end - 1] === ";"));
    default:
      return plain;
  }
}

/**
 * Gives each symbol the hash of its syntax, less that of the symbols inside it. `marks` has, by a node's place, the id
 * of its symbol or `UNHASHED`. The root's is the hash of symbol 0.
 */
export function hashSymbols(nodes: Int32Array, marks: ReadonlyMap<number, number>, symbols: { hash: number }[]): void {
  const isMarked = new Uint8Array(nodes.length / NODE_SIZE);
  for (const at of marks.keys()) isMarked[at / NODE_SIZE] = 1;
  const mixChildren = (seed: number, parent: number, depth: number): number => {
    checkDepth(depth);
    let hash = seed;
    const first = nodes[parent + NodeField.First];
    for (let at = parent - NODE_SIZE; at >= first; at = nodes[at + NodeField.First] - NODE_SIZE) {
      const own = nodes[at + NodeField.Hash];
      const id = isMarked[at / NODE_SIZE] === 1 ? marks.get(at) : undefined;
      if (id === UNHASHED) continue;
      if (id !== undefined) symbols[id].hash = mixChildren(own, at, depth + 1);
      else if (nodes[at + NodeField.ChildCount] === 0) hash = own === 0 ? hash : mixNumber(hash, own);
      else if (own === 0) hash = mixChildren(hash, at, depth + 1);
      else {
        const inner = mixChildren(own, at, depth + 1);
        // A declaration that only groups symbols adds nothing to the code around it.
        if (inner !== own) hash = mixNumber(hash, inner);
      }
    }
    return hash;
  };
  symbols[0].hash = mixChildren(HASH_SEED, nodes.length - NODE_SIZE, 0);
}
