import { typeByName, typicalNumber, typicalText } from "../inputs/scalars.js";
import type { Primitive } from "../outline.js";

export type Part = "path" | "query" | "body" | "header";

/** One value of a request, as `part.name`. */
export type Field = `${Part}.${string}`;

/** No record has it, so a lookup by it finds nothing. */
const UNKNOWN_ID = "999999";
const UNKNOWN_UUID = "00000000-0000-4000-8000-000000000000";
const PATH_PARAMETER = /\{(\w+)(?:[:.][^/]*)?\}|<(?:\w+:)?(\w+)>|:(\w+)(?:[({][^/]*[)}])?\??/g;

/** A request to try. It sends the fields that the handler is seen to read. */
export interface Attempt {
  /** Where it departs from the typical request. `undefined` leaves a field out. */
  changes: ReadonlyMap<Field, Primitive>;
  /** Its body is no JSON. */
  isMalformed?: boolean;
}

/** A request as it is sent. */
export interface Sent {
  method: string;
  /** With its query. */
  address: string;
  body?: Record<string, unknown>;
  isForm?: boolean;
  isMalformed?: boolean;
}

/** A test that needs credentials must be given them, so a header is never typical. */
export function typicalValue(field: Field, path: string): Primitive {
  const [part, name] = split(field);
  if (part === "header") return undefined;
  if (part === "path" && path.includes(`<uuid:${name}>`)) return UNKNOWN_UUID.replace(/0$/, "1");
  const isNumber = path.includes(`<int:${name}>`) || /^(?:pk|id)$|_id$|Id$|ID$/.test(name);
  const type = isNumber ? { kind: "number" as const } : typeByName(name);
  if (type?.kind === "boolean") return part === "body" ? true : "true";
  if (type?.kind !== "number") return typicalText(name, { kind: "string" });
  return part === "body" ? typicalNumber(name, type) : String(isNumber ? 1 : typicalNumber(name, type));
}

export function unknownIdFor(name: string, path: string): string {
  return path.includes(`<uuid:${name}>`) ? UNKNOWN_UUID : UNKNOWN_ID;
}

export function split(field: Field): [Part, string] {
  const dot = field.indexOf(".");
  return [field.slice(0, dot) as Part, field.slice(dot + 1)];
}

export function parametersIn(path: string): string[] {
  return [...path.matchAll(PATH_PARAMETER)].map(([, a, b, c]) => a ?? b ?? c);
}

export function sentOf(method: string, path: string, values: ReadonlyMap<Field, Primitive>): Sent {
  const given = (wanted: Part): [string, Primitive][] =>
    [...values].flatMap(([field, value]) =>
      split(field)[0] === wanted && value !== undefined ? [[split(field)[1], value]] : [],
    );
  const filled = path.replace("{$}", "").replace(PATH_PARAMETER, (_, a, b, c) => {
    const field: Field = `path.${a ?? b ?? c}`;
    return encodeURIComponent(String(values.get(field) ?? typicalValue(field, path)));
  });
  const query = new URLSearchParams(
    given("query").map(([name, value]): [string, string] => [name, String(value)]),
  ).toString();
  return {
    method,
    address: filled.replace(/\/\*$/, "/") + (query && `?${query}`),
    ...([...values.keys()].some((field) => field.startsWith("body.")) && { body: Object.fromEntries(given("body")) }),
  };
}

export function describeSent({ method, address, body, isForm, isMalformed }: Sent): string {
  const content = isMalformed
    ? "a body that is no JSON"
    : body && `${isForm ? "the form " : ""}\`${JSON.stringify(body)}\``;
  return `\`${method} ${address}\`${content && method !== "GET" ? ` with ${content}` : ""}`;
}
