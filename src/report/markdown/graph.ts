import type { View } from "../view/index.js";
import { shorten } from "../view/printable.js";
import { labelled } from "./pieces.js";
import { type Block, codeBlock } from "./syntax.js";

const MAX_TARGETS = 10;
const MAX_TESTS_PER_TARGET = 3;
const MAX_NODES = 24;

/** An underscore within a word is no emphasis. */
const SIGN = /[^\p{L}\p{N} ./_-]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;

/** Mermaid reads `#35;` as a character, and has no other way to quote one. */
function label(content: string): string {
  return `"${shorten(content, 70).replace(SIGN, (sign) => `#${sign.codePointAt(0)};`)}"`;
}

/** A graph from the edited functions to their tests. One arrow needs no picture, and dozens make a tangle. */
export function changeGraph({ ranked, report, say }: View): Block[] {
  const edited = ranked.filter(({ change }) => change === "added" || change === "modified");
  if (report.summary.changed_targets > MAX_TARGETS || edited.every((target) => target.tests.length === 0)) return [];

  const lines: string[] = [];
  const nodes = new Map<string, string>();
  const node = (key: string, shape: string): string =>
    nodes.getOrInsertComputed(key, () => {
      lines.push(`n${nodes.size}${shape}`);
      return `n${nodes.size}`;
    });
  const arrows = edited.flatMap(({ id, symbol, path, tests, test_count, reach }) => {
    const from = node(`target ${id}`, `[${label(symbol ?? path)}]`);
    const shown = tests.slice(0, MAX_TESTS_PER_TARGET);
    const links = shown.map(
      (test) => `${from} ${test.reach === "possible" ? "-.->" : "-->"} ${node(test.path, `([${label(test.path)}])`)}`,
    );
    const rest = test_count - shown.length;
    if (rest > 0) links.push(`${from} --- ${node(`rest ${id}`, `([${label(say.moreTests(rest))}])`)}`);
    if (reach === "none") links.push(`${from} --x ${node("", `{{${label(say.noTestNode)}}}`)}`);
    return links;
  });
  if (arrows.length < 2 || nodes.size > MAX_NODES) return [];
  const body = [...lines, ...arrows].map((line) => `  ${line}`);
  return [labelled(say, "inference", say.graph), codeBlock("mermaid", ["flowchart LR", ...body])];
}
