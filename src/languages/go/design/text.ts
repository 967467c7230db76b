import {
  affix,
  type Builtin,
  type Builtins,
  includes,
  joined,
  known,
  onTexts,
  position,
  trimmed,
  WHITESPACE,
  wishNumeral,
} from "../../../design/evaluate/builtins.js";
import type { Invocation } from "../../../design/evaluate/calls.js";
import { wishParts } from "../../../design/evaluate/operators.js";
import { foreignPattern, withPattern } from "../../../design/evaluate/patterns.js";
import type { Run } from "../../../design/evaluate/run.js";
import {
  isAscii,
  isNothing,
  isVague,
  keyOf,
  list,
  MAX_SIZE,
  numberOf,
  object,
  scalar,
  textOf,
  UNKNOWN,
  type Value,
} from "../../../design/evaluate/values.js";
import { NIL } from "./semantics.js";

export function errorValue(message: Value, wraps?: Value): Value {
  return { ...object({ "#message": message, ...(wraps && { "#wraps": wraps }) }, "error"), pointer: true };
}

/** As `%v` shows it. A named type may have a `String` method. */
export function toText(value: Value): string | undefined {
  if (value.kind === "object") return textOf(value.fields.get("#message"));
  if (value.kind !== "scalar" || value.of || value.value === null || value.range?.name === "time.Duration")
    return undefined;
  const number = Math.abs(numberOf(value) ?? 0);
  return value.float && number !== 0 && (number < 1e-4 || number >= 1e5) ? undefined : `${value.value}`;
}

function verb(spec: string, value: Value | undefined): string | undefined {
  const [text, number] = [textOf(value), numberOf(value)];
  if (!value || (value.of && spec !== "d")) return undefined;
  if (spec === "v" || (spec === "t" && text === undefined) || (/^[sw]$/.test(spec) && number === undefined))
    return toText(value);
  if (spec === "q") return text !== undefined && /^[ -~]*$/.test(text) ? JSON.stringify(text) : undefined;
  return spec === "d" && value.kind === "scalar" && !value.float ? number?.toString() : undefined;
}

function sprintf([template, ...values]: Value[]): Value {
  let isKnown = true;
  const text = textOf(template)?.replace(/%([^a-zA-Z%]*[a-zA-Z%])/g, (_, spec) => {
    const part = spec === "%" ? "%" : verb(spec, values.shift());
    isKnown &&= part !== undefined;
    return part ?? "";
  });
  return text !== undefined && isKnown && values.length === 0 ? scalar(text) : UNKNOWN;
}

function sprint(values: Value[], isLine: boolean): Value {
  const texts = values.map(toText);
  const isPlain = isLine || values.length === 1 || values.every((value) => textOf(value) !== undefined);
  return texts.includes(undefined) || !isPlain ? UNKNOWN : scalar(isLine ? `${texts.join(" ")}\n` : texts.join(""));
}

export function write(target: Value | undefined, text: Value, run: Run): Value | undefined {
  if (target?.kind !== "object" || !target.fields.has("#text")) return undefined;
  if (target.builtin === "recorder" && !target.fields.has("#code")) target.fields.set("#code", scalar(200));
  const [before, added] = [textOf(target.fields.get("#text")), textOf(text)];
  run.change(target);
  target.fields.set("#text", before === undefined || added === undefined ? UNKNOWN : scalar(before + added));
  return list([added !== undefined && isAscii(added) ? scalar(added.length) : UNKNOWN, NIL], "tuple");
}

function character(code: Value | undefined): Value {
  const number = numberOf(code);
  return number !== undefined && number >= 0 && number < 128 ? scalar(String.fromCharCode(number)) : UNKNOWN;
}

function isError(error: Value | undefined, target: Value): boolean | undefined {
  if (!error || isNothing(error)) return false;
  if (error.kind === "external" && target.kind === "external" && error.name === target.name) return true;
  if (isVague(error) || target.kind === "unknown" || error.of) return undefined;
  return keyOf(error) === keyOf(target) || (error.kind === "object" && isError(error.fields.get("#wraps"), target));
}

const split: Builtin = (call) => {
  if (call.args[0]) wishParts(call.args[0], call.args[1], call.run);
  return onTexts((text, glue) => text.split(glue))(call);
};

function trimAffix(atStart: boolean): Builtin {
  return (call) => {
    affix(atStart)(call);
    return onTexts((text, part) =>
      atStart
        ? text.slice(text.startsWith(part) ? part.length : 0)
        : text.slice(0, text.length - (text.endsWith(part) ? part.length : 0)),
    )(call);
  };
}

function parseInteger({ args: [value], run }: Invocation): Value | undefined {
  const text = textOf(value);
  if (text === undefined || /\d{16}/.test(text)) return undefined;
  wishNumeral(value, run);
  return list(/^[-+]?\d+$/.test(text) ? [scalar(Number(text) || 0), NIL] : [scalar(0), errorValue(UNKNOWN)], "tuple");
}

/** A function of one character, of which we know the answer for ASCII. */
function characterTest(test: RegExp): Builtin {
  return ({ args }) => {
    const text = textOf(character(args[0]));
    return text === undefined ? undefined : scalar(test.test(text));
  };
}

