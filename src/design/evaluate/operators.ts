import type { Primitive } from "../outline.js";
import type { Run } from "./run.js";
import { isKey, isNothing, isVague, keyOf, numberOf, type Origin, scalar, textOf, type Value } from "./values.js";

const NEGATIONS: Record<string, string> = { "!=": "==", "!~": "~", "is not": "is", "not in": "in" };

/** `~` is JavaScript's loose equality. */
export function isComparison(operator: string): boolean {
  return /^(?:[<>]=?|[=!]=|!?~|is|is not|in|not in|instanceof)$/.test(operator);
}

/** The smallest change to a number that is worth a case of its own, next to `bound`. */
export function stepOf(value: Value, bound: number): number {
  if (value.from?.length) return Math.abs(value.from.scale ?? 1);
  const isFine = (value.kind === "scalar" && value.float) || !Number.isInteger(bound);
  return (isFine ? 0.01 : 1) * Math.abs(value.from?.scale ?? 1);
}

export function operate(operator: string, left: Value, right: Value, run: Run): Value {
  const opposite = NEGATIONS[operator];
  if (opposite) {
    const result = operate(opposite, left, right, run);
    if (result.kind === "scalar") return scalar(!result.value);
    return result.kind === "unknown" && result.likely !== undefined ? { ...result, likely: !result.likely } : result;
  }
  const isEquality = operator === "==" || operator === "~" || operator === "is";
  if (isEquality || /^[<>]=?$/.test(operator)) {
    wishAround(left, right, isEquality, run);
    wishAround(right, left, isEquality, run);
  }
  const vague = isVague(left) ? left : isVague(right) && operator !== "instanceof" ? right : undefined;
  if (vague) {
    const other = vague === left ? right : left;
    if (vague.kind === "unknown" && vague.secret !== undefined && isEquality && other.kind === "scalar") {
      return { kind: "unknown", likely: vague.secret === other.value };
    }
    return run.unsure(vague.kind === "unknown" ? (vague.source ?? "") : "");
  }
  if (/^(?:[-+*/]|\/\/|[<>]=?)$/.test(operator)) expectNumbers(left, right, operator, run);
  const result = run.dialect.operate(operator, left, right, run) ?? plainOperation(operator, left, right);
  if (!result || result.kind === "unknown") return run.unsure();
  const from =
    result.kind === "scalar" && typeof result.value !== "boolean" ? originOf(operator, left, right) : undefined;
  return from ? { ...result, from } : result;
}

/** A text that we made up for an untyped input is the wrong guess if the code computes with it. */
function expectNumbers(left: Value, right: Value, operator: string, run: Run): void {
  const texts = [left, right].filter((one) => textOf(one) !== undefined);
  const guesses = texts.filter(
    ({ from }) => from?.at === undefined && from && run.program.resolve(from.sample.type).kind === "any",
  );
  if (guesses.length === 0 || (texts.length === 2 && /^[<>+]/.test(operator))) return;
  if (operator === "+" && numberOf(left) === undefined && numberOf(right) === undefined) return;
  for (const guess of guesses) run.wish(guess, { type: "number" });
  run.crash("TypeError");
}

