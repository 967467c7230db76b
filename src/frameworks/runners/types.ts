import type { Graph } from "../../graph/types.js";
import type { FileTree, Invocation, Project, RunnerSetup, Workspace } from "../../project/types.js";
import type { RunnerName, SourceLanguage } from "../../report/types/common.js";
import type { ConfigReader } from "./config/reader.js";
import type { ShellCommand } from "./shell.js";

export interface Site {
  workspace: Workspace;
  tree: FileTree;
}

/** One workspace, as a runner sees it while it looks for itself. */
export interface Place extends Site {
  /** The commands of the workspace's scripts, Makefile and tox file; those of `test` come first. */
  commands: ShellCommand[];
  configs: ConfigReader;
}

/** Test files for one invocation of a runner. Paths are relative to `setup.cwd`. */
export interface Selection {
  setup: RunnerSetup;
  paths: string[];
  project: Project;
  graph: Pick<Graph, "testFunctionsIn">;
}

/** One process: `launcher`, `flags`, then the `operands` that select `paths`. */
export interface Launch extends Pick<Invocation, "launcher" | "flags"> {
  operands: string[];
  paths: string[];
}

export interface Runner {
  name: RunnerName;
  language: SourceLanguage;
  /** Matches the text of a test that is written for this runner. */
  signature: RegExp;
  /** The setups that the workspace's own commands and config files declare, best first. */
  detect(place: Place): RunnerSetup[] | Promise<RunnerSetup[]>;
  /** The setup for a workspace that uses this runner with no command or config. */
  byDefault(place: Site, source: string): RunnerSetup;
  /** The package whose presence among the dependencies shows that it is used. */
  dependency?: string;
  /** Given no path, it runs every file that it collects. */
  findsItsFiles?: true;
  launches(selection: Selection): Launch[];
}