export const TEXT: Builtins = {
  "errors.New": ({ args }) => errorValue(args[0]),
  "fmt.Errorf": ({ args }) => {
    const verbs: string[] =
      textOf(args[0])
        ?.match(/%[^a-zA-Z%]*[a-zA-Z%]/g)
        ?.filter((one) => one !== "%%") ?? [];
    return errorValue(sprintf(args), verbs.includes("%w") ? args[verbs.indexOf("%w") + 1] : undefined);
  },
  "errors.Is": ({ args }) => known(isError(args[0], args[1])),
  "error#Error": ({ self }) => (self?.kind === "object" ? self.fields.get("#message") : undefined),
  "fmt.Sprintf": ({ args }) => sprintf(args),
  "fmt.Sprint": ({ args }) => sprint(args, false),
  "fmt.Sprintln": ({ args }) => sprint(args, true),
  "fmt.Fprintf": ({ args: [target, ...rest], run }) => write(target, sprintf(rest), run),
  "fmt.Fprint": ({ args: [target, ...rest], run }) => write(target, sprint(rest, false), run),
  "fmt.Fprintln": ({ args: [target, ...rest], run }) => write(target, sprint(rest, true), run),
  "io.WriteString": ({ args, run }) => write(args[0], args[1], run),
  "buffer#WriteString": ({ self, args, run }) => write(self, args[0], run),
  "buffer#WriteRune": ({ self, args, run }) => write(self, character(args[0]), run),
  "buffer#WriteByte": ({ self, args, run }) => write(self, character(args[0]), run) && NIL,
  "buffer#String": ({ self }) => (self?.kind === "object" ? self.fields.get("#text") : undefined),
  "buffer#Grow": () => NIL,
  "buffer#Reset": ({ self, run }) => {
    if (self?.kind !== "object") return undefined;
    run.change(self);
    self.fields.set("#text", scalar(""));
    return NIL;
  },
  "strings.ToLower": onTexts((text) => text.toLowerCase()),
  "strings.ToUpper": onTexts((text) => text.toUpperCase()),
  "strings.EqualFold": ({ args, ...call }) => {
    for (const [one, other] of [args, args.toReversed()]) call.run.wish(one, { value: other }, { variety: "other" });
    return onTexts((a, b) => a.toLowerCase() === b.toLowerCase())({ ...call, args });
  },
  "strings.TrimSpace": onTexts((text) => trimmed(text, WHITESPACE, "both")),
  "strings.Trim": onTexts((text, characters) => trimmed(text, characters, "both")),
  "strings.TrimLeft": onTexts((text, characters) => trimmed(text, characters, "start")),
  "strings.TrimRight": onTexts((text, characters) => trimmed(text, characters, "end")),
  "strings.TrimPrefix": trimAffix(true),
  "strings.TrimSuffix": trimAffix(false),
  "strings.HasPrefix": affix(true),
  "strings.HasSuffix": affix(false),
  "strings.Contains": includes,
  "strings.ContainsAny": onTexts((text, characters) => [...characters].some((one) => text.includes(one))),
  "strings.ContainsRune": (call) => includes({ ...call, args: [call.args[0], character(call.args[1])] }),
  "strings.Index": position(false),
  "strings.LastIndex": position(true),
  "strings.IndexByte": (call) => position(false)({ ...call, args: [call.args[0], character(call.args[1])] }),
  "strings.Count": onTexts((text, part) => (part ? text.split(part).length - 1 : undefined)),
  "strings.ReplaceAll": onTexts((text, old, fresh) => text.replaceAll(old, () => fresh)),
  "strings.Replace": ({ args: [text, old, fresh, count], ...call }) => {
    const replace = numberOf(count) === 1 ? "replace" : numberOf(count) === -1 ? "replaceAll" : undefined;
    return (
      replace &&
      onTexts((whole, part, added) => whole[replace](part, () => added))({ ...call, args: [text, old, fresh] })
    );
  },
  "strings.Split": split,
  "strings.Fields": onTexts((text) => text.split(/\s+/).filter(Boolean)),
  "strings.Cut": (call) => {
    includes(call);
    return onTexts((text, glue) => {
      const at = text.indexOf(glue);
      return at < 0 ? [text, "", false] : [text.slice(0, at), text.slice(at + glue.length), true];
    })(call);
  },
  "strings.Join": ({ args, run }) => joined(args[0], args[1], run),
  "strings.Repeat": ({ args }) => {
    const count = numberOf(args[1]) ?? -1;
    return count >= 0 && count < MAX_SIZE ? known(textOf(args[0])?.repeat(count)) : undefined;
  },
  "strconv.Itoa": ({ args }) => known(numberOf(args[0])?.toString()),
  "strconv.Atoi": parseInteger,
  "unicode.IsDigit": characterTest(/\d/),
  "unicode.IsLetter": characterTest(/[a-z]/i),
  "unicode.IsUpper": characterTest(/[A-Z]/),
  "unicode.IsLower": characterTest(/[a-z]/),
  "unicode.IsSpace": characterTest(/\s/),
  "unicode/utf8.RuneCountInString": onTexts((text) => text.length),
  "regexp.MustCompile": ({ args }) => foreignPattern(textOf(args[0])),
  "RegExp#MatchString": ({ self, args, run }) =>
    self && withPattern(self, args[0], run, (regex, text) => scalar(regex.test(text))),
};
