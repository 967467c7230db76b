import type { Outliner } from "../../../design/dialect.js";
import { Excerpt } from "../../excerpt.js";
import { type Definition, type FileIndex, Trait } from "../../file-index.js";
import type { ParsedTree } from "../../tree-sitter.js";
import { outlineStatement } from "./declarations.js";

const indentOf = (line: string): string => (/^[ \t]*/.exec(line) as string[])[0];

export function moduleOutliner(
  path: string,
  text: string,
  index: FileIndex,
  parse: (text: string) => ParsedTree,
): Outliner {
  const lines = text.split(/\r(?!\n)|\n/);

  /** The first line of a definition, its decorators included. */
  function startOf({ line, decorators = [] }: Definition): number {
    const mark = `${indentOf(lines[line - 1])}@`;
    let start = line;
    for (let found = Number(lines[line - 1].startsWith(mark)); found < decorators.length && start > 1;) {
      if (lines[--start - 1].startsWith(mark)) found++;
    }
    return start;
  }

  /** Its lines; for a class, less the bodies of its methods, which are outlined by themselves. */
  function excerptOf(definition: Definition, start: number): string[] {
    const own = lines.slice(start - 1, definition.endLine);
    if (definition.kind !== "class") return own;
    const id = index.definitions.indexOf(definition);
    for (const method of index.definitions) {
      const head = lines[method.line - 1];
      if (method.parent !== id || method.kind !== "function" || !/^\s+(?:async )?def /.test(head)) continue;
      own.fill("", method.line - start, method.endLine - start + 1);
      own[method.line - start] = `${indentOf(head)}def _(): pass`;
    }
    return own;
  }

  /** A name that is set in several places, or under a condition, may have any of its values. */
  function isUncertain({ kind, symbol, name, line }: Definition): boolean {
    const isNested = indentOf(lines[line - 1]) !== "" && !symbol?.includes(".");
    if (kind !== "variable") return false;
    const isShared = text.includes("global ") && new RegExp(`\\bglobal [\\w, ]*\\b${name}\\b`).test(text);
    return isNested || isShared || index.definitions.some((other) => other.symbol === symbol && other.line !== line);
  }

  return ({ definition }) => {
    if (!/^[\p{L}\d_]+$/u.test(definition.name) || isUncertain(definition)) return undefined;
    const start = startOf(definition);
    const own = excerptOf(definition, start);
    const isIndented = indentOf(own[0]) !== "";
    const { root, failure } = parse(`${isIndented ? "if 1:" : ""}\n${own.join("\n")}\n`);
    const statements = isIndented ? root.children[0]?.child("consequence")?.children : root.children;
    if (failure || statements?.length !== 1) return undefined;
    const isMember = (definition.traits & Trait.Member) !== 0;
    const declaration = outlineStatement(statements[0], isMember, new Excerpt(path, start - 2));
    // Under a condition, it may not be the definition that is in force.
    if (declaration?.kind === "function" && isIndented && !isMember) declaration.wrapped = true;
    // `a, b = ...` is no definition of `a` alone.
    const isWhole =
      declaration?.kind !== "variable" || new RegExp(`^\\s*(?:type )?${definition.name}\\s*[:=]`).test(own[0]);
    return isWhole ? declaration : undefined;
  };
}
