import { readFileSync } from "node:fs";
import path from "node:path";
import { Language, Parser, type Tree } from "web-tree-sitter";
import { packageRoot } from "../package.js";
import type { FlatTree } from "./flat-tree.js";
import type { Grammar } from "./grammars.js";
import { lineLocator } from "./lines.js";
import { commentsOf, inflate, type SyntaxNode } from "./syntax-node.js";
import { namesOf, treeCopier, type WasmMemory } from "./tree-memory.js";

export interface ParsedTree extends Pick<FlatTree, "nodes" | "failure"> {
  root: SyntaxNode;
  comments: SyntaxNode[];
}

/** `flat` is what `flatten` has made of the text, on another thread. */
type TreeParser = (text: string, flat?: FlatTree) => ParsedTree;

interface Loaded {
  flatten(text: string): FlatTree;
  parse: TreeParser;
}

const parsers = new Map<Grammar, Promise<Loaded>>();
let runtime: Promise<WasmMemory> | undefined;

const readWasm = (name: string): Buffer => readFileSync(path.join(packageRoot, "dist/grammars", `${name}.wasm`));

async function startRuntime(): Promise<WasmMemory> {
  const module = { wasmBinary: readWasm("web-tree-sitter") };
  await Parser.init(module);
  return module as unknown as WasmMemory;
}

/** Python also ends a line at a lone carriage return. */
const withLineFeeds = (text: string): string => text.replace(/\r(?!\n)/g, "\n");

async function createParser(grammar: Grammar): Promise<Loaded> {
  runtime ??= startRuntime();
  const memory = await runtime;
  const language = await Language.load(readWasm(grammar));
  const parser = new Parser().setLanguage(language);
  const copyTree = treeCopier(memory, language);
  const names = namesOf(language);
  const flatten = (written: string): FlatTree => {
    const text = withLineFeeds(written);
    const tree = parser.parse(text) as Tree;
    try {
      const flat = copyTree(tree, text);
      if (tree.rootNode.hasError) flat.failure = `syntax error at line ${firstErrorLine(tree)}`;
      return flat;
    } finally {
      tree.delete();
    }
  };
  const parse: TreeParser = (written, flat = flatten(written)) => {
    const text = withLineFeeds(written);
    const source = { text, lineAt: lineLocator(text) };
    return { ...flat, root: inflate(flat, names, source), comments: commentsOf(flat, source) };
  };
  return { flatten, parse };
}

export async function parseTree(grammar: Grammar, text: string, flat?: FlatTree): Promise<ParsedTree> {
  return (await loadTreeParser(grammar))(text, flat);
}

/** `parseTree`, for a caller that cannot wait. */
export async function loadTreeParser(grammar: Grammar): Promise<TreeParser> {
  return (await parsers.getOrInsertComputed(grammar, createParser)).parse;
}

export async function flattenTree(grammar: Grammar, text: string): Promise<FlatTree> {
  return (await parsers.getOrInsertComputed(grammar, createParser)).flatten(text);
}

function firstErrorLine(tree: Tree): number {
  let node = tree.rootNode;
  while (!node.isError) {
    const faulty = node.children.find((child) => child.hasError);
    if (!faulty) break;
    node = faulty;
  }
  return node.startPosition.row + 1;
}
