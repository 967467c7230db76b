import { words } from "../../../collections.js";
import { known } from "../../../design/evaluate/builtins.js";
import { isInstance, memberOf } from "../../../design/evaluate/members.js";
import type { Run } from "../../../design/evaluate/run.js";
import { characterOf, keyOf, lengthOf, numberOf, scalar, textOf, type Value } from "../../../design/evaluate/values.js";

const ERRORS = words("TypeError RangeError SyntaxError ReferenceError URIError EvalError");
const ARITHMETIC: Record<string, (a: number, b: number) => number | boolean> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "<<": (a, b) => a << b,
  ">>": (a, b) => a >> b,
  ">>>": (a, b) => a >>> b,
  // biome-ignore lint/suspicious/noDoubleEquals: this is the analysed code's loose equality
  "~": (a, b) => a == b,
};

export function errorLineage(name: string): string[] {
  return name === "Error" ? [name] : ERRORS.has(name) ? [name, "Error"] : [];
}

export function isTruthy(value: Value): boolean {
  return value.kind !== "scalar" || !!value.value;
}

export function toText(value: Value): string | undefined {
  return value.kind === "scalar" ? String(value.value) : undefined;
}

export function isPlain(value: Value): value is Value & { kind: "object" } {
  return value.kind === "object" && !value.of && !value.builtin && !value.open;
}

export function hasKey(object: Value, key: Value, run: Run): boolean | undefined {
  if (!isPlain(object) || key.kind !== "scalar" || String(key.value) in Object.prototype) return undefined;
  const name = String(key.value);
  const field = object.fields.get(name);
  run.wish(field ?? object.absent?.get(name), { variety: field ? "empty" : "present" });
  run.wish(object, field ? { length: 0 } : { key: name });
  const [first] = object.fields.keys();
  if (field || first !== undefined) run.wish(key, field ? { variety: "other" } : { value: scalar(first) });
  return field !== undefined;
}

export function operate(operator: string, left: Value, right: Value, run: Run): Value | undefined {
  if (operator === "in") return known(hasKey(right, left, run));
  if (operator === "instanceof") {
    const isOutside = right.kind === "external" && errorLineage(right.name).length === 0;
    if (!isOutside || left.kind === "scalar") return known(isInstance(left, right, run));
    const own =
      left.kind === "list"
        ? "Array"
        : left.kind === "dict"
          ? left.shape
            ? "Set"
            : "Map"
          : left.kind === "object" && left.builtin;
    if (own === right.name || right.name === "Object") return scalar(true);
    return isPlain(left) || left.kind === "list" || left.kind === "dict" ? scalar(false) : undefined;
  }
  if (left.kind === "scalar" && right.kind === "scalar") {
    return known(ARITHMETIC[operator]?.(left.value as number, right.value as number));
  }
  const isAgainstNothing = [left, right].some((one) => one.kind === "scalar" && one.value == null);
  return operator === "~" && isAgainstNothing ? scalar(false) : undefined;
}

/** The prefix under which the methods of a built-in value are listed. */
function familyOf(value: Value): string | undefined {
  if (value.kind === "scalar") return typeof value.value;
  if (value.kind === "list") return "array";
  if (value.kind === "dict") return value.shape ?? "map";
  return value.kind === "object" ? (value.of ? "object" : (value.builtin ?? "object")) : value.kind;
}

export function member(value: Value, name: string, run: Run): Value | undefined {
  const isSized = name === (value.kind === "dict" ? "size" : "length") && value.kind !== "object";
  if (isSized) return lengthOf(value);
  const method: Value = { kind: "external", name: `${familyOf(value)}#${name}`, self: value };
  if (value.kind === "scalar") return name in Object(value.value) ? method : scalar(undefined);
  if (value.kind === "class") return name === "name" ? scalar(value.symbol.definition.name) : undefined;
  if (value.kind !== "object" || name in Object.prototype || (value.builtin && !value.of)) return method;
  // Members may be added to a top-level object or to a prototype anywhere.
  const isClosed = !value.open && !value.builtin && !run.program.shared.has(keyOf(value) as object);
  if (!isClosed || value.of?.definition.kind === "function") return undefined;
  run.wish(value, { variety: "present" });
  return value.absent?.get(name) ?? scalar(undefined);
}

export function index(value: Value, key: Value, run: Run): Value | undefined {
  const position = numberOf(key);
  if (position !== undefined && value.kind === "list") return value.items[position] ?? scalar(undefined);
  if (position !== undefined && value.kind === "scalar") return characterOf(value, position, textOf(value)?.[position]);
  if (key.kind !== "scalar") return undefined;
  const name = String(key.value);
  return hasKey(value, key, run) === false && isPlain(value)
    ? (value.absent?.get(name) ?? scalar(undefined))
    : memberOf(value, name, run);
}
