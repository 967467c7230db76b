import type { Dialect } from "../../../design/dialect.js";
import { find } from "../../../design/evaluate/builtins.js";
import { object, scalar, UNKNOWN } from "../../../design/evaluate/values.js";
import type { Stock } from "../../../design/inputs/sample.js";
import { quoted } from "../../../design/notation.js";
import { loadTreeParser } from "../../tree-sitter.js";
import { call, constant, member, typeWith } from "./builtins.js";
import { notation } from "./notation.js";
import { moduleOutliner } from "./outliner.js";
import { errorLineage, index, isTruthy, operate } from "./semantics.js";
import { toText } from "./text.js";

/** An object of the standard library, of which we know only that it is there. */
function instanceOf(module: string, name: string, args: string): Stock {
  return {
    code: (names) => `${names.external(module, name)}(${args.replaceAll('"', names.quote)})`,
    value: () => ({ ...object({}, `${module}.${name}`), open: true }),
  };
}

const ERROR: Stock = {
  code: ({ quote }) => `Exception(${quoted("failed", quote)})`,
  value: () => object({ "#message": scalar("failed") }, "Exception"),
};
const STOCK: Record<string, Stock> = {
  "datetime.datetime": instanceOf("datetime", "datetime", "2024, 1, 15, 12, 0"),
  "datetime.date": instanceOf("datetime", "date", "2024, 1, 15"),
  "datetime.timedelta": instanceOf("datetime", "timedelta", "seconds=60"),
  "pathlib.Path": instanceOf("pathlib", "Path", '"abc"'),
  "uuid.UUID": instanceOf("uuid", "UUID", "int=1"),
  "typing.TextIO": instanceOf("io", "StringIO", ""),
  "typing.IO": instanceOf("io", "StringIO", ""),
  "typing.BinaryIO": instanceOf("io", "BytesIO", ""),
  bytes: { code: ({ quote }) => `b${quoted("abc", quote)}`, value: () => UNKNOWN },
  Exception: ERROR,
  BaseException: ERROR,
};

export async function load(): Promise<Dialect> {
  const parse = await loadTreeParser("python");
  return {
    language: "python",
    nothing: null,
    constructorName: "__init__",
    blockScoped: false,
    outliner: (path, text, fileIndex) => moduleOutliner(path, text, fileIndex, parse),
    isTruthy,
    operate,
    toText,
    constant,
    call,
    member,
    index,
    errorLineage,
    stock: (name) => find(STOCK, name),
    typeWith,
    canName: ({ file }) => /(?:^|\/)[\p{L}_][\p{L}\d_]*\.py$/u.test(file.path),
    notation,
  };
}
