import { extname } from "node:path";
import { words } from "../../../collections.js";
import {
  affix,
  type Builtin,
  type Builtins,
  find,
  includes,
  known,
  leadsNowhere,
  onTexts,
  operandsOf,
  wishNumeral,
} from "../../../design/evaluate/builtins.js";
import { awaited, callFunction, type Invocation, promiseOf, rejection } from "../../../design/evaluate/calls.js";
import { errorObject } from "../../../design/evaluate/construction.js";
import { wishParts } from "../../../design/evaluate/operators.js";
import { patternValue, withPattern } from "../../../design/evaluate/patterns.js";
import { Thrown } from "../../../design/evaluate/run.js";
import {
  characterOf,
  derived,
  fromNative,
  isVague,
  list,
  MAX_SIZE,
  numberOf,
  object,
  primitivesOf,
  scalar,
  textOf,
  UNKNOWN,
  type Value,
} from "../../../design/evaluate/values.js";
import type { Type } from "../../../design/outline.js";
import { COLLECTIONS } from "./collections.js";
import { errorLineage, isPlain, isTruthy } from "./semantics.js";

/** These depend on their arguments alone, so this process's own give the same answers. */
const PURE_METHODS = words(`at charAt charCodeAt codePointAt concat indexOf lastIndexOf padEnd padStart repeat replace
  replaceAll slice split substr substring toLowerCase toUpperCase trim trimEnd trimStart toString toFixed toPrecision`);
const PURE_FUNCTIONS: Record<string, unknown> = {
  Number,
  String,
  parseInt: Number.parseInt,
  parseFloat: Number.parseFloat,
  isNaN: (value: unknown) => Number.isNaN(Number(value)),
  isFinite: (value: unknown) => Number.isFinite(Number(value)),
  encodeURIComponent,
  decodeURIComponent,
  encodeURI,
  decodeURI,
  btoa,
  atob,
  "JSON.parse": JSON.parse,
  "String.fromCharCode": String.fromCharCode,
};
for (const name of words("abs ceil floor max min round sign sqrt trunc"))
  PURE_FUNCTIONS[`Math.${name}`] = Math[name as "abs"];
for (const name of words("isFinite isInteger isNaN isSafeInteger parseFloat parseInt"))
  PURE_FUNCTIONS[`Number.${name}`] = Number[name as "isNaN"];

const CONSTANTS: Record<string, number> = {
  NaN: Number.NaN,
  Infinity,
  "Math.PI": Math.PI,
  "Number.EPSILON": Number.EPSILON,
  "Number.MAX_SAFE_INTEGER": Number.MAX_SAFE_INTEGER,
  "Number.POSITIVE_INFINITY": Infinity,
};
const TYPE_WISHES: Record<string, string> = { object: "map" };

function applyPure(action: unknown, self: unknown, call: Invocation): Value | undefined {
  const args = primitivesOf(call.args);
  const [first] = operandsOf(call);
  if (!args || typeof action !== "function") return undefined;
  try {
    const result = action.apply(self, args);
    const keepsOrigin = first?.kind === "scalar" && typeof result === typeof first.value;
    return keepsOrigin ? derived(scalar(result), first) : fromNative(result);
  } catch (error) {
    return call.run.crash((error as Error).name);
  }
}

/** Plain data as this process holds it; undefined if any part is something else. */
function toNative(value: Value, depth = 0): { native: unknown } | undefined {
  if (value.kind === "scalar") return { native: value.value };
  const entries =
    value.kind === "list" && !value.shape ? [...value.items.entries()] : isPlain(value) ? [...value.fields] : undefined;
  const parts = depth < 6 ? entries?.map(([key, part]) => [key, toNative(part, depth + 1)] as const) : undefined;
  if (!parts || parts.some(([, part]) => !part)) return undefined;
  const pairs = parts.map(([key, part]) => [key, part?.native]);
  return { native: value.kind === "list" ? pairs.map(([, part]) => part) : Object.fromEntries(pairs) };
}

function withRegex(
  use: (text: string, regex: RegExp, replacement: string) => unknown,
  isMethodOfPattern = false,
): Builtin {
  return ({ self, args: [first, second], run }) => {
    if (!self || !first || (second && textOf(second) === undefined)) return undefined;
    const [pattern, text] = isMethodOfPattern ? [self, first] : [first, self];
    // Such a pattern remembers where it last matched.
    if (isMethodOfPattern && pattern.kind === "object" && /[gy]/.test(textOf(pattern.fields.get("flags")) ?? ""))
      return undefined;
    return withPattern(pattern, text, run, (regex, subject) => {
      const result = use(subject, regex, textOf(second) ?? "");
      return typeof result === "string" ? derived(scalar(result), text) : fromNative(result);
    });
  };
}

const BY_PATTERN: Builtins = {
  "string#replace": withRegex((text, regex, replacement) => text.replace(regex, replacement)),
  "string#replaceAll": withRegex((text, regex, replacement) => text.replace(regex, replacement)),
  "string#split": withRegex((text, regex) => text.split(regex)),
  "string#search": withRegex((text, regex) => text.search(regex)),
  "string#match": withRegex((text, regex) => text.match(regex)),
  "RegExp#test": withRegex((text, regex) => regex.test(text), true),
  "RegExp#exec": withRegex((text, regex) => regex.exec(text), true),
};

/** They give what we cannot know, but neither fail nor change anything. */
const HARMLESS =
  /^(?:Date(?:\.now)?|performance\.now|Math\.\w+|Symbol(?:\.for)?|Weak(?:Map|Set)|TextEncoder|TextDecoder|AbortController|crypto\.randomUUID|process\.cwd)$/;

