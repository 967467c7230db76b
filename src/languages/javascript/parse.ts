import { createRequire } from "node:module";
import type { ParserPlugin } from "@babel/parser";
import type { ParseResult, Program } from "oxc-parser";
import { lineLocator } from "../lines.js";
import { mayNestTooDeeply } from "./nesting.js";

export interface ParsedScript {
  /** ESTree, without nodes for parentheses. Null when the file does not parse. */
  program: Program | null;
  comments: { value: string; start: number; end: number }[];
  failure?: string;
  lineAt(offset: number): number;
}

/** The code in a `<script>` element, with its opening tag. */
export interface ScriptBlock {
  tag: string;
  start: number;
  end: number;
}

type Dialect = "jsx" | "ts" | "tsx";

const SCRIPT_BLOCK = /<!--[\s\S]*?(?:-->|$)|(<script\b(?:"[^"]*"|'[^']*'|[^'">])*>)([\s\S]*?)(?:<\/script\s*>|$)/gi;

/** Raw transfer is twice as fast, but its decoder and its buffer cost as much to set up as parsing this much without. */
const RAW_TRANSFER_FROM = 300_000;

let oxc: typeof import("oxc-parser");
let parsedLength = 0;
let hasRawBuffer = true;

export function isComponentFile(path: string): boolean {
  return path.endsWith(".vue") || path.endsWith(".svelte");
}

/** Parses JS, TS, or the scripts of a Vue or Svelte file. Offsets are those of `text`. */
export async function parseJavaScript(path: string, text: string): Promise<ParsedScript> {
  return (await loadScriptParser())(path, text);
}

/** `parseJavaScript`, for a caller that cannot wait. */
export async function loadScriptParser(): Promise<(path: string, text: string) => ParsedScript> {
  oxc ??= await import("oxc-parser");
  return parse;
}

function parse(path: string, text: string): ParsedScript {
  const { code, dialect } = isComponentFile(path) ? scriptsOf(text) : { code: text, dialect: dialectOf(path) };
  const lineAt = lineLocator(text);
  if (!mayNestTooDeeply(code)) {
    try {
      const { program, comments, errors } = parseWithOxc(path, code, dialect);
      if (errors.length === 0) return { program, comments, lineAt };
    } catch {
      // Babel gets its turn, and names the fault.
    }
  }
  return { ...parseWithBabel(code, dialect), lineAt };
}

function parseWithOxc(path: string, code: string, lang: Dialect): ParseResult {
  const options = { lang, preserveParens: false, sourceType: "unambiguous" } as const;
  parsedLength += code.length;
  if (hasRawBuffer && parsedLength > RAW_TRANSFER_FROM) {
    try {
      return oxc.parseSync(path, code, { ...options, rawTransfer: true });
    } catch (error) {
      // It needs a 64-bit system that lets it reserve gigabytes of addresses.
      hasRawBuffer = error instanceof RangeError;
    }
  }
  return oxc.parseSync(path, code, options);
}

function dialectOf(path: string): Dialect {
  if (path.endsWith(".tsx")) return "tsx";
  return /\.[cm]?ts$/.test(path) ? "ts" : "jsx";
}

export function scriptBlocksOf(text: string): ScriptBlock[] {
  return [...text.matchAll(SCRIPT_BLOCK)].flatMap(({ 1: tag, 2: script, index }) =>
    tag === undefined || /\btype=["']?[\w/+]*(json|template|html)/.test(tag)
      ? []
      : { tag, start: index + tag.length, end: index + tag.length + script.length },
  );
}

/** Blanks all but the `<script>` blocks, which keeps every offset. */
function scriptsOf(text: string): { code: string; dialect: Dialect } {
  let code = "";
  let dialect: Dialect = "jsx";
  for (const { tag, start, end } of scriptBlocksOf(text)) {
    const lang = /\blang=["']?(tsx|ts)/.exec(tag)?.[1];
    if (lang) dialect = lang as Dialect;
    code += text.slice(code.length, start).replace(/[^\n]/g, " ") + text.slice(start, end);
  }
  return { code, dialect };
}

function parseWithBabel(code: string, dialect: Dialect): Omit<ParsedScript, "lineAt"> {
  const babel: typeof import("@babel/parser") = createRequire(import.meta.url)("@babel/parser");
  const plugins: ParserPlugin[] = [
    ["estree", { classFeatures: true }] as ParserPlugin,
    dialect === "jsx" ? "flow" : "typescript",
    "decorators-legacy",
    "decoratorAutoAccessors",
    "exportDefaultFrom",
  ];
  if (dialect !== "ts") plugins.push("jsx");
  try {
    const file = babel.parse(code, {
      plugins,
      sourceType: "unambiguous",
      createImportExpressions: true,
      allowReturnOutsideFunction: true,
      allowAwaitOutsideFunction: true,
      allowUndeclaredExports: true,
      attachComment: false,
    });
    return { program: file.program as unknown as Program, comments: file.comments as ParsedScript["comments"] };
  } catch (error) {
    const failure = error instanceof RangeError ? "it is nested too deeply" : (error as Error).message;
    return { program: null, comments: [], failure };
  }
}
