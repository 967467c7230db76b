import { words } from "../../../collections.js";
import { plainOperation } from "../../../design/evaluate/operators.js";
import type { Run } from "../../../design/evaluate/run.js";
import {
  characterOf,
  childrenOf,
  isAscii,
  isKey,
  isNothing,
  keyOf,
  list,
  numberOf,
  object,
  scalar,
  textOf,
  UNKNOWN,
  type Value,
} from "../../../design/evaluate/values.js";
import type { Type, TypeOf } from "../../../design/outline.js";
import type { Program } from "../../../design/program.js";
import { PREDECLARED } from "./types.js";

export const NIL = scalar(null);
const MAX_DEPTH = 4;

/** Types of the standard library whose zero value is nil. */
export const INTERFACES = words(`io.Reader io.Writer io.ReadCloser io.WriteCloser io.Closer io.StringWriter fmt.Stringer
  context.Context context.CancelFunc net.Conn net.Listener net/http.Handler net/http.HandlerFunc net/http.ResponseWriter`);
const LOCKS = words("sync.Mutex sync.RWMutex");
export const BUFFERS = words("strings.Builder bytes.Buffer");

export function buffer(pointer: boolean): Value {
  return { ...object({ "#text": scalar("") }, "buffer"), pointer };
}

export function zero(type: Type, program: Program, depth = 0): Value {
  const resolved = program.resolve(type);
  const { symbol: of } = resolved;
  switch (resolved.kind) {
    case "number":
    case "string":
    case "boolean":
      return conform(scalar(resolved.kind === "number" ? 0 : resolved.kind === "string" ? "" : false), type, program);
    case "list": {
      const { element, size } = resolved;
      if (size === undefined) return { kind: "list", items: [], nil: true, element, of };
      return size > 64
        ? UNKNOWN
        : {
            ...list(
              Array.from({ length: size }, () => zero(element, program, depth + 1)),
              "array",
            ),
            of,
          };
    }
    case "map":
      return { kind: "dict", entries: new Map(), nil: true, element: resolved.value, of };
    case "record": {
      if (depth > MAX_DEPTH) return UNKNOWN;
      return {
        kind: "object",
        of,
        fields: new Map(resolved.fields.map((field) => [field.name, zero(field.type, program, depth + 1)])),
      };
    }
    case "opaque":
      if (LOCKS.has(resolved.name)) return object({}, "lock");
      if (BUFFERS.has(resolved.name)) return buffer(false);
      return resolved.nullable || INTERFACES.has(resolved.name) ? NIL : UNKNOWN;
    default:
      return NIL;
  }
}

/** A struct or array is copied wherever it goes. */
export function copied(value: Value): Value {
  if (value.kind === "list" && value.shape === "array") return { ...value, items: value.items.map(copied) };
  if (value.kind !== "object" || value.pointer || value.builtin) return value;
  return { ...value, fields: new Map([...value.fields].map(([name, field]) => [name, copied(field)])) };
}

export function conform(value: Value, type: Type, program: Program): Value {
  const resolved = program.resolve(type);
  const { kind, symbol: of } = resolved;
  if (kind === "pointer") return value.kind === "object" ? { ...value, pointer: true } : value;
  if (value.kind === "object") return copied(kind === "record" ? { ...value, pointer: false } : value);
  if (value.kind === "scalar" && value.value === null)
    return kind === "list" || kind === "map" ? { ...zero(type, program), from: value.from } : value;
  if (value.kind === "scalar" && kind === "number")
    return { ...value, of, float: resolved.float, range: resolved.float ? undefined : resolved };
  if (value.kind === "scalar" && kind === "opaque" && resolved.name === "float32") return UNKNOWN;
  if (value.kind === "list" && kind === "list")
    return copied({
      ...value,
      of,
      element: resolved.element,
      shape: resolved.size === undefined ? undefined : "array",
    });
  if (value.kind === "dict" && kind === "map") return { ...value, of, element: resolved.value };
  return kind === "string" || kind === "boolean" || kind === "function" ? { ...value, of } : value;
}

