import type { CodeSymbol } from "../../graph/types.js";
import { isCallable } from "../access.js";
import { inputsOf, replaced, type Sample, type Scenario } from "../inputs/sample.js";
import type { Sampler } from "../inputs/sampler.js";
import { guessTypes } from "../inputs/usage.js";
import { outlineOf, type Trial, tryScenario } from "./trial.js";

const MAX_STAGES = 2;
/** Methods that put something into their object. */
const FILLS = /^(?:add|append|push|put|insert|register|enqueue|deposit|credit|receive|record|set$)/i;

/** The first call to try: typical input, with the values of the project's own factories where it has them. */
export function startOf(callee: CodeSymbol, focus: CodeSymbol, sampler: Sampler): Trial {
  const { program } = sampler;
  const adopt = (sample: Sample): Sample => program.factories.adopt(sample, callee, sampler);
  const args = sampler.argumentsOf(program.parametersOf(callee)).map(adopt);
  const receiver = sampler.receiverOf(callee);
  const scenario: Scenario = {
    callee,
    focus,
    receiver: receiver && adopt(receiver),
    args,
    stages: [],
    forced: new Map(),
  };
  return followed(
    inputsOf(scenario).reduce((current, sample) => filled(current, sample, sampler), tryScenario(scenario, program)),
    sampler,
  );
}

/** An empty cart shows little, so an object is first filled through a method of its own, if that changes what happens. */
function filled(before: Trial, sample: Sample, sampler: Sampler): Trial {
  const { program } = sampler;
  const owner = before.inputs.get(sample)?.of;
  if (sample.kind !== "made" || !owner) return before;
  const method = program
    .membersOf(owner)
    .find(
      (one) =>
        FILLS.test(one.definition.name) && one.isTarget && one !== before.scenario.callee && isCallable(one, program),
    );
  const outline = method && program.functionOf(method);
  if (!method || !outline || outline.role || outline.async || outline.parameters.length === 0) return before;
  const step: Sample = {
    kind: "step",
    name: method.definition.name,
    type: sample.type,
    method,
    parts: sampler.argumentsOf(program.parametersOf(method), 1),
  };
  const after = tryScenario(replaced(before.scenario, sample, { ...sample, parts: [...sample.parts, step] }), program);
  const wayOf = ({ run, ending }: Trial): string =>
    `${run.decisions.map(({ outcome }) => outcome)} ${run.steps} ${ending.kind === "result" && ending.value.kind === "scalar" && ending.value.value}`;
  const isWorse =
    after.ending.kind === "invalid" ||
    after.run.doubt ||
    (after.ending.kind === "failure" && before.ending.kind === "result");
  return isWorse || wayOf(after) === wayOf(before) ? before : after;
}

/** What a middleware or a decorator does lies in the function that it returns, so that is called too. */
function followed(trial: Trial, sampler: Sampler): Trial {
  const { scenario, ending } = trial;
  const { program } = sampler;
  const value = ending.kind === "result" ? ending.value : undefined;
  const { results, role } = outlineOf(scenario, program);
  if (
    value?.kind !== "function" ||
    !value.closure ||
    value.from ||
    trial.isAwaited ||
    role ||
    scenario.stages.length === MAX_STAGES
  )
    return trial;
  const declared = results.length === 1 ? program.resolve(results[0]) : undefined;
  const isHandler = declared?.kind === "opaque" && /^net\/http\.Handler(?:Func)?$/.test(declared.name);
  if (program.dialect.language === "go" && !isHandler && declared?.kind !== "function") return trial;
  const stage = scenario.stages.length + 1;
  const args = sampler
    .argumentsOf(guessTypes(value.outline, value.path, program))
    .map((sample) => ({ ...sample, stage }));
  const stages = [...scenario.stages, { outline: value.outline, method: isHandler ? "ServeHTTP" : undefined }];
  return followed(tryScenario({ ...scenario, args: [...scenario.args, ...args], stages }, program), sampler);
}
