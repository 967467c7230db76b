import type { Dialect } from "../../../design/dialect.js";
import { find } from "../../../design/evaluate/builtins.js";
import { object, scalar, type Value } from "../../../design/evaluate/values.js";
import type { Stock } from "../../../design/inputs/sample.js";
import { loadTreeParser } from "../../tree-sitter.js";
import { call, constant } from "./builtins.js";
import { HTTP_STOCK } from "./http.js";
import { canName, notation } from "./notation.js";
import { fileOutliner } from "./outliner.js";
import { buffer, conform, index, member, operate, store, zero } from "./semantics.js";
import { errorValue, toText } from "./text.js";

/** `code` names packages as `{net/http}`. By default we know of the value only that it is there. */
function stock(code: string, value = (): Value => ({ ...object({}, "outside"), open: true, pointer: true })): Stock {
  return {
    code: (names) => code.replace(/\{([\w/]+)\}\.(\w+)/g, (_, module, name) => names.external(module, name)),
    value,
  };
}

const BUFFER = stock("&{bytes}.Buffer{}", () => buffer(true));
const STOCK: Record<string, Stock> = {
  error: stock('{errors}.New("failed")', () => errorValue(scalar("failed"))),

  "time.Time": stock("{time}.Date(2024, 1, 15, 12, 0, 0, 0, {time}.UTC)"),
  "io.Reader": stock('{strings}.NewReader("abc")'),
  "io.Writer": BUFFER,
  "io.StringWriter": BUFFER,
  "*bytes.Buffer": BUFFER,
  "*strings.Builder": stock("&{strings}.Builder{}", () => buffer(true)),
  ...HTTP_STOCK,
};

export async function load(): Promise<Dialect> {
  const parse = await loadTreeParser("go");
  return {
    language: "go",
    nothing: null,
    blockScoped: true,
    outliner: (path, text) => fileOutliner(path, text, parse),
    isTruthy: (value) => value.kind === "scalar" && value.value === true,
    operate,
    toText,
    constant,
    call,
    member,
    index,
    errorLineage: () => [],
    conform,
    zero,
    store,
    stock: (name) => find(STOCK, name),
    canName,
    notation,
  };
}
