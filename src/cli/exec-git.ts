import { execFile } from "node:child_process";
import path from "node:path";
import { InputError } from "../errors.js";
import { GIT_OUTPUT_LIMIT, GIT_TIMEOUT_MS, type GitExec } from "../git/git.js";

export const execGit: GitExec = (args, env) =>
  new Promise((resolve, reject) => {
    const options = {
      // Windows looks for a program in the current folder first, and that must not be the analysed one.
      cwd: path.dirname(process.execPath),
      env: { ...process.env, ...env },
      timeout: GIT_TIMEOUT_MS,
      maxBuffer: GIT_OUTPUT_LIMIT,
      windowsHide: true,
    };
    execFile("git", args, options, (error, stdout, stderr) => {
      const code = error ? error.code : 0;
      if (typeof code === "number") resolve({ exitCode: code, stdout, stderr });
      else reject(new InputError("git_failed", `${cause(code, error?.killed)}, or pass a patch with --diff.`));
    });
  });

function cause(code: string | null | undefined, killed: boolean | undefined): string {
  if (code === "ENOENT") return "Git is not installed, or not on PATH. Install it";
  if (code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER") {
    return `The change is larger than ${GIT_OUTPUT_LIMIT / 2 ** 20} MB. Choose a nearer base`;
  }
  if (killed) return `Git gave no answer in ${GIT_TIMEOUT_MS / 1000} s. Try again`;
  return `Git could not run (${code ?? "it was stopped"}). Check that git status works here`;
}
