import { type Builtin, type Builtins, extreme, sortedBy } from "../../../design/evaluate/builtins.js";
import { callFunction, type Invocation } from "../../../design/evaluate/calls.js";
import { itemsOf } from "../../../design/evaluate/members.js";
import { contains, operate } from "../../../design/evaluate/operators.js";
import type { Run } from "../../../design/evaluate/run.js";
import {
  derived,
  dict,
  isKey,
  isVague,
  keyOf,
  list,
  MAX_SIZE,
  numberOf,
  primitivesOf,
  scalar,
  setOf,
  textOf,
  type Value,
  type ValueOf,
} from "../../../design/evaluate/values.js";
import { isCountable, isTruthy } from "./semantics.js";

const NONE = scalar(null);

/** A function of the items of its first argument. */
function onItems(compute: (items: Value[], call: Invocation) => Value | undefined, ignoresOrder = false): Builtin {
  return (call) => {
    const [source] = call.args;
    const items = !source
      ? []
      : ignoresOrder && source.kind === "dict"
        ? [...source.entries.values()].map(([key]) => key)
        : itemsOf(source, call.run);
    if (source && items) call.run.wish(source, { length: items.length > 0 ? 0 : 1 });
    return items && [...call.keywords.keys()].every((name) => ignoresOrder && name === "key")
      ? compute([...items], call)
      : undefined;
  };
}

function changing<K extends "list" | "dict">(
  kind: K,
  change: (self: ValueOf<K>, call: Invocation) => Value | undefined,
): Builtin {
  return (call) => {
    if (call.self?.kind !== kind) return undefined;
    call.run.change(call.self);
    return change(call.self as ValueOf<K>, call);
  };
}

function pairsOf({ args: [source], keywords, run }: Invocation): [Value, Value][] | undefined {
  const items =
    source?.kind === "dict"
      ? [...source.entries.values()].map((pair) => list(pair))
      : source
        ? itemsOf(source, run)
        : [];
  const pairs = items?.map((pair) => (pair.kind === "list" ? pair.items : []));
  if (!pairs?.every((pair) => pair.length === 2 && isKey(pair[0]))) return undefined;
  return [
    ...(pairs as [Value, Value][]),
    ...[...keywords].map(([name, value]): [Value, Value] => [scalar(name), value]),
  ];
}

/** The entry for a key, null if there is none, and undefined if we cannot tell. */
function entryOf(self: Value | undefined, key: Value | undefined, run: Run): Value | null | undefined {
  if (self?.kind !== "dict" || !key || contains(self, key, run) === undefined) return undefined;
  return self.entries.get(keyOf(key))?.[1] ?? null;
}

function viewOf(part: (pair: [Value, Value]) => Value): Builtin {
  return ({ self, run }) => {
    if (self?.kind !== "dict") return undefined;
    run.wish(self, { length: self.entries.size > 0 ? 0 : 1 });
    return { ...list([...self.entries.values()].map(part)), isView: true };
  };
}

const extend = changing("list", ({ items }, { args, run }) => {
  const added = args[0] && itemsOf(args[0], run);
  return added && items.push(...added) <= MAX_SIZE ? NONE : undefined;
});

function extremeOf(sign: 1 | -1): Builtin {
  return (call) =>
    call.args.length > 1 && call.keywords.size === 0
      ? extreme(sign, call.args)
      : onItems((items) => extreme(sign, items))(call);
}

