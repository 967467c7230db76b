import { lineLocator } from "../../languages/lines.js";
import type { Field, Type } from "../outline.js";
import type { Model } from "./schemas.js";

const TABLE = /\bcreate\s+table\s+(?:if\s+not\s+exists\s+)?(?:["`[]?\w+["`\]]?\.)?["`[]?(\w+)["`\]]?\s*\(/gi;
const CONSTRAINT = /^(?:constraint|primary|foreign|unique|check|key|index|exclude|like)\b/i;
const MAX_TABLE_LENGTH = 20_000;

/** The comma-separated parts up to the bracket that closes the list. */
function partsOf(text: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const [token] of text.matchAll(/'[^']*'|[(),]|[^'(),]+/g)) {
    if (token === ")" && depth-- === 0) break;
    if (token === "(") depth++;
    if (token === "," && depth === 0) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim());
}

function columnType(definition: string): Type {
  const choices = /\b(?:enum|in)\s*\(\s*'([^']*)'/i.exec(definition)?.[1];
  if (choices !== undefined) return { kind: "literal", value: choices };
  if (/^bool/i.test(definition)) return { kind: "boolean" };
  const float = /^(?:numeric|decimal|real|double|float|money)/i.test(definition);
  if (float || /^(?:tiny|small|medium|big)?(?:int|serial)(?!erval)/i.test(definition)) {
    const bound = (sign: string, step: number): number | undefined => {
      const [, orEqual, value] = new RegExp(`${sign}(=?)\\s*(-?\\d+)`).exec(definition) ?? [];
      return value === undefined ? undefined : Number(value) + (orEqual ? 0 : step);
    };
    return { kind: "number", float, min: bound("(?<!<)>", 1), max: bound("<", -1) };
  }
  const format = /^(?:timestamp|datetime)/i.test(definition)
    ? "date-time"
    : /^(date|uuid)\b/i.exec(definition)?.[1].toLowerCase();
  const length = /^[a-z ]*char[a-z ]*\((\d+)\)/i.exec(definition)?.[1];
  return { kind: "string", format, max: length ? Number(length) : undefined };
}

function columnOf(part: string): Field[] {
  const [, name, definition] = /^["`[]?(\w+)["`\]]?\s+(.*)$/s.exec(part) ?? [];
  if (!name || CONSTRAINT.test(part)) return [];
  const isFilled = /\b(?:default|auto_?increment|generated|identity)\b|^\w*serial|^integer\s+primary\s+key/i.test(
    definition,
  );
  return [
    { name, type: columnType(definition), optional: isFilled || !/\bnot\s+null|\bprimary\s+key/i.test(definition) },
  ];
}

export function sqlTables(path: string, source: string): Model[] {
  const text = source.replace(/'[^'\n]*'|--.*|\/\*[\s\S]*?(?:\*\/|$)/g, (part) =>
    part[0] === "'" ? part : part.replace(/[^\n]/g, " "),
  );
  const lineAt = lineLocator(text);
  return [...text.matchAll(TABLE)].map(({ 0: head, 1: name, index }) => {
    const start = index + head.length;
    const fields = partsOf(text.slice(start, start + MAX_TABLE_LENGTH)).flatMap(columnOf);
    return { name, path, line: lineAt(index), type: { kind: "record", fields, keyed: true } };
  });
}
