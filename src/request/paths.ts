import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import path from "node:path";
import { InputError } from "../errors.js";

export const DEFAULT_DRAFTS_DIR = "tests/generated";

/** `file` as seen from `root`, with `/`. Empty for `root` itself. */
export function relativeTo(root: string, file: string): string {
  return path.relative(root, file).replaceAll(path.sep, "/");
}

export function isInside(folder: string, file: string): boolean {
  const relative = relativeTo(folder, file);
  return relative !== ".." && !relative.startsWith("../") && !path.isAbsolute(relative);
}

/** An absolute path with links resolved in the part of it that exists. */
export function realPath(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    const parent = path.dirname(file);
    return parent === file ? file : path.join(realPath(parent), path.basename(file));
  }
}

export function resolveRoot(repoPath = "."): string {
  const root = realPath(path.resolve(repoPath));
  if (!existsSync(root)) {
    throw new InputError(
      "repo_not_found",
      `The folder ${repoPath} does not exist. Name the repository's folder, or see --help.`,
    );
  }
  if (!statSync(root).isDirectory()) {
    const cure = "Name the repository's folder, and the file with --target.";
    throw new InputError("repo_not_a_folder", `${repoPath} is a file, not a folder. ${cure}`);
  }
  return root;
}

/** A path that a user typed, with either slash, as the report spells it. */
export function pathInRoot(root: string, typed: string, role: string): string {
  const portable = typed.replaceAll("\\", "/");
  const file = path.isAbsolute(portable) ? realPath(path.resolve(portable)) : path.resolve(root, portable);
  if (isInside(root, file)) return relativeTo(root, file) || ".";
  const cure = "Give a path inside it, relative to that folder.";
  throw new InputError("path_outside_repo", `The ${role} ${typed} is outside the analysed folder. ${cure}`);
}

/** The nearest folder at or above `folder` that is the top of a Git working tree. */
export function findGitTop(folder: string): string | null {
  if (existsSync(path.join(folder, ".git"))) return folder;
  const parent = path.dirname(folder);
  return parent === folder ? null : findGitTop(parent);
}

export function defaultCacheDir(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const home = homedir() || tmpdir();
  if (XDG_CACHE_HOME && path.isAbsolute(XDG_CACHE_HOME)) return path.join(XDG_CACHE_HOME, "test-insight");
  if (process.platform === "win32") return path.join(LOCALAPPDATA ?? home, "test-insight", "Cache");
  return path.join(home, process.platform === "darwin" ? "Library/Caches" : ".cache", "test-insight");
}
