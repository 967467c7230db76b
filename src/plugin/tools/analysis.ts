import { type OutputPlan, planOutputs } from "../../io/output-plan.js";
import { printable, shorten } from "../../report/view/printable.js";
import { relativeTo } from "../../request/paths.js";
import type { AnalyzeOptions } from "../../request/types.js";
import { type Call, inWorkspace } from "../call.js";
import type { DigestKind } from "../digest.js";
import { analyzeInWorker } from "../in-worker.js";
import { ObservedWriter } from "../observed-writer.js";
import { analysedFolder, toAnalyzeOptions } from "./options.js";
import type { Arguments } from "./parameters.js";
import type { Tool } from "./tool.js";

export const analyzeTool: Tool = {
  name: "test_insight_analyze",
  description:
    "Says which tests a change needs and the command that runs them, which functions no test reaches, and what to " +
    'test first. For JS/TS, Python and Go. Use {"mode":"change"} for uncommitted edits, {"base":"main"} for a branch, ' +
    "targets for named code, or nothing for the whole repository. It reads the code and runs none of it, so its " +
    "result never shows that a test passes.",
  parameters: [
    ...(["mode", "base", "head", "diff", "changed_files", "targets", "path", "coverage", "results"] as const),
    ...(["baseline", "fail_on", "max_targets", "lang", "output"] as const),
  ],
  execute: (args, call) => analyzeAndWrite(args, call, "plan"),
};

export const explainTool: Tool = {
  name: "test_insight_explain",
  description:
    "Explains one function, method or route: which tests reach it and by which calls, why it has its priority, its " +
    "gaps, and the cases that its tests should check, with concrete inputs. Runs and writes nothing.",
  parameters: ["target", "path", "coverage", "results", "lang"],
  required: ["target"],
  execute: (args, call) => analyzeAndWrite(args, call, "targets"),
};

export const draftsTool: Tool = {
  name: "test_insight_drafts",
  description:
    "Writes test drafts for the named code, in the project's own test framework, as new files. It never replaces a " +
    "file. A draft has not been run and needs review. Use it only when the user wants test code.",
  parameters: ["targets", "path", "drafts_dir", "max_targets"],
  required: ["targets"],
  execute: (args, call) => analyzeAndWrite({ ...args, mode: "target" }, call, "plan", { generateDrafts: true }),
};

export function planOf(args: Arguments, call: Call): OutputPlan {
  const { output, drafts_dir: draftsDir } = args;
  if (output !== undefined) inWorkspace(call, output);
  const plan = planOutputs(
    analysedFolder(args, call),
    call.workspace,
    output === undefined ? { format: [] } : { output },
  );
  return draftsDir === undefined ? plan : { ...plan, draftsDir: inWorkspace(call, draftsDir) };
}

async function analyzeAndWrite(args: Arguments, call: Call, kind: DigestKind, more?: AnalyzeOptions): Promise<string> {
  const plan = planOf(args, call);
  const writer = new ObservedWriter(call);
  await writer.check(plan.files.map((file) => file.path));
  const options = { ...(await toAnalyzeOptions(args, call, plan)), ...more };
  const { text, files } = await analyzeInWorker({ options, plan, kind }, call.exec.signal);

  const { written, kept } = await writer.write(files);
  const list = (heading: string, paths: string[]): string[] => {
    const names = paths.map((file) => relativeTo(call.workspace, file)).join(", ");
    return paths.length > 0 ? [`${heading} (${paths.length}): ${shorten(printable(names), 450)}`] : [];
  };
  const noDraft =
    options.generateDrafts && files.length === 0 ? ["No draft was written: no target has a case to draft."] : [];
  return (
    text + [...list("Wrote", written), ...list("Kept as they were, since they exist", kept), ...noDraft].join("\n")
  );
}
