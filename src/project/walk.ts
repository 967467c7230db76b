import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { compareText, words } from "../collections.js";
import type { Warn } from "../report/types/common.js";
import type { Request } from "../request/types.js";
import { trackedPaths } from "./git-index.js";
import { escapeGlob, globMatcher } from "./globs.js";
import { findRepository, type IgnoreLayer, isIgnored, layersAbove, layersInside, readLayer } from "./ignore-rules.js";
import { childOf } from "./paths.js";
import { readSource } from "./read-source.js";
import type { FileTree } from "./types.js";

/** Installed packages, caches and version control: never the project's own, whether ignored or not. */
const FOREIGN_FOLDERS = words(`
  .git .hg .svn .jj node_modules bower_components jspm_packages .pnpm-store .yarn .next .nuxt .svelte-kit .turbo
  .parcel-cache .angular .nyc_output __pycache__ __pypackages__ site-packages .venv .tox .nox .eggs .pytest_cache
  .mypy_cache .ruff_cache .gradle`);

export interface WalkedTree extends FileTree {
  /** Submodules and other clones inside the repository. */
  nestedRepositories: Set<string>;
}

export function walkTree(request: Pick<Request, "root" | "excludeDirs">, warn: Warn): WalkedTree {
  const { root, excludeDirs } = request;
  const repository = findRepository(root);
  const prefix = repository && repository.top !== root ? `${toSlashes(path.relative(repository.top, root))}/` : "";
  // As in `.gitignore`, a bare name holds at any depth.
  const globs = excludeDirs
    .flatMap((dir) => [dir, escapeGlob(dir)])
    .map((glob) => (glob.includes("/") ? glob : `**/${glob}`));
  const isExcluded = globMatcher(".", globs);
  const paths: string[] = [];
  const names = new Map<string, string[]>();
  const nestedRepositories = new Set<string>();

  // Ignore rules do not hold for what Git tracks already. `entry` ends in `/` for a folder.
  let tracked: string[] | undefined;
  function isTracked(entry: string): boolean {
    tracked ??= repository ? trackedPaths(repository).sort(compareText) : [];
    const next = tracked[placeOf(tracked, entry)];
    return entry.endsWith("/") ? next?.startsWith(entry) : next === entry;
  }

  /** Without layers, the folder is an ignored one that holds tracked files. */
  function visit(dir: string, outerLayers: IgnoreLayer[] | null): void {
    const entries = listFolder(root, dir, warn);
    if (dir !== "." && entries.some(({ name }) => name === "pyvenv.cfg" || name === "conda-meta")) return;
    if (dir !== "." && repository && entries.some(({ name }) => name === ".git")) nestedRepositories.add(dir);
    const inRepository = dir === "." ? prefix : `${prefix}${dir}/`;
    const layers =
      outerLayers && entries.some((entry) => entry.name === ".gitignore" && entry.isFile())
        ? [readLayer(path.join(root, dir, ".gitignore"), inRepository), ...outerLayers]
        : outerLayers;
    const files: string[] = [];
    for (const entry of entries) {
      const { name } = entry;
      const child = childOf(dir, name);
      if (FOREIGN_FOLDERS.has(name) || isExcluded(child)) continue;
      if (entry.isDirectory()) {
        const folder = `${inRepository}${name}/`;
        if (layers && !isIgnored(layers, folder)) visit(child, layersInside(layers, folder));
        else if (isTracked(folder)) visit(child, null);
      } else if (entry.isFile() || linksToFileInside(root, child)) {
        if ((!layers || isIgnored(layers, inRepository + name)) && !isTracked(inRepository + name)) continue;
        files.push(name);
        paths.push(child);
      }
    }
    names.set(dir, files.sort(compareText));
  }
  visit(".", repository ? layersAbove(repository, prefix) : []);

  paths.sort(compareText);
  const known = new Set(paths);
  return {
    paths,
    nestedRepositories,
    has: (file) => known.has(file),
    namesIn: (dir) => names.get(dir) ?? [],
    // `0` follows `/`, so these two bounds enclose the folder's paths.
    below: (dir) => (dir === "." ? paths : paths.slice(placeOf(paths, `${dir}/`), placeOf(paths, `${dir}0`))),
    readText: (file) => (known.has(file) ? readSource(root, file) : null),
  };
}

function toSlashes(native: string): string {
  return native.split(path.sep).join("/");
}

function listFolder(root: string, dir: string, warn: Warn): Dirent[] {
  try {
    return readdirSync(`${root}/${dir}`, { withFileTypes: true });
  } catch (error) {
    const message = `The folder cannot be read (${(error as NodeJS.ErrnoException).code}), so its files are left out.`;
    warn({ code: "folder_unreadable", message, path: dir });
    return [];
  }
}

/** Links to folders are never followed: what they lead to is either outside, or found under its real name. */
function linksToFileInside(root: string, link: string): boolean {
  try {
    const target = realpathSync(path.join(root, link));
    return target.startsWith(path.join(root, path.sep)) && statSync(target).isFile();
  } catch {
    return false;
  }
}

function placeOf(sorted: string[], value: string): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
