import { InputError } from "../errors.js";
import { GIT_OUTPUT_LIMIT, GIT_TIMEOUT_MS, type GitExec } from "../git/git.js";
import { quoteWord } from "../report/view/shell.js";
import type { Executor, ProcessRequest } from "../runner/types.js";
import type { Call } from "./call.js";
import type { ShellResult } from "./host.js";

/** The host takes a command as one line: for PowerShell on Windows, and for bash elsewhere. */
export function shellLine(argv: string[], unset: string[], platform = process.platform): string {
  if (platform !== "win32") return [...unset.map((name) => `unset ${name};`), ...argv.map(quoteWord)].join(" ");
  // PowerShell also ends a string at a typographic quote.
  const words = argv.map((word) => `'${word.replace(/['\u2018-\u201b]/g, "$&$&")}'`);
  return [...unset.map((name) => `$env:${name} = $null;`), "&", ...words, "; exit $LASTEXITCODE"].join(" ");
}

/** Runs a command through the host's shell service, in the calling agent's sandbox. */
async function runInShell({ ctx, exec, policy }: Call, command: ProcessRequest): Promise<ShellResult> {
  const shell = ctx.get("shell");
  if (!shell) {
    const cure = "Nothing can be run, Git included: give a change as diff or changed_files.";
    throw new InputError("no_shell", `This profile has no shell service. ${cure}`);
  }
  const variables = Object.entries(command.env);
  const spec = shell.resolve({
    command: shellLine(
      command.argv,
      variables.flatMap(([name, value]) => (value === undefined ? name : [])),
    ),
    env: Object.fromEntries(variables.filter((entry): entry is [string, string] => entry[1] !== undefined)),
    workdir: command.cwd,
    timeoutMs: command.timeoutMs,
    stdoutMaxBytes: command.maxOutputBytes,
    signal: exec.signal,
    sandboxPolicy: policy,
  });
  return "run" in shell ? shell.run(spec) : (await shell.execute(spec)).result();
}

export function hostExecutor(call: Call): Executor {
  return async (command) => {
    if (call.exec.signal.aborted) return { exitCode: null, stdout: "", stderr: "", stopped: "interrupt" };
    const { exitCode, stdout, stderr, timedOut, aborted } = await runInShell(call, command);
    const stopped = aborted ? "interrupt" : timedOut ? "time_limit" : undefined;
    return { exitCode, stdout: stdout.text, stderr: stderr.text, stopped };
  };
}

export function hostGit(call: Call): GitExec {
  return async (args, env) => {
    const limits = { timeoutMs: GIT_TIMEOUT_MS, maxOutputBytes: GIT_OUTPUT_LIMIT };
    const { exitCode, stdout, stderr } = await runInShell(call, {
      cwd: call.workspace,
      argv: ["git", ...args],
      env,
      ...limits,
    });
    call.exec.signal.throwIfAborted();
    // A patch that lost its start would pass for a smaller change.
    if (exitCode !== null && !stdout.truncated) return { exitCode, stdout: stdout.text, stderr: stderr.text };
    const cause = stdout.truncated ? "printed more than the host keeps" : "was stopped before it answered";
    throw new InputError("git_failed", `Git ${cause}. Choose a nearer base, or give the change as changed_files.`);
  };
}
