import { stripVTControlCharacters } from "node:util";
import type { Study } from "../analyze.js";
import { fullName } from "../evidence/results/tally.js";
import { redactText } from "../report/redact.js";
import type { SelectedTest } from "../report/types/change.js";
import type { Execution, Failure } from "../report/types/run.js";
import { shorten } from "../report/view/printable.js";
import { judgeAttempt } from "./outcome.js";
import type { Attempt, LocatedRecord } from "./session.js";
import { hasFailed, type Trial } from "./trial.js";

const MAX_MESSAGE = 300;

export function executionOf(found: Study, attempt: Attempt): Execution {
  const { launch, argv, version, exitCode, log } = attempt;
  const { cwd, name: runner } = launch.setup;
  const outcome = judgeAttempt(found, attempt);
  return { cwd, argv, runner, runner_version: version ?? null, exit_code: exitCode, outcome, log };
}

export function failuresOf({ change }: Study, tests: SelectedTest[], trials: Trial[]): Failure[] {
  const impacted = new Set(
    [...(change?.symbols ?? [])].flatMap(([{ id }, { kind }]) => (kind === "impacted" ? id : [])),
  );
  const reached = new Map(tests.map(({ path, targets }) => [path, targets.filter((id) => !impacted.has(id))]));
  return trials
    .flatMap((trial) => trial.records.filter(hasFailed))
    .map((record) => ({
      name: fullName(record),
      path: record.path,
      message: messageOf(record),
      reaches: reached.get(record.path ?? "") ?? [],
    }));
}

/** The error on one line, with the expected and the actual value that runners put below it, and without its stack. */
function messageOf({ message, details }: LocatedRecord): string {
  // pytest says no more than this of a module that does not load, and marks the lines of the error with `E`.
  const text = message === "collection failure" ? (details.match(/(?<=^E ).*/gm)?.join("\n") ?? message) : message;
  const [beforeStack] = stripVTControlCharacters(text || details).split(/^\s+at .*:\d|^goroutine \d|^[\s>]*\d+ \|/m);
  const plain = beforeStack.replace(/^\s*(--- FAIL|FAIL\t).*/gm, "");
  return shorten(redactText(plain).replace(/\s+/g, " ").trim(), MAX_MESSAGE);
}
