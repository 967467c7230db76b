import { InputError } from "../../errors.js";
import { readGitChange } from "../../git/read-change.js";
import type { OutputPlan } from "../../io/output-plan.js";
import { chooseMode } from "../../request/mode.js";
import { resolveRoot } from "../../request/paths.js";
import type { AnalyzeOptions } from "../../request/types.js";
import { type Call, inWorkspace } from "../call.js";
import { hostGit } from "../shell.js";
import type { Arguments } from "./parameters.js";

export function analysedFolder(args: Arguments, call: Call): string {
  return resolveRoot(inWorkspace(call, args.path ?? "."));
}

/** Turns a tool's arguments into the library's options, and asks Git for the change where the caller gave none. */
export async function toAnalyzeOptions(args: Arguments, call: Call, plan: OutputPlan): Promise<AnalyzeOptions> {
  const { base, head, diff: diffText, changed_files: changedFiles } = args;
  const sources = [base ?? head, diffText, changedFiles].filter((source) => source !== undefined);
  if (sources.length > 1) throw new InputError("conflicting_inputs", "Give only one of base, diff and changed_files.");
  const targets = args.target === undefined ? args.targets : [args.target];
  const mode = chooseMode(args.mode, { targets: Boolean(targets?.length), change: sources.length > 0 });

  const input = (file: string): string => inWorkspace(call, file);
  const ownPaths = plan.files.map((file) => file.path);
  const asksGit = mode === "change" && diffText === undefined && changedFiles === undefined;
  return {
    ...(asksGit
      ? await readGitChange(hostGit(call), { root: plan.root, base, head, ownPaths })
      : { diffText, changedFiles }),
    repoPath: plan.root,
    mode,
    targets,
    coverage: args.coverage?.map(input),
    results: args.results?.map(input),
    baseline: args.baseline && input(args.baseline),
    failOn: args.fail_on,
    maxTargets: args.max_targets,
    lang: args.lang,
    ownPaths,
    draftsDir: plan.draftsDir,
    // The cache is written outside the host's file service, so read-only must be honoured here.
    cache: call.policy?.mode === "read-only" ? false : undefined,
  };
}
