import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const projectRoot = fileURLToPath(new URL("../..", import.meta.url));

/** Writes path-to-text pairs below `root`; null deletes. */
export function writeFiles(root, files) {
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(root, name);
    mkdirSync(path.dirname(file), { recursive: true });
    if (text === null) rmSync(file);
    else writeFileSync(file, text);
  }
}

/** A temporary folder with these files, removed when the current test ends. */
export function makeFolder(files = {}) {
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), "test-insight-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 3 }));
  writeFiles(root, files);
  return root;
}

export function git(cwd, ...args) {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "core.autocrlf=false"];
  return execFileSync("git", [...identity, ...args], { cwd, encoding: "utf8", stdio: "pipe" });
}

/** Makes `root` a Git repository on branch `main`, with all that is in it committed. */
export function commitAll(root) {
  git(root, "init", "--quiet", "--initial-branch=main");
  git(root, "add", "--all");
  git(root, "commit", "--quiet", "--allow-empty", "--message=before");
}

/** A Git repository with `files` committed and `edits` left in the working tree. */
export function makeRepo(files, edits = {}) {
  const root = makeFolder(files);
  commitAll(root);
  writeFiles(root, edits);
  return root;
}

/** The environment without the variables by which the CLI recognises a CI job. */
export const plainEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(CI$|CI_|GITHUB_|GITLAB_|VITEST)/.test(name)),
);

/** Runs the built command. */
export function runCli(cwd, args, options = {}) {
  const cli = path.join(projectRoot, "scripts/test-insight.mjs");
  return spawnSync(process.execPath, [cli, ...args], {
    cwd,
    env: plainEnv,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    ...options,
  });
}
