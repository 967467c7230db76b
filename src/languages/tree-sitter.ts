import path from "node:path";
import type { Language, Parser, Tree } from "web-tree-sitter";
import { getOrCreate } from "../collections.js";
import { packageRoot } from "../package.js";
import { mixNumber } from "./hash.js";
import { lineLocator } from "./lines.js";
import { type Source, SyntaxNode } from "./syntax-node.js";

export interface ParsedTree {
  root: SyntaxNode;
  comments: SyntaxNode[];
  /** Set when the text has a syntax error. The tree then holds what could be recovered. */
  failure?: string;
}

const parsers = new Map<string, Promise<Parser>>();
let runtime: Promise<typeof import("web-tree-sitter")> | undefined;

async function loadParser(grammar: string): Promise<Parser> {
  runtime ??= import("web-tree-sitter").then(async (loaded) => {
    await loaded.Parser.init();
    return loaded;
  });
  const { Language, Parser } = await runtime;
  return new Parser().setLanguage(await Language.load(path.join(packageRoot, "dist/grammars", `${grammar}.wasm`)));
}

export async function parseTree(grammar: "python" | "go", text: string): Promise<ParsedTree> {
  return (await loadTreeParser(grammar))(text);
}

/** `parseTree`, for a caller that cannot wait. */
export async function loadTreeParser(grammar: "python" | "go"): Promise<(text: string) => ParsedTree> {
  const parser = await getOrCreate(parsers, grammar, loadParser);
  return (text) => parse(parser, text);
}

function parse(parser: Parser, text: string): ParsedTree {
  const tree = parser.parse(text) as Tree;
  try {
    const parsed = copyTree(tree, { text, lineAt: lineLocator(text) });
    if (tree.rootNode.hasError) parsed.failure = `syntax error at line ${firstErrorLine(tree)}`;
    return parsed;
  } finally {
    tree.delete();
  }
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

/** Tokens that a formatter may add or drop. */
const LAYOUT_TOKENS = new Set([",", ";", "(", ")", "\n", "\0", '"', "`"]);

const namedTypes = new Map<Language, boolean[]>();

function copyTree(tree: Tree, source: Source): ParsedTree {
  const { types, fields } = tree.language;
  const named = getOrCreate(namedTypes, tree.language, (language) =>
    types.map((_, id) => language.nodeTypeIsNamed(id)),
  );
  const cursor = tree.walk();
  const root = new SyntaxNode(cursor.nodeType, null, 0, source.text.length, source);
  const comments: SyntaxNode[] = [];
  const parents = [root];
  let more = cursor.gotoFirstChild();
  while (more) {
    const id = cursor.nodeTypeId;
    const field = fields[cursor.currentFieldId] ?? null;
    const type = types[id] ?? "ERROR";
    if (named[id] !== false || field !== null) {
      const node = new SyntaxNode(type, field, cursor.startIndex, cursor.endIndex, source);
      if (type === "comment") comments.push(node);
      else if (type !== "line_continuation") parents[parents.length - 1].add(node);
      if (named[id] !== false && cursor.gotoFirstChild()) {
        parents.push(node);
        continue;
      }
    } else if (!LAYOUT_TOKENS.has(type)) {
      const parent = parents[parents.length - 1];
      parent.tokens = mixNumber(mixNumber(parent.tokens, id), parent.children.length);
    }
    while (more && !cursor.gotoNextSibling()) {
      parents.pop();
      more = parents.length > 0 && cursor.gotoParent();
    }
  }
  cursor.delete();
  return { root, comments };
}
