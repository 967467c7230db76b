import { existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { InputError } from "../errors.js";
import { detectCi } from "../git/ci.js";
import { GIT_OUTPUT_LIMIT } from "../git/git.js";
import { type GitChange, readGitChange } from "../git/read-change.js";
import type { OutputPlan } from "../io/output-plan.js";
import { chooseMode } from "../request/mode.js";
import { isInside, realPath } from "../request/paths.js";
import type { AnalyzeOptions } from "../request/types.js";
import { execGit } from "./exec-git.js";
import type { AnalysisFlags } from "./flags.js";

/** Turns flags into the library's options, and asks Git for the change where they call for one. */
export async function toAnalyzeOptions(flags: AnalysisFlags, plan: OutputPlan): Promise<AnalyzeOptions> {
  const { root } = plan;
  const hasChange = Boolean(flags.workingTree || flags.base || flags.head || flags.diff);
  const mode = chooseMode(flags.mode, { targets: flags.target !== undefined, change: hasChange });

  const input = (typed: string): string => firstExisting(path.resolve(typed), path.resolve(root, typed));
  const inRepo = (typed: string): string => pathInRepo(root, typed);
  const coverage = flags.coverage?.map(input);
  const results = flags.results?.map(input);
  const baseline = flags.baseline && input(flags.baseline);
  const patchFile = flags.diff && flags.diff !== "-" ? input(flags.diff) : undefined;
  const cacheDir = flags.cacheDir && path.resolve(flags.cacheDir);
  const ownPaths = [plan.files.map((file) => file.path), coverage, results, baseline, patchFile, cacheDir]
    .flat()
    .flatMap((file) => (file ? [realPath(file)] : []));

  return {
    ...(mode === "change" &&
      (flags.diff ? { diffText: await readPatch(patchFile) } : await askGit(root, flags, ownPaths))),
    repoPath: root,
    mode,
    targets: flags.target?.map(inRepo),
    includeDirs: flags.includeDirs?.map(inRepo),
    excludeDirs: flags.excludeDirs?.map(inRepo),
    coverage,
    results,
    baseline,
    ownPaths,
    maxTargets: flags.maxTargets,
    maxTests: flags.maxTests,
    maxPropagation: flags.maxPropagation,
    perfBudgetMs: flags.perfBudgetMs,
    failOn: flags.failOn,
    lang: flags.lang,
    scanner: flags.scanner,
    config: flags.config && input(flags.config),
    generateDrafts: flags.generateDrafts,
    draftsDir: plan.draftsDir,
    cacheDir,
    cache: flags.cache === false ? false : cacheDir ? true : undefined,
  };
}

function firstExisting(first: string, second: string): string {
  return existsSync(first) || !existsSync(second) ? first : second;
}

/** Such a path starts at the analysed folder, but a shell completes it from the current one. */
function pathInRepo(root: string, typed: string): string {
  const file = typed.split(":")[0];
  const fromHere = path.resolve(file);
  const meansHere = !existsSync(path.resolve(root, file)) && existsSync(fromHere) && isInside(root, realPath(fromHere));
  return meansHere ? fromHere + typed.slice(file.length) : typed;
}

function askGit(root: string, { base, head, workingTree }: AnalysisFlags, ownPaths: string[]): Promise<GitChange> {
  return readGitChange(execGit, { root, base, head, ownPaths, ci: workingTree ? null : detectCi(process.env) });
}

/** Without a file, from standard input. */
async function readPatch(file: string | undefined): Promise<string> {
  if (!file) return (await import("node:stream/consumers")).text(process.stdin);
  try {
    if (statSync(file).size <= GIT_OUTPUT_LIMIT) return new TextDecoder().decode(readFileSync(file));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === "ENOENT" ? "does not exist" : `cannot be read (${code})`;
    throw new InputError("path_not_found", `The patch ${file} ${cause}. Give --diff a file made by git diff.`);
  }
  const limit = `${GIT_OUTPUT_LIMIT / 2 ** 20} MB`;
  throw new InputError("invalid_patch", `The patch ${file} is larger than ${limit}. Make it from a nearer base.`);
}
