import type { Primitive } from "../outline.js";
import { callFunction, type Invocation } from "./calls.js";
import { itemsOf } from "./members.js";
import { contains, hasAffix } from "./operators.js";
import type { Run } from "./run.js";
import { derived, fromNative, isAscii, isVague, numberOf, primitivesOf, scalar, textOf, type Value } from "./values.js";

/** Gives undefined where it has no certain answer. */
export type Builtin = (call: Invocation) => Value | undefined;
export type Builtins = Record<string, Builtin>;

export function find<T>(table: Record<string, T>, name: string): T | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

/** The receiver, if there is one, and then the arguments. */
export function operandsOf({ self, args }: Invocation): Value[] {
  return self ? [self, ...args] : args;
}

export function known(result: Primitive): Value | undefined {
  return result === undefined ? undefined : scalar(result);
}

/** A function of ASCII texts. The result counts as coming from the first. */
export function onTexts(compute: (...texts: string[]) => unknown): Builtin {
  return (call) => {
    const operands = operandsOf(call);
    const texts = operands.map(textOf);
    if (call.keywords.size > 0 || texts.length < compute.length) return undefined;
    if (texts.some((text) => text === undefined || !isAscii(text))) return undefined;
    const result = compute(...(texts as string[]));
    if (result === undefined) return undefined;
    return typeof result === "string" ? derived(scalar(result), operands[0]) : fromNative(result);
  };
}

export function onNumbers(compute: (...numbers: number[]) => number, float?: boolean): Builtin {
  return ({ args, keywords }) => {
    const numbers = args.map(numberOf);
    if (keywords.size > 0 || numbers.length === 0 || numbers.includes(undefined)) return undefined;
    const result = compute(...(numbers as number[]));
    return Number.isFinite(result) ? derived(scalar(result, float), args[0]) : undefined;
  };
}

/** The greatest or the least. Asks for inputs on both sides, as a comparison does. */
export function extreme(sign: 1 | -1, values: Value[] | undefined): Value | undefined {
  if (!values?.length || values.some((value) => numberOf(value) === undefined)) return undefined;
  return values.reduce((best, value) =>
    sign * ((numberOf(value) as number) - (numberOf(best) as number)) > 0 ? value : best,
  );
}

export function affix(atStart: boolean): Builtin {
  return (call) => {
    const [text, part, more] = operandsOf(call);
    return part && !more ? hasAffix(text, part, atStart, call.run) : undefined;
  };
}

export const includes: Builtin = (call) => {
  const [container, item, more] = operandsOf(call);
  return item && !more ? known(contains(container, item, call.run)) : undefined;
};

/** Where a text holds another. Asks for an input that gives the other answer. */
export function position(last: boolean): Builtin {
  return (call) => {
    includes(call);
    return onTexts((text, part, ...more) =>
      more.length > 0 ? undefined : last ? text.lastIndexOf(part) : text.indexOf(part),
    )(call);
  };
}

export function trimmed(text: string, characters: string, sides: "start" | "end" | "both"): string {
  let [start, end] = [0, text.length];
  while (sides !== "end" && start < end && characters.includes(text[start])) start++;
  while (sides !== "start" && end > start && characters.includes(text[end - 1])) end--;
  return text.slice(start, end);
}

export const WHITESPACE = " \t\n\r\v\f";

export function joined(parts: Value | undefined, glue: Value | undefined, run: Run): Value | undefined {
  const texts = parts && itemsOf(parts, run)?.map(textOf);
  const separator = textOf(glue);
  return texts && !texts.includes(undefined) && separator !== undefined ? scalar(texts.join(separator)) : undefined;
}

/** Whether `test` gives a true value for these arguments; undefined if that is unknown. */
export function passes(test: Value, args: Value[], run: Run): boolean | undefined {
  const result = callFunction(test, args, run);
  return isVague(result) ? undefined : run.dialect.isTruthy(result, run);
}

/** The values in rising order of their keys, if these are all numbers or all ASCII texts. */
export function sortedBy(values: Value[], keys: Value[]): Value[] | undefined {
  const plain = primitivesOf(keys) as number[] | undefined;
  const isOrdered = (key: unknown): boolean =>
    typeof key === typeof plain?.[0] && (typeof key === "number" || (typeof key === "string" && isAscii(key)));
  if (!plain?.every(isOrdered)) return undefined;
  const order = values.map((_, at) => at).sort((a, b) => (plain[a] < plain[b] ? -1 : plain[a] > plain[b] ? 1 : 0));
  return order.map((at) => values[at]);
}

/** Asks for a text that is a number, and for one that is not. */
export function wishNumeral(text: Value, run: Run): void {
  if (textOf(text) !== undefined) run.wish(text, { value: scalar("12") }, { value: scalar("abc") });
}

const NOWHERE = "no-such-folder/";

/** Whether a path is one at which opening a file must fail, and changes nothing. Asks for such an input. */
export function leadsNowhere(path: Value | undefined, run: Run): boolean {
  const text = textOf(path);
  if (text !== undefined) run.wish(path, { value: scalar(`${NOWHERE}abc`) });
  return text?.startsWith(NOWHERE) === true && !text.includes("..");
}
