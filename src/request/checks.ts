// Options are checked on every run, so these few checks stand in for a schema validator, which takes longer to load
// than a small repository takes to analyse. A test holds them to the published schema.
import { nearestNames } from "../nearest.js";

/** Yields what is wrong with `value`, which the user knows as `name`. */
export type Check = (value: unknown, name: string) => Iterable<string>;

function show(value: unknown): string {
  if (Array.isArray(value)) return "a list";
  if (typeof value === "string") return JSON.stringify(value.slice(0, 60));
  if (typeof value === "function") return "a function";
  return isRecord(value) ? "an object" : String(value);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function is(wanted: string, holds: (value: unknown) => boolean): Check {
  return (value, name) => (holds(value) ? [] : [`${name} must be ${wanted}, not ${show(value)}`]);
}

export const anyString: Check = is("a string", (value) => typeof value === "string");
export const text: Check = is("a string that is not empty", (value) => typeof value === "string" && /\S/.test(value));
export const flag: Check = is("true or false", (value) => typeof value === "boolean");
export const count: Check = is("a whole number, 0 or more", (value) => Number.isInteger(value) && Number(value) >= 0);

export function oneOf(choices: readonly string[]): Check {
  return is(`one of ${choices.join(", ")}`, (value) => choices.includes(value as string));
}

export function listOf(item: Check): Check {
  return (value, name) =>
    Array.isArray(value)
      ? Array.from(value).flatMap((one, index) => [...item(one, `${name}[${index}]`)])
      : is("a list", Array.isArray)(value, name);
}

export interface RecordRules<T> {
  /** Each entry lists keys of which at least one must be present. */
  needs?: (keyof T & string)[][];
  /** Keys that users may expect, each with the reason why it is not there. */
  refuses?: ReadonlyMap<string, string>;
}

export type Fields<T> = { [Key in keyof Required<T>]: Check };

/** An object with no other keys than `fields`. A key that is `undefined` counts as absent. */
export function record<T>(fields: Fields<T>, { needs = [], refuses }: RecordRules<T> = {}): Check {
  const known = new Map<string, Check>(Object.entries(fields));
  return function* (value, name) {
    if (!isRecord(value)) return yield* is("an object", isRecord)(value, name || "the top level");
    // Inherited keys too, since they will be read like any other.
    for (const key in value) {
      const field = value[key];
      if (field === undefined) continue;
      const fullName = name ? `${name}.${key}` : key;
      const check = known.get(key);
      if (check) yield* check(field, fullName);
      else if (refuses?.has(key)) yield `${fullName} ${refuses.get(key)}`;
      else yield `unknown key ${show(fullName)}: ${advice(key, [...known.keys()])}`;
    }
    for (const keys of needs) {
      if (keys.every((key) => value[key] === undefined)) yield `${name || "it"} needs ${keys.join(" or ")}`;
    }
  };
}

function advice(key: string, keys: string[]): string {
  const letters = (word: string): string => word.toLowerCase().replace(/[^a-z]/g, "");
  const typed = letters(key);
  const [nearest] = nearestNames(typed, keys.map(letters));
  const isNear = [...typed.matchAll(/(?=(...))/g)].some(([, triple]) => nearest.includes(triple));
  return isNear || typed[0] === nearest[0]
    ? `did you mean "${keys.find((name) => letters(name) === nearest)}"?`
    : `the keys are ${keys.join(", ")}`;
}

/** The faults of `value` as the end of a message, or null if it has none. */
export function faultsOf(check: Check, value: unknown): string | null {
  const faults = [...check(value, "")];
  if (faults.length < 2) return faults[0] ?? null;
  const shown = faults.length > 10 ? [...faults.slice(0, 10), `and ${faults.length - 10} more`] : faults;
  return `${faults.length} faults${shown.map((fault) => `\n  - ${fault}`).join("")}`;
}
