import path from "node:path";
import { InputError } from "../errors.js";
import { isInside, realPath, resolveRoot } from "../request/paths.js";
import type { Context, SandboxPolicy, ToolExecution } from "./host.js";

/** One tool call, with the calling agent's folder and permissions. */
export interface Call {
  ctx: Context;
  exec: ToolExecution;
  /** Absolute, with links resolved. */
  workspace: string;
  policy: SandboxPolicy | undefined;
}

export async function openCall(ctx: Context, exec: ToolExecution): Promise<Call> {
  const { agent, signal } = exec;
  // Never process.cwd(): one host serves agents in many folders.
  const folder = agent && ((await ctx.get("workingDirectory")?.ensure(agent, signal)) ?? agent.session.header.cwd);
  if (!folder) throw new InputError("no_workspace", "This agent has no workspace. Open a session in the repository.");
  const policy = ctx.get("sandboxPolicy")?.resolve({ session: agent.session });
  return { ctx, exec, workspace: resolveRoot(folder), policy };
}

/** The host does not confine a plugin's own reads, so a path from the model is confined here. */
export function inWorkspace({ workspace }: Call, given: string): string {
  const file = realPath(path.resolve(workspace, given));
  if (isInside(workspace, file)) return file;
  throw new InputError("path_outside_repo", `${given} is outside the workspace. Give a path inside it.`);
}
