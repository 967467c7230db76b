import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import path from "node:path";
import { commitAll, git, plainEnv, projectRoot } from "./repo.js";

/** Without the `npm_` variables of the script that started the suite, which would point npm back at this project. */
export const userEnv = Object.fromEntries(
  Object.entries(plainEnv).filter(([name]) => !/^npm_(package|lifecycle|command|config_(local_)?prefix)/i.test(name)),
);

export function npm(cwd, ...args) {
  // On Windows npm is a batch file, which only a shell starts.
  const shell = process.platform === "win32";
  const words = shell ? args.map((word) => `"${word}"`) : args;
  return execFileSync("npm", words, { cwd, env: userEnv, shell, encoding: "utf8", stdio: "pipe" });
}

/** Makes `folder` a fresh clone of this project, with its uncommitted edits committed. */
export function copyProject(folder) {
  const files = git(projectRoot, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of files.filter((name) => name && existsSync(path.join(projectRoot, name)))) {
    cpSync(path.join(projectRoot, file), path.join(folder, file));
  }
  commitAll(folder);
}

/** Packs a copy, since `npm pack` builds, and other tests are running the project's own build. */
export function packInto(folder) {
  const copy = path.join(folder, "source");
  copyProject(copy);
  symlinkSync(path.join(projectRoot, "node_modules"), path.join(copy, "node_modules"), "junction");
  npm(copy, "pack", "--pack-destination", folder);
  rmSync(copy, { recursive: true });
  return path.join(
    folder,
    readdirSync(folder).find((name) => name.endsWith(".tgz")),
  );
}