/** What all three languages agree on. */
export function plainOperation(operator: string, left: Value, right: Value): Value | undefined {
  if (operator === "==" || operator === "is") {
    if (isNothing(left) !== isNothing(right)) return scalar(false);
    return scalar(keyOf(left) === keyOf(right));
  }
  if (left.kind !== "scalar" || right.kind !== "scalar" || typeof left.value !== typeof right.value) return undefined;
  if (typeof left.value !== "number" && typeof left.value !== "string") return undefined;
  const [a, b] = [left.value, right.value] as [number, number];
  const ordering = { "<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b }[operator];
  if (ordering !== undefined) return scalar(ordering);
  if (typeof a === "string") return operator === "+" ? scalar(a + b) : undefined;
  const result = arithmetic(operator, a, b);
  const isExact = result !== undefined && Math.abs(result) <= Number.MAX_SAFE_INTEGER;
  return isExact ? scalar(result, left.float || right.float) : undefined;
}

function arithmetic(operator: string, a: number, b: number): number | undefined {
  const isSmall = (n: number): boolean => Number.isInteger(n) && n >= 0 && n < 2 ** 31;
  const bitwise = (result: number): number | undefined =>
    isSmall(a) && isSmall(b) && isSmall(result) ? result : undefined;
  switch (operator) {
    case "+":
      return a + b;
    case "-":
      return a - b;
    case "*":
      return a * b;
    case "/":
      return a / b;
    case "%":
      return a % b;
    case "**":
      // Libraries round other powers differently.
      return Number.isInteger(a) && isSmall(b) && b < 64 ? Number(BigInt(a) ** BigInt(b)) : undefined;
    case "&":
      return bitwise(a & b);
    case "|":
      return bitwise(a | b);
    case "^":
      return bitwise(a ^ b);
    case "&^":
      return bitwise(a & ~b);
    case "<<":
      return bitwise(a * 2 ** b);
    case ">>":
      return bitwise(Math.floor(a / 2 ** b));
    default:
      return undefined;
  }
}

/** Follows an input through arithmetic, taking the other operand as fixed. A wrong guess only costs a run. */
function originOf(operator: string, left: Value, right: Value): Origin | undefined {
  const [moving, fixed] = left.from ? [left, numberOf(right)] : [right, numberOf(left)];
  if (!moving.from || fixed === undefined) return moving.from;
  const { scale = 1, offset = 0 } = moving.from;
  const line = (factor: number, shift: number): Origin =>
    ({ ...moving.from, scale: scale * factor, offset: offset * factor + shift }) as Origin;
  if (operator === "+") return line(1, fixed);
  if (operator === "-") return moving === left ? line(1, -fixed) : line(-1, fixed);
  if (operator === "*") return fixed === 0 ? undefined : line(fixed, 0);
  return operator.startsWith("/") && moving === left ? line(1 / fixed, 0) : moving.from;
}

/** Asks for the inputs at which `value` meets `bound`, and for those on either side. */
function wishAround(value: Value, bound: Value, isEquality: boolean, run: Run): void {
  if (!value.from) return;
  const limit = numberOf(bound);
  if (value.from.at !== undefined) {
    const character = limit !== undefined && limit > 0 && limit < 128 ? String.fromCharCode(limit) : textOf(bound);
    if (character) run.wish(value, { character: keyOf(value) === keyOf(bound) ? "x" : character, at: value.from.at });
    return;
  }
  if (limit === undefined || !Number.isFinite(limit)) {
    if (isVague(bound) || !isEquality) return;
    const isSame = isNothing(bound) ? isNothing(value) : keyOf(value) === keyOf(bound);
    run.wish(value, isSame ? { variety: isNothing(bound) ? "present" : "other" } : { value: bound });
    return;
  }
  const { scale = 1, offset = 0, length } = value.from;
  const step = stepOf(value, limit) / Math.abs(scale);
  const exact = (limit - offset) / scale;
  const middle = step === 1 ? Math.round(exact) : exact;
  if (isEquality && bound.constant && scale === 1 && offset === 0 && !length) run.wish(value, { value: bound });
  for (const input of isEquality ? [middle, middle + step] : [middle, middle - step, middle + step]) {
    const tidy = Number(input.toPrecision(12));
    run.wish(value, length ? { length: tidy } : { value: scalar(tidy) });
  }
}

/** Whether a list, set, dictionary or text holds `item`. Asks for inputs that give the other answer. */
export function contains(container: Value, item: Value, run: Run): boolean | undefined {
  const [whole, part] = [textOf(container), textOf(item)];
  if (whole !== undefined) {
    if (part === undefined) return undefined;
    const found = whole.includes(part);
    run.wish(container, found ? { variety: "other" } : { value: scalar(`a${part}b`) });
    if (!container.from) run.wish(item, found ? { variety: "other" } : { value: scalar(whole.slice(0, 1)) });
    return found;
  }
  if (container.kind !== "list" && container.kind !== "dict") return undefined;
  const members = container.kind === "list" ? container.items : [...container.entries.values()].map(([key]) => key);
  if (!isKey(item) || !members.every(isKey)) return members.length === 0 ? false : undefined;
  const found = members.some((member) => keyOf(member) === keyOf(item));
  run.wish(item, ...(found ? [{ variety: "other" as const }] : members.slice(0, 2).map((value) => ({ value }))));
  run.wish(container, found ? { length: 0 } : container.kind === "list" ? { item } : { key: keyOf(item) as Primitive });
  return found;
}

/** Whether a text starts or ends with another. Asks for an input that gives the other answer. */
export function hasAffix(text: Value, affix: Value, atStart: boolean, run: Run): Value | undefined {
  const [whole, part] = [textOf(text), textOf(affix)];
  if (whole === undefined || part === undefined) return undefined;
  const found = atStart ? whole.startsWith(part) : whole.endsWith(part);
  run.wish(text, found ? { variety: "other" } : { value: scalar(atStart ? part + whole : whole + part) });
  return scalar(found);
}

/** Asks for an input that splits into several parts. */
export function wishParts(text: Value, separator: Value | undefined, run: Run): void {
  const [whole, glue] = [textOf(text), textOf(separator)];
  if (whole === undefined || !glue || whole.includes(glue)) return;
  run.wish(text, { value: scalar(`a${glue}b`) }, { value: scalar(["1", "2", "3"].join(glue)) });
}
