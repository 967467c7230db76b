import { escapeRegex } from "../../collections.js";
import { globMatcher } from "../../project/globs.js";
import { tableAt } from "../../project/manifests/data.js";
import { childOf, isWithin, parentOf } from "../../project/paths.js";
import type { Claim, Invocation, RunnerSetup } from "../../project/types.js";
import type { Config } from "./config/reader.js";
import { isPlain, possibleItems, readTexts, UNKNOWN } from "./config/values.js";
import { nodeLauncher, npx, usesOf } from "./launchers.js";
import { findScripts, launchWith, locate, makeSetup, plainInvocation } from "./setup.js";
import type { Grammar } from "./shell.js";
import type { Runner, Site } from "./types.js";

// https://playwright.dev/docs/api/class-testconfig

const DEFAULT_MATCH = "**/*.@(spec|test).?(c|m)[jt]s?(x)";
const GRAMMAR: Grammar = {
  switches:
    /^(-[xu]|--(ui|debug|headed|quiet|list|no-deps|forbid-only|fully-parallel|last-failed|pass-with.*|fail-on.*|ignore-snapshots))$/,
  dropped: /^(-u|--(ui.*|debug|headed|list|last-failed|only-changed|shard|update-snapshots))$/,
};

export const playwright: Runner = {
  name: "playwright",
  language: "javascript",
  findsItsFiles: true,
  signature: /["'](@playwright\/(test|experimental-ct-\w+)|playwright\/test)["']/,

  async detect(place) {
    const { tree, configs, workspace } = place;
    const configIn = (dir: string): string[] => findScripts(tree, dir, ["playwright.config"]);
    const launcherOf = (head: string[], [command]: string[]): string[] | null =>
      command === "test" ? nodeLauncher(head, "test") : null;
    const setups: RunnerSetup[] = [];
    for (const use of usesOf(place.commands, /^playwright$/, GRAMMAR, launcherOf)) {
      const named = use.valuesOf("--config", "-c");
      const [path] = [...findScripts(tree, use.cwd, named), ...configIn(locate(use.cwd, named[0] ?? "."))];
      setups.push(setupOf(place, use.cwd, path ? await configs.read(path) : { value: {}, files: [] }, use.invocation));
    }
    for (const dir of [workspace.dir, childOf(workspace.dir, "e2e")]) {
      const [path] = configIn(dir);
      if (!path || setups.some((setup) => setup.source === path)) continue;
      setups.push(setupOf(place, dir, await configs.read(path), plainInvocation(npx("playwright", "test"), path)));
    }
    return setups;
  },

  byDefault: (place, source) =>
    setupOf(place, place.workspace.dir, { value: {}, files: [] }, plainInvocation(npx("playwright", "test"), source)),

  launches(selection) {
    // Operands are regular expressions, and `--project` takes every word after it as a project's name.
    const operands = selection.paths.map((path) => escapeRegex(path).replace(/^-/, "[-]"));
    const launch = launchWith(selection, operands);
    const flags = launch.flags.join("\0").replaceAll("--project\0", "--project=").split("\0").filter(Boolean);
    return [{ ...launch, flags }];
  },
};

function setupOf({ tree }: Site, cwd: string, config: Config, invocation: Invocation): RunnerSetup {
  const home = config.files.length > 0 ? parentOf(config.files[0]) : cwd;
  const settings = tableAt(config.value);
  const listed = possibleItems(settings.projects).filter(isPlain);
  const projects = (listed.length > 0 ? listed : [{}]).map((own) => {
    const { testDir, testMatch = DEFAULT_MATCH, testIgnore } = { ...settings, ...own };
    const patterns = possibleItems(testMatch).map((pattern) => (pattern === UNKNOWN ? DEFAULT_MATCH : pattern));
    const dir = locate(home, readTexts(testDir).possible[0] ?? ".");
    return { dir, isMatched: matcherOf(patterns), isIgnored: matcherOf([testIgnore].flat()) };
  });
  const claim = (path: string): Claim => {
    const matching = projects.filter(({ dir, isMatched }) => isWithin(dir, path) && isMatched(path));
    if (matching.length === 0) return null;
    return matching.every(({ isIgnored }) => isIgnored(path)) ? "rejects" : "collects";
  };
  const setupFiles = findScripts(tree, home, readTexts([settings.globalSetup, settings.globalTeardown]).possible);
  return makeSetup("playwright", cwd, invocation, { claim, setupFiles, configFiles: config.files });
}

/** Playwright matches globs at any depth, and regular expressions against the absolute path. */
function matcherOf(patterns: unknown[]): (path: string) => boolean {
  const globs = readTexts(patterns).certain.map((glob) => `**/${glob.replace(/^\.?\//, "")}`);
  const matchesGlob = globMatcher(".", globs);
  const regexes = patterns.filter((pattern) => pattern instanceof RegExp);
  return (path) => matchesGlob(path) || regexes.some((regex) => regex.test(`/${path}`));
}
