export type Grammar = "python" | "go";

/** The tree-sitter grammar that reads a file. Undefined for JavaScript. */
export function grammarOf(path: string, text = ""): Grammar | undefined {
  if (path.endsWith(".go")) return "go";
  return /\.py[iw]?$/.test(path) || /^#!.*python/.test(text) ? "python" : undefined;
}
