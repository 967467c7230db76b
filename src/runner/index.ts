import { mkdtempSync, realpathSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { conclude, type Study, study } from "../analyze.js";
import type { Codebase } from "../codebase.js";
import { InputError } from "../errors.js";
import { gatherEvidence } from "../evidence/index.js";
import { commandOf, planLaunches } from "../frameworks/runners/commands.js";
import { assembleReport } from "../report/assemble.js";
import type { Report } from "../report/types/report.js";
import type { RunSection } from "../report/types/run.js";
import { count } from "../report/wording/count.js";
import type { AnalyzeOptions } from "../request/types.js";
import { chooseTests, filesToMeasure } from "./choose.js";
import { executionOf, failuresOf } from "./describe.js";
import { planDraftRuns } from "./drafts.js";
import { gravest, judgeChoice, judgeRun } from "./outcome.js";
import { recommend } from "./recommendation.js";
import { evidenceAfter } from "./run-evidence.js";
import { Session } from "./session.js";
import { runTrial, type Trial } from "./trial.js";
import { DEFAULT_TIME_LIMIT_MS, type Executor, type RunOptions } from "./types.js";

/** Analyses, runs the chosen tests once that is confirmed, and reports on both. Only `run.execute` starts processes. */
export async function runTests(options: AnalyzeOptions, run: RunOptions): Promise<Report> {
  const found = await study(options);
  found.code.request.failOn ??= "P0";
  const scratch = realpathSync(mkdtempSync(path.join(run.scratchParent ?? tmpdir(), "test-insight-run-")));
  try {
    // A caller that chooses the folder runs the commands in a sandbox, where Go cannot write its own cache.
    const caches = run.scratchParent ? { GOCACHE: path.join(scratch, "go-build") } : {};
    const execute: Executor = (request) => run.execute({ ...request, env: { ...request.env, ...caches } });
    const session = new Session(found.code, execute, scratch, run.timeLimitMs ?? DEFAULT_TIME_LIMIT_MS);
    return await runInSession(found, session, run);
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function runInSession(found: Study, session: Session, run: RunOptions): Promise<Report> {
  const { code, facts, change, watch } = found;
  const plan = await conclude(found, await watch.time("evidence", () => gatherEvidence(code, facts, change)));
  const tests = chooseTests(found, plan, run.profile ?? "regression");
  const launches = planLaunches(
    code,
    tests.map((test) => test.path),
  );
  const steps = launches.map((one) => session.plan(one, run.coverage === false ? [] : filesToMeasure(found, one)));
  const draftRuns = planDraftRuns(session, plan.drafts, run.pin ?? false);

  const trials: Trial[] = [];
  const drafts = await watch.aside(async () => {
    const lines = new Set([...steps, ...draftRuns.steps].flatMap((step) => session.describe(step)));
    if (!(await run.confirm([...lines]))) {
      throw new InputError("not_confirmed", "Nothing was run, because the commands were not confirmed.");
    }
    const started = Date.now();
    for (const step of steps) trials.push(await runTrial(session, step));
    const tried = await draftRuns.run();
    if (lines.size > 0) warnOfRewrites(code, started);
    return tried;
  });

  code.request.generateDrafts = false;
  const parts = trials.length > 0 ? await conclude(found, await evidenceAfter(found, plan.evidence, trials)) : plan;
  const findings = [...judgeRun(found, tests, trials, session.stopped), ...judgeChoice(code, plan.run.tests, tests)];
  const planned = new Set(plan.run.tests.map((test) => test.path));
  const section: RunSection = {
    tests: [...plan.run.tests, ...tests.filter((test) => !planned.has(test.path))],
    commands: [...launches.map(commandOf), ...plan.run.commands.filter((command) => command.kind !== "test")],
    outcome: trials.length + findings.length > 0 ? gravest(findings) : null,
    commit: run.commit,
    executions: trials.flatMap((trial) => trial.attempts).map((one) => executionOf(found, one)),
    failures: failuresOf(found, tests, trials),
  };
  section.recommendation = recommend(code, { ...parts, run: section }, findings);
  return assembleReport(code, { ...parts, drafts, run: section });
}

/** We change no file of the project, but its tests may, and then the report describes what was there before. */
function warnOfRewrites({ project, request, warn }: Codebase, since: number): void {
  const rewritten = project.files.filter(({ path: file }) => {
    const modified = statSync(path.join(project.root, file), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    return modified > since && modified <= Date.now() && !request.ownPaths.includes(file);
  });
  if (rewritten.length === 0) return;
  const message = `${count(rewritten.length, "file")} of the project changed while the tests ran. Check with git status.`;
  warn({ code: "files_changed_by_run", message, path: rewritten[0].path });
}
