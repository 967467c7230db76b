import type { CodeSymbol } from "../graph/types.js";
import { subjectOf } from "./data/schemas.js";
import type { Field, Type, TypeOf } from "./outline.js";
import type { Program } from "./program.js";

/** A type with its name looked up. `symbol` is the project's declaration of it. */
export type Resolved = { symbol?: CodeSymbol } & (
  | Exclude<Type, { kind: "named" | "variable" | "view" }>
  | { kind: "instance"; symbol: CodeSymbol }
  | { kind: "enum"; symbol: CodeSymbol; members: string[] }
);

const MAX_DEPTH = 12;

export function resolveType(type: Type, program: Program, depth = 0): Resolved {
  if (depth > MAX_DEPTH) return { kind: "opaque", name: "value" };
  const inner = (one: Type): Resolved => resolveType(one, program, depth + 1);
  switch (type.kind) {
    case "variable":
      return inner(type.bound);
    case "named":
      return resolveName(type, program, inner);
    case "view": {
      const whole = inner(type.of);
      if (whole.kind !== "record") return whole;
      const kept = whole.fields.filter(({ name }) => (type.pick?.includes(name) ?? true) && !type.omit?.includes(name));
      return { ...whole, fields: type.partial ? kept.map((field) => ({ ...field, optional: true })) : kept };
    }
    case "record": {
      const fields = new Map<string, Field>();
      for (const base of (type.bases ?? []).map(inner)) {
        // A record that extends what we cannot read has fields that we do not know.
        if (base.kind !== "record") return type.fields.length === 0 || base.kind === "opaque" ? base : type;
        for (const field of base.fields) fields.set(field.name, field);
      }
      if (fields.size === 0) return type;
      for (const field of type.fields) fields.set(field.name, field);
      return { kind: "record", fields: [...fields.values()], keyed: type.keyed };
    }
    default:
      return type;
  }
}

function resolveName(type: TypeOf<"named">, program: Program, inner: (type: Type) => Resolved): Resolved {
  const symbol = program.lookup(type.path, type.names);
  if (!symbol) {
    const name = program.externalName(type.path, type.names);
    const model =
      name.startsWith("@prisma/client.") && program.schemas.get(subjectOf(name.split(".").at(-1) as string));
    return model ? inner({ ...model.type, keyed: false } as Type) : { kind: "opaque", name };
  }
  const declaration = program.declarationOf(symbol);
  if (declaration?.kind === "class") {
    if (declaration.model !== "enum") return { kind: "instance", symbol };
    return { kind: "enum", symbol, members: declaration.statics.map((member) => member.name) };
  }
  const meaning = declaration?.kind === "type" || declaration?.kind === "variable" ? declaration.type : undefined;
  if (!meaning) return { kind: "opaque", name: type.names.join("."), symbol };
  const parameters = declaration?.kind === "type" ? declaration.parameters : [];
  const bound = new Map(type.args.map((argument, position) => [parameters[position], argument]));
  const resolved = inner(bound.size > 0 ? substitute(meaning, bound) : meaning);
  const isAlias = declaration?.kind !== "type" || !declaration.distinct;
  const named =
    resolved.kind === "opaque" && resolved.name === "" ? { ...resolved, name: type.names.join(".") } : resolved;
  return isAlias && named.symbol ? named : { ...named, symbol };
}

function substitute<T>(node: T, bound: Map<string, Type>): T {
  if (typeof node !== "object" || node === null || "text" in node) return node;
  if (Array.isArray(node)) return node.map((item) => substitute(item, bound)) as T;
  const type = node as unknown as Type;
  if (type.kind === "variable") return (bound.get(type.name) ?? node) as T;
  return Object.fromEntries(Object.entries(node).map(([key, value]) => [key, substitute(value, bound)])) as T;
}

/** The alternatives of a type, unions within unions included. */
export function optionsOf(type: Type, program: Program, depth = 0): Type[] {
  const resolved = program.resolve(type);
  if (resolved.kind !== "union") return [type];
  return depth > 3 ? [] : resolved.options.flatMap((option) => optionsOf(option, program, depth + 1));
}

export function isEmptyType(type: Type): boolean {
  return type.kind === "literal" && type.value == null;
}
