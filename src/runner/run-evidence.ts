import type { Study } from "../analyze.js";
import { InputError } from "../errors.js";
import { gatherEvidence } from "../evidence/index.js";
import { tally } from "../evidence/results/tally.js";
import type { Evidence, TargetEvidence } from "../evidence/types.js";
import type { CodeSymbol } from "../graph/types.js";
import { canMeasure } from "./choose.js";
import type { Attempt, LocatedRecord } from "./session.js";
import type { Trial } from "./trial.js";

/** The evidence from before the run, with the run's own results and coverage. */
export async function evidenceAfter(study: Study, before: Evidence, trials: Trial[]): Promise<Evidence> {
  const attempts = trials.map((trial) => trial.first);
  for (const { noCoverage } of attempts.filter((attempt) => attempt.records)) {
    if (noCoverage) study.code.warn({ code: "coverage_unavailable", message: noCoverage });
  }
  const own = tally(
    trials.flatMap((trial) => trial.records),
    (record) => (record as LocatedRecord).path,
  );
  const rerun = new Set(own.map(({ path, name }) => `${path} ${name}`));
  const results = [...own, ...before.results.filter(({ path, name }) => !rerun.has(`${path} ${name}`))];
  const measured = attempts.filter(({ coverageFile, records }) => coverageFile && records?.some(hasRun));
  return { ...(measured.length > 0 ? await withCoverage(study, before, measured) : before), results };
}

function hasRun({ status, isError }: LocatedRecord): boolean {
  return status !== "skipped" && !isError;
}

async function withCoverage({ code, facts, change }: Study, before: Evidence, attempts: Attempt[]): Promise<Evidence> {
  const coverage = [...code.request.coverage, ...attempts.flatMap((attempt) => attempt.coverageFile ?? [])];
  let after: Evidence;
  try {
    after = await gatherEvidence({ ...code, request: { ...code.request, coverage, results: [] } }, facts, change);
  } catch (error) {
    // The results of the tests are worth having all the same.
    if (!(error instanceof InputError)) throw error;
    code.warn({ code: "coverage_unavailable", message: error.message });
    return before;
  }
  const launches = new Map(
    attempts.flatMap(({ launch, records }) => {
      const unloaded = new Set(records?.filter((one) => one.isError && one.status === "failed").map((one) => one.path));
      return launch.tests.filter((path) => !unloaded.has(path)).map((path) => [path, launch] as const);
    }),
  );
  // A line is known to be unexecuted only if every test that might execute it ran, with coverage on.
  const isDecided = (symbol: CodeSymbol): boolean =>
    code.reach.testsOf(symbol, 0).every(({ path }) => {
      const launch = launches.get(path);
      return launch !== undefined && canMeasure(launch, symbol.file);
    });
  const of = (symbol: CodeSymbol): TargetEvidence => {
    const evidence = after.of(symbol);
    const { state } = evidence.coverage ?? {};
    if ((state !== "partial" && state !== "not_executed") || isDecided(symbol)) return evidence;
    const earlier = before.of(symbol);
    return { ...earlier, coverage: earlier.coverage ?? { state: "no_data", missed_lines: [] } };
  };
  return { ...after, of };
}
