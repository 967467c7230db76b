import type { CodeSymbol } from "../../graph/types.js";
import type { ConstantName, Value } from "../evaluate/values.js";
import type { Names } from "../notation.js";
import type { Expr, FunctionOutline, Handler, Primitive, Type, TypeOf } from "../outline.js";

/** A ready value of a well-known type. */
export interface Stock {
  /** The parts of it that a case may vary. */
  slots?: Slot[];
  code(names: Names, parts: string[]): string;
  value(parts: Value[]): Value;
}

/** A place that takes an input: a parameter, a field or an element. */
export interface Slot {
  name: string;
  type: Type;
  /** It may be left out. */
  optional?: boolean;
  /** It is passed by its name. */
  keyword?: boolean;
  /** Its items are passed one by one. */
  rest?: boolean;
  /** In a dictionary: its key. */
  key?: Primitive;
  /** It is an argument of the function that the call returns: 1 for the first such call. */
  stage?: number;
}

export type Form = { parts: Sample[] } & (
  | { kind: "omitted" }
  /** We cannot make one. */
  | { kind: "missing" }
  | { kind: "scalar"; value: Primitive; number?: TypeOf<"number"> }
  | { kind: "constant"; constant: ConstantName }
  | { kind: "list"; shape?: "set" | "tuple" }
  | { kind: "dict"; shape?: "Map" }
  | { kind: "record"; symbol?: CodeSymbol; keyed?: boolean }
  /** What a class, or a constructor function of Go, gives for `parts`. */
  | { kind: "made"; maker: CodeSymbol }
  /** An instance whose constructor has not run, for a method that needs none of its state. */
  | { kind: "blank"; symbol: CodeSymbol }
  /** Among the parts of a made object: a method that is then called on it. */
  | { kind: "step"; method: CodeSymbol }
  /** A function that only returns `parts`. */
  | { kind: "function" }
  | { kind: "stock"; stock: Stock }
);

/** One input, as data that can be evaluated, varied and printed. Never changed once made. */
export type Sample = Slot & Form;

/** One call to try. */
export interface Scenario {
  callee: CodeSymbol;
  /** The function whose cases are sought: the callee, or a private one that it leads to. */
  focus: CodeSymbol;
  receiver?: Sample;
  args: Sample[];
  /** The functions that the call returns in turn, each called itself, in Go perhaps through `method`. */
  stages: { outline: FunctionOutline; method?: string }[];
  /** Conditions that are taken to go a certain way, and handlers that are taken to run. */
  forced: ReadonlyMap<Expr | Handler, boolean>;
}

export const OMITTED: Form = { kind: "omitted", parts: [] };
export const MISSING: Form = { kind: "missing", parts: [] };

export function scalarForm(value: Primitive, number?: TypeOf<"number">): Form {
  return { kind: "scalar", value, number, parts: [] };
}

export function fill({ name, type, optional, keyword, rest, key, stage }: Slot, form: Form): Sample {
  return { ...form, name, type, optional, keyword, rest, key, stage };
}

export function inputsOf({ receiver, args }: Scenario): Sample[] {
  return receiver ? [receiver, ...args] : args;
}

export function hasMissing(sample: Sample): boolean {
  return sample.kind === "missing" || sample.parts.some(hasMissing);
}

/** The scenario with one sample, at any depth, exchanged. */
export function replaced(scenario: Scenario, old: Sample, fresh: Sample): Scenario {
  const swap = (sample: Sample): Sample => {
    if (sample === old) return fresh;
    for (let position = 0; position < sample.parts.length; position++) {
      const part = swap(sample.parts[position]);
      if (part !== sample.parts[position]) return { ...sample, parts: sample.parts.with(position, part) };
    }
    return sample;
  };
  return { ...scenario, receiver: scenario.receiver && swap(scenario.receiver), args: scenario.args.map(swap) };
}

const signatures = new WeakMap<Sample, string>();

/** Equal for samples of one slot that mean the same. */
export function signatureOf(sample: Sample): string {
  if (sample.kind === "omitted") return "";
  if (sample.kind === "scalar") return `${JSON.stringify(sample.value)}`;
  if (sample.kind === "constant") return `${sample.constant.symbol.id}.${sample.constant.member}`;
  let signature = signatures.get(sample);
  if (signature === undefined) {
    const parts = sample.parts.map((part) => (part.key === undefined ? "" : `${part.key}:`) + signatureOf(part));
    signature = `${sample.kind === "made" ? sample.maker.id : sample.kind}(${parts.join()})`;
    signatures.set(sample, signature);
  }
  return signature;
}

/** The smallest parts in which `sample` differs from `base`, each with the way to it. */
export function differences(sample: Sample, base: Sample | undefined, path = sample.name): [string, Sample][] {
  if (base && signatureOf(sample) === signatureOf(base)) return [];
  const isSameShape =
    (sample.kind === "stock" && base?.kind === "stock") ||
    (sample.kind === "step" && base?.kind === "step") ||
    (sample.kind === "record" && base?.kind === "record" && sample.symbol === base.symbol) ||
    (sample.kind === "made" && base?.kind === "made" && sample.maker === base.maker);
  if (!isSameShape || sample.parts.length !== base.parts.length) return [[path, sample]];
  const pathTo = ({ name }: Sample): string =>
    sample.kind === "record" && sample.keyed ? `${path}["${name}"]` : `${path}.${name}`;
  return sample.parts.flatMap((part, position) => differences(part, base.parts[position], pathTo(part)));
}

/** The arguments of a made object's constructor, or those of one stage of a call. */
export function argumentsIn(samples: Sample[], stage = 0): Sample[] {
  return samples.filter((one) => one.kind !== "step" && (one.stage ?? 0) === stage);
}
