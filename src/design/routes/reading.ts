import type { Primitive } from "../outline.js";
import type { Field, Part } from "./request.js";

/** A plain value, with the field of the request that it is, or is the length of. */
export interface Scalar {
  value: Primitive;
  field?: Field;
  isLength?: boolean;
}

/** A field of a typed body: its name in JSON, what it is when it is left out, and a value of its type. */
export interface TypedField {
  name: string;
  zero: Primitive;
  typical: Primitive;
}

/** A whole part of the request. A typed body has a `fieldOf`, and may lack nothing if it `isValidated`. */
interface Container {
  part: Part;
  fieldOf?(name: string): TypedField | undefined;
  isValidated?: boolean;
}

/** What an expression of a handler is, for one request. Undefined if it is not known. */
export type Reading = Scalar | Container | { items: Reading[] } | undefined;

export function scalar(reading: Reading): Scalar | undefined {
  return reading && "value" in reading ? reading : undefined;
}

export function lengthOf({ value, field }: Scalar): Reading {
  return typeof value === "string" ? { value: value.length, field, isLength: true } : undefined;
}

export function truth(reading: Reading): boolean | undefined {
  if (!reading || "items" in reading) return undefined;
  return "value" in reading ? Boolean(reading.value) : true;
}
