import { isTable, type Table } from "../../../project/manifests/data.js";

/** The value of an expression that only running the config could tell. */
export const UNKNOWN = Symbol("unknown");

/** A list item that is there only under a condition that we cannot decide. */
export class Maybe {
  constructor(readonly value: unknown) {}
}

export interface TextList {
  /** The texts that are certainly in it. */
  certain: string[];
  /** Those, and the texts that may be. */
  possible: string[];
  /** It holds nothing else. */
  complete: boolean;
}

export function possibleItems(value: unknown): unknown[] {
  if (value instanceof Maybe) return possibleItems(value.value);
  if (Array.isArray(value)) return value.flatMap(possibleItems);
  return value === undefined || value === null || value === false ? [] : [value];
}

export function readTexts(value: unknown): TextList {
  const items = possibleItems(value);
  const possible = items.filter((item) => typeof item === "string");
  const certain = [value].flat(4).filter((item) => typeof item === "string");
  return { certain, possible, complete: possible.length === items.length };
}

/** Globs that choose tests. Where some cannot be read, the runner's defaults stand in for them. */
export function includeGlobs(value: unknown, defaults: string[]): string[] {
  const { possible, complete } = readTexts(value);
  return value === undefined || !complete ? [...possible, ...defaults] : possible;
}

/** Merges as Vite does: lists are joined, tables merged, and otherwise the later value wins. */
export function mergeConfigs(base: unknown, override: unknown): unknown {
  if (override === undefined || (override === UNKNOWN && isPlain(base))) return base;
  if (base !== undefined && (Array.isArray(base) || Array.isArray(override))) return [base, override].flat();
  if (!isPlain(base) || !isPlain(override)) return override;
  const keys = Object.keys({ ...base, ...override });
  return Object.fromEntries(keys.map((key) => [key, mergeConfigs(base[key], override[key])]));
}

export function isPlain(value: unknown): value is Table {
  return isTable(value) && Object.getPrototypeOf(value) === Object.prototype;
}

/** The value of a condition's two branches. */
export function either(one: unknown, other: unknown): unknown {
  if (isPlain(one) || isPlain(other)) return mergeConfigs(uncertain(other), uncertain(one));
  return [one, other].flat().map((item) => new Maybe(item));
}

function uncertain(value: unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => new Maybe(item));
  return isPlain(value)
    ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, uncertain(item)]))
    : value;
}
