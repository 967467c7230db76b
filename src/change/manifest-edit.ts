import { posix } from "node:path";
import { parse as parseToml } from "smol-toml";
import { isTable } from "../project/manifests/data.js";
import { builtLanguage } from "./file-roles.js";

/** The keys of a manifest that only registries, linters and release tools read, with all that lies below them. */
const METADATA: Record<string, RegExp> = {
  "package.json":
    /^(?:description|keywords|author|contributors|maintainers|license|homepage|bugs|repository|funding|version|publishConfig|prettier|eslintConfig|lint-staged|scripts\.(?:lint|format|fmt|release|docs)[^.]*)\./,
  "package-lock.json": /^(?:packages\.\.)?version\./,
  "pyproject.toml":
    /^(?:(?:project|tool\.poetry)\.(?:version|description|readme|keywords|authors|maintainers|license|license-files|classifiers|urls)|tool\.(?:ruff|black|isort|mypy|pyright|pylint|codespell|towncrier|bumpversion|flit\.sdist))\./,
};

/** What an edit of a JSON or TOML manifest changes: `nothing`, only `metadata`, or what may bear on a test run. */
export function judgeManifestEdit(path: string, oldText: string, newText: string): "nothing" | "metadata" | "settings" {
  const parse: ((text: string) => unknown) | undefined = path.endsWith(".json")
    ? JSON.parse
    : path.endsWith(".toml")
      ? parseToml
      : undefined;
  if (!parse || !builtLanguage(path)) return "settings";
  try {
    const keys = changedKeys(parse(oldText), parse(newText), "");
    if (keys.length === 0) return "nothing";
    return keys.every((key) => METADATA[posix.basename(path)]?.test(key)) ? "metadata" : "settings";
  } catch {
    return "settings";
  }
}

/** Dotted paths, each ending in a dot. */
function changedKeys(then: unknown, now: unknown, prefix: string): string[] {
  if (JSON.stringify(then) === JSON.stringify(now)) return [];
  const [before = {}, after = {}] = [then, now];
  if (!isTable(before) || !isTable(after)) return [prefix];
  const keys = Object.keys({ ...before, ...after }).flatMap((key) =>
    changedKeys(before[key], after[key], `${prefix}${key}.`),
  );
  // The order of the conditions in `exports` counts, and that of the top-level keys does not.
  return keys.length === 0 && prefix !== "" ? [prefix] : keys;
}