export const COLLECTIONS: Builtins = {
  list: onItems((items) => list(items)),
  tuple: onItems((items) => list(items, "tuple")),
  set: onItems(setOf),
  frozenset: onItems(setOf),
  iter: onItems((items) => list(items, "iterator")),
  reversed: onItems((items) => list(items.reverse(), "iterator")),
  any: onItems((items, { run }) =>
    items.some(isVague) ? undefined : scalar(items.some((item) => isTruthy(item, run))),
  ),
  all: onItems((items, { run }) =>
    items.some(isVague) ? undefined : scalar(items.every((item) => isTruthy(item, run))),
  ),
  sum: onItems((items, { args, run }) =>
    items.reduce((sum, item) => operate("+", sum, item, run), args[1] ?? scalar(0)),
  ),
  max: extremeOf(1),
  min: extremeOf(-1),
  enumerate: onItems((items, { args }) => {
    const start = args[1] ? numberOf(args[1]) : 0;
    return start === undefined
      ? undefined
      : list(
          items.map((item, at) => list([scalar(start + at), item], "tuple")),
          "iterator",
        );
  }),
  sorted: onItems((items, { keywords, run }) => {
    const key = keywords.get("key");
    const result = sortedBy(items, key ? items.map((item) => callFunction(key, [item], run)) : items);
    return result && list(result);
  }, true),
  zip: ({ args, run }) => {
    const columns = args.map((one) => itemsOf(one, run));
    if (columns.length === 0 || !columns.every((column) => column !== undefined)) return undefined;
    const length = Math.min(...columns.map((column) => column.length));
    return list(
      Array.from({ length }, (_, at) =>
        list(
          columns.map((column) => column[at]),
          "tuple",
        ),
      ),
      "iterator",
    );
  },
  range: ({ args }) => {
    const [start, end] = (args.length === 1 ? [scalar(0), ...args] : args).map(numberOf);
    if (args.length > 2 || start === undefined || end === undefined || end - start > MAX_SIZE) return undefined;
    return { ...list(Array.from({ length: Math.max(0, end - start) }, (_, at) => scalar(start + at))), isView: true };
  },
  dict: (call) => {
    const pairs = pairsOf(call);
    return pairs && dict(pairs);
  },
  "#slice": ({ args: [whole, ...bounds] }) => {
    const [start, end, step] = (primitivesOf(bounds) ?? [0, 0, 0]).map((bound) => bound ?? undefined) as number[];
    const text = textOf(whole);
    if (step !== undefined || !isCountable(whole)) return undefined;
    if (text !== undefined) return derived(scalar(text.slice(start, end)), whole);
    return whole.kind === "list" && !whole.isView ? list(whole.items.slice(start, end), whole.shape) : undefined;
  },
  "#add": (call) => {
    const [left, right] = call.args;
    return left.kind === "list" && !left.shape
      ? extend({ ...call, self: left, args: [right] }) && left
      : operate("+", left, right, call.run);
  },
  "#delete": (call) => COLLECTIONS["dict#pop"]({ ...call, self: call.args[0], args: [call.args[1]] }),
  "list#append": changing("list", ({ items }, { args }) => (items.push(args[0]) ? NONE : undefined)),
  "list#extend": extend,
  "list#insert": changing("list", ({ items }, { args }) =>
    numberOf(args[0]) === undefined ? undefined : items.splice(numberOf(args[0]) as number, 0, args[1]) && NONE,
  ),
  "list#pop": changing("list", (self, { args: [at = scalar(-1)], run }) => {
    run.wish(self, { variety: "present" });
    return numberOf(at) === undefined
      ? undefined
      : (self.items.splice(numberOf(at) as number, 1)[0] ?? run.crash("IndexError"));
  }),
  "list#copy": ({ self }) => (self?.kind === "list" ? list([...self.items]) : undefined),
  "dict#copy": ({ self }) => (self?.kind === "dict" ? dict([...self.entries.values()]) : undefined),
  "dict#get": ({ self, args: [key, fallback = NONE], run }) => {
    const entry = entryOf(self, key, run);
    return entry === null ? fallback : entry;
  },
  "dict#pop": changing("dict", (self, { args: [key, fallback], run }) => {
    const entry = entryOf(self, key, run);
    if (entry) self.entries.delete(keyOf(key));
    return entry === null ? (fallback ?? run.crash("KeyError")) : entry;
  }),
  "dict#setdefault": changing("dict", (self, { args: [key, fallback = NONE], run }) => {
    const entry = entryOf(self, key, run);
    if (entry === null) self.entries.set(keyOf(key), [key, fallback]);
    return entry === null ? fallback : entry;
  }),
  "dict#update": changing("dict", ({ entries }, call) => {
    const pairs = pairsOf(call);
    for (const pair of pairs ?? []) entries.set(keyOf(pair[0]), pair);
    return pairs && NONE;
  }),
  "set#add": changing("dict", ({ entries }, { args: [item] }) =>
    item && isKey(item) ? entries.set(keyOf(item), [item, item]) && NONE : undefined,
  ),
  "set#update": changing("dict", ({ entries }, { args, run }) => {
    const items = args.length === 1 ? itemsOf(args[0], run) : undefined;
    if (!items?.every(isKey)) return undefined;
    for (const item of items) entries.set(keyOf(item), [item, item]);
    return NONE;
  }),
  "dict#keys": viewOf(([key]) => key),
  "dict#values": viewOf(([, value]) => value),
  "dict#items": viewOf((pair) => list(pair, "tuple")),
};
