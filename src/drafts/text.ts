import { wordsOf } from "../risk/subject.js";
import type { DraftCase } from "./types.js";

/** Text from the analysed code must not end the comment that holds it. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Cf}]+/gu, " ");
}

/** The comments above a case: where it comes from, and any remark. */
export function remarksOf({ source, remark }: DraftCase, comment: string): string[] {
  return [`${source.path}:${source.line}`, remark ?? []].flat().map((line) => `${comment} ${oneLine(line)}`);
}

export function indented(lines: string[]): string[] {
  return lines.map((line) => line && `\t${line}`);
}

/** The blocks, with empty lines between them. */
export function spaced(blocks: string[][], gap = 1): string[] {
  return blocks
    .filter((block) => block.length > 0)
    .flatMap((block, position) => [...Array(position > 0 ? gap : 0).fill(""), ...block]);
}

export function textOf(lines: string[], indent: string): string {
  return `${lines.map((line) => line.replace(/^\t+/, (tabs) => indent.repeat(tabs.length))).join("\n")}\n`;
}

/** The names that code uses, those of members aside. */
export function namesUsedIn(lines: string[]): Set<string> {
  const code = lines.join("\n").replace(/"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|^\s*(?:\/\/|#).*/gm, '""');
  return new Set(code.match(/(?<![\p{L}\d_$]|[^.]\.)[\p{L}_$][\p{L}\d_$]*/gu));
}

/** The first of `name`, `name2`, `name3` that is free. */
export function freeName(name: string, isTaken: (name: string) => boolean, glue = ""): string {
  let free = name;
  for (let number = 2; isTaken(free); number++) free = `${name}${glue}${number}`;
  return free;
}

export function pascalCase(text: string): string {
  return wordsOf(text)
    .map((word) => word[0].toUpperCase() + word.slice(1))
    .join("");
}

/** The local names of a draft: each import gets one of its own, and no variable hides one. */
export class Locals<Import> {
  private readonly byKey = new Map<string, string>();
  private readonly imports = new Map<string, Import>();
  private readonly variables = new Set<string>();

  constructor(private readonly isReserved: (name: string) => boolean) {}

  import(key: string, wanted: string, what: Import): string {
    let name = this.byKey.get(key);
    if (name === undefined) {
      name = freeName(wanted, (one) => this.isReserved(one) || this.imports.has(one) || this.variables.has(one));
      this.byKey.set(key, name);
      this.imports.set(name, what);
    }
    return name;
  }

  /** An import under a name that is reserved for it. */
  fixed(name: string, what: Import): string {
    this.imports.set(name, what);
    return name;
  }

  variable(wanted: string): string {
    const name = freeName(
      wanted.replace(/[^\p{L}\d_]/gu, "") || "input",
      (one) => this.isReserved(one) || this.imports.has(one),
    );
    this.variables.add(name);
    return name;
  }

  /** The imports that these lines need, by their local names. */
  usedIn(lines: string[]): [string, Import][] {
    const used = namesUsedIn(lines);
    return [...this.imports].filter(([name]) => used.has(name));
  }
}
