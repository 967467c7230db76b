import type { CodeSymbol } from "../../graph/types.js";
import { type ExprOf, type FunctionOutline, visitExprs } from "../outline.js";
import { assign } from "./assignment.js";
import { construct, initialize } from "./construction.js";
import { evaluate, evaluateItems, isSkipped, SKIPPED } from "./expressions.js";
import { superOf } from "./members.js";
import { Abandoned, type Frame, Lost, type Run, Scope, Thrown } from "./run.js";
import { executeAll } from "./statements.js";
import { dict, isNothing, list, object, scalar, UNKNOWN, type Value, type ValueOf } from "./values.js";

const MAX_DEPTH = 8;

export type Keywords = ReadonlyMap<string, Value>;
export const NO_KEYWORDS: Keywords = new Map();

/** A call of something from outside the project. */
export interface Invocation {
  args: Value[];
  keywords: Keywords;
  self: Value | undefined;
  run: Run;
}

export function functionValue(symbol: CodeSymbol, run: Run, self?: Value): Value {
  const outline = run.program.functionOf(symbol);
  if (!outline || outline.wrapped) return UNKNOWN;
  const owner = outline.role === "static" && self?.kind === "object" ? self.of : undefined;
  return {
    kind: "function",
    outline,
    path: symbol.file.path,
    symbol,
    self: owner ? { kind: "class", symbol: owner } : self,
  };
}

export function evaluateCall(expr: ExprOf<"call">, frame: Frame, run: Run): Value {
  const isSuper = expr.callee.kind === "super";
  const callee = isSuper ? superOf("constructor", frame, run) : evaluate(expr.callee, frame, run);
  if (isNothing(callee)) {
    run.wish(callee, { variety: "present" });
    return isSkipped(expr, callee) ? SKIPPED : run.crash("TypeError");
  }
  let args = evaluateItems(expr.args, frame, run);
  const keywords = new Map<string, Value>();
  for (const { name, spread, value } of expr.args) {
    if (name !== undefined) keywords.set(name, run.program.secrets.bound(name, evaluate(value, frame, run)));
    if (spread !== "keywords") continue;
    const given = evaluate(value, frame, run);
    if (given.kind !== "dict") args = undefined;
    else for (const [key, [, item]] of given.entries) keywords.set(String(key), item);
  }
  run.site = expr;
  if (!args) return callUnknown([], run);
  if (expr.construct && callee.kind === "function" && callee.symbol)
    return construct(callee.symbol, args, keywords, run);
  return callFunction(callee, args, run, keywords);
}

export function callFunction(callee: Value, args: Value[], run: Run, keywords = NO_KEYWORDS): Value {
  const { site } = run;
  let result: Value | undefined;
  if (callee.kind === "class") result = construct(callee.symbol, args, keywords, run);
  else if (callee.kind === "function" && run.depth < MAX_DEPTH) result = invoke(callee, args, keywords, run);
  else if (callee.kind === "type" && args.length === 1) {
    result = run.dialect.call("#convert", { args: [callee, args[0]], keywords, self: undefined, run });
  } else if (callee.kind === "external" && callee.name.startsWith("#super:") && callee.self?.kind === "object") {
    initialize(callee.self, Number(callee.name.slice("#super:".length)), args, keywords, run);
    result = scalar(run.dialect.nothing);
  } else if (callee.kind === "external")
    result = run.dialect.call(callee.name, { args, keywords, self: callee.self, run });
  run.site = site;
  return (
    result ??
    callUnknown(
      [...args, ...keywords.values(), ...(callee.kind === "external" && callee.self ? [callee.self] : [])],
      run,
    )
  );
}

/** Code that we cannot see may do anything with its arguments, and may fail. */
export function callUnknown(args: Value[], run: Run): Value {
  const result = run.unsure();
  for (const argument of args) {
    run.escape(argument);
    if (argument.kind !== "function" || !argument.closure) continue;
    const { scope } = argument.closure;
    visitExprs(argument.outline, (expr) => {
      const name = expr.kind === "assign" && expr.target.kind === "name" ? expr.target.name : undefined;
      if (name) scope.holderOf(name)?.variables.set(name, UNKNOWN);
      if (expr.kind === "name") run.escape(scope.holderOf(expr.name)?.variables.get(expr.name) ?? UNKNOWN);
    });
  }
  const { site } = run;
  for (const { handler, frame } of site ? run.guards.splice(0) : []) {
    const key = `${frame.path}\0${handler.line}`;
    if (site && run.assume({ key, site, handler, symbol: frame.symbol }, false)) {
      throw new Thrown({ kind: "unknown", source: key }, run.location);
    }
  }
  return result;
}

