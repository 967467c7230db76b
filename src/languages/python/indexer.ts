import type { FileIndex } from "../file-index.js";
import type { FlatTree } from "../flat-tree.js";
import { IndexBuilder } from "../index-builder.js";
import { parseTree } from "../tree-sitter.js";
import { skipDocstring } from "./definitions.js";
import { walkBlock } from "./statements.js";
import { Walk } from "./walk.js";

const DIRECTIVE = /^#.*\bcoding[:=]|^#!/;

export async function indexPython(_path: string, text: string, flat?: FlatTree): Promise<FileIndex> {
  const { root, nodes, comments, failure } = await parseTree("python", text, flat);
  const w = new Walk(new IndexBuilder(root.endLine));
  skipDocstring(w, root, text.includes("__doc__"));
  walkBlock(w, root);
  // Lambdas in comprehensions at module level.
  for (const body of w.deferred) body();
  w.hashSymbols(nodes);
  const index = w.b.finish(
    comments
      .slice(0, 2)
      .map((comment) => comment.text.trim())
      .filter((comment) => DIRECTIVE.test(comment)),
  );
  if (failure) index.failure = failure;
  return index;
}
