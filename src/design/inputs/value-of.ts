import { callFunction, functionValue, type Keywords, NO_KEYWORDS } from "../evaluate/calls.js";
import { construct } from "../evaluate/construction.js";
import { staticOf, symbolValue } from "../evaluate/members.js";
import { type Run, topFrame } from "../evaluate/run.js";
import { dict, isNothing, list, scalar, setOf, UNKNOWN, type Value } from "../evaluate/values.js";
import type { Expr, FunctionOutline } from "../outline.js";
import { argumentsIn, type Sample } from "./sample.js";

/** Scalars cannot change, and a wide struct has many. */
const scalars = new WeakMap<Sample, Value>();

/** A fresh value for the sample, which knows that it comes from it. */
export function inputValue(sample: Sample, run: Run): Value {
  const known = scalars.get(sample);
  if (known) return known;
  const plain = plainValue(sample, run);
  const isTyped = sample.kind === "omitted" || sample.kind === "record";
  const value = {
    ...((!isTyped && run.dialect.conform?.(plain, sample.type, run.program)) || plain),
    from: { sample },
  };
  if (sample.kind !== "made" && (value.kind === "scalar" || isNothing(value))) scalars.set(sample, value);
  return value;
}

function plainValue(sample: Sample, run: Run): Value {
  const { dialect, program } = run;
  const values = (): Value[] => sample.parts.map((part) => inputValue(part, run));
  switch (sample.kind) {
    case "omitted":
      return dialect.zero?.(sample.type, program) ?? scalar(undefined);
    case "missing":
      return { kind: "unknown", source: sample.name };
    case "scalar":
      return {
        kind: "scalar",
        value: sample.value,
        float: sample.number?.float,
        range: sample.number?.name === "Decimal" ? sample.number : undefined,
      };
    case "constant": {
      const { symbol, member } = sample.constant;
      return (member ? staticOf(symbol, member, program) : symbolValue(symbol, run)) ?? UNKNOWN;
    }
    case "list":
      return sample.shape === "set"
        ? setOf(values())
        : list(values(), dialect.language === "python" ? sample.shape : undefined);
    case "dict":
    case "record":
      return keyedValue(sample, run);
    case "made":
      return madeValue(sample, run);
    case "blank":
      return { kind: "object", fields: new Map(), of: sample.symbol, open: true, isBare: true };
    case "step":
      return UNKNOWN;
    case "function":
      return stubOf(values(), run);
    default:
      return sample.stock.value(values());
  }
}

function madeValue({ maker, parts }: Sample & { kind: "made" }, run: Run): Value {
  const { args, keywords } = argumentValues(argumentsIn(parts), run);
  run.site = undefined;
  const value =
    run.dialect.language === "go"
      ? callFunction(symbolValue(maker, run), args, run)
      : construct(maker, args, keywords, run);
  for (const step of parts) {
    if (step.kind !== "step") continue;
    const given = argumentValues(step.parts, run);
    const result = callFunction(functionValue(step.method, run, value), given.args, run, given.keywords);
    const hasFailed = run.dialect.language === "go" && result.kind === "object" && result.builtin === "error";
    if (hasFailed) run.crash("error");
  }
  return value;
}

function keyedValue(sample: Sample & { kind: "dict" | "record" }, run: Run): Value {
  const { language } = run.dialect;
  const isDictionary = sample.kind === "dict" ? sample.shape || language !== "javascript" : sample.keyed;
  const given: [string, Value][] = [];
  const absent = new Map<string, Value>();
  const pairs: [Value, Value][] = [];
  for (const part of sample.parts) {
    const value = inputValue(part, run);
    if (part.kind === "omitted" && language !== "go") absent.set(part.name, value);
    else if (isDictionary) pairs.push([scalar(part.key ?? part.name), value]);
    else given.push([part.name, value]);
  }
  if (isDictionary) return dict(pairs);
  if (language !== "go") return { kind: "object", fields: new Map(given), absent };
  const pointer = run.program.resolve(sample.type).kind === "pointer";
  return { kind: "object", fields: new Map(given), of: sample.kind === "record" ? sample.symbol : undefined, pointer };
}

const RESULT: Expr = { kind: "name", name: "result", line: 0, text: "result" };
const STUB: FunctionOutline = {
  kind: "function",
  line: 0,
  parameters: [],
  results: [],
  body: [{ kind: "return", line: 0, value: RESULT }],
};

function stubOf(results: Value[], run: Run): Value {
  const closure = topFrame(run.path);
  const result = results.length > 1 ? list(results, "tuple") : (results[0] ?? scalar(run.dialect.nothing));
  closure.scope.variables.set("result", result);
  return { kind: "function", outline: { ...STUB }, path: run.path, closure };
}

/** The arguments of a call, and the value made for each sample. */
export function argumentValues(samples: Sample[], run: Run): { args: Value[]; keywords: Keywords; values: Value[] } {
  const values = samples.map((sample) => inputValue(sample, run));
  const args: Value[] = [];
  const named: [string, Value][] = [];
  samples.forEach((sample, position) => {
    const value = values[position];
    if (sample.keyword) named.push([sample.name, value]);
    else if (!sample.rest) args.push(value);
    else if (value.kind === "list") {
      // Python cannot leave an argument out and still give further positional ones.
      const hasHole = samples.slice(0, position).some(({ kind }) => kind === "omitted");
      if (hasHole && value.items.length > 0 && run.dialect.language === "python") run.crash("SyntaxError");
      args.push(...value.items.map((item) => ({ ...item, from: item.from && { ...item.from, rest: sample } })));
    }
  });
  return { args, keywords: named.length > 0 ? new Map(named) : NO_KEYWORDS, values };
}
