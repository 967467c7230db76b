import { words } from "../../../collections.js";
import { type Builtins, find, known, leadsNowhere, onNumbers, wishNumeral } from "../../../design/evaluate/builtins.js";
import type { Invocation } from "../../../design/evaluate/calls.js";
import { constructorOf, errorObject } from "../../../design/evaluate/construction.js";
import { isInstance, memberOf, staticOf } from "../../../design/evaluate/members.js";
import type { Run } from "../../../design/evaluate/run.js";
import {
  derived,
  isNothing,
  isVague,
  lengthOf,
  list,
  numberOf,
  object,
  scalar,
  textOf,
  UNKNOWN,
  type Value,
} from "../../../design/evaluate/values.js";
import { ANY, type Type } from "../../../design/outline.js";
import { COLLECTIONS } from "./collections.js";
import { isDecimal, toDecimal } from "./decimal.js";
import { errorLineage, familyOf, isCountable, isTruthy, special } from "./semantics.js";
import { fixed, formatted, represent, TEXT, toText } from "./text.js";

/** The built-in classes, with the kind of input that is one. */
const CLASSES: Record<string, string> = {
  str: "string",
  int: "number",
  float: "float",
  bool: "boolean",
  list: "list",
  tuple: "tuple",
  dict: "map",
  set: "set",
  bytes: "bytes",
};
const TRANSLATION = /^(?:gettext|django\.utils\.translation)\.gettext$/;
/** They give what we cannot know, but neither fail nor change anything. */
const HARMLESS =
  /^(?:time\.(?:time|monotonic|perf_counter)|uuid\.uuid4|datetime\.(?:datetime\.(?:utc)?now|date\.today)|os\.(?:getenv|environ\.get|getcwd)|random\.random|id|#bytes|collections\.(?:defaultdict|OrderedDict|deque))$/;
const LOGGING = /^(?:logging\.|Logger#)(?:debug|info|warning|error|exception|critical)$|^print$/;

function isOfClass(value: Value, type: Value, run: Run): boolean | undefined {
  if (type.kind === "list") {
    const verdicts = type.items.map((one) => isOfClass(value, one, run));
    return verdicts.includes(true) || (verdicts.includes(undefined) ? undefined : false);
  }
  const wanted = type.kind === "external" ? find(CLASSES, type.name) : undefined;
  if (type.kind !== "external" || isVague(value)) return isInstance(value, type, run);
  // A plain value may well be one of the abstract classes of `collections.abc` or `numbers`.
  if (!wanted)
    return /^(?:collections|numbers|typing)\b/.test(type.name) ||
      (!type.name.includes(".") && errorLineage(type.name).length === 0)
      ? undefined
      : isInstance(value, type, run);
  if (value.kind === "object" && value.open) return undefined;
  const family = familyOf(value);
  const found = family === type.name || (family === "bool" && type.name === "int");
  run.wish(value, found ? { variety: "otherType" } : { type: wanted });
  return found;
}

function toNumber(float: boolean): Builtins[string] {
  return ({ args, run }) => {
    const [value] = args;
    const text = textOf(value)?.trim();
    if (args.length !== 1 || value.kind !== "scalar") return undefined;
    if (value.value == null) return run.crash("TypeError");
    if (text === undefined)
      return derived(scalar(float ? Number(value.value) : Math.trunc(Number(value.value)), float), value);
    wishNumeral(value, run);
    if ((float ? /^-?\d{1,9}(?:\.\d+)?$/ : /^-?\d{1,15}$/).test(text)) return scalar(Number(text), float);
    return /^[^\d]*$/.test(text) && !/inf|nan/i.test(text) ? run.crash("ValueError") : undefined;
  };
}

/** Whether an object has an attribute; undefined if we cannot tell. */
function hasAttribute(value: Value, name: string | undefined, { program }: Run): boolean | undefined {
  if (name === undefined) return undefined;
  if (value.kind !== "object")
    return isNothing(value) && value.kind === "scalar" && !name.startsWith("__") ? false : undefined;
  if (value.fields.has(name) || (value.of && (program.methodOf(value.of, name) || staticOf(value.of, name, program))))
    return true;
  return value.open || value.builtin || (value.of && program.methodOf(value.of, "__getattr__")) || name.startsWith("__")
    ? undefined
    : false;
}

/** A pydantic model takes our typical values as they are, unless it has validators of its own. */
function isValid({ self, run: { program } }: Invocation): Value | undefined {
  if (self?.kind !== "object" || !self.of) return undefined;
  const { classes } = program.lineageOf(self.of);
  const hasHooks = classes.some(({ symbol }) =>
    program.membersOf(symbol).some((one) => program.functionOf(one)?.wrapped),
  );
  const isKept = ({ name }: { name: string }): boolean => {
    const value = self.fields.get(name);
    return !!value && (value.from !== undefined || (value.kind === "scalar" && value.value == null));
  };
  return !hasHooks && constructorOf(self.of, program).fields?.every(isKept) ? self : undefined;
}

const FUNCTIONS: Builtins = {
  len: ({ args: [value], run }) =>
    value && isCountable(value) ? (lengthOf(value) ?? special(value, "__len__", [], run)) : undefined,
  str: ({ args: [value = scalar(""), more], run }) =>
    more
      ? undefined
      : (special(value, "__str__", [], run) ??
        (value.kind === "scalar"
          ? derived(known(toText(value)) ?? UNKNOWN, textOf(value) === undefined ? undefined : value)
          : known(formatted(value, "")))),
  repr: ({ args: [value], run }) =>
    value && (special(value, "__repr__", [], run) ?? known(represent(value)) ?? UNKNOWN),
  format: ({ args: [value, spec = scalar("")] }) => known(formatted(value, textOf(spec) ?? "?")) ?? UNKNOWN,
  bool: ({ args: [value], run }) =>
    value && !isVague(value) && value.kind !== "object" ? scalar(isTruthy(value, run)) : undefined,
  int: toNumber(false),
  float: toNumber(true),
  abs: (call) => onNumbers(Math.abs, call.args[0]?.kind === "scalar" && call.args[0].float)(call),
  round: ({ args: [value, places], keywords }) => {
    const [number, digits] = [numberOf(value), places ? numberOf(places) : 0];
    const text =
      number === undefined || digits === undefined || digits < 0 || digits > 9 ? undefined : fixed(number, digits);
    return text === undefined || keywords.size > 0
      ? undefined
      : scalar(Number(text), places && value.kind === "scalar" && value.float);
  },
  "math.floor": onNumbers(Math.floor),
  "math.ceil": onNumbers(Math.ceil),
  "math.sqrt": onNumbers(Math.sqrt, true),
  divmod: ({ args: [a, b], run }) => {
    const parts = ["//", "%"].map((operator) => b && run.dialect.operate(operator, a, b, run));
    return parts.every((one) => one !== undefined) ? list(parts, "tuple") : undefined;
  },
  isinstance: ({ args: [value, type], run }) => type && known(isOfClass(value, type, run)),
  callable: ({ args: [value], run }) => {
    run.wish(value, value?.kind === "function" ? { variety: "otherType" } : { type: "function" });
    return !value || isVague(value) || value.kind === "object"
      ? undefined
      : scalar(value.kind === "function" || value.kind === "class");
  },
  type: ({ args: [value, more] }) =>
    value?.kind === "object" && value.of && !more ? { kind: "class", symbol: value.of } : UNKNOWN,
  hasattr: ({ args: [value, name], run }) => known(hasAttribute(value, textOf(name), run)),
  getattr: ({ args: [value, name, fallback], run }) => {
    const has = hasAttribute(value, textOf(name), run);
    return has ? memberOf(value, textOf(name) as string, run) : has === false ? fallback : undefined;
  },
  "os.fspath": ({ args: [path] }) => (textOf(path) === undefined ? undefined : path),
  "inspect.cleandoc": ({ args: [text] }) => (/^\S[^\n\t]*$/.test(textOf(text) ?? "") ? text : undefined),
  "decimal.Decimal": toDecimal,
  "typing.cast": ({ args }) => args[1],
  "logging.getLogger": () => object({}, "Logger"),
  "threading.Lock": () => object({}, "Lock"),
  "threading.RLock": () => object({}, "Lock"),
  "#enter": ({ args: [manager] }) =>
    manager.kind === "object" && manager.builtin === "Lock" ? scalar(true) : undefined,
  object: () => object({}, "object"),
  "#validate": isValid,
};

export function call(name: string, invocation: Invocation): Value | undefined {
  const { args, run } = invocation;
  if (errorLineage(name).length > 0) {
    // With several arguments, and for `KeyError`, the text of an error is not its first argument.
    return errorObject(name, args.length > 1 || name === "KeyError" ? UNKNOWN : args[0], run);
  }
  if (name === "open" && leadsNowhere(args[0], run)) return run.crash("FileNotFoundError");
  if (HARMLESS.test(name)) return UNKNOWN;
  if (args.some(isDecimal) && !/^(?:min|max|bool)$|#/.test(name)) return undefined;
  if (TRANSLATION.test(name)) return args[0];
  if (LOGGING.test(name) && !invocation.keywords.has("file")) return scalar(null);
  return (find(FUNCTIONS, name) ?? find(COLLECTIONS, name) ?? find(TEXT, name))?.(invocation);
}

export function constant(name: string): Value | undefined {
  return name === "math.pi" ? scalar(Math.PI, true) : name === "typing.TYPE_CHECKING" ? scalar(false) : undefined;
}

const AMBIGUOUS = words("pop copy");
const ATTRIBUTES = words("title count format");

export function typeWith(member: string): Type | undefined {
  if (ATTRIBUTES.has(member)) return undefined;
  if (AMBIGUOUS.has(member)) return ANY;
  if (`str#${member}` in TEXT || member === "encode") return { kind: "string" };
  if (`list#${member}` in COLLECTIONS) return { kind: "list", element: ANY };
  return `dict#${member}` in COLLECTIONS ? { kind: "map", key: ANY, value: ANY } : undefined;
}

export function member(value: Value, name: string, run: Run): Value | undefined {
  if (name === "__class__" && value.kind === "object" && value.of) return { kind: "class", symbol: value.of };
  if (name === "__name__" && value.kind === "class") return scalar(value.symbol.definition.name);
  if (value.kind === "object" && value.absent?.has(name)) return run.crash("AttributeError");
  const method = `${familyOf(value)}#${name}`;
  return method in TEXT || method in COLLECTIONS || LOGGING.test(method)
    ? { kind: "external", name: method, self: value }
    : undefined;
}
