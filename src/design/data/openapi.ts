import { parse } from "yaml";
import { lineLocator } from "../../languages/lines.js";
import { type Table, tableAt } from "../../project/manifests/data.js";
import { ANY, type Primitive, type Type } from "../outline.js";
import type { Model } from "./schemas.js";

// https://spec.openapis.org/oas/v3.1.0#schema-object

const MAX_DEPTH = 4;

function listAt(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

function numberAt(value: unknown, step = 0): number | undefined {
  return typeof value === "number" ? value + step : undefined;
}

function typeOf(node: unknown, named: Table, depth: number): Type {
  const schema = tableAt(node);
  const inner = (child: unknown): Type => typeOf(child, named, depth + 1);
  const [choice] = listAt(schema.enum);
  const [alternative] = listAt(schema.oneOf ?? schema.anyOf);
  if (depth > MAX_DEPTH) return ANY;
  if (typeof schema.$ref === "string") return inner(named[schema.$ref.slice(schema.$ref.lastIndexOf("/") + 1)]);
  if (choice !== undefined && typeof choice !== "object") return { kind: "literal", value: choice as Primitive };
  if (alternative) return inner(alternative);
  const kind = [schema.type].flat()[0];
  if (kind === "boolean") return { kind };
  if (kind === "array") return { kind: "list", element: inner(schema.items), min: numberAt(schema.minItems) };
  if (kind === "integer" || kind === "number") {
    const min =
      numberAt(schema.exclusiveMinimum, 1) ?? numberAt(schema.minimum, Number(schema.exclusiveMinimum === true));
    const max =
      numberAt(schema.exclusiveMaximum, -1) ?? numberAt(schema.maximum, -Number(schema.exclusiveMaximum === true));
    return { kind: "number", float: kind === "number", min, max };
  }
  if (kind === "string") {
    const [format, pattern] = [schema.format, schema.pattern].map((text) =>
      typeof text === "string" ? text : undefined,
    );
    return { kind, format, pattern, min: numberAt(schema.minLength), max: numberAt(schema.maxLength) };
  }
  // A minimal value has only the required fields, so the others are not read.
  const fields = Object.entries(tableAt(schema.properties))
    .filter(([name, property]) => listAt(schema.required).includes(name) && !tableAt(property).readOnly)
    .map(([name, property]) => ({ name, type: inner(property) }));
  return { kind: "record", fields, bases: listAt(schema.allOf).map(inner), keyed: true };
}

export function openApiSchemas(path: string, text: string): Model[] {
  let document: Table;
  try {
    document = tableAt(path.endsWith(".json") ? JSON.parse(text) : parse(text, { logLevel: "error" }));
  } catch {
    return [];
  }
  const named = tableAt(tableAt(document.components).schemas ?? document.definitions);
  const lineAt = lineLocator(text);
  let offset = Math.max(0, text.search(/\b(?:schemas|definitions)"?:/));
  return Object.entries(named).map(([name, schema]) => {
    offset = Math.max(offset, text.indexOf(path.endsWith(".json") ? `"${name}":` : ` ${name}:`, offset));
    let type: Type | undefined;
    return {
      name,
      path,
      line: lineAt(offset),
      get type(): Type {
        type ??= typeOf(schema, named, 0);
        return type;
      },
    };
  });
}
