import { lineLocator } from "../../languages/lines.js";
import { find } from "../evaluate/builtins.js";
import { ANY, type Field, type Type } from "../outline.js";
import type { Model } from "./schemas.js";

// https://www.prisma.io/docs/orm/reference/prisma-schema-reference

const SCALARS: Record<string, Type> = {
  String: { kind: "string" },
  Int: { kind: "number", name: "int" },
  BigInt: { kind: "number", name: "int" },
  Float: { kind: "number", float: true },
  Decimal: { kind: "number", float: true },
  Boolean: { kind: "boolean" },
  DateTime: { kind: "string", format: "date-time" },
  Json: ANY,
};

export function prismaModels(path: string, text: string): Model[] {
  const lineAt = lineLocator(text);
  const blocks = [...text.matchAll(/^[ \t]*(model|enum)[ \t]+(\w+)[ \t]*\{((?:[^\n]*\n){1,500}?)[ \t]*\}/gm)].map(
    ({ 1: kind, 2: name, 3: body, index }) => {
      const rows = [...body.matchAll(/^[ \t]*(\w+)(?:[ \t]+(\w+)(\[\]|\?)?)?(.*)/gm)];
      return { kind, name, rows, line: lineAt(index) };
    },
  );
  const types = { ...SCALARS };
  for (const { kind, name, rows } of blocks) {
    if (kind === "enum")
      types[name] = { kind: "union", options: rows.map(([, value]) => ({ kind: "literal", value })) };
  }
  const fieldOf = ([, name, written = "", mark, attributes]: string[]): Field[] => {
    const type = find(types, written);
    return type
      ? [{ name, type, optional: mark !== undefined || /^[^/]*@(?:default|updatedAt)/.test(attributes) }]
      : [];
  };
  return blocks
    .filter(({ kind }) => kind === "model")
    .map(({ name, rows, line }) => ({
      name,
      path,
      line,
      type: { kind: "record", fields: rows.flatMap(fieldOf), keyed: true },
    }));
}
