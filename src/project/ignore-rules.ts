import { existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import ignore, { type Ignore } from "ignore";

/** The patterns of one ignore file. `prefix` is its folder within the repository, as `src/` or empty. */
export interface IgnoreLayer {
  prefix: string;
  rules: Ignore;
  /** A quick test that most paths fail, and that every path passes of which `rules` has anything to say. */
  mayMatch: RegExp;
}

export interface Repository {
  top: string;
  gitDir: string;
}

export function findRepository(folder: string): Repository | null {
  const marker = path.join(folder, ".git");
  if (existsSync(marker)) {
    // In a linked worktree or a submodule, `.git` is a file that names the folder.
    const linked = /^gitdir: (.+)/.exec(readRegularFile(marker).toString())?.[1].trim();
    return { top: folder, gitDir: linked ? path.resolve(folder, linked) : marker };
  }
  const parent = path.dirname(folder);
  return parent === folder ? null : findRepository(parent);
}

/** The bytes of a file; none if it is missing, unreadable, or something that could block, such as a pipe. */
export function readRegularFile(file: string): Buffer {
  try {
    return statSync(file, { throwIfNoEntry: false })?.isFile() ? readFileSync(file) : Buffer.alloc(0);
  } catch {
    return Buffer.alloc(0);
  }
}

export function readLayer(file: string, prefix: string): IgnoreLayer {
  const text = new TextDecoder().decode(readRegularFile(file));
  const patterns = text.split(/\r?\n/).filter((line) => line.trim() !== "" && !line.startsWith("#"));
  const mayMatch = new RegExp(["^$", ...patterns.map(longestLiteral)].join("|"));
  return { prefix, rules: ignore({ ignorecase: false }).add(text), mayMatch };
}

/** A text that every match of the pattern holds. As the source of a regular expression. */
function longestLiteral(pattern: string): string {
  const runs = pattern
    .replace(/\[.*/, "")
    .replace(/\\./g, " ")
    .split(/[^\w.-]/);
  return runs.reduce((longest, run) => (run.length > longest.length ? run : longest)).replaceAll(".", "\\.");
}

/** The layers that hold in the folder `prefix` before its own `.gitignore` is read, strongest first. */
export function layersAbove({ top, gitDir }: Repository, prefix: string): IgnoreLayer[] {
  const common = path.resolve(gitDir, readRegularFile(path.join(gitDir, "commondir")).toString().trim());
  const layers = [readLayer(path.join(common, "info", "exclude"), "")];
  let dir = "";
  for (const name of prefix.split("/").filter(Boolean)) {
    layers.unshift(readLayer(path.join(top, dir, ".gitignore"), dir));
    dir += `${name}/`;
    // Someone who names an ignored folder wants it analysed, and it is no part of the repository around it.
    if (isIgnored(layers, dir)) return [];
  }
  return layers;
}

/** `entry` is a path within the repository, with a final `/` for a folder. */
export function isIgnored(layers: IgnoreLayer[], entry: string): boolean {
  for (const { prefix, rules, mayMatch } of layers) {
    const relative = entry.slice(prefix.length);
    if (!mayMatch.test(relative)) continue;
    if (!ignore.isPathValid(relative)) return false;
    const { ignored, unignored } = rules.test(relative);
    if (ignored || unignored) return ignored;
  }
  return false;
}

/**
 * The layers for the inside of a folder that is not ignored. A weaker layer may still match that folder,
 * which `ignore` would hold against everything in it.
 */
export function layersInside(layers: IgnoreLayer[], folder: string): IgnoreLayer[] {
  return layers.map((layer) => {
    const relative = folder.slice(layer.prefix.length);
    if (!layer.mayMatch.test(relative) || !ignore.isPathValid(relative) || !layer.rules.ignores(relative)) return layer;
    const exception = `!/${relative.replace(/[[\]*?\\]/g, "\\$&")}`;
    return { ...layer, rules: ignore({ ignorecase: false }).add(layer.rules).add(exception) };
  });
}
