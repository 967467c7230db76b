import type { Lang, Mode, Priority } from "../../report/types/common.js";
import { anyString, type Check, count, listOf, oneOf, text } from "../../request/checks.js";
import { LANGS, MODES, PRIORITIES } from "../../request/shapes.js";
import { PROFILES, type Profile } from "../../runner/types.js";

/** The arguments of all the tools. Each tool takes some of them. */
export interface Arguments {
  path?: string;
  mode?: Mode;
  target?: string;
  targets?: string[];
  base?: string;
  head?: string;
  diff?: string;
  changed_files?: string[];
  coverage?: string[];
  results?: string[];
  baseline?: string;
  fail_on?: Priority;
  max_targets?: number;
  lang?: Lang;
  output?: string;
  drafts_dir?: string;
  profile?: Profile;
}

/** The arguments that say which code or change is meant. */
export const CHANGE_PARAMETERS = ["mode", "base", "head", "diff", "changed_files", "targets", "path"] as const;

/** What the model is told of a parameter, and the check that holds it to that. */
interface Parameter {
  schema: object;
  check: Check;
}

const string = (description: string, check = text): Parameter => ({ schema: { type: "string", description }, check });

function strings(description: string): Parameter {
  return { schema: { type: "array", items: { type: "string" }, description }, check: listOf(text) };
}

function choice(description: string, choices: readonly string[]): Parameter {
  return { schema: { type: "string", enum: [...choices], description }, check: oneOf(choices) };
}

export const PARAMETERS: Record<keyof Arguments, Parameter> = {
  path: string("The folder to analyse, relative to the workspace. Default: the workspace."),
  mode: choice(
    "change alone: the uncommitted edits, read from Git. all: the whole repository. Default: change with base, " +
      "diff or changed_files, target with targets alone, else all.",
    MODES,
  ),
  target: string("path:symbol, such as src/cart.ts:Cart.add, relative to the analysed folder. Results list these ids."),
  targets: strings("Files, folders or path:symbol, relative to the analysed folder."),
  base: string("A Git revision, such as main. The change runs from the merge base with it to the working tree."),
  head: string("With base: end the change at this commit, which must match the files on disk."),
  diff: string("The change as a unified diff that is already applied to the files. Git is then not asked.", anyString),
  changed_files: strings(
    "The change as paths, where there is no Git and no diff. All their functions count as changed.",
  ),
  coverage: strings("Coverage reports in the workspace: lcov, Istanbul JSON, Cobertura or Go cover profiles."),
  results: strings("JUnit XML files in the workspace."),
  baseline: string("An earlier test-insight.json in the workspace, to tell new gaps from old ones."),
  fail_on: choice("Say whether an unwaived gap has this priority or a higher one.", PRIORITIES),
  max_targets: {
    schema: { type: "integer", minimum: 0, description: "How many of the riskiest targets to take; 0 is all." },
    check: count,
  },
  lang: choice("The language of the plan.", LANGS),
  output: string(
    "Write the full plan here, relative to the workspace: a folder (. for the workspace) gets TEST-PLAN.md and " +
      "test-insight.json. Default: write nothing.",
  ),
  drafts_dir: string(
    "The folder for the drafts, relative to the workspace. Default: tests/generated in the analysed folder.",
  ),
  profile: choice(
    "smoke: the tests that must run. regression (default): also those that should. release: all.",
    PROFILES,
  ),
};
