import { fullName } from "../evidence/results/tally.js";
import { planLaunches } from "../frameworks/runners/commands.js";
import type { Attempt, LocatedRecord, PlannedStep, Session } from "./session.js";

/** One command, and the reruns of its files that failed. */
export interface Trial {
  /** The run of all its files that counts. */
  first: Attempt;
  /** Every one, in order. */
  attempts: Attempt[];
  /** One for each test, after the reruns. A pass with `retries` is flaky. */
  records: LocatedRecord[];
}

/** With more, one file that fails again settles the outcome, and the others are not retried. */
const MANY_FAILURES = 20;

export const hasFailed = (record: LocatedRecord): boolean => record.status === "failed";

const keyOf = (record: LocatedRecord): string => `${record.path ?? record.classname}\0${fullName(record)}`;

/** Whole files are run again, since a test that fails after its neighbours may well pass alone. */
export async function runTrial(session: Session, step: PlannedStep): Promise<Trial> {
  const attempts = await attemptAll(session, step);
  const first = attempts[attempts.length - 1];
  const records = oneForEachName(first.records ?? []);
  const retries = await retry(session, step, records.filter(hasFailed));

  const again = oneForEachName(retries.flatMap((retry) => retry.records ?? []));
  const byKey = new Map(again.map((record) => [keyOf(record), record]));
  const byFile = Map.groupBy(again, (record) => record.path);
  const settled = records.map((record): LocatedRecord => {
    if (!hasFailed(record)) return record;
    // A fault in loading or in a hook leaves no record of its own once it is gone.
    const twin = byKey.get(keyOf(record));
    const reruns = twin ? [twin] : record.isError ? (byFile.get(record.path) ?? []) : [];
    if (reruns.some(hasFailed)) return { ...record, retries: record.retries + 1 };
    const hasPassed = reruns.some((rerun) => rerun.status === "passed");
    return hasPassed ? { ...record, status: "passed", retries: record.retries + 1 } : record;
  });
  return { first, attempts: [...attempts, ...retries], records: settled };
}

async function retry(session: Session, { launch }: PlannedStep, failed: LocatedRecord[]): Promise<Attempt[]> {
  const isUnplaced = failed.some((record) => record.path === null && !record.isError);
  const byFile = [...Map.groupBy(failed, (record) => record.path)].sort(([, a], [, b]) => a.length - b.length);
  const paths = isUnplaced ? launch.tests : byFile.flatMap(([path]) => path ?? []);
  const batches = failed.length > MANY_FAILURES ? [paths.slice(0, 1), paths.slice(1)] : [paths];
  const retries: Attempt[] = [];
  for (const batch of batches) {
    if (retries.some(({ records }) => records?.some(hasFailed))) break;
    for (const one of planLaunches(session.code, batch)) retries.push(await session.attempt(session.plan(one)));
  }
  return retries;
}

/** It is we who turn coverage on, so a runner that does not even start with it gets a second chance without. */
async function attemptAll(session: Session, step: PlannedStep): Promise<Attempt[]> {
  const measured = await session.attempt(step);
  const { records, blocked, stopped, exitCode } = measured;
  if (!step.coverageFile || records?.length || blocked || stopped || exitCode === 0) return [measured];
  const plain = await session.attempt(session.plan(step.launch));
  const noCoverage = `${step.launch.setup.name} ran its tests only with coverage off. Its first log in the report tells why.`;
  return [measured, plain.records?.length ? { ...plain, noCoverage } : plain];
}

/** Tests may share a name. A failure among them stands, or the pass of a namesake would make it look flaky. */
function oneForEachName(records: LocatedRecord[]): LocatedRecord[] {
  return [...Map.groupBy(records, keyOf).values()].map(
    (namesakes) =>
      namesakes.find(hasFailed) ??
      namesakes.find((record) => record.retries > 0) ??
      namesakes.find((record) => record.status === "passed") ??
      namesakes[0],
  );
}