const OTHERS: Builtins = {
  "Object.create": ({ args: [prototype, more] }) =>
    prototype?.kind === "scalar" && prototype.value === null && !more
      ? { kind: "object", fields: new Map(), isBare: true }
      : undefined,
  "ArrayBuffer.isView": ({ args: [value] }) =>
    value && !isVague(value) && (value.kind !== "object" || isPlain(value)) ? scalar(false) : undefined,
  "#last": ({ args }) => args.at(-1),
  "#typeof": ({ args: [value, wanted], run }) => {
    if (isVague(value)) return undefined;
    const name =
      value.kind === "scalar"
        ? typeof value.value
        : value.kind === "function" || value.kind === "class"
          ? "function"
          : "object";
    const type = textOf(wanted);
    if (type === "undefined") run.wish(value, name === type ? { variety: "present" } : { value: scalar(undefined) });
    else if (type)
      run.wish(value, name === type ? { variety: "otherType" } : { type: find(TYPE_WISHES, type) ?? type });
    return scalar(name);
  },
  Boolean: ({ args: [value] }) => (value && !isVague(value) ? scalar(isTruthy(value)) : undefined),
  RegExp: ({ args: [source, flags = scalar("")] }) => {
    const [pattern, options] = [textOf(source), textOf(flags)];
    return pattern === undefined || options === undefined ? undefined : patternValue(pattern, options);
  },
  // Only for a bare name do all systems agree.
  "path.extname": onTexts((name) => (/[/\\:]/.test(name) ? undefined : extname(name))),
  "path.isAbsolute": onTexts((name) => (/[\\:]/.test(name) ? undefined : name.startsWith("/"))),
  "string#startsWith": affix(true),
  "string#endsWith": affix(false),
  "string#includes": includes,
  "JSON.stringify": ({ args }) => {
    const natives = args.map((one) => toNative(one));
    return natives.includes(undefined)
      ? undefined
      : known(JSON.stringify(...(natives.map((one) => one?.native) as [unknown])));
  },
  "Promise.resolve": ({ args: [value = scalar(undefined)] }) => promiseOf(value),
  "Promise.reject": ({ args: [error], run }) =>
    error && rejection(new Thrown(error, run.location, { kind: "throw", line: run.location.line })),
  "Promise.all": ({ args: [all] }) => (all?.kind === "list" ? promiseOf(list(all.items.map(awaited))) : undefined),
  "function#call": ({ self, args: [receiver, ...args], run }) =>
    self?.kind === "function" ? callFunction({ ...self, self: receiver }, args, run) : undefined,
  "function#bind": ({ self, args }) =>
    self?.kind === "function" && args.length === 1 ? { ...self, self: args[0] } : undefined,
};

export function call(name: string, invocation: Invocation): Value | undefined {
  const { args, self, run } = invocation;
  if (errorLineage(name).length > 0) {
    const error = errorObject(name, args[0], run);
    error.fields.set("name", scalar(name));
    return error;
  }
  if (/^console\.(?:log|info|warn|error|debug)$/.test(name)) return scalar(undefined);
  if (/^fs\.(?:readFile|readdir|l?stat|open|access)Sync$/.test(name) && leadsNowhere(args[0], run)) {
    throw new Thrown(object({ code: scalar("ENOENT"), message: UNKNOWN }, "Error"), run.location);
  }
  const byPattern = args[0]?.kind === "object" || self?.kind === "object" ? find(BY_PATTERN, name) : undefined;
  const builtin = byPattern ?? find(OTHERS, name) ?? find(COLLECTIONS, name);
  if (builtin) return builtin(invocation);
  if (/^(?:Number\.)?parse(?:Int|Float)$|^Number$|^JSON\.parse$/.test(name) && args[0]) wishNumeral(args[0], run);
  if (/^Number\.is(?:Safe)?Integer$/.test(name)) run.wish(args[0], { value: scalar(1.5) });
  if (self?.kind !== "scalar")
    return applyPure(find(PURE_FUNCTIONS, name), undefined, invocation) ?? (HARMLESS.test(name) ? UNKNOWN : undefined);
  const method = name.slice(name.indexOf("#") + 1);
  const [place] = args.map(numberOf);
  if (/^(?:at|charAt|charCodeAt)$/.test(method) && place !== undefined && typeof self.value === "string") {
    return characterOf(self, place < 0 ? self.value.length + place : place, self.value[method as "at"](place));
  }
  if (method === "split") wishParts(self, args[0], run);
  if (/ndexOf$|^replace/.test(method)) includes({ ...invocation, args: args.slice(0, 1) });
  const isHuge = /^(?:pad|repeat)/.test(method) && args[0]?.kind === "scalar" && Number(args[0].value) > MAX_SIZE;
  return PURE_METHODS.has(method) && !isHuge
    ? applyPure(Object(self.value)[method], self.value, invocation)
    : undefined;
}

export function constant(name: string): Value | undefined {
  return known(find(CONSTANTS, name));
}

/** Names that plain objects have as often as built-in values do. */
const AMBIGUOUS = words("length at concat includes indexOf lastIndexOf slice toString");
const TEXT_MEMBERS = words("startsWith endsWith match");
const LIST_MEMBERS = words(
  "push pop shift unshift splice sort reverse join map flatMap forEach filter some every findIndex reduce",
);

export function typeWith(member: string): Type | undefined {
  if (AMBIGUOUS.has(member)) return { kind: "any" };
  if (member === "toFixed" || member === "toPrecision") return { kind: "number" };
  if (PURE_METHODS.has(member) || TEXT_MEMBERS.has(member)) return { kind: "string" };
  return LIST_MEMBERS.has(member) ? { kind: "list", element: { kind: "any" } } : undefined;
}
