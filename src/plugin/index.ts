import type { Context } from "./host.js";
import { registerSkill } from "./skill.js";
import { analyzeTool, draftsTool, explainTool } from "./tools/analysis.js";
import { runTool } from "./tools/run.js";
import { toDefinition } from "./tools/tool.js";

export const name = "test-insight";
export const inject = ["skills"];

/** Never throws, since that would stop the whole host from booting. */
export async function apply(ctx: Context): Promise<void> {
  const warnOf = (part: string, error: unknown): void => {
    ctx.logger?.warn(`test-insight: ${part} is not available: ${error instanceof Error ? error.message : error}`);
  };
  // Nested, so that a profile without these services still gets the skill.
  ctx.inject(["tools", "fs"], (inner) => {
    for (const tool of [analyzeTool, explainTool, draftsTool, runTool]) {
      try {
        inner.tools.register(toDefinition(inner, tool));
      } catch (error) {
        warnOf(`the tool ${tool.name}`, error);
      }
    }
  });
  await registerSkill(ctx).catch((error) => warnOf("the skill", error));
}
