import type { CodeSymbol } from "../../graph/types.js";
import { awaited, callFunction, invoke, isPromise } from "../evaluate/calls.js";
import { construct } from "../evaluate/construction.js";
import { symbolValue } from "../evaluate/members.js";
import { Lost, Run, Thrown } from "../evaluate/run.js";
import { isNothing, list, UNKNOWN, type Value } from "../evaluate/values.js";
import { argumentsIn, inputsOf, type Sample, type Scenario } from "../inputs/sample.js";
import { argumentValues, inputValue } from "../inputs/value-of.js";
import { ANY, type FunctionOutline, type Stmt } from "../outline.js";
import type { Program } from "../program.js";

export type Ending =
  | { kind: "result"; value: Value }
  /** The code throws an error, or returns one as Go does. */
  | { kind: "failure"; error: Value; isThrown: boolean; path: string; line: number; statement?: Stmt }
  /** The input is no valid one: it cannot be built, or the language itself objects to it. */
  | { kind: "invalid"; place: string };

/** A scenario, and what the code does with it. */
export interface Trial {
  scenario: Scenario;
  run: Run;
  ending: Ending;
  /** The receiver and the arguments as the call leaves them. */
  inputs: Map<Sample, Value>;
  /** How many of the scenario's stages it came to. */
  stages: number;
  /** The call gives a promise, which a function may do without being async. `ending` is how that settles. */
  isAwaited: boolean;
}

export function tryScenario(scenario: Scenario, program: Program): Trial {
  const run = new Run(program, scenario.forced);
  const inputs = new Map<Sample, Value>();
  const { callee, receiver } = scenario;
  const outline = program.functionOf(callee) as FunctionOutline;

  let ending: Ending;
  let stages = 0;
  let isAwaited = false;
  const settled = (value: Value): Value => {
    isAwaited = isPromise(value);
    return awaited(value);
  };
  run.path = callee.file.path;
  run.isPreparing = true;
  run.focus = scenario.focus;
  try {
    if (receiver) inputs.set(receiver, inputValue(receiver, run));
    const [{ args, keywords }, ...later] = [outline, ...scenario.stages].map((_, stage) => {
      const samples = argumentsIn(scenario.args, stage);
      const given = argumentValues(samples, run);
      for (const [position, sample] of samples.entries()) inputs.set(sample, given.values[position]);
      return given;
    });

    run.startCall(!inputsOf(scenario).some((sample) => sample.kind === "made" && isDoubtful(sample)));
    if (outline.wrapped) run.unsure();
    const owner = program.ownerOf(callee);
    const self = receiver ? inputs.get(receiver) : owner && symbolValue(owner, run);
    // The receiver's class may be an heir that has a method of its own by this name.
    if (
      self?.kind === "object" &&
      self.of &&
      program.methodOf(self.of, callee.definition.name, { setter: outline.role === "setter" }) !== callee
    )
      run.unsure();
    const first =
      outline.role === "constructor"
        ? construct(owner ?? callee, args, keywords, run)
        : settled(invoke({ kind: "function", outline, path: run.path, symbol: callee, self }, args, keywords, run));
    const value = later.reduce((inner, given) => {
      stages++;
      return settled(callFunction(inner, given.args, run, given.keywords));
    }, first);
    // A draft reads a generator to its end.
    const isListed = outlineOf(scenario, program).generator && value.kind === "list";
    ending = returnedFailure(value, callee, outlineOf(scenario, program), run) ?? {
      kind: "result",
      value: isListed ? list(value.items) : run.current(value),
    };
  } catch (error) {
    if (error instanceof Lost) {
      run.unsure();
      ending = { kind: "result", value: UNKNOWN };
    } else if (!(error instanceof Thrown)) throw error;
    else if (run.isPreparing || (!error.statement && error.value.kind !== "unknown")) {
      ending = { kind: "invalid", place: `${error.at.path}:${error.at.line}` };
    } else ending = { kind: "failure", error: error.value, isThrown: true, ...error.at, statement: error.statement };
  }
  return { scenario, run, ending, inputs, stages, isAwaited };
}

/** It lacks a part, or has one whose type is only guessed. */
function isDoubtful({ kind, type, parts }: Sample): boolean {
  const isGuessed =
    kind !== "omitted" && kind !== "made" && (type === ANY || (type.kind === "union" && type.options.includes(ANY)));
  return kind === "missing" || isGuessed || parts.some(isDoubtful);
}

/** The function whose result the scenario gives. */
export function outlineOf({ callee, stages }: Scenario, program: Program): FunctionOutline {
  return stages.at(-1)?.outline ?? (program.functionOf(callee) as FunctionOutline);
}

export function returnsError({ results }: FunctionOutline): boolean {
  const last = results.at(-1);
  return last?.kind === "opaque" && last.name === "error";
}

function returnedFailure(value: Value, callee: CodeSymbol, outline: FunctionOutline, run: Run): Ending | undefined {
  if (!returnsError(outline)) return undefined;
  const error = outline.results.length > 1 && value.kind === "list" ? (value.items.at(-1) as Value) : value;
  const statement = run.returns.get(callee);
  if (isNothing(error) || statement?.kind !== "return") return undefined;
  const isPassedOn = run.assumptions.at(-1)?.forced && statement.error;
  if (error.kind === "unknown" && !isPassedOn) return undefined;
  return { kind: "failure", error, isThrown: false, path: callee.file.path, line: statement.line, statement };
}
