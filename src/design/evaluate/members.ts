import type { CodeSymbol } from "../../graph/types.js";
import type { Expr, Type } from "../outline.js";
import type { Program } from "../program.js";
import { callFunction, functionValue } from "./calls.js";
import { evaluate } from "./expressions.js";
import { contains } from "./operators.js";
import { attempt, type Frame, Run, topFrame } from "./run.js";
import {
  type ConstantName,
  childrenOf,
  isAscii,
  isNothing,
  isVague,
  keyOf,
  list,
  object,
  scalar,
  sizeOf,
  textOf,
  UNKNOWN,
  type Value,
  type ValueOf,
} from "./values.js";

/** What a name that no function declares means in the file at `path`. */
export function globalValue(path: string, names: string[], run: Run): Value {
  const symbol = run.program.lookup(path, names);
  if (symbol?.name) return symbolValue(symbol, run);
  const name = run.program.externalName(path, names);
  if (
    run.dialect.mayBeUndeclared?.(names[0]) &&
    !run.program.code.graph.indexOf(path)?.imports.some(({ local }) => local === names[0])
  )
    run.unsure();
  return run.dialect.constant(name) ?? { kind: "external", name, written: { path, names } };
}

export function symbolValue(symbol: CodeSymbol, run: Run): Value {
  const declaration = run.program.declarationOf(symbol);
  switch (declaration?.kind) {
    case "function":
      return functionValue(symbol, run);
    case "class":
      return { kind: "class", symbol };
    case "type":
      return { kind: "type", type: { kind: "named", path: symbol.file.path, names: [symbol.name ?? ""], args: [] } };
    case "variable":
      // A cache changes no result, so it may be taken to be empty.
      if (
        /cache|memo/i.test(symbol.definition.name) &&
        /^(?:new (?:Map|Set)(?:<.*>)?\(\)|\{\})$/.test(declaration.value.text)
      ) {
        return run.caches.getOrInsertComputed(symbol, () =>
          evaluate(declaration.value, topFrame(symbol.file.path), run),
        );
      }
      return constantValue({ symbol }, declaration.value, run.program, declaration.type);
    default:
      return UNKNOWN;
  }
}

/** Evaluates what is set when a file is loaded. An empty collection is there to be filled, so it is unknown. */
function constantValue(constant: ConstantName, initial: Expr, program: Program, type?: Type): Value {
  const { symbol, member } = constant;
  const key = `${symbol.id}.${member}`;
  const known = program.constants.get(key);
  if (known) return known;
  program.constants.set(key, UNKNOWN);
  const run = new Run(program);
  run.path = symbol.file.path;
  let value = attempt(() => evaluate(initial, topFrame(run.path), run)) ?? UNKNOWN;
  if (type && program.dialect.conform) value = program.dialect.conform(value, type, program);
  const isBare = value.kind === "object" && value.fields.size === 0 && !value.builtin && !value.of;
  if (run.doubt || isBare || (value.kind !== "scalar" && sizeOf(value) === 0)) value = UNKNOWN;
  share(value, program);
  value = { ...program.secrets.bound(member ?? symbol.definition.name, value), constant };
  program.constants.set(key, value);
  return value;
}

/** From now on no run may change it. */
export function share(value: Value, program: Program): void {
  const key = keyOf(value);
  if (value.kind === "scalar" || program.shared.has(key as object)) return;
  program.shared.add(key as object);
  for (const child of childrenOf(value)) share(child, program);
}

/** A static field, or a member of an enumeration. */
export function staticOf(owner: CodeSymbol, name: string, program: Program): Value | undefined {
  const { classes, outside } = program.lineageOf(owner);
  for (const { symbol, outline } of classes) {
    const initial = outline.statics.find((field) => field.name === name)?.initial;
    if (!initial) continue;
    const constant = { symbol, member: name };
    const value = constantValue(constant, initial, program);
    if (outline.model !== "enum" || program.dialect.language !== "python" || value.of === symbol) return value;
    // A member of a Python enumeration is an object, which equals its value only if the class mixes that type in.
    const isMixed = outside.some((base) => base !== "enum.Enum");
    const made = isMixed ? UNKNOWN : object({ name: scalar(name), value });
    const member: Value = { ...made, of: symbol, constant };
    program.constants.set(`${symbol.id}.${name}`, member);
    return member;
  }
  return undefined;
}

/** Go: the struct that has this field or method, itself or one that it embeds. */
export function structHolding(struct: ValueOf<"object">, name: string, run: Run): ValueOf<"object"> | undefined {
  if (struct.fields.has(name) || (struct.of && run.program.methodOf(struct.of, name))) return struct;
  const declaration = struct.of && run.program.declarationOf(struct.of);
  if (declaration?.kind !== "type" || declaration.type.kind !== "record") return undefined;
  run.step();
  for (const field of declaration.type.fields) {
    const inner = field.embedded ? struct.fields.get(field.name) : undefined;
    if (inner && isNothing(inner)) run.wish(inner, { variety: "present" });
    const holder = inner?.kind === "object" && structHolding(inner, name, run);
    if (holder) return holder;
  }
  return undefined;
}

