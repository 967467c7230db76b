import type { ExprOf } from "../outline.js";
import type { Reader } from "./reader.js";
import { lengthOf, type Reading, type Scalar, scalar } from "./reading.js";
import type { Part } from "./request.js";

const GETTERS: [RegExp, Part][] = [
  [/\.(?:PathValue|URLParam|Param|req\.param)$/, "path"],
  [/^c\.(?:Query|req\.query)$|\.FormValue$/, "query"],
  [/^(?:req\.(?:get|header)|ctx\.get|c\.GetHeader|c\.req\.header)$/, "header"],
];
const TO_NUMBER = /^(?:Number(?:\.parse\w+)?|parseInt|parseFloat|int|float|strconv\.(?:Atoi|ParseInt|ParseFloat))$/;
const DECODES = /^json\.NewDecoder\(.*\.Body\)\.Decode$|\.(?:Should)?BindJSON$/;
const LOOKS_UP = /(?:^|[._])(?:get|find|load|fetch|lookup)(?!.*(?:all|many|list|404))\w*$|\.(?:first|has)$/i;
const ERROR: Reading = { value: "error" };
const NO_ERROR: Reading = { value: null };

/** What a call gives, if it reads the request or converts what was read. Any other is noted. */
export function readCall(reader: Reader, call: ExprOf<"call">): Reading {
  const { callee } = call;
  const name = callee.kind === "builtin" ? callee.name : callee.text;
  const last = call.args.at(-1)?.value;
  const getter = GETTERS.find(([pattern]) => pattern.test(name));
  if (getter && last?.kind === "literal") return reader.field(getter[1], String(last.value));
  if (DECODES.test(name) && last?.kind === "call") return decodeInto(reader, last.args[0]?.value.text);

  const object = callee.kind === "member" ? reader.read(callee.object) : undefined;
  const [first, second, ...rest] = call.args.map(({ value }) => scalar(reader.read(value)));
  if (object && "part" in object && /\.[gG]et$/.test(name) && first) {
    const isPlain = rest.length === 0 && (call.args.length === 1 || (second && call.args[1].name === undefined));
    return isPlain ? reader.field(object.part, String(first.value), second?.value) : undefined;
  }
  if (/\.(?:trim|strip)$/.test(name) && typeof scalar(object)?.value === "string") return object;
  reader.isBroken ||= scalar(object) !== undefined && (scalar(object)?.value ?? null) === null;
  const converted = first && convert(reader, name, first);
  if (converted) return converted;
  if (name === "#lookup") return reader.lookUp(call.args[1].value) && { items: [{ value: null }, { value: false }] };
  if (callee.kind !== "builtin") reader.calls.push(call);
  // Go's lookups tell of a miss by an error or by `false`, and which it is cannot be seen here.
  return LOOKS_UP.test(name) && reader.setting.language !== "go" ? reader.lookUp(call) : undefined;
}

function decodeInto(reader: Reader, variable = ""): Reading {
  const zero = reader.zeros.get(variable);
  if (!zero) return undefined;
  reader.body.add("decoded");
  reader.variables.set(variable, { part: "body", fieldOf: (name) => reader.setting.fieldOf(zero, name) });
  return reader.attempt.isMalformed ? ERROR : NO_ERROR;
}

function convert(reader: Reader, name: string, given: Scalar): Reading {
  const { value, field } = given;
  if (name === "strings.TrimSpace") return given;
  if (name === "len") return lengthOf(given);
  if (name === "#typeof") return { value: value === null ? "object" : typeof value };
  if (name === "isNaN" || name === "Number.isNaN")
    return { value: Number.isNaN(name === "isNaN" ? Number(value) : value) };
  if (name === "Number.isInteger") return { value: Number.isInteger(value) };
  if (!TO_NUMBER.test(name)) return undefined;
  const { language } = reader.setting;
  const number = value === "" || value === null ? Number.NaN : Number(value);
  if (field) reader.alternatives.push([field, "abc"], [field, "1"]);
  if (language === "go") return { items: [{ value: number, field }, Number.isNaN(number) ? ERROR : NO_ERROR] };
  reader.isBroken ||= Number.isNaN(number) && (language === "python" || value === "");
  return { value: number, field };
}
