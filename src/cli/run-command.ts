import { createInterface } from "node:readline/promises";
import { InputError } from "../errors.js";
import { Git } from "../git/git.js";
import { unexplainedLog } from "../report/view/phrases.js";
import { commandLine } from "../report/view/shell.js";
import { runTests } from "../runner/index.js";
import { localExecutor } from "../runner/spawn.js";
import type { Executor } from "../runner/types.js";
import { deliver, failsGate, prepareJob } from "./analyze-command.js";
import { execGit } from "./exec-git.js";
import type { RunFlags } from "./run-flags.js";
import { printNote } from "./terminal.js";

/** The runners are in process groups of their own, so these reach only us. */
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

export async function runCommand(repo: string, given: RunFlags): Promise<void> {
  const flags = { ...given, generateDrafts: given.generateDrafts || given.pin };
  const job = await prepareJob(repo, flags);
  const interrupt = new AbortController();
  const stop = (): void => interrupt.abort();
  const report = await runTests(job.options, {
    execute: withProgress(localExecutor(interrupt.signal)),
    async confirm(lines) {
      await obtainConsent(lines, flags);
      for (const signal of SIGNALS) process.on(signal, stop);
      return true;
    },
    // A folder needs neither a repository nor Git for its tests to run.
    commit: await new Git(execGit, job.plan.root).commit("HEAD").catch(() => null),
    profile: flags.profile,
    timeLimitMs: flags.timeLimit && flags.timeLimit * 1000,
    coverage: !flags.skipCoverage,
    pin: flags.pin,
  }).finally(() => {
    for (const signal of SIGNALS) process.off(signal, stop);
  });
  await printNote(
    unexplainedLog(report.run).map((line) => `  | ${line}`),
    process.stderr,
  );
  await deliver(report, job);
  const isGo = !(await failsGate(report, flags)) && report.run.recommendation?.decision === "go";
  if (!isGo) process.exitCode = 1;
}

/** Only the flag or a person can give it: no variable or file does, since a repository could set those. */
async function obtainConsent(lines: string[], { yes }: RunFlags): Promise<void> {
  const heading = "These commands run the project's own code. Test files that fail are run once more.";
  if (lines.length > 0) await printNote([heading, ...lines.map((line) => `  $ ${line}`)], process.stderr);
  if (yes) return;
  if (!process.stdin.isTTY || !process.stderr.isTTY) {
    throw new InputError("not_confirmed", "Nothing was run: there is no terminal on which to confirm. Add --yes.");
  }
  if (lines.length === 0) return;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D close the prompt without an answer.
  const closed = new Promise<string>((resolve) => terminal.once("close", () => resolve("")));
  const answer = await Promise.race([terminal.question("Run them? [y/N] ").catch(() => ""), closed]);
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new InputError("not_confirmed", "Nothing was run. Answer y to run them.");
}

/** The runners' output is held back for redaction, so a terminal is told what it is waiting for. */
function withProgress(execute: Executor): Executor {
  if (!process.stderr.isTTY) return execute;
  return async (request) => {
    await printNote(
      [`Running ${commandLine({ cwd: ".", argv: request.argv.slice(0, 1) })} in ${request.cwd}`],
      process.stderr,
    );
    return execute(request);
  };
}
