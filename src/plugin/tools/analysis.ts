import { answer, prepareJob } from "./job.js";
import { CHANGE_PARAMETERS } from "./parameters.js";
import type { Tool } from "./tool.js";

export const analyzeTool: Tool = {
  name: "test_insight_analyze",
  description:
    "Says which tests a change needs and the command that runs them, which functions no test reaches, and what to " +
    'test first. For JS/TS, Python and Go. Use {"mode":"change"} for uncommitted edits, {"base":"main"} for a branch, ' +
    "targets for named code, or nothing for the whole repository. It reads the code and runs none of it, so its " +
    "result never shows that a test passes.",
  parameters: [...CHANGE_PARAMETERS, "coverage", "results", "baseline", "fail_on", "max_targets", "lang", "output"],
  execute: async (args, call) => answer(await prepareJob(args, call, "plan"), call),
};

export const explainTool: Tool = {
  name: "test_insight_explain",
  description:
    "Explains one function, method or route: which tests reach it and by which calls, why it has its priority, its " +
    "gaps, and the cases that its tests should check, with concrete inputs. Runs and writes nothing.",
  parameters: ["target", "path", "coverage", "results", "lang"],
  required: ["target"],
  execute: async (args, call) => answer(await prepareJob(args, call, "targets"), call),
};

export const draftsTool: Tool = {
  name: "test_insight_drafts",
  description:
    "Writes test drafts for the named code, in the project's own test framework, as new files. It never replaces a " +
    "file. A draft has not been run and needs review. Use it only when the user wants test code.",
  parameters: ["targets", "path", "drafts_dir", "max_targets"],
  required: ["targets"],
  async execute(args, call) {
    const job = await prepareJob({ ...args, mode: "target" }, call, "plan");
    return answer({ ...job, options: { ...job.options, generateDrafts: true } }, call);
  },
};
