import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Language, Parser } from "web-tree-sitter";
import { loadTreeParser } from "../../src/languages/tree-sitter.js";
import { projectRoot } from "../helpers/repo.js";

const isAside = (node) => node.type === "comment" || node.type === "line_continuation";

/** The nodes that a copy keeps, by way of the library's own interface. */
function shown(node) {
  return node.children.flatMap((child, at) => {
    const field = node.fieldNameForChild(at);
    if (isAside(child) || (!child.isNamed && !field)) return [];
    return [[child.type, field, child.startIndex, child.endIndex, child.isNamed ? shown(child) : []]];
  });
}

const copied = (node) => node.children.map((it) => [it.type, it.field, it.start, it.end, copied(it)]);

describe.each([
  ["python", ".py", '# é😀\nx = f"{a!r}" \\\n  if not b else [*c]\n'],
  ["go", ".go", "// é😀\nvar x, y = map[string][]int{`a`: {1}}, <-c\n"],
])("the copy of a %s tree", async (grammar, extension, extra) => {
  const parse = await loadTreeParser(grammar);
  const language = await Language.load(path.join(projectRoot, `dist/grammars/${grammar}.wasm`));
  const parser = new Parser().setLanguage(language);
  const shop = path.join(projectRoot, "fixtures/shop");
  const sources = readdirSync(shop, { recursive: true })
    .filter((name) => name.endsWith(extension))
    .map((name) => `${readFileSync(path.join(shop, name), "utf8")}${extra}`);

  function expectSameTree(text) {
    const { rootNode } = parser.parse(text);
    const { root, comments } = parse(text);
    expect(copied(root)).toEqual(shown(rootNode));
    expect(comments.map((it) => it.text)).toEqual(rootNode.descendantsOfType("comment").map((it) => it.text));
  }

  test("is the tree that tree-sitter shows", () => {
    expect(sources.length).toBeGreaterThan(1);
    for (const text of sources) expectSameTree(text);
  });

  test("is so too where a cut leaves syntax errors", async () => {
    const cut = (text, at, length) => expectSameTree(text.slice(0, at) + text.slice(at + length));
    await fc.assert(fc.property(fc.constantFrom(...sources), fc.nat(600), fc.nat(40), cut), { seed: 1, numRuns: 100 });
  });

  test("survives the growth of the parser's memory", () => {
    const line = grammar === "go" ? "var a = b(c, d)\n" : "a = b(c, d)\n";
    const { children } = parse(line.repeat(60_000)).root;
    expect([children.length, children.at(-1).text]).toEqual([60_000, line.trim()]);
  });
});
