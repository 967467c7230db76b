import { globMatcher } from "../../project/globs.js";
import { isWithin } from "../../project/paths.js";
import type { Invocation, RunnerSetup } from "../../project/types.js";
import { nodeLauncher, type ScriptUse, usesOf } from "./launchers.js";
import { asOperand, findScripts, launchWith, makeSetup, operandMatcher, plainInvocation } from "./setup.js";
import type { Grammar } from "./shell.js";
import type { Runner, Site } from "./types.js";

// https://nodejs.org/api/test.html#running-tests-from-the-command-line

const DEFAULT_FILES = ["**/{*[._-]test,test-*,test}.?(c|m)[jt]s", "**/test/**/*.?(c|m)[jt]s"];
const GRAMMAR: Grammar = {
  switches:
    /^(?!(-[rC]|--(require|import|loader|experimental-loader|conditions|env-file.*|tsconfig|disable-warning|test-(reporter.*|concurrency|timeout|shard|.*-pattern|coverage-.*|global-setup|isolation)))$)/,
  dropped: /^--(watch.*|inspect.*|test-(only|shard|name-pattern|update-snapshots))$/,
};

export const nodeTest: Runner = {
  name: "node:test",
  language: "javascript",
  // A thin wrapper around it.
  dependency: "borp",
  signature: /["']node:test["']/,

  detect(place) {
    const commands = place.commands.filter(({ words }) => words.includes("--test"));
    const uses = usesOf(commands, /^(node|tsx)$/, GRAMMAR, (head) => nodeLauncher(head));
    return uses.map((use) => setupOf(place, use.cwd, use.invocation, use));
  },

  byDefault: (place, source) => setupOf(place, place.workspace.dir, plainInvocation(["node"], source, ["--test"])),

  launches(selection) {
    // Node reads a path as a glob, unless the project pins one before 22. As a plain script, the file runs on all.
    const isGlobLike = (path: string): boolean => /[[\]{}*?]|[!+@]\(/.test(path);
    const paths = selection.paths.filter((path) => !isGlobLike(path) && !path.startsWith("-"));
    const { launcher, flags } = selection.setup.invocation;
    const scriptFlags = flags.filter((flag) => flag !== "--test");
    const alone = selection.paths
      .filter((path) => isGlobLike(path) || path.startsWith("-"))
      .map((path) => ({ launcher, flags: scriptFlags, operands: [asOperand(path)], paths: [path] }));
    return paths.length > 0 ? [launchWith({ ...selection, paths }, paths), ...alone] : alone;
  },
};

function setupOf({ tree }: Site, cwd: string, invocation: Invocation, use?: ScriptUse): RunnerSetup {
  const isNamed = use?.operands.length ? operandMatcher(cwd, use.operands) : globMatcher(cwd, DEFAULT_FILES);
  return makeSetup("node:test", cwd, invocation, {
    claim: (path) => (isNamed(path) ? "collects" : isWithin(cwd, path) ? "accepts" : null),
    setupFiles: findScripts(tree, cwd, use?.valuesOf("--require", "-r", "--import", "--test-global-setup") ?? []),
  });
}
