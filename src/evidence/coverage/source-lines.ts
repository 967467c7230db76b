import type { SourceLanguage } from "../../report/types/common.js";

/** `bracket` lines only close or join blocks, as `});` and `} else {` do. */
export type LineKind = "blank" | "comment" | "bracket" | "code";

function kindOf(trimmed: string, language: SourceLanguage | null): LineKind {
  if (trimmed === "") return "blank";
  if (language === "python" ? trimmed[0] === "#" : /^(\/\/|\/\*(?!.*\*\/.)|\*( |\/$|$))/.test(trimmed))
    return "comment";
  return trimmed.length < 40 && /^[})\];,]*\s*(else|finally)?\s*[{:]?$/.test(trimmed) ? "bracket" : "code";
}

/** A file's text as coverage sees it: by line, counted from 1. */
export class SourceLines {
  private readonly texts: string[];
  private readonly kinds: LineKind[];
  readonly brackets: number;

  constructor(
    readonly whole: string,
    readonly language: SourceLanguage | null,
  ) {
    this.texts = whole.split(/\r?\n/);
    if (this.texts.at(-1) === "") this.texts.pop();
    this.kinds = this.texts.map((text) => kindOf(text.trim(), language));
    this.brackets = this.kinds.filter((kind) => kind === "bracket").length;
  }

  get count(): number {
    return this.texts.length;
  }

  text(line: number): string {
    return this.texts[line - 1] ?? "";
  }

  kind(line: number): LineKind {
    return this.kinds[line - 1] ?? "blank";
  }

  indent(line: number): number {
    return this.text(line).search(/\S|$/);
  }

  /**
   * Reports list a statement under its first line. For another line, that is the nearest listed one above it that is
   * indented less.
   */
  statementAt(line: number, listed: ReadonlyMap<number, unknown>, from: number): number | undefined {
    if (listed.has(line)) return line;
    if (this.kind(line) !== "code") return undefined;
    const indent = this.indent(line) + (/^\s*[})\]]/.test(this.text(line)) ? 1 : 0);
    let nearest: number | undefined;
    for (let above = line - 1; above >= from; above--) {
      if (!listed.has(above)) continue;
      if (this.indent(above) < indent) return above;
      nearest ??= above;
    }
    return nearest;
  }
}
