import { readFileSync } from "node:fs";
import path from "node:path";
import { Language, Parser, type Tree } from "web-tree-sitter";
import { getOrCreate } from "../collections.js";
import { packageRoot } from "../package.js";
import { lineLocator } from "./lines.js";
import { type CopiedTree, treeCopier, type WasmMemory } from "./tree-memory.js";

export interface ParsedTree extends CopiedTree {
  /** Set when the text has a syntax error. The tree then holds what could be recovered. */
  failure?: string;
}

type TreeParser = (text: string) => ParsedTree;

const parsers = new Map<string, Promise<TreeParser>>();
let runtime: Promise<WasmMemory> | undefined;

const readWasm = (name: string): Buffer => readFileSync(path.join(packageRoot, "dist/grammars", `${name}.wasm`));

async function startRuntime(): Promise<WasmMemory> {
  const module = { wasmBinary: readWasm("web-tree-sitter") };
  await Parser.init(module);
  return module as unknown as WasmMemory;
}

async function createParser(grammar: string): Promise<TreeParser> {
  runtime ??= startRuntime();
  const memory = await runtime;
  const language = await Language.load(readWasm(grammar));
  const parser = new Parser().setLanguage(language);
  const copyTree = treeCopier(memory, language);
  return (written) => {
    // Python also ends a line at a lone carriage return.
    const text = written.replace(/\r(?!\n)/g, "\n");
    const tree = parser.parse(text) as Tree;
    try {
      const parsed: ParsedTree = copyTree(tree, { text, lineAt: lineLocator(text) });
      if (tree.rootNode.hasError) parsed.failure = `syntax error at line ${firstErrorLine(tree)}`;
      return parsed;
    } finally {
      tree.delete();
    }
  };
}

export async function parseTree(grammar: "python" | "go", text: string): Promise<ParsedTree> {
  return (await loadTreeParser(grammar))(text);
}

/** `parseTree`, for a caller that cannot wait. */
export function loadTreeParser(grammar: "python" | "go"): Promise<TreeParser> {
  return getOrCreate(parsers, grammar, createParser);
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
