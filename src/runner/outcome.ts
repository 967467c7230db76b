import type { Study } from "../analyze.js";
import type { Codebase } from "../codebase.js";
import { escapeRegex } from "../collections.js";
import type { SelectedTest } from "../report/types/change.js";
import type { Outcome } from "../report/types/run.js";
import { count } from "../report/wording/count.js";
import type { Attempt, LocatedRecord } from "./session.js";
import { hasFailed, type Trial } from "./trial.js";

export interface Finding {
  outcome: Outcome;
  reason: string;
}

const GRAVEST_FIRST: Outcome[] = [
  "ABORTED_SAFETY",
  "FAIL_PRODUCT",
  "FAIL_TEST_HARNESS",
  "BLOCKED",
  "INCONCLUSIVE",
  "FLAKY",
];

const MISSING_PACKAGE = /ModuleNotFoundError|Cannot find (module|package) '[^./]|no required module provides/;

const hasPassed = (record: LocatedRecord): boolean => record.status === "passed";

export function gravest(findings: Finding[]): Outcome {
  return GRAVEST_FIRST.find((outcome) => findings.some((finding) => finding.outcome === outcome)) ?? "PASS";
}

/** All that keeps a run from being a plain pass, the gravest first. */
export function judgeRun(study: Study, tests: SelectedTest[], trials: Trial[], stopped: Attempt["stopped"]): Finding[] {
  const records = trials.flatMap((trial) => trial.records);
  // A runner's files may be spread over several commands, so they are held to "some test passed" together.
  const firsts = trials.map((trial) => trial.first);
  const runs = Map.groupBy(firsts, ({ launch }) => `${launch.setup.name} ${launch.setup.cwd}`);
  const findings = [
    ...ofRecords(study, records),
    ...ofStop(stopped),
    ...firsts.flatMap((first) => ofProcess(study, first)),
    ...[...runs.values()].flatMap((attempts) => ofEmptiness(study, attempts)),
    ...ofUnknownRunners(tests, trials),
  ];
  if (findings.length === 0) findings.push(...ofUnexercisedTargets(tests, records));
  const distinct = [...new Map(findings.map((finding) => [finding.reason, finding])).values()];
  return distinct.sort((a, b) => GRAVEST_FIRST.indexOf(a.outcome) - GRAVEST_FIRST.indexOf(b.outcome));
}

/** What is wrong with having no test to run. */
export function judgeChoice({ request }: Codebase, selected: SelectedTest[], chosen: SelectedTest[]): Finding[] {
  if (chosen.length > 0) return [];
  if (request.mode === "all") return [{ outcome: "FAIL_TEST_HARNESS", reason: "The project has no test to run." }];
  const reason = "The profile smoke leaves out every test that is needed. Use the profile regression.";
  return selected.some((test) => test.need !== "optional") ? [{ outcome: "INCONCLUSIVE", reason }] : [];
}

export function judgeAttempt(study: Study, attempt: Attempt): Outcome {
  return gravest([
    ...ofRecords(study, attempt.records ?? []),
    ...ofProcess(study, attempt),
    ...ofEmptiness(study, [attempt]),
  ]);
}

function ofRecords(study: Study, records: LocatedRecord[]): Finding[] {
  const isProductFault = ({ isError, details }: LocatedRecord): boolean => !isError || blamesChange(study, details);
  const failed = records.filter(hasFailed);
  const product = failed.filter(isProductFault).length;
  const flaky = records.filter((record) => hasPassed(record) && record.retries > 0).length;
  const counted: [Outcome, number, string][] = [
    ["FAIL_PRODUCT", product, `${count(product, "test")} failed.`],
    [
      "FAIL_TEST_HARNESS",
      failed.length - product,
      `${count(failed.length - product, "test")} could not be loaded or set up.`,
    ],
    ["FLAKY", flaky, `${count(flaky, "test")} failed, and then passed on a retry.`],
  ];
  return counted.filter(([, number]) => number > 0).map(([outcome, , reason]) => ({ outcome, reason }));
}

/** Changed code that does not compile, or that throws on import or in a fixture, is no fault of the tests. */
function blamesChange({ change, code }: Study, trace: string): boolean {
  const sources = (change?.summary.files ?? []).filter(({ path }) => code.project.byPath.get(path)?.kind === "source");
  return !MISSING_PACKAGE.test(trace) && sources.some(({ path }) => isPlaceIn(trace, path));
}

/** Whether a trace has a line of this file, as `src/tax.js:3` or `"src/tax.py", line 3`. */
function isPlaceIn(trace: string, path: string): boolean {
  return new RegExp(`(^|[\\s("']|\\./)${escapeRegex(path)}(:|", line)`).test(trace.replaceAll("\\", "/"));
}

function ofStop(stopped: Attempt["stopped"]): Finding[] {
  const late = "The tests were stopped at the time limit. Raise it if they need longer.";
  return stopped
    ? [{ outcome: "ABORTED_SAFETY", reason: stopped === "interrupt" ? "The run was interrupted." : late }]
    : [];
}

function ofProcess(study: Study, attempt: Attempt): Finding[] {
  const { launch, stopped, blocked, records, exitCode, exitExcused, log } = attempt;
  const { name } = launch.setup;
  const found = (outcome: Outcome, reason: string): Finding[] => [{ outcome, reason }];
  if (stopped) return ofStop(stopped);
  if (blocked) return found("BLOCKED", blocked);
  if (exitCode === null) return found("INCONCLUSIVE", `${name} was killed before it finished.`);
  if (records === null && exitCode === 0) return found("INCONCLUSIVE", `${name} ended without a record of its tests.`);
  if (exitCode === 0 || exitExcused || records?.some(hasFailed)) return [];
  if (records?.some(hasPassed)) {
    return found("INCONCLUSIVE", `${name} ended with exit code ${exitCode}, though it records no failed test.`);
  }
  if (blamesChange(study, log)) return found("FAIL_PRODUCT", `${name} could not load the changed code.`);
  return found("FAIL_TEST_HARNESS", `${name} ran no test, and ended with exit code ${exitCode}.`);
}

function ofEmptiness(study: Study, attempts: Attempt[]): Finding[] {
  const records = attempts.flatMap((attempt) => attempt.records ?? []);
  if (attempts.some((one) => ofProcess(study, one).length > 0) || records.some((one) => one.status !== "skipped"))
    return [];
  const { name } = attempts[0].launch.setup;
  const reason = records.length > 0 ? `${name} skipped every test.` : `${name} found no test to run.`;
  return [{ outcome: "FAIL_TEST_HARNESS", reason }];
}

function ofUnknownRunners(tests: SelectedTest[], trials: Trial[]): Finding[] {
  const launched = new Set(trials.flatMap((trial) => trial.first.launch.tests));
  const missed = tests.filter((test) => !launched.has(test.path));
  if (missed.length === 0) return [];
  const reason = `No runner that test-insight can drive takes ${count(missed.length, "test file")}, such as ${missed[0].path}.`;
  return [{ outcome: "BLOCKED", reason }];
}

/** Other files passing says nothing of a target whose own tests were all skipped or never collected. */
function ofUnexercisedTargets(tests: SelectedTest[], records: LocatedRecord[]): Finding[] {
  const passing = new Set(records.filter(hasPassed).map((record) => record.path));
  if (passing.has(null)) return [];
  const exercised = new Set(tests.flatMap((test) => (passing.has(test.path) ? test.targets : [])));
  const id = tests.flatMap((test) => test.targets).find((target) => !exercised.has(target));
  return id ? [{ outcome: "INCONCLUSIVE", reason: `None of the tests that reach ${id} ran.` }] : [];
}