/** A whole number that is no constant is an `int`, and makes one of the `2.0` that it is divided by. */
export function withDefaultType(value: Value): Value {
  const isUntyped = value.kind === "scalar" && Number.isInteger(value.value) && !value.float && !value.range;
  return isUntyped ? { ...value, range: PREDECLARED.int as TypeOf<"number"> } : value;
}

export function store(value: Value, previous: Value | undefined): Value {
  if (value.kind !== "scalar") return copied(value);
  if (value.value === null && previous?.kind === "list") return { ...previous, items: [], nil: true, from: undefined };
  if (value.value === null && previous?.kind === "dict")
    return { ...previous, entries: new Map(), nil: true, from: undefined };
  if (value.staysUntyped) return { ...value, staysUntyped: false };
  if (previous?.kind !== "scalar" || typeof previous.value !== typeof value.value) return withDefaultType(value);
  return {
    ...value,
    of: value.of ?? previous.of,
    float: value.float || previous.float,
    range: value.range ?? previous.range,
  };
}

export function operate(operator: string, left: Value, right: Value, run: Run): Value | undefined {
  const isWhole = (value: Value): boolean =>
    (value.kind === "object" && !value.pointer && !value.builtin) || (value.kind === "list" && !!value.shape);
  if (operator === "==" && isWhole(left) && isWhole(right)) {
    const others = childrenOf(right);
    const verdicts = childrenOf(left).map((part, at) =>
      part.kind === "scalar" && others[at]?.kind === "scalar" ? part.value === others[at].value : undefined,
    );
    return verdicts.includes(false) || left.of !== right.of
      ? scalar(false)
      : verdicts.includes(undefined)
        ? UNKNOWN
        : scalar(true);
  }
  if (operator === "==" && (isNothing(left) || isNothing(right))) return scalar(isNothing(left) === isNothing(right));
  if (left.kind !== "scalar" || right.kind !== "scalar") return undefined;
  const isShift = operator === "<<" || operator === ">>";
  const [range, of] = isShift ? [left.range, left.of] : [left.range ?? right.range, left.of ?? right.of];
  const float = !range && (left.float || right.float);
  if ((operator === "/" || operator === "%") && right.value === 0) {
    run.wish(right, { variety: "present" });
    return float ? UNKNOWN : run.crash("runtime error");
  }
  const result = plainOperation(operator, left, right);
  const number = numberOf(result);
  if (result?.kind !== "scalar" || number === undefined)
    return textOf(result) === undefined ? result : { ...(result as Value), of };
  const value = (float ? number : Math.trunc(number)) || 0;
  // What does not fit its type wraps around.
  return value < (range?.min ?? -Infinity) || value > (range?.max ?? Infinity)
    ? UNKNOWN
    : { kind: "scalar", value, float, range, of };
}

export function member(value: Value, name: string): Value | undefined {
  if (value.kind === "function" && name === "ServeHTTP") return value;
  return value.kind === "object" && value.builtin
    ? { kind: "external", name: `${value.builtin}#${name}`, self: value }
    : undefined;
}

export function index(value: Value, key: Value, run: Run): Value | undefined {
  if (value.kind === "dict") {
    return isKey(key)
      ? (value.entries.get(keyOf(key))?.[1] ?? (value.element && zero(value.element, run.program)))
      : undefined;
  }
  const [position, text] = [numberOf(key), textOf(value)];
  if (position === undefined || (value.kind !== "list" && (text === undefined || !isAscii(text)))) return undefined;
  const item =
    value.kind === "list"
      ? value.items[position]
      : text?.[position] && characterOf(value, position, text.charCodeAt(position));
  if (!item && position < 0) run.wish(value, { length: 1 });
  return item || run.crash("runtime error");
}
