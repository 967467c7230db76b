import type { CodeSymbol } from "../../graph/types.js";
import { plainOf } from "../data/index.js";
import { Sampler } from "../inputs/sampler.js";
import type { Expr, FunctionOutline, Primitive } from "../outline.js";
import type { Program } from "../program.js";
import type { Reader } from "./reader.js";
import type { TypedField } from "./reading.js";
import { parametersIn } from "./request.js";

/** For each plain type of Go, its zero and a typical value. */
const PLAIN_VALUES: [RegExp, Primitive, Primitive][] = [
  [/^string$/, "", "text"],
  [/^bool$/, false, true],
  [/^(?:u?int|float)\d*$/, 0, 1],
];

/** What a framework gives a handler besides the request itself. */
export interface Supplied {
  /** A valid body, where a model describes it. */
  body: Record<string, unknown> | undefined;
  prepare(reader: Reader): void;
}

/** Python's frameworks pass the parts of the path by name. FastAPI also passes the query, and the body as a model. */
export function suppliedTo(symbol: CodeSymbol, outline: FunctionOutline, path: string, program: Program): Supplied {
  const isFastApi = symbol.entry?.framework === "fastapi";
  const inPath = symbol.file.language === "python" ? parametersIn(path) : [];
  const kindOf = (type: FunctionOutline["parameters"][number]["type"]): string => program.resolve(type).kind;
  const own = outline.parameters.filter(({ initial }) => initial?.kind !== "call");
  const model = own.find(({ type }) => {
    const { symbol: declared } = program.resolve(type);
    return isFastApi && declared && program.lineageOf(declared).outside.some((name) => /BaseModel|SQLModel/.test(name));
  });
  const body =
    model &&
    (plainOf(
      new Sampler(program, symbol.file.path).typical({ name: model.name, type: model.type }),
    ) as Supplied["body"]);
  return {
    body,
    prepare(reader) {
      const fieldOf = (name: string): TypedField | undefined => {
        const typical = body?.[name];
        return typical === undefined || typeof typical === "object"
          ? undefined
          : { name, zero: null, typical: typical as Primitive };
      };
      if (model) reader.variables.set(model.name, { part: "body", fieldOf, isValidated: true });
      for (const { name, type, initial } of own) {
        const isNumber = kindOf(type) === "number" || path.includes(`<int:${name}>`);
        const isQuery = isFastApi && (isNumber || kindOf(type) === "string");
        if (inPath.includes(name)) reader.parameter("path", name, isNumber);
        else if (isQuery && initial?.kind === "literal") reader.variables.set(name, { value: initial.value });
        else if (isQuery && !initial) reader.parameter("query", name, isNumber);
      }
    },
  };
}

/** How a field of a Go struct is written in JSON. Undefined if it is no plain one, or has rules of its own. */
export function jsonFieldOf(zero: Expr, name: string, symbol: CodeSymbol, program: Program): TypedField | undefined {
  const written = zero.kind === "call" ? zero.args[0]?.value : undefined;
  if (written?.kind !== "type") return undefined;
  const home = program.resolve(written.type).symbol ?? symbol;
  const lines = (program.code.project.readText(home.file.path) ?? "").split("\n");
  const declared = lines
    .slice(home.definition.line - 1, home.definition.endLine)
    .map((line) => /^\s*(\w+)\s+(\w+)\s*(?:`([^`]*)`)?/.exec(line))
    .find((found) => found?.[1] === name);
  const [, , type = "", tags = ""] = declared ?? [];
  const values = PLAIN_VALUES.find(([pattern]) => pattern.test(type));
  if (!values || tags.includes("binding:")) return undefined;
  return { name: /json:"(\w[^",]*)/.exec(tags)?.[1] ?? name, zero: values[1], typical: values[2] };
}
