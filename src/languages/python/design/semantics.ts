import { words } from "../../../collections.js";
import { find, known } from "../../../design/evaluate/builtins.js";
import { callFunction, functionValue } from "../../../design/evaluate/calls.js";
import { contains, plainOperation } from "../../../design/evaluate/operators.js";
import type { Run } from "../../../design/evaluate/run.js";
import {
  characterOf,
  isKey,
  isVague,
  keyOf,
  list,
  MAX_SIZE,
  numberOf,
  scalar,
  sizeOf,
  textOf,
  UNKNOWN,
  type Value,
} from "../../../design/evaluate/values.js";
import { isDecimal, operateOnDecimals } from "./decimal.js";
import { percentFormat } from "./text.js";

/** Each built-in error class that does not extend `Exception` directly, with its base. */
const BASES: Record<string, string> = {
  Exception: "BaseException",
  SystemExit: "BaseException",
  KeyboardInterrupt: "BaseException",
  KeyError: "LookupError",
  IndexError: "LookupError",
  ZeroDivisionError: "ArithmeticError",
  OverflowError: "ArithmeticError",
  NotImplementedError: "RuntimeError",
  UnicodeError: "ValueError",
  FileNotFoundError: "OSError",
  FileExistsError: "OSError",
  PermissionError: "OSError",
  TimeoutError: "OSError",
  ConnectionError: "OSError",
  ModuleNotFoundError: "ImportError",
};
const ERRORS = words(`ValueError TypeError LookupError ArithmeticError RuntimeError OSError ImportError AttributeError
  AssertionError NameError StopIteration EOFError`);

export function errorLineage(name: string): string[] {
  const base = find(BASES, name) ?? (ERRORS.has(name) ? "Exception" : undefined);
  return base ? [name, ...errorLineage(base)] : name === "BaseException" ? [name] : [];
}

export function isTruthy(value: Value, run: Run): boolean {
  const own = special(value, "__bool__", [], run) ?? special(value, "__len__", [], run);
  if (own && own.kind !== "scalar") run.unsure();
  if (own?.kind === "scalar") return !!own.value;
  if (value.kind === "list" && value.shape === "iterator") return true;
  return value.kind === "scalar" ? !!value.value : sizeOf(value) !== 0;
}

/** Python counts a character beyond 16 bits once, and this process twice. */
export function isCountable(value: Value): boolean {
  return !/[\u{10000}-\u{10ffff}]/u.test(textOf(value) ?? "");
}

/** Calls the method by which a class of the project gives an operator its meaning. */
export function special(value: Value, name: string, args: Value[], run: Run): Value | undefined {
  const method = value.kind === "object" && value.of && run.program.methodOf(value.of, name);
  return method ? callFunction(functionValue(method, run, value), args, run) : undefined;
}

function areEqual(left: Value, right: Value, run: Run, depth = 0): boolean | undefined {
  if (isVague(left) || isVague(right) || depth > 5) return undefined;
  if (left.kind === "scalar" && right.kind === "scalar") {
    const plain = (value: unknown): unknown => (typeof value === "boolean" ? Number(value) : value);
    return plain(left.value) === plain(right.value);
  }
  if (keyOf(left) === keyOf(right)) return true;
  if (left.kind === "list" && right.kind === "list") {
    if (left.isView || right.isView) return undefined;
    if (left.shape !== right.shape || left.items.length !== right.items.length) return false;
    const verdicts = left.items.map((item, position) => areEqual(item, right.items[position], run, depth + 1));
    return verdicts.includes(false) ? false : verdicts.includes(undefined) ? undefined : true;
  }
  const hasOwnEquality = (value: Value): boolean => value.kind === "object" && !(value.constant?.member && value.of);
  return hasOwnEquality(left) || hasOwnEquality(right) || (left.kind === "dict" && right.kind === "dict")
    ? undefined
    : false;
}

export function operate(operator: string, left: Value, right: Value, run: Run): Value | undefined {
  if (operator === "==") return known(areEqual(left, right, run)) ?? UNKNOWN;
  if (operator === "in") return special(right, "__contains__", [left], run) ?? known(contains(right, left, run));
  if (operator !== "is" && (isDecimal(left) || isDecimal(right))) return operateOnDecimals(operator, left, right);
  const [a, b] = [numberOf(left), numberOf(right)];
  const text = textOf(left);
  if (text !== undefined && operator === "%") return percentFormat(text, right);
  if (text !== undefined && operator === "*" && b !== undefined)
    return b < MAX_SIZE ? scalar(text.repeat(Math.max(0, b))) : UNKNOWN;
  if (left.kind === "list" && right.kind === "list" && operator === "+" && left.shape === right.shape) {
    return list([...left.items, ...right.items], left.shape);
  }
  if (a === undefined || b === undefined || left.kind !== "scalar" || right.kind !== "scalar") return undefined;
  if (!/^(?:\/\/?|%)$/.test(operator)) return plainOperation(operator, left, right);
  if (b === 0) {
    run.wish(right, { variety: "present" });
    run.crash("ZeroDivisionError");
  }
  if (operator === "/") return scalar(a / b, true);
  if (left.float || right.float) return UNKNOWN;
  return scalar(operator === "//" ? Math.floor(a / b) : a - b * Math.floor(a / b));
}

export function familyOf(value: Value): string | undefined {
  if (isDecimal(value)) return "Decimal";
  if (value.kind === "list") return value.shape ?? "list";
  if (value.kind === "dict") return value.shape ?? "dict";
  if (value.kind !== "scalar") return value.kind === "object" && !value.of ? value.builtin : undefined;
  const families: Record<string, string> = { string: "str", boolean: "bool", number: value.float ? "float" : "int" };
  return families[typeof value.value] ?? "NoneType";
}

export function index(value: Value, key: Value, run: Run): Value | undefined {
  if (value.kind === "dict" && !value.shape)
    return isKey(key) ? (value.entries.get(keyOf(key))?.[1] ?? run.crash("KeyError")) : undefined;
  const position = numberOf(key);
  const text = textOf(value);
  if (!isCountable(value)) return undefined;
  if (position === undefined || (text === undefined && value.kind !== "list"))
    return special(value, "__getitem__", [key], run);
  const item =
    value.kind === "list"
      ? value.items.at(position)
      : text?.at(position) && characterOf(value, (position + text.length) % text.length, text.at(position));
  if (!item && position < 0) run.wish(value, { length: -position });
  return item || run.crash("IndexError");
}
