import {
  type Builtin,
  type Builtins,
  extreme,
  find,
  includes,
  known,
  leadsNowhere,
  onNumbers,
  sortedBy,
} from "../../../design/evaluate/builtins.js";
import type { Invocation } from "../../../design/evaluate/calls.js";
import { contains } from "../../../design/evaluate/operators.js";
import {
  derived,
  dict,
  isAscii,
  isKey,
  isNothing,
  keyOf,
  lengthOf,
  list,
  numberOf,
  scalar,
  sizeOf,
  textOf,
  UNKNOWN,
  type Value,
} from "../../../design/evaluate/values.js";
import { HTTP, httpConstant } from "./http.js";
import { conform, index, NIL, withDefaultType, zero } from "./semantics.js";
import { errorValue, TEXT } from "./text.js";
import { PREDECLARED } from "./types.js";

const SECOND = 1e9;
const DURATIONS: Record<string, number> = {
  Nanosecond: 1,
  Microsecond: 1e3,
  Millisecond: 1e6,
  Second: SECOND,
  Minute: 60 * SECOND,
  Hour: 3600 * SECOND,
};
const LIMITS: Record<string, number> = {
  MaxInt8: 127,
  MaxUint8: 255,
  MaxInt16: 32767,
  MaxUint16: 65535,
  MaxInt32: 2 ** 31 - 1,
  MinInt32: -(2 ** 31),
};
/** They give what we cannot know, but neither panic nor change what we follow. */
const HARMLESS =
  /^lock#R?(?:Lock|Unlock)$|^(?:fmt|log)\.Print(?:f|ln)?$|^log\/slog\.(?:Debug|Info|Warn|Error)$|^(?:strings\.(?!Repeat)|strconv\.|unicode\.|math\.|path\.|path\/filepath\.(?:Join|Base|Dir|Ext|Clean)$)|^time\.(?:Now|Since)$|^os\.Getenv$|^sync\.NewCond$/;

const OPENS_FILE = /^os\.(?:Open|OpenFile|Create|ReadFile|WriteFile|ReadDir|Stat)$/;

const convert: Builtin = ({ args: [target, value], run: { program } }) => {
  if (target.kind !== "type" || value.kind === "unknown" || value.kind === "external") return undefined;
  const type = program.resolve(target.type);
  const [text, number] = [textOf(value), numberOf(value)];
  let result: Value | undefined = value;
  if (type.kind === "number" && number !== undefined) {
    const whole = type.float ? number : Math.trunc(number) || 0;
    result =
      whole < (type.min ?? -Infinity) || whole > (type.max ?? Infinity) ? undefined : derived(scalar(whole), value);
  } else if (type.kind === "list" && text !== undefined) {
    result = isAscii(text) ? derived(list([...text].map((one) => scalar(one.charCodeAt(0)))), value) : undefined;
  } else if (type.kind === "string" && text === undefined) {
    const codes = (value.kind === "list" ? value.items : [value]).map((one) => numberOf(one) ?? -1);
    result = codes.every((code) => code >= 0 && code < 128) ? scalar(String.fromCharCode(...codes)) : undefined;
  } else if (type.kind === "record" && value.kind === "object") result = { ...value, of: type.symbol };
  return result && conform(result, target.type, program);
};

const composite: Builtin = ({ args: [target, values, keys], keywords, run: { program } }) => {
  if (target.kind !== "type" || values.kind !== "list" || keys.kind !== "list") return undefined;
  const type = program.resolve(target.type);
  const isEmpty = values.items.length + keywords.size === 0;
  if (type.kind === "record") {
    const struct = zero(target.type, program);
    type.fields.forEach(({ name, type: declared }, position) => {
      const value = keywords.get(name) ?? values.items[position];
      if (value && struct.kind === "object") struct.fields.set(name, conform(value, declared, program));
    });
    return struct;
  }
  if (type.kind === "opaque") return isEmpty ? zero(target.type, program) : UNKNOWN;
  if (type.kind === "list" && type.size !== undefined && type.size !== values.items.length)
    return isEmpty ? zero(target.type, program) : UNKNOWN;
  if (keywords.size > 0 || (type.kind !== "map" && (type.kind !== "list" || keys.items.length > 0))) return undefined;
  const items = values.items.map((item) => conform(item, type.kind === "map" ? type.value : type.element, program));
  return conform(
    type.kind === "map" ? dict(items.map((item, at) => [keys.items[at], item])) : list(items),
    target.type,
    program,
  );
};

const make: Builtin = ({ args: [target, size = scalar(0)], run: { program } }) => {
  if (target?.kind !== "type") return undefined;
  const type = program.resolve(target.type);
  const length = numberOf(size) ?? -1;
  if (type.kind === "map") return conform(dict([]), target.type, program);
  if (type.kind === "opaque") return UNKNOWN;
  if (type.kind !== "list" || length < 0 || length > 256) return undefined;
  return conform(list(Array.from({ length }, () => zero(type.element, program))), target.type, program);
};

const slice: Builtin = ({ args: [whole, from, to], run }) => {
  const [size, text] = [sizeOf(whole), textOf(whole)];
  const [start, end] = [isNothing(from) ? 0 : numberOf(from), isNothing(to) ? size : numberOf(to)];
  if (size === undefined || start === undefined || end === undefined || !isAscii(text ?? "")) return undefined;
  if (start < 0 || start > end || end > size) {
    run.wish(whole, { length: Math.max(start, end, 1) });
    run.crash("runtime error");
  }
  if (whole.kind !== "list") return derived(scalar(text?.slice(start, end)), whole);
  // The part shares its items with the whole, which we do not follow, so neither may be changed.
  const part = { ...whole, items: whole.items.slice(start, end), shape: undefined, from: undefined };
  run.program.shared.add(part.items).add(whole.items);
  return part;
};

