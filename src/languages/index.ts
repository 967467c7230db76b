import type { FileIndex } from "./file-index.js";
import type { FlatTree } from "./flat-tree.js";
import { grammarOf } from "./grammars.js";
import { IndexBuilder } from "./index-builder.js";
import { lineLocator } from "./lines.js";

type Indexer = (path: string, text: string, flat?: FlatTree) => Promise<FileIndex>;

const HEADER_LENGTH = 1500;
const COMMENT_LINE = /^[ \t]*(?:\/\/|#|\/\*|\*|"""|<!--).*$/gm;
const GENERATED =
  /@generated\b|\b(?:auto-?)?generated\b.*\b(?:do not|don't) (?:edit|modify)|\bdo not edit\b.*\bgenerated\b/i;
export const DRAFT = "test-insight draft: not yet reviewed";

const loaded: Record<string, Promise<Indexer>> = {};

// Each language is loaded when its first file comes. A parser that fails to load is no fault of that file.
const indexers: Record<string, () => Promise<Indexer>> = {
  javascript: async () => {
    await (await import("./javascript/parse.js")).loadScriptParser();
    return (await import("./javascript/indexer.js")).indexJavaScript;
  },
  python: async () => {
    await (await import("./tree-sitter.js")).loadTreeParser("python");
    return (await import("./python/indexer.js")).indexPython;
  },
  go: async () => {
    await (await import("./tree-sitter.js")).loadTreeParser("go");
    return (await import("./go/indexer.js")).indexGo;
  },
};

/** Never throws for what a file holds: the index then has a `failure`. `flat` is its tree, if that is parsed already. */
export async function indexFile(path: string, text: string, flat?: FlatTree): Promise<FileIndex> {
  const language = grammarOf(path, text) ?? "javascript";
  loaded[language] ??= indexers[language]();
  const indexer = await loaded[language];
  let index: FileIndex;
  try {
    index = await indexer(path, text, flat);
  } catch (error) {
    index = new IndexBuilder(lineLocator(text)(text.length - 1)).finish([]);
    index.failure = error instanceof RangeError ? "it is nested too deeply" : (error as Error).message;
  }
  const comments = text.slice(0, HEADER_LENGTH).match(COMMENT_LINE) ?? [];
  if (comments.some((line) => line.includes(DRAFT))) index.origin = "draft";
  else if (comments.some((line) => GENERATED.test(line))) index.origin = "generated";
  return index;
}
