import { type ExprId, type Import, RefFlag, Use } from "../file-index.js";
import type { SyntaxNode } from "../syntax-node.js";
import type { Walk } from "./walk.js";

const compact = (node: SyntaxNode): string => node.text.replace(/[\s\\]/g, "");

export function walkImport(w: Walk, node: SyntaxNode): void {
  const { b } = w;
  if (w.atModuleLevel) w.leaveUnhashed(node);
  const load = (specifier: string, name: string, local: string): ExprId => {
    const entry: Import = { specifier, name, local, line: node.line };
    if (w.typeChecking) entry.typeOnly = true;
    if (w.tries > 0 || !w.atTopLevel || b.flags & RefFlag.Conditional) entry.optional = true;
    const value = b.addImport(entry);
    if (!w.typeChecking) b.note(value, Use.Load, node.line);
    return value;
  };
  const from = node.child("module_name");
  if (from && node.children.at(-1)?.type === "wildcard_import")
    b.exports.push({ name: "*", value: load(compact(from), "*", "") });
  for (const item of node.childrenOf("name")) {
    const alias = item.child("alias")?.text;
    const name = compact(item.child("name") ?? item);
    const [top] = name.split(".");
    if (from) w.bind(alias ?? name, load(compact(from), name, alias ?? name));
    else if (alias) w.bind(alias, load(name, "*", alias));
    else {
      // `import a.b` loads both, and binds `a`.
      if (top !== name) load(name, "*", "");
      w.bind(top, load(top, "*", top));
    }
  }
}
