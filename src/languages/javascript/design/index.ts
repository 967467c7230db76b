import { words } from "../../../collections.js";
import type { Dialect } from "../../../design/dialect.js";
import { find } from "../../../design/evaluate/builtins.js";
import { patternValue } from "../../../design/evaluate/patterns.js";
import { object, scalar } from "../../../design/evaluate/values.js";
import type { Stock } from "../../../design/inputs/sample.js";
import { quoted } from "../../../design/notation.js";
import { loadScriptParser } from "../parse.js";
import { call, constant, typeWith } from "./builtins.js";
import { exportNameOf } from "./exports.js";
import { notation } from "./notation.js";
import { scriptOutliner } from "./outliner.js";
import { errorLineage, index, isTruthy, member, operate, toText } from "./semantics.js";
import { Source } from "./source.js";

const GLOBALS =
  words(`Array ArrayBuffer Boolean Date Function Infinity JSON Map Math NaN Number Object Promise RegExp Set String
  Symbol Uint8Array WeakMap WeakSet AbortController Buffer Headers Request Response TextDecoder TextEncoder URL atob btoa
  console crypto decodeURI decodeURIComponent encodeURI encodeURIComponent isFinite isNaN parseFloat parseInt performance process`);

function instanceOf(name: string, argument?: string): Stock {
  return {
    code: ({ quote }) => `new ${name}(${argument === undefined ? "" : quoted(argument, quote)})`,
    value: () => object(name.endsWith("Error") ? { message: scalar(argument), name: scalar(name) } : {}, name),
  };
}

const STOCK: Record<string, Stock> = {
  Date: instanceOf("Date", "2024-01-15T12:00:00Z"),
  URL: instanceOf("URL", "https://example.com/a"),
  Request: instanceOf("Request", "https://example.com/a"),
  Response: instanceOf("Response", "abc"),
  Headers: instanceOf("Headers"),
  URLSearchParams: instanceOf("URLSearchParams"),
  FormData: instanceOf("FormData"),
  Uint8Array: instanceOf("Uint8Array"),
  Error: instanceOf("Error", "failed"),
  RegExp: { code: () => "/a/", value: () => patternValue("a") },
  Buffer: { code: ({ quote }) => `Buffer.from(${quoted("abc", quote)})`, value: () => object({}, "Buffer") },
  AbortSignal: {
    code: () => "new AbortController().signal",
    value: () => object({ aborted: scalar(false) }, "AbortSignal"),
  },
};

export async function load(): Promise<Dialect> {
  const parse = await loadScriptParser();
  return {
    language: "javascript",
    nothing: undefined,
    constructorName: "constructor",
    blockScoped: true,
    outliner(path, text) {
      const { program, lineAt } = parse(path, text);
      return program ? scriptOutliner(program, new Source(path, text, lineAt)) : () => undefined;
    },
    isTruthy,
    operate,
    toText,
    constant,
    mayBeUndeclared: (name) => !GLOBALS.has(name) && errorLineage(name).length === 0,
    call,
    member,
    index,
    errorLineage,
    stock: (name) => find(STOCK, name),
    typeWith,
    canName: (symbol, _home, program) => exportNameOf(symbol, program) !== undefined,
    notation,
  };
}
