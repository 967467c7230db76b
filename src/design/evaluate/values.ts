import type { CodeSymbol } from "../../graph/types.js";
import type { Sample } from "../inputs/sample.js";
import type { FunctionOutline, Primitive, Type, TypeOf } from "../outline.js";
import type { Frame } from "./run.js";

/** The input from which a value comes: it is `scale` times the input, or its length, plus `offset`. */
export interface Origin {
  sample: Sample;
  length?: boolean;
  scale?: number;
  offset?: number;
  /** It is the character at this place of the input. */
  at?: number;
  /** The list of arguments of which it is one. */
  rest?: Sample;
}

/** A top-level constant, or a member of an enumeration. */
export interface ConstantName {
  symbol: CodeSymbol;
  member?: string;
}

export type Value = {
  from?: Origin;
  constant?: ConstantName;
  /** Its class; in Go its named type. */
  of?: CodeSymbol;
} & (
  | {
      kind: "unknown";
      /** The code that gave it. */
      source?: string;
      secret?: Primitive;
      /** For a comparison with a secret: its result, which a case may assume to be the opposite. */
      likely?: boolean;
    }
  /** `range` is the type of a Go integer, or of a Python `Decimal`. `staysUntyped`: it is about to be a Go constant. */
  | { kind: "scalar"; value: Primitive; float?: boolean; range?: TypeOf<"number">; staysUntyped?: boolean }
  /** `isView`: it iterates as a list, but does not equal one. */
  | {
      kind: "list";
      items: Value[];
      shape?: "tuple" | "iterator" | "array";
      nil?: boolean;
      element?: Type;
      isView?: boolean;
    }
  | { kind: "dict"; entries: Map<unknown, [Value, Value]>; shape?: "set"; nil?: boolean; element?: Type }
  | {
      kind: "object";
      fields: Map<string, Value>;
      /** The class from outside the project that it is, or extends. */
      builtin?: string;
      /** It may have members that we do not know. */
      open?: boolean;
      pointer?: boolean;
      /** It was made without a constructor, and so lacks private members and equals no literal. */
      isBare?: boolean;
      /** The optional fields that an input leaves out, so that reading one can ask for it. */
      absent?: Map<string, Value>;
    }
  | { kind: "function"; outline: FunctionOutline; path: string; symbol?: CodeSymbol; closure?: Frame; self?: Value }
  | { kind: "class"; symbol: CodeSymbol }
  | { kind: "type"; type: Type }
  /** A name from outside the project, or with `self` a method of a built-in type. */
  | { kind: "external"; name: string; written?: { path: string; names: string[] }; self?: Value }
);

export type ValueOf<K extends Value["kind"]> = Extract<Value, { kind: K }>;

export const UNKNOWN: Value = { kind: "unknown" };

/** Texts and lists above this size are not evaluated. */
export const MAX_SIZE = 2000;

export function scalar(value: Primitive, float?: boolean): Value {
  if (typeof value === "string" && value.length > MAX_SIZE) return UNKNOWN;
  return float ? { kind: "scalar", value, float } : { kind: "scalar", value };
}

export function list(items: Value[], shape?: ValueOf<"list">["shape"]): Value {
  return items.length > MAX_SIZE ? UNKNOWN : { kind: "list", items, shape };
}

export function object(fields: Record<string, Value>, builtin?: string): ValueOf<"object"> {
  return { kind: "object", fields: new Map(Object.entries(fields)), builtin };
}

export function dict(pairs: [Value, Value][], shape?: "set"): Value {
  if (pairs.some(([key]) => !isKey(key))) return UNKNOWN;
  return { kind: "dict", entries: new Map(pairs.map((pair) => [keyOf(pair[0]), pair])), shape };
}

export function setOf(items: Value[]): Value {
  return dict(
    items.map((item) => [item, item]),
    "set",
  );
}

export function isKey(value: Value): boolean {
  return value.kind === "scalar" || value.kind === "class" || (value.kind === "object" && value.constant !== undefined);
}

/** What makes two values the same one. Copies that differ only in their origin share it. */
export function keyOf(value: Value): unknown {
  switch (value.kind) {
    case "scalar":
      return value.value;
    case "list":
      return value.items;
    case "dict":
      return value.entries;
    case "object":
      return value.fields;
    case "class":
      return value.symbol;
    case "function":
      return value.outline;
    default:
      return value;
  }
}

export function childrenOf(value: Value): Value[] {
  if (value.kind === "list") return value.items;
  if (value.kind === "dict") return [...value.entries.values()].map(([, item]) => item);
  return value.kind === "object" ? [...value.fields.values()] : [];
}

export function textOf(value: Value | undefined): string | undefined {
  return value?.kind === "scalar" && typeof value.value === "string" ? value.value : undefined;
}

export function numberOf(value: Value | undefined): number | undefined {
  return value?.kind === "scalar" && typeof value.value === "number" ? value.value : undefined;
}

export function isNothing(value: Value): boolean {
  return value.kind === "scalar"
    ? value.value == null
    : (value.kind === "list" || value.kind === "dict") && !!value.nil;
}

/** We cannot tell what it is. */
export function isVague(value: Value): boolean {
  return value.kind === "unknown" || value.kind === "external";
}

export function sizeOf(value: Value): number | undefined {
  if (value.kind === "list") return value.items.length;
  return value.kind === "dict" ? value.entries.size : textOf(value)?.length;
}

export function lengthOf(value: Value): Value | undefined {
  const size = sizeOf(value);
  if (size === undefined) return undefined;
  return { kind: "scalar", value: size, from: value.from && { sample: value.from.sample, length: true } };
}

/** The result, known to come from the same input as `source`. */
export function derived(result: Value, source: Value | undefined): Value {
  return source?.from && !result.from && result.kind !== "unknown" ? { ...result, from: source.from } : result;
}

/** Plain data of this process as a value. */
export function fromNative(native: unknown): Value {
  if (Array.isArray(native))
    return { ...list(Array.from(native, fromNative)), ...("index" in native && { isView: true }) };
  if (typeof native !== "object" || native === null) return scalar(native as Primitive);
  return object(Object.fromEntries(Object.entries(native).map(([name, item]) => [name, fromNative(item)])));
}

/** The values as primitives, if all of them are. */
export function primitivesOf(values: Value[]): Primitive[] | undefined {
  return values.every((value) => value.kind === "scalar") ? values.map((value) => value.value) : undefined;
}

/** Outside this range the three languages count and order characters differently. */
export function isAscii(text: string): boolean {
  return !/[\u0080-\uffff]/.test(text);
}

/** One character of a text, or its code, known to come from that place of the same input. */
export function characterOf(text: Value, position: number, character: Primitive): Value {
  return { kind: "scalar", value: character, from: text.from && { sample: text.from.sample, at: position } };
}
