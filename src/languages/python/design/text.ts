import {
  affix,
  type Builtin,
  type Builtins,
  includes,
  joined,
  onTexts,
  position,
  trimmed,
  WHITESPACE,
  wishNumeral,
} from "../../../design/evaluate/builtins.js";
import { itemsOf } from "../../../design/evaluate/members.js";
import { hasAffix, wishParts } from "../../../design/evaluate/operators.js";
import { foreignPattern, withPattern } from "../../../design/evaluate/patterns.js";
import {
  fromNative,
  isAscii,
  list,
  numberOf,
  object,
  scalar,
  textOf,
  UNKNOWN,
  type Value,
} from "../../../design/evaluate/values.js";
import { isDecimal } from "./decimal.js";

/** What `str` gives. */
export function toText(value: Value): string | undefined {
  if (value.kind === "object") return textOf(value.fields.get("#message"));
  // A `Decimal` remembers its trailing zeros, which we do not.
  if (value.kind !== "scalar" || isDecimal(value)) return undefined;
  const plain = value.value;
  if (typeof plain === "string") return plain;
  if (typeof plain !== "number") return plain == null ? "None" : plain ? "True" : "False";
  // Outside this range the two languages switch to exponents at different places.
  if (plain !== 0 && (Math.abs(plain) < 1e-4 || Math.abs(plain) >= 1e16)) return undefined;
  return value.float && Number.isInteger(plain) ? `${plain}.0` : `${plain}`;
}

