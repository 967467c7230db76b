import { type Builtin, type Builtins, includes, known, passes, sortedBy } from "../../../design/evaluate/builtins.js";
import { callFunction } from "../../../design/evaluate/calls.js";
import { itemsOf } from "../../../design/evaluate/members.js";
import { contains } from "../../../design/evaluate/operators.js";
import type { Run } from "../../../design/evaluate/run.js";
import {
  dict,
  isKey,
  keyOf,
  list,
  numberOf,
  primitivesOf,
  scalar,
  setOf,
  textOf,
  type Value,
  type ValueOf,
} from "../../../design/evaluate/values.js";
import { hasKey, isPlain, toText } from "./semantics.js";

type OnArray = (items: Value[], args: Value[], run: Run, self: Value) => Value | undefined;

function onArray(compute: OnArray, changes = false): Builtin {
  return ({ self, args, run }) => {
    if (self?.kind !== "list" || self.shape) return undefined;
    run.step(self.items.length >> 2);
    run.wish(self, { length: self.items.length > 0 ? 0 : 1 });
    if (changes) run.change(self);
    return compute(self.items, args, run, self);
  };
}

/** Tries the callback on the items, up to the first that gives `stopAt`. */
function tested(finish: (verdicts: boolean[], items: Value[]) => Value, stopAt?: boolean): Builtin {
  return onArray((items, [test], run, self) => {
    const verdicts: boolean[] = [];
    for (const [position, item] of items.entries()) {
      const verdict = test && passes(test, [item, scalar(position), self], run);
      if (verdict === undefined) return undefined;
      verdicts.push(verdict);
      if (verdict === stopAt) break;
    }
    return finish(verdicts, items);
  });
}

function mapped(finish: (results: Value[]) => Value | undefined): Builtin {
  return onArray(
    (items, [callback], run, self) =>
      callback &&
      finish([...items].map((item, position) => callFunction(callback, [item, scalar(position), self], run))),
  );
}

function flattened(values: Value[]): Value | undefined {
  if (values.some(({ kind }) => kind === "unknown" || kind === "external")) return undefined;
  return list(values.flatMap((value) => (value.kind === "list" ? value.items : [value])));
}

function numbersOf(args: Value[]): number[] | undefined {
  const numbers = primitivesOf(args);
  return numbers?.every((one) => one === undefined || typeof one === "number") ? (numbers as number[]) : undefined;
}

function sorted(items: Value[], compare: Value | undefined, run: Run): Value[] | undefined {
  if (!compare) return items.every((item) => textOf(item) !== undefined) ? sortedBy(items, items) : undefined;
  let isKnown = true;
  const result = items.toSorted((a, b) => {
    const order = numberOf(callFunction(compare, [a, b], run));
    isKnown &&= order !== undefined;
    return order ?? 0;
  });
  return isKnown ? result : undefined;
}

function onDictionary(
  compute: (self: ValueOf<"dict">, args: Value[], run: Run) => Value | undefined,
  changes = false,
): Builtin {
  return ({ self, args, run }) => {
    if (self?.kind !== "dict" || (args.length > 0 && !isKey(args[0]))) return undefined;
    if (changes) run.change(self);
    return compute(self, args, run);
  };
}

const store = onDictionary((self, [key, value = key]) => self.entries.set(keyOf(key), [key, value]) && self, true);
const remove = onDictionary((self, [key]) => scalar(self.entries.delete(keyOf(key))), true);
const clear = onDictionary((self) => scalar(self.entries.clear() as undefined), true);
const viewOf = (part: (pair: [Value, Value]) => Value): Builtin =>
  onDictionary(({ entries }) => list([...entries.values()].map(part), "iterator"));

function fieldsOf(part: (name: string, value: Value) => Value): Builtin {
  return ({ args: [object], run }) => {
    if (!object || !isPlain(object) || [...object.fields.keys()].some((name) => /^\d+$/.test(name))) return undefined;
    run.wish(object, { length: object.fields.size > 0 ? 0 : 1 });
    return list([...object.fields].map(([name, value]) => part(name, value)));
  };
}

function pairsOf(source: Value | undefined, run: Run): [Value, Value][] | undefined {
  const pairs = source ? itemsOf(source, run)?.map((pair) => (pair.kind === "list" ? pair.items : [])) : [];
  return pairs?.every((pair) => pair.length === 2) ? (pairs as [Value, Value][]) : undefined;
}

