import type { CodeSymbol } from "../../graph/types.js";
import { isCallable } from "../access.js";
import { callFunction, functionValue } from "../evaluate/calls.js";
import { share } from "../evaluate/members.js";
import { attempt, Run } from "../evaluate/run.js";
import type { Value } from "../evaluate/values.js";
import { hasMissing, type Sample } from "../inputs/sample.js";
import { inputValue } from "../inputs/value-of.js";
import type { Check, Pen } from "../notation.js";
import type { Program } from "../program.js";
import type { Trial } from "./trial.js";

const MAX_CHECKS = 4;
const MAX_READERS = 4;

/** The methods through which a test can look at an object whose fields are hidden. */
function readersOf(owner: CodeSymbol, program: Program): CodeSymbol[] {
  const selfCount = program.dialect.language === "python" ? 1 : 0;
  return program
    .membersOf(owner)
    .filter(
      ({ isTarget, definition }) =>
        isTarget && (definition.parameters?.length ?? 0) === selfCount && !/^(?:_|constructor$)/.test(definition.name),
    )
    .slice(0, MAX_READERS)
    .filter(
      (method) =>
        isCallable(method, program) &&
        !program.functionOf(method)?.async &&
        program.functionOf(method)?.role !== "static",
    );
}

function readBack(name: string, value: Value, pen: Pen): Check[] {
  const { program } = pen;
  // A method that would change the object is no reader, and is stopped before it does.
  share(value, program);
  return (value.of ? readersOf(value.of, program) : []).flatMap((method) => {
    const run = new Run(program);
    const result = attempt(() => callFunction(functionValue(method, run, value), [], run));
    const actual = `${name}.${method.definition.name}${program.functionOf(method)?.role === "getter" ? "" : "()"}`;
    const isTelling = result && !run.doubt && (result.kind !== "scalar" || result.value != null);
    return isTelling ? program.dialect.notation.checks(actual, result, undefined, pen).slice(0, 1) : [];
  });
}

const states = new WeakMap<Sample, Value | undefined>();

function stateBefore(sample: Sample, program: Program): Value | undefined {
  if (!states.has(sample))
    states.set(
      sample,
      attempt(() => inputValue(sample, Object.assign(new Run(program), { isPreparing: true }))),
    );
  return states.get(sample);
}

/** What the call visibly changes in its receiver and arguments. `nameOf` gives the variable that holds each. */
export function changeChecks(
  { run, ending, inputs }: Trial,
  nameOf: (sample: Sample) => string,
  pen: Pen,
): [Sample, Check[]][] {
  const { notation, language } = pen.program.dialect;
  if (run.doubt || run.changed.size === 0 || ending.kind !== "result") return [];
  const keyOf = ({ actual, is, expected }: Check): string => `${actual} ${is} ${expected}`;
  return [...inputs].flatMap(([sample, after]): [Sample, Check[]][] => {
    if (sample.rest || sample.kind === "omitted" || hasMissing(sample) || !run.hasChanged(after)) return [];
    const before = stateBefore(sample, pen.program);
    if (!before) return [];
    const differing = (checksOf: (value: Value) => Check[]): Check[] => {
      const old = new Set(checksOf(before).map(keyOf));
      return checksOf(after).filter((check) => !old.has(keyOf(check)));
    };
    let changed = differing((value) =>
      notation.checks(nameOf(sample), value, sample.type, { ...pen, isThorough: true }),
    );
    if (changed.length === 0 && language !== "go") changed = differing((value) => readBack(nameOf(sample), value, pen));
    return changed.length > 0 ? [[sample, changed.slice(0, MAX_CHECKS)]] : [];
  });
}