/** Evaluates a function's body, whatever wraps it. */
export function invoke(callee: ValueOf<"function">, args: Value[], keywords: Keywords, run: Run): Value {
  const { outline, closure, symbol } = callee;
  const scope = new Scope(closure?.scope);
  const frame: Frame = {
    path: callee.path,
    scope,
    functionScope: scope,
    symbol: symbol ?? closure?.symbol,
    self: outline.self ? callee.self : closure?.self,
    isHelper: symbol && symbol !== run.focus && run.depth >= run.focusDepth && run.entered.has(run.focus as CodeSymbol),
    resultNames: outline.resultNames,
    yielded: outline.generator ? [] : undefined,
  };
  if (symbol) run.entered.add(symbol);
  const { path, site } = run;
  run.path = frame.path;
  run.depth++;
  if (symbol && symbol === run.focus) run.focusDepth = run.depth;
  try {
    // Python lets a method be called through its class, with the receiver first.
    const isUnbound = outline.self && outline.role !== "static" && callee.self?.kind === "class";
    if (isUnbound) frame.self = args[0];
    bind(outline, isUnbound ? args.slice(1) : args, keywords, frame, run);
    const result = runBody(outline, frame, run);
    if (frame.yielded) return outline.async ? run.unsure() : list(frame.yielded, "iterator");
    return outline.async ? promiseOf(result) : result;
  } catch (error) {
    if (error instanceof Abandoned || (error instanceof Lost && frame.isHelper && !run.isSpent)) {
      run.site = site;
      return callUnknown([...args, callee.self ?? UNKNOWN], run);
    }
    if (!(error instanceof Thrown)) throw error;
    if (outline.async) return rejection(error);
    // A generator fails only once it is read that far.
    if (frame.yielded && run.depth > 1) run.unsure();
    throw error;
  } finally {
    run.depth--;
    run.path = path;
  }
}

function runBody(outline: FunctionOutline, frame: Frame, run: Run): Value {
  const { conform, nothing } = run.dialect;
  let exit: ReturnType<typeof executeAll>;
  try {
    exit = executeAll(outline.body, frame, run);
  } finally {
    for (const call of frame.deferred?.reverse() ?? []) call();
  }
  const named = outline.resultNames?.map((name) => frame.functionScope.variables.get(name) ?? UNKNOWN);
  const result = (named && (named.length === 1 ? named[0] : list(named, "tuple"))) ?? exit?.value ?? scalar(nothing);
  const { results } = outline;
  if (!conform || results.length === 0) return result;
  if (results.length === 1) return conform(result, results[0], run.program);
  if (result.kind !== "list") return result;
  return list(
    result.items.map((item, position) => conform(item, results[position], run.program)),
    "tuple",
  );
}

function bind(outline: FunctionOutline, args: Value[], keywords: Keywords, frame: Frame, run: Run): void {
  const { dialect, program } = run;
  const { variables } = frame.scope;
  if (outline.self) {
    const self = frame.self ?? UNKNOWN;
    variables.set(outline.self, outline.receiver ? (dialect.conform?.(self, outline.receiver, program) ?? self) : self);
  }
  const unused = new Map(keywords);
  outline.parameters.forEach((parameter, position) => {
    const { name, initial, rest } = parameter;
    let value = (parameter.keywordOnly ? undefined : args[position]) ?? unused.get(name);
    unused.delete(name);
    if (rest === "keywords") value = dict([...unused].map(([key, item]) => [scalar(key), item]));
    else if (rest) value = restOf(args.slice(position), run);
    else if (!value || (value.kind === "scalar" && value.value === undefined)) {
      if (!initial && !value && dialect.language === "python") run.crash("TypeError");
      const fallback = initial ? program.secrets.bound(name, evaluate(initial, frame, run)) : scalar(undefined);
      value = value?.from ? { ...fallback, from: value.from } : fallback;
    }
    value = dialect.conform?.(value, parameter.type, program) ?? value;
    if (parameter.pattern) assign(parameter.pattern, value, frame, run, "function");
    else variables.set(name, program.secrets.bound(name, value));
  });
  outline.resultNames?.forEach((name, position) => {
    variables.set(name, dialect.zero?.(outline.results[position], program) ?? UNKNOWN);
  });
}

function restOf(items: Value[], run: Run): Value {
  const { language } = run.dialect;
  if (language === "go" && items.length === 0) return { kind: "list", items, nil: true };
  const whole = items[0]?.from?.rest;
  return { ...list(items, language === "python" ? "tuple" : undefined), from: whole && { sample: whole } };
}

const rejections = new WeakMap<object, Thrown>();

export function promiseOf(value: Value): Value {
  return isPromise(value) ? value : object({ "#value": value }, "Promise");
}

export function rejection(thrown: Thrown): Value {
  const promise = object({}, "Promise");
  rejections.set(promise.fields, thrown);
  return promise;
}

export function isPromise(value: Value): value is ValueOf<"object"> & { builtin: "Promise" } {
  return value.kind === "object" && value.builtin === "Promise";
}

export function awaited(value: Value): Value {
  if (!isPromise(value)) return value;
  const thrown = rejections.get(value.fields);
  if (thrown) throw thrown;
  return value.fields.get("#value") ?? UNKNOWN;
}
