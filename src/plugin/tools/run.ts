import { InputError } from "../../errors.js";
import { Git } from "../../git/git.js";
import { relativeTo } from "../../request/paths.js";
import type { Call } from "../call.js";
import { hostExecutor, hostGit } from "../shell.js";
import { answer, prepareJob } from "./job.js";
import { CHANGE_PARAMETERS } from "./parameters.js";
import type { Tool } from "./tool.js";

const ASK_THE_USER =
  "Nothing was run. Do not run them another way: give the user the commands of test_insight_analyze.";

export const runTool: Tool = {
  name: "test_insight_run",
  description:
    "Runs the tests that a change or the named code needs, with the project's own runner, and gives the outcome, each " +
    "failure with the changed functions that it reaches, and go or no-go. It executes the project's code, so use it " +
    'only when the user wants tests run; the host asks them to approve the commands. Use {"mode":"change"} for ' +
    "uncommitted edits.",
  parameters: [...CHANGE_PARAMETERS, "profile", "baseline", "fail_on", "lang", "output"],
  async execute(args, call) {
    if (call.policy?.mode === "read-only") {
      throw new InputError("not_confirmed", `This session is read-only, and tests write files. ${ASK_THE_USER}`);
    }
    const job = await prepareJob(args, call, "plan");
    const { root } = job.plan;
    const commit = await new Git(hostGit(call), root).commit("HEAD");
    // A sandbox may give each command a temporary folder of its own, where we would not find the results.
    const scratchParent = call.policy?.mode === "workspace-write" ? call.workspace : undefined;
    const run = { commit, profile: args.profile, scratchParent };
    const host = { confirm: (lines: string[]) => approve(call, root, lines), execute: hostExecutor(call) };
    return answer({ ...job, run }, call, host);
  },
};

async function approve({ ctx, exec, workspace }: Call, root: string, lines: string[]): Promise<boolean> {
  if (lines.length === 0) return true;
  const { agent, name: toolName, callId, signal } = exec;
  const reason = `Run the project's tests in ${relativeTo(workspace, root) || "the workspace"}:\n${lines.join("\n")}`;
  const outcome = agent && (await ctx.get("approval")?.request({ agent, toolName, callId, reason, signal }));
  if (outcome === "allowed-once") return true;
  throw new InputError(
    "not_confirmed",
    `The commands were not approved (${outcome ?? "unavailable"}). ${ASK_THE_USER}`,
  );
}
