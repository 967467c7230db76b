import { words } from "../../collections.js";
import type { Definition, FileIndex, Parameter } from "../../languages/file-index.js";

/*
 * One `FileIndex` as bytes, for the cache and for passing between threads:
 *
 *   4 counts | expressions | references | definitions and their parameters | JSON of all else | padding
 *
 * All but the JSON is 32-bit integers, so expressions and references are used where they lie, without a copy.
 */
const HEADER_SIZE = 4;
const NONE = -1;
const KINDS: Definition["kind"][] = ["module", "function", "class", "variable", "type"];
const PACKED = words("kind name symbol parent line endLine bodyLine traits hash value branches nesting parameters");
const PACKED_IN_PARAMETER = words("name type called escapes");
const CALLED = 1;
const ESCAPES = 2;

/** A field without a place among the integers: its definition, its parameter or `NONE`, its name and its value. */
type Extra = [number, number, string, unknown];
type Rest = [names: string[], extras: Extra[], index: Omit<FileIndex, "definitions" | "exprs" | "refs">];

export function encodeIndex({ definitions, exprs, refs, ...others }: FileIndex): Buffer {
  const names = new Map<string, number>();
  const idOf = (name: string): number => names.getOrInsertComputed(name, () => names.size);
  const packed: number[] = [];
  const extras: Extra[] = [];
  const keepExtras = (at: number, position: number, fields: object, known: ReadonlySet<string>): void => {
    for (const key in fields) {
      const value = known.has(key) ? undefined : (fields as Record<string, unknown>)[key];
      if (value !== undefined) extras.push([at, position, key, value]);
    }
  };
  definitions.forEach((it, at) => {
    packed.push(KINDS.indexOf(it.kind), idOf(it.name), it.symbol === null ? NONE : idOf(it.symbol), it.parent);
    packed.push(it.line, it.endLine, it.bodyLine, it.traits, it.hash, it.value, it.branches, it.nesting);
    packed.push(it.parameters?.length ?? NONE);
    keepExtras(at, NONE, it, PACKED);
    it.parameters?.forEach((parameter, position) => {
      const marks = (parameter.called ? CALLED : 0) | (parameter.escapes ? ESCAPES : 0);
      packed.push(idOf(parameter.name), parameter.type, marks);
      keepExtras(at, position, parameter, PACKED_IN_PARAMETER);
    });
  });

  const json = JSON.stringify([[...names.keys()], extras, others] satisfies Rest);
  const jsonBytes = Buffer.byteLength(json);
  const count = HEADER_SIZE + exprs.length + refs.length + packed.length;
  const ints = new Int32Array(count + Math.ceil(jsonBytes / 4));
  ints.set([exprs.length, refs.length, packed.length, jsonBytes]);
  ints.set(exprs, HEADER_SIZE);
  ints.set(refs, HEADER_SIZE + exprs.length);
  ints.set(packed, count - packed.length);
  const record = Buffer.from(ints.buffer);
  record.write(json, count * 4);
  return record;
}

/** `record` must start at a multiple of four bytes. */
export function decodeIndex(record: Buffer): FileIndex {
  const ints = new Int32Array(record.buffer, record.byteOffset, record.length / 4);
  const refsAt = HEADER_SIZE + ints[0];
  const definitionsAt = refsAt + ints[1];
  const end = definitionsAt + ints[2];
  const [names, extras, others]: Rest = JSON.parse(record.toString("utf8", end * 4, end * 4 + ints[3]));

  const definitions: Definition[] = [];
  for (let at = definitionsAt; at < end;) {
    const definition: Definition = {
      kind: KINDS[ints[at]],
      name: names[ints[at + 1]],
      symbol: ints[at + 2] === NONE ? null : names[ints[at + 2]],
      parent: ints[at + 3],
      line: ints[at + 4],
      endLine: ints[at + 5],
      bodyLine: ints[at + 6],
      traits: ints[at + 7],
      hash: ints[at + 8],
      value: ints[at + 9],
      branches: ints[at + 10],
      nesting: ints[at + 11],
      // Always there, so that all definitions have one shape and the linker's reads stay fast.
      parameters: undefined,
      bases: undefined,
      metaclass: undefined,
      decorators: undefined,
      receiver: undefined,
    };
    const count = ints[at + 12];
    at += 13;
    if (count !== NONE) definition.parameters = new Array(count);
    for (let position = 0; position < count; position++, at += 3) {
      (definition.parameters as Parameter[])[position] = {
        name: names[ints[at]],
        type: ints[at + 1],
        initial: undefined,
        namesMember: undefined,
        keptIn: undefined,
        called: ints[at + 2] & CALLED ? true : undefined,
        escapes: ints[at + 2] & ESCAPES ? true : undefined,
      };
    }
    definitions.push(definition);
  }
  for (const [at, position, key, value] of extras) {
    const holder = position === NONE ? definitions[at] : definitions[at].parameters?.[position];
    (holder as unknown as Record<string, unknown>)[key] = value;
  }
  return {
    definitions,
    exprs: ints.subarray(HEADER_SIZE, refsAt),
    refs: ints.subarray(refsAt, definitionsAt),
    ...others,
  };
}