export function memberOf(value: Value, name: string, run: Run): Value {
  const { program, dialect } = run;
  if (value.kind === "unknown") return run.unsure(value.source ?? "");
  if (value.kind === "external") {
    const { written } = value;
    if (written) return globalValue(written.path, [...written.names, name], run);
    return value.self ? run.unsure() : { kind: "external", name: `${value.name}.${name}` };
  }
  const holder = value.kind === "object" ? (structHolding(value, name, run) ?? value) : value;
  const field = holder.kind === "object" ? holder.fields.get(name) : undefined;
  if (field)
    return field.kind === "function" && !field.self && dialect.language === "javascript"
      ? { ...field, self: holder }
      : field;
  const owner = holder.kind === "class" ? holder.symbol : holder.kind === "function" ? holder.symbol : holder.of;
  const method = owner && program.methodOf(owner, name);
  if (method) {
    if (holder.kind === "object" && holder.isBare && (name.startsWith("#") || program.functionOf(method)?.isField))
      return run.unsure();
    const bound = functionValue(method, run, holder);
    return program.functionOf(method)?.role === "getter" ? callFunction(bound, [], run) : bound;
  }
  const shared = owner && (holder.kind === "class" || dialect.language === "python") && staticOf(owner, name, program);
  if (shared) return shared.of && program.methodOf(shared.of, "__get__") ? run.unsure() : shared;
  if (value.kind === "scalar" && value.value == null) {
    run.wish(value, { variety: "present" });
    return run.crash(dialect.language === "python" ? "AttributeError" : "TypeError");
  }
  return dialect.member(value, name, run) ?? run.unsure();
}

/** The method that the current class inherits. */
export function superOf(name: string, frame: Frame, run: Run): Value {
  const { program } = run;
  const { self, symbol } = frame;
  const current = symbol && program.ownerOf(symbol);
  const actual = (self?.kind === "object" && self.of) || current;
  if (!actual || !self) return run.unsure();
  const skip = program.lineageOf(actual).classes.findIndex((one) => one.symbol === current) + 1;
  if (name === run.dialect.constructorName) return { kind: "external", name: `#super:${skip}`, self };
  const method = program.methodOf(actual, name, { skip });
  return method && program.functionOf(method)?.role !== "getter" ? functionValue(method, run, self) : run.unsure();
}

export function indexOf(value: Value, key: Value, run: Run): Value {
  if (value.kind === "function" && run.dialect.language === "go") return run.unsure();
  if (isVague(value) || isVague(key)) return run.unsure(value.kind === "unknown" ? value.source : undefined);
  if (value.kind === "dict") contains(value, key, run);
  if (value.kind === "scalar" && value.value == null) {
    run.wish(value, { variety: "present" });
    return run.crash("TypeError");
  }
  const size = value.kind === "dict" ? undefined : sizeOf(value);
  if (size !== undefined && key.kind === "scalar" && typeof key.value === "number" && key.value >= size) {
    run.wish(key, { value: scalar(0) });
    if (!key.from) run.wish(value, { length: key.value + 1 });
  }
  return run.dialect.index(value, key, run) ?? run.unsure();
}

/** What iterating over it gives; undefined if that is unknown. */
export function itemsOf(value: Value, run: Run): Value[] | undefined {
  const { language } = run.dialect;
  if (value.kind === "list") return value.shape === "iterator" ? value.items.splice(0) : value.items;
  if (value.kind === "dict") {
    // Python's sets and Go's maps have no order.
    if (value.entries.size > 1 && (language === "go" || (language === "python" && value.shape))) return undefined;
    const pairs = [...value.entries.values()];
    return pairs.map((pair) => (value.shape || language === "python" ? pair[0] : list(pair)));
  }
  const text = textOf(value);
  if (text === undefined || !isAscii(text)) return undefined;
  return [...text].map((character) => scalar(language === "go" ? character.charCodeAt(0) : character));
}

/** Whether a value is of a class; undefined if we cannot tell. */
export function isInstance(value: Value, type: Value, run: Run): boolean | undefined {
  if (isVague(value) || (type.kind !== "class" && type.kind !== "external")) return undefined;
  const lineage = value.of && run.program.lineageOf(value.of);
  if (type.kind === "class") {
    const found = value.of === type.symbol || !!lineage?.classes.some((one) => one.symbol === type.symbol);
    run.wish(value, found ? { variety: "otherType" } : { type: type.symbol });
    return found;
  }
  if (value.kind !== "object") return false;
  const bases = lineage?.outside ?? (value.builtin ? [value.builtin] : []);
  if (bases.some((base) => base === type.name || run.dialect.errorLineage(base).includes(type.name))) return true;
  return bases.every((base) => run.dialect.errorLineage(base).length > 0) ? false : undefined;
}
