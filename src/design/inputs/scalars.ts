import { words } from "../../collections.js";
import { isSecretName } from "../../report/redact.js";
import { wordsOf } from "../../risk/subject.js";
import type { Limits, Type, TypeOf } from "../outline.js";
import { matchingText } from "./matching-text.js";

/** Values by the last word of a name. Wholes exceed their parts, so that typical input passes typical guards. */
const NUMBERS: [ReadonlySet<string>, number][] = [
  [words("total subtotal balance limit max maximum capacity budget stock timeout"), 100],
  [words("amount price cost cents net age width"), 20],
  [words("percent percentage rate discount end"), 10],
  [words("index idx i offset start pos position"), 0],
  [words("status"), 200],
  [words("port"), 8080],
  [words("year"), 2024],
];
const TEXTS: Record<string, string> = {
  email: "user@example.com",
  url: "https://example.com/a",
  uri: "https://example.com/a",
  href: "https://example.com/a",
  uuid: "00000000-0000-4000-8000-000000000000",
  date: "2024-01-15",
  datetime: "2024-01-15T12:00:00Z",
  "date-time": "2024-01-15T12:00:00Z",
  route: "/abc",
  endpoint: "/abc",
  currency: "EUR",
  method: "GET",
  encoding: "utf-8",
};
const COUNTS = words("n i count qty quantity num number size length seats days seconds ms depth page");
const CALLBACKS = words("callback cb done next fn func handler listener");
const SETTINGS = words("options opts config settings props");
const QUESTIONS = words("is has should can allow enable enabled use");

export function clamp(value: number, { min = -Infinity, max = Infinity }: Limits): number {
  return Math.max(min, Math.min(max, value));
}

export function typicalNumber(name: string, limits: Limits): number {
  const last = wordsOf(name).at(-1) ?? "";
  return clamp(NUMBERS.find(([names]) => names.has(last))?.[1] ?? 3, limits);
}

export function typicalText(name: string, type: TypeOf<"string">): string {
  if (type.pattern) return matchingText(type.pattern);
  const hint = type.format ?? wordsOf(name).at(-1) ?? "";
  // A repeated letter is never taken for a secret.
  const text = Object.hasOwn(TEXTS, hint) ? TEXTS[hint] : isSecretName(name) ? "a".repeat(12) : "abc";
  const length = Math.min(clamp(text.length, type), 300);
  return length === text.length ? text : "a".repeat(length);
}

/** What a name alone says of an untyped value. */
export function typeByName(name: string): Type | undefined {
  const parts = wordsOf(name);
  const last = parts.at(-1) ?? "";
  if (CALLBACKS.has(last)) return { kind: "function", parameters: [], results: [] };
  if (SETTINGS.has(last)) return { kind: "map", key: { kind: "string" }, value: { kind: "any" } };
  if (QUESTIONS.has(parts[0])) return { kind: "boolean" };
  return COUNTS.has(last) || NUMBERS.some(([names]) => names.has(last)) ? { kind: "number" } : undefined;
}