export function represent(value: Value): string | undefined {
  const text = textOf(value);
  if (text !== undefined) return /^[ -&(-[\]-~]*$/.test(text) ? `'${text}'` : undefined;
  if (value.kind !== "list" || value.shape) return value.kind === "scalar" ? toText(value) : undefined;
  const items = value.items.map((item) => (item.kind === "scalar" ? represent(item) : undefined));
  return items.includes(undefined) ? undefined : `[${items.join(", ")}]`;
}

/** Python rounds an exact tie to even, and JavaScript away from zero. */
export function fixed(value: number, digits: number): string | undefined {
  const isTie = /^50*$/.test(value.toFixed(digits + 20).slice(-20));
  return isTie || Math.abs(value) >= 1e15 ? undefined : value.toFixed(digits);
}

export function formatted(value: Value, spec: string): string | undefined {
  const [number, digits] = [numberOf(value), /^\.(\d)f$/.exec(spec)?.[1]];
  if (number !== undefined && digits) return fixed(number, Number(digits));
  if (spec === "d") return value.kind === "scalar" && !value.float ? number?.toString() : undefined;
  return spec === "" || spec === "s"
    ? (toText(value) ?? (value.kind === "list" ? represent(value) : undefined))
    : undefined;
}

function filled(template: string, hole: RegExp, fill: (...groups: string[]) => string | undefined): Value {
  let isKnown = true;
  const text = template.replace(hole, (...groups) => {
    const part = fill(...groups);
    isKnown &&= part !== undefined;
    return part ?? "";
  });
  return isKnown ? scalar(text) : UNKNOWN;
}

export function percentFormat(template: string, given: Value): Value {
  const values = given.kind === "list" && given.shape === "tuple" ? [...given.items] : [given];
  return filled(template, /%(?:\((\w+)\))?([\d.]*.)/g, (_, name, spec) => {
    const value =
      spec === "%" ? scalar("%") : name && given.kind === "dict" ? given.entries.get(name)?.[1] : values.shift();
    return value && (spec === "r" ? represent(value) : formatted(value, spec === "%" ? "" : spec));
  });
}

const format: Builtin = ({ self, args, keywords }) => {
  let next = 0;
  return filled(textOf(self) ?? "", /\{\{|\}\}|\{([^{}!:]*)(!\w)?:?([^{}]*)\}/g, (whole, name, conversion, spec) => {
    if (name === undefined) return whole[0];
    const value = name === "" ? args[next++] : (args[Number(name)] ?? keywords.get(name));
    return value && (conversion === "!r" ? (spec ? undefined : represent(value)) : formatted(value, spec));
  });
};

const split: Builtin = ({ self, args: [separator, limit], keywords, run }) => {
  const [text, glue, count] = [textOf(self), textOf(separator), limit ? numberOf(limit) : Infinity];
  if (!self || text === undefined || !isAscii(text) || keywords.size > 0 || count === undefined || count < 0)
    return undefined;
  wishParts(self, separator ?? scalar(" "), run);
  if (!separator) return fromNative(text.split(/\s+/).filter(Boolean));
  if (!glue) return undefined;
  const parts = text.split(glue);
  return fromNative(parts.length > count + 1 ? [...parts.slice(0, count), parts.slice(count).join(glue)] : parts);
};

function partition(fromEnd: boolean): Builtin {
  return (call) => {
    includes(call);
    const parts = onTexts((text, glue) => {
      const at = fromEnd ? text.lastIndexOf(glue) : text.indexOf(glue);
      return at >= 0
        ? [text.slice(0, at), glue, text.slice(at + glue.length)]
        : fromEnd
          ? ["", "", text]
          : [text, "", ""];
    })(call);
    return parts?.kind === "list" ? list(parts.items, "tuple") : undefined;
  };
}

function anyAffix(atStart: boolean): Builtin {
  return (call) => {
    const { self, args, run } = call;
    if (!self || args.length !== 1 || args[0].kind !== "list") return affix(atStart)(call);
    const results = itemsOf(args[0], run)?.map((part) => hasAffix(self, part, atStart, run));
    return !results || results.includes(undefined)
      ? undefined
      : scalar(results.some((one) => one?.kind === "scalar" && one.value));
  };
}

/** `re.match(pattern, text)`, or the same method of a compiled pattern. */
function matcher(anchor: (source: string) => string): Builtin {
  return ({ self, args, keywords, run }) => {
    const [pattern, text, flags] = self ? [self, ...args] : args;
    const source = pattern?.kind === "object" ? pattern.fields.get("source") : pattern;
    const options = pattern?.kind === "object" ? textOf(pattern.fields.get("flags")) : "";
    const plain = foreignPattern(textOf(source), options);
    if (plain?.kind !== "object" || !text || flags || keywords.size > 0 || !isAscii(textOf(text) ?? ""))
      return undefined;
    plain.fields.set("source", scalar(anchor(textOf(plain.fields.get("source")) as string)));
    return withPattern(plain, text, run, (regex, subject) => {
      const match = regex.exec(subject);
      return match
        ? object({ "#groups": list([...match].map((group) => scalar(group ?? null))) }, "Match")
        : scalar(null);
    });
  };
}

const MATCHERS = {
  match: matcher((source) => `^(?:${source})`),
  fullmatch: matcher((source) => `^(?:${source})$`),
  search: matcher((source) => source),
};

export const TEXT: Builtins = {
  "str#lower": onTexts((text) => text.toLowerCase()),
  "str#casefold": onTexts((text) => text.toLowerCase()),
  "str#upper": onTexts((text) => text.toUpperCase()),
  "str#capitalize": onTexts((text) => text.slice(0, 1).toUpperCase() + text.slice(1).toLowerCase()),
  "str#title": onTexts((text) => text.toLowerCase().replace(/(?<![a-z])[a-z]/g, (letter) => letter.toUpperCase())),
  "str#strip": onTexts((text, characters = WHITESPACE) => trimmed(text, characters, "both")),
  "str#lstrip": onTexts((text, characters = WHITESPACE) => trimmed(text, characters, "start")),
  "str#rstrip": onTexts((text, characters = WHITESPACE) => trimmed(text, characters, "end")),
  "str#replace": onTexts((text, old, fresh) => text.replaceAll(old, () => fresh)),
  "str#removeprefix": onTexts((text, part) => (text.startsWith(part) ? text.slice(part.length) : text)),
  "str#removesuffix": onTexts((text, part) => (text.endsWith(part) ? text.slice(0, text.length - part.length) : text)),
  "str#splitlines": onTexts((text) =>
    /[^\n -~]/.test(text) ? undefined : text === "" ? [] : text.replace(/\n$/, "").split("\n"),
  ),
  "str#count": onTexts((text, part) => (part ? text.split(part).length - 1 : undefined)),
  "str#isalpha": onTexts((text) => /^[a-z]+$/i.test(text)),
  "str#isalnum": onTexts((text) => /^[a-z\d]+$/i.test(text)),
  "str#isidentifier": onTexts((text) => /^[a-z_]\w*$/i.test(text)),
  "str#isspace": onTexts((text) => /^\s+$/.test(text)),
  "str#isdigit": (call) => {
    if (call.self) wishNumeral(call.self, call.run);
    return onTexts((text) => /^\d+$/.test(text))(call);
  },
  "str#startswith": anyAffix(true),
  "str#endswith": anyAffix(false),
  "str#find": position(false),
  "str#rfind": position(true),
  "str#split": split,
  "str#partition": partition(false),
  "str#rpartition": partition(true),
  "str#join": ({ self, args, run }) => joined(args[0], self, run),
  "str#format": format,
  "re.compile": ({ args, keywords }) =>
    args.length === 1 && keywords.size === 0 ? foreignPattern(textOf(args[0])) : undefined,
  ...Object.fromEntries(
    Object.entries(MATCHERS).flatMap(([name, builtin]) => [
      [`re.${name}`, builtin],
      [`RegExp#${name}`, builtin],
    ]),
  ),
  "Match#group": ({ self, args: [group = scalar(0), more] }) => {
    const groups = self?.kind === "object" ? self.fields.get("#groups") : undefined;
    return groups?.kind === "list" && !more ? groups.items[numberOf(group) ?? -1] : undefined;
  },
};
