import { expectationsOf } from "../../evidence/expectations/index.js";
import type { Location } from "../../report/types/common.js";
import { differences } from "../inputs/sample.js";
import type { Pen } from "../notation.js";
import { errorFacts } from "./expectation.js";
import type { Finding } from "./select.js";
import type { Trial } from "./trial.js";

/** A test that has the case: one with the very values that make it, or else one that expects its error. */
export function existingTest({ trial, decision, reason }: Finding, typical: Trial, pen: Pen): Location | undefined {
  const { code } = pen.program;
  const { callee, args, forced, receiver } = trial.scenario;
  if (code.reach.of(callee) !== "direct") return undefined;
  const expectations = expectationsOf(code);
  const changed = args.filter((sample, position) =>
    reason === "typical" ? sample.kind !== "omitted" : differences(sample, typical.scenario.args[position]).length > 0,
  );
  const isPlain = changed.length > 0 && forced.size === 0 && receiver === typical.scenario.receiver;
  const literals = changed.flatMap((one) => (one.kind === "scalar" ? [[one.name, JSON.stringify(one.value)]] : []));
  const exact =
    isPlain && literals.length === changed.length
      ? expectations.testPassing(callee, Object.fromEntries(literals))
      : undefined;
  // A limit is tested only by its very value.
  if (exact || trial.ending.kind !== "failure" || decision?.edge) return exact;
  const { symbol, outside, message } = errorFacts(trial.ending.error, pen);
  return expectations.testExpecting(callee, { type: symbol?.name ?? outside?.split(".").at(-1), message });
}