export const COLLECTIONS: Builtins = {
  "array#push": onArray((items, args) => scalar(items.push(...args)), true),
  "array#unshift": onArray((items, args) => scalar(items.unshift(...args)), true),
  "array#pop": onArray((items) => items.pop() ?? scalar(undefined), true),
  "array#shift": onArray((items) => items.shift() ?? scalar(undefined), true),
  "array#reverse": onArray((items, _args, _run, self) => items.reverse() && self, true),
  "array#splice": onArray((items, args) => {
    const range = numbersOf(args.slice(0, 2));
    return range && list(items.splice(range[0], range[1] ?? items.length, ...args.slice(2)));
  }, true),
  "array#sort": onArray((items, [compare], run, self) => {
    const result = sorted(items, compare, run);
    return result && items.splice(0, items.length, ...result) && self;
  }, true),
  "array#slice": onArray((items, args) => numbersOf(args) && list(items.slice(...(numbersOf(args) as number[])))),
  "array#at": onArray((items, args) => numbersOf(args) && (items.at(numberOf(args[0]) ?? 0) ?? scalar(undefined))),
  "array#concat": onArray((_items, args, _run, self) => flattened([self, ...args])),
  "array#flat": onArray((items, args) => (args.length === 0 ? flattened(items) : undefined)),
  "array#includes": includes,
  "array#indexOf": onArray((items, [item, from], run, self) =>
    item && !from && contains(self, item, run) !== undefined
      ? scalar(items.findIndex((one) => keyOf(one) === keyOf(item)))
      : undefined,
  ),
  "array#join": onArray((items, [glue = scalar(",")]) =>
    toText(glue) === undefined ? undefined : known(primitivesOf(items)?.join(toText(glue))),
  ),
  "array#map": mapped(list),
  "array#flatMap": mapped(flattened),
  "array#forEach": mapped(() => scalar(undefined)),
  "array#filter": tested((verdicts, items) => list(items.filter((_, position) => verdicts[position]))),
  "array#some": tested((verdicts) => scalar(verdicts.includes(true)), true),
  "array#every": tested((verdicts) => scalar(!verdicts.includes(false)), false),
  "array#find": tested((verdicts, items) => items[verdicts.indexOf(true)] ?? scalar(undefined), true),
  "array#findIndex": tested((verdicts) => scalar(verdicts.indexOf(true)), true),
  "array#reduce": onArray(
    (items, [callback, initial], run, self) =>
      initial &&
      items.reduce((sum, item, position) => callFunction(callback, [sum, item, scalar(position), self], run), initial),
  ),
  "Array.isArray": ({ args: [value], run }) => {
    run.wish(value, value?.kind === "list" ? { variety: "otherType" } : { type: "list" });
    return !value || value.kind === "unknown" || value.kind === "external"
      ? undefined
      : scalar(value.kind === "list" && !value.shape);
  },
  "Array.from": ({ args, run }) => {
    const items = args.length === 1 ? itemsOf(args[0], run) : undefined;
    return items && list([...items]);
  },
  Map: ({ args, run }) => {
    const pairs = pairsOf(args[0], run);
    return pairs && dict(pairs);
  },
  Set: ({ args: [source], run }) => {
    const items = source ? itemsOf(source, run) : [];
    return items && setOf(items);
  },
  "map#get": onDictionary((self, [key], run) =>
    contains(self, key, run) ? self.entries.get(keyOf(key))?.[1] : scalar(undefined),
  ),
  "map#has": includes,
  "set#has": includes,
  "map#set": store,
  "set#add": store,
  "map#delete": remove,
  "set#delete": remove,
  "map#clear": clear,
  "set#clear": clear,
  "map#keys": viewOf(([key]) => key),
  "map#values": viewOf(([, value]) => value),
  "set#values": viewOf(([key]) => key),
  "map#entries": viewOf((pair) => list(pair)),
  "Object.keys": fieldsOf((name) => scalar(name)),
  "Object.values": fieldsOf((_, value) => value),
  "Object.entries": fieldsOf((name, value) => list([scalar(name), value])),
  "Object.freeze": ({ args }) => args[0],
  "Object.hasOwn": ({ args: [object, key], run }) => key && known(hasKey(object, key, run)),
  "object#hasOwnProperty": ({ self, args: [key], run }) => self && key && known(hasKey(self, key, run)),
  "Object.fromEntries": ({ args, run }) => {
    const pairs = pairsOf(args[0], run)?.map(([key, value]) => [toText(key), value] as const);
    return pairs?.every(([key]) => key !== undefined)
      ? { kind: "object", fields: new Map(pairs as [string, Value][]) }
      : undefined;
  },
  "Object.assign": ({ args: [target, ...sources], run }) => {
    const given = sources.filter((one) => one.kind !== "scalar" || one.value != null);
    if (target?.kind !== "object" || target.open || !given.every(isPlain)) return undefined;
    run.change(target);
    for (const { fields } of given) for (const [name, value] of fields) target.fields.set(name, value);
    return target;
  },
  "#delete": ({ args: [object, key], run }) => {
    if (!isPlain(object) || key.kind !== "scalar") return undefined;
    run.change(object);
    object.fields.delete(String(key.value));
    return scalar(true);
  },
};
