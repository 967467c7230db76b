import path from "node:path";
import type { Codebase } from "../codebase.js";
import type { ProjectFile } from "../project/types.js";
import type { RunnerName } from "../report/types/common.js";
import type { Site } from "./types.js";

/** How the nearest test is written; without one, the source file. */
export interface Style {
  nearest: ProjectFile | undefined;
  /** The text of `nearest`, or empty. */
  text: string;
  quote: '"' | "'";
  indent: string;
  semicolons: boolean;
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** `tests` are all those of the runner. One that loads the source is nearer than one that does not. */
function nearestTest({ reach }: Codebase, source: ProjectFile, tests: ProjectFile[]): ProjectFile | undefined {
  const loading = new Set(reach.testsLoading(source.path));
  let [nearest, best]: [ProjectFile | undefined, number] = [undefined, -1];
  for (const test of tests) {
    const score =
      (test.workspace === source.workspace ? 2000 : 0) +
      (loading.has(test.path) ? 8 : 0) +
      sharedLength(test.path, source.path);
    if (score > best) [nearest, best] = [test, score];
  }
  return nearest;
}

export function styleOf(code: Codebase, source: ProjectFile, tests: ProjectFile[]): Style {
  const nearest = nearestTest(code, source, tests);
  const text = (nearest && code.project.readText(nearest.path)) ?? "";
  const model = (text || (code.project.readText(source.path) ?? "")).slice(0, 20_000);
  const count = (pattern: RegExp): number => model.match(pattern)?.length ?? 0;
  const indent = /[{:]\r?\n(\t| {2,4})\S/.exec(model)?.[1];
  return {
    nearest,
    text,
    quote: source.language !== "go" && count(/[( ]'[^'"\n]*'/g) > count(/[( ]"[^'"\n]*"/g) ? "'" : '"',
    indent: source.language === "go" ? "\t" : (indent ?? (source.language === "python" ? "    " : "  ")),
    semicolons: count(/[)'"];\r?$/gm) >= count(/[)'"]\r?$/gm),
  };
}

/** The runner for a source file's unit tests: the project's own, or else the one that needs least. */
export function runnerNameOf({ workspace, language, path: file }: ProjectFile): RunnerName {
  const own = workspace.runners.find(({ name }) => name !== "playwright")?.name;
  if (own || language !== "javascript") return own ?? (language === "go" ? "go test" : "unittest");
  return /\.[cm]?js$/.test(file) ? "node:test" : "vitest";
}

/** The way from a folder to a path. The folder may lie outside the analysed one. */
export function pathBetween({ code }: Site, from: string, to: string): string {
  const { root } = code.request;
  return path.relative(path.resolve(root, from), path.resolve(root, to)).replaceAll(path.sep, "/") || ".";
}
