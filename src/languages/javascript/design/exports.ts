import type { Program } from "../../../design/program.js";
import type { CodeSymbol } from "../../../graph/types.js";
import { EXPR_SIZE, type ExprId, type FileIndex, Op } from "../../file-index.js";
import { isComponentFile } from "../parse.js";

function denotes(index: FileIndex, expr: ExprId, symbol: string, depth = 0): boolean {
  const [op, first, second] = index.exprs.subarray(expr * EXPR_SIZE, (expr + 1) * EXPR_SIZE);
  if (op === Op.Definition) return index.definitions[first].symbol === symbol;
  return op === Op.Either && depth < 8 && [first, second].some((part) => denotes(index, part, symbol, depth + 1));
}

/** The name under which its file exports the symbol, or what holds it; `=` if that is the module itself. */
export function exportNameOf({ name, file }: CodeSymbol, { code }: Pick<Program, "code">): string | undefined {
  const index = code.graph.indexOf(file.path);
  const [root] = name?.split(".") ?? [];
  if (!index || !root || isComponentFile(file.path) || file.path.endsWith(".d.ts")) return undefined;
  const names = index.exports
    .filter(({ name, value }) => name !== "*" && denotes(index, value, root))
    .map((one) => one.name);
  return names.includes(root) ? root : names.find((one) => /^(?:=|[A-Za-z_$][\w$]*)$/.test(one));
}