/** A pointer to a plain variable is unknown, so that any use of it is. */
const address: Builtin = ({ args: [value] }) =>
  value.kind === "object" && !value.pointer ? { ...value, pointer: true } : UNKNOWN;

/** Whether an interface holds a value of the type, as far as names tell. */
const holdsType: Builtin = ({ args: [value, target], run }) => {
  if (target.kind !== "type")
    return isNothing(target) && value.kind !== "unknown" ? scalar(isNothing(value)) : undefined;
  const type = run.program.resolve(target.type);
  if (value.kind === "scalar" && value.value === null) return scalar(false);
  const { symbol, kind } = type.kind === "pointer" ? run.program.resolve(type.to) : type;
  const isPlain = kind === "string" || kind === "boolean" || (type.kind === "number" && type.name === "int");
  if (isPlain && !symbol)
    run.wish(value, value.kind === "scalar" && typeof value.value === kind ? { variety: "otherType" } : { type: kind });
  if (value.kind === "object" && value.of && kind === "record")
    return scalar(value.of === symbol && !!value.pointer === (type.kind === "pointer"));
  if (value.kind !== "scalar" || value.of || value.range || value.float || kind === "opaque" || kind === "any")
    return undefined;
  return scalar(isPlain && !symbol && type.kind === typeof value.value);
};

const FUNCTIONS: Builtins = {
  "#is": holdsType,
  "#assert": (call) => {
    const [value, target, isChecked] = call.args;
    const verdict = holdsType(call);
    if (verdict?.kind !== "scalar" || target.kind !== "type") return undefined;
    if (isChecked) return list([verdict.value ? value : zero(target.type, call.run.program), verdict], "tuple");
    return verdict.value ? value : call.run.crash("runtime error");
  },
  "#convert": convert,
  "#composite": composite,
  "#slice": slice,
  "#&": address,
  "#*": ({ args: [value], run }) => {
    if (isNothing(value)) run.wish(value, { variety: "present" });
    return isNothing(value)
      ? run.crash("runtime error")
      : value.kind === "object"
        ? { ...value, pointer: false }
        : undefined;
  },
  "#zero": ({ args: [target], run }) => (target.kind === "type" ? zero(target.type, run.program) : undefined),
  "#lookup": ({ args: [map, key], run }) => {
    const [found, value] = map.kind === "dict" ? [known(contains(map, key, run)), index(map, key, run)] : [];
    return found && value && list([value, found], "tuple");
  },
  make,
  new: (call) => {
    const value = FUNCTIONS["#zero"](call);
    return value?.kind === "object" ? { ...value, pointer: true } : UNKNOWN;
  },
  copy: ({ args: [to, from], run }) => {
    if (to.kind !== "list" || from.kind !== "list") return undefined;
    const items = from.items.slice(0, to.items.length);
    run.change(to);
    to.items.splice(0, items.length, ...items);
    return scalar(items.length);
  },
  "#constant": ({ args: [value] }) => (value.kind === "scalar" ? { ...value, staysUntyped: true } : value),
  len: ({ args: [value] }) => {
    const length = isAscii(textOf(value) ?? "") ? lengthOf(value) : undefined;
    return length && withDefaultType(length);
  },
  append: ({ args: [head, ...tail], run }) => {
    if (head.kind !== "list") return undefined;
    const added = tail.map((item) => (head.element ? conform(item, head.element, run.program) : item));
    run.step(head.items.length >> 3);
    return {
      ...head,
      items: [...head.items, ...added],
      nil: head.nil && added.length === 0,
      from: undefined,
      constant: undefined,
    };
  },
  delete: ({ args: [map, key], run }) => {
    if (map.kind !== "dict" || !isKey(key)) return undefined;
    run.change(map);
    map.entries.delete(keyOf(key));
    return NIL;
  },
  min: ({ args }) => extreme(-1, args),
  max: ({ args }) => extreme(1, args),
  "math.Abs": onNumbers(Math.abs, true),
  "math.Floor": onNumbers(Math.floor, true),
  "math.Ceil": onNumbers(Math.ceil, true),
  "math.Sqrt": onNumbers(Math.sqrt, true),
  "math.Max": onNumbers(Math.max, true),
  "math.Min": onNumbers(Math.min, true),
  "math.Round": onNumbers((value) => Math.sign(value) * Math.round(Math.abs(value)), true),
  "slices.Contains": includes,
  "sort.Strings": ({ args: [all], run }) => {
    const sorted = all.kind === "list" && sortedBy(all.items, all.items);
    if (!sorted) return undefined;
    run.change(all);
    all.items.splice(0, sorted.length, ...sorted);
    return NIL;
  },
};

export function call(name: string, invocation: Invocation): Value | undefined {
  if (OPENS_FILE.test(name) && leadsNowhere(invocation.args[0], invocation.run)) {
    const error = errorValue(UNKNOWN, { kind: "external", name: "os.ErrNotExist" });
    return name === "os.WriteFile" ? error : list([NIL, error], "tuple");
  }
  const builtin = find(FUNCTIONS, name) ?? find(TEXT, name) ?? find(HTTP, name);
  return (
    builtin?.(invocation) ??
    (HARMLESS.test(name) && invocation.args.every(({ kind }) => kind !== "function") ? UNKNOWN : undefined)
  );
}

export function constant(name: string): Value | undefined {
  const [module, member = ""] = name.split(".");
  const duration = module === "time" ? find(DURATIONS, member) : undefined;
  const range = PREDECLARED["time.Duration"];
  if (duration && range.kind === "number") return { kind: "scalar", value: duration, range };
  if (module === "net/http") return httpConstant(member);
  return module === "math" ? known(find(LIMITS, member)) : undefined;
}
