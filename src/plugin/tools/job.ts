import { InputError } from "../../errors.js";
import { readGitChange } from "../../git/read-change.js";
import { type OutputPlan, planOutputs } from "../../io/output-plan.js";
import { printable, shorten } from "../../report/view/printable.js";
import { chooseMode } from "../../request/mode.js";
import { relativeTo, resolveRoot } from "../../request/paths.js";
import type { AnalyzeOptions } from "../../request/types.js";
import { type Call, inWorkspace } from "../call.js";
import type { DigestKind } from "../digest.js";
import { workInThread } from "../in-worker.js";
import type { HostServices, WorkerJob } from "../messages.js";
import { ObservedWriter } from "../observed-writer.js";
import { hostGit } from "../shell.js";
import type { Arguments } from "./parameters.js";

export async function prepareJob(args: Arguments, call: Call, kind: DigestKind): Promise<WorkerJob> {
  const plan = planOf(args, call);
  await new ObservedWriter(call).check(plan.files.map((file) => file.path));
  return { options: await toAnalyzeOptions(args, call, plan), plan, kind };
}

/** Does the job, writes its files, and gives the text that the model sees. */
export async function answer(job: WorkerJob, call: Call, host?: HostServices): Promise<string> {
  const { text, files } = await workInThread(job, call.exec.signal, host);
  const { written, kept } = await new ObservedWriter(call).write(files);
  const list = (heading: string, paths: string[]): string[] => {
    const names = paths.map((file) => relativeTo(call.workspace, file)).join(", ");
    return paths.length > 0 ? [`${heading} (${paths.length}): ${shorten(printable(names), 450)}`] : [];
  };
  const notes = [...list("Wrote", written), ...list("Kept as they were, since they exist", kept)];
  if (job.options.generateDrafts && files.length === 0)
    notes.push("No draft was written: no target has a case to draft.");
  return text + notes.join("\n");
}

function planOf({ path = ".", output, drafts_dir: draftsDir }: Arguments, call: Call): OutputPlan {
  if (output !== undefined) inWorkspace(call, output);
  const root = resolveRoot(inWorkspace(call, path));
  const plan = planOutputs(root, call.workspace, output === undefined ? { format: [] } : { output });
  return draftsDir === undefined ? plan : { ...plan, draftsDir: inWorkspace(call, draftsDir) };
}

/** Turns a tool's arguments into the library's options, and asks Git for the change where the caller gave none. */
async function toAnalyzeOptions(args: Arguments, call: Call, plan: OutputPlan): Promise<AnalyzeOptions> {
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
