import { escapeRegex } from "../../collections.js";
import { globMatcher } from "../../project/globs.js";
import { type Table, tableAt } from "../../project/manifests/data.js";
import { childOf, isWithin, nameOf, parentOf, relativeTo } from "../../project/paths.js";
import type { Claim, Invocation, RunnerSetup } from "../../project/types.js";
import type { Config } from "./config/reader.js";
import { includeGlobs, isPlain, mergeConfigs, possibleItems, readTexts, UNKNOWN } from "./config/values.js";
import { nodeLauncher, npx, type ScriptUse, usesOf } from "./launchers.js";
import { asOperand, findScripts, launchWith, locate, makeSetup, plainInvocation } from "./setup.js";
import type { Grammar } from "./shell.js";
import type { Place, Runner } from "./types.js";

// https://vitest.dev/config/ and https://vitest.dev/guide/projects

const DEFAULT_INCLUDE = ["**/*.{test,spec}.?(c|m)[jt]s?(x)"];
const CONFIG = /^vite(st)?\.config\.[cm]?[jt]s$/;
const OTHER_CONFIG = /^vitest[.-](.+[.-])?config(\..+)?\.[cm]?[jt]s$/;
const GRAMMAR: Grammar = {
  switches:
    /^(-[wu]|--(no-.*|run|watch|ui|open|update|coverage(\.enabled)?|globals|dom|silent|isolate|typecheck|allowOnly|passWithNoTests|logHeapUsage|hideSkippedTests|disable.*|standalone|fileParallelism))$/,
  dropped:
    /^(-[wut]|--(run|watch|ui|open|update|standalone|changed|shard|inspect.*|testNamePattern|coverage\.thresholds.*))$/,
};

/** One project of a config: its folder, and its settings. */
interface VitestProject {
  dir: string;
  settings: Table;
  files: string[];
}

export const vitest: Runner = {
  name: "vitest",
  language: "javascript",
  dependency: "vitest",
  findsItsFiles: true,
  signature: /["']vitest["']|\bvi\.(fn|mock|spyOn)\(/,

  async detect(place) {
    const { tree, workspace } = place;
    const setups: RunnerSetup[] = [];
    const covered = new Set<string | undefined>();
    const launcherOf = (head: string[], [command]: string[]): string[] | null =>
      /^(bench|related|list|init|typecheck)$/.test(command) ? null : nodeLauncher(head, "run");
    for (const use of usesOf(place.commands, /^vitest(\.mjs)?$/, GRAMMAR, launcherOf)) {
      const root = locate(use.cwd, use.valuesOf("--root", "-r")[0] ?? ".");
      const config = findScripts(tree, root, use.valuesOf("--config", "-c"))[0] ?? configIn(place, root);
      if (covered.has(config)) continue;
      if (filtersOf(use).length + use.valuesOf("--project", "--dir", "--exclude").length === 0) covered.add(config);
      setups.push(...(await setupsOf(place, use.cwd, root, config, use.invocation, use)));
    }
    const { dir } = workspace;
    const main = configIn(place, dir);
    const others = tree.namesIn(dir).filter((name) => OTHER_CONFIG.test(name) && !/base|shared|common/.test(name));
    for (const config of new Set([main, ...others.map((name) => childOf(dir, name))])) {
      if (!config || covered.has(config)) continue;
      // A Vite config tells of Vitest only by its `test` key.
      if (/^vite\./.test(nameOf(config)) && !/\btest\s*:/.test(tree.readText(config) ?? "")) continue;
      const flags = config === main ? [] : ["--config", nameOf(config)];
      setups.push(...(await setupsOf(place, dir, dir, config, plainInvocation(npx("vitest", "run"), config, flags))));
    }
    return setups;
  },

  byDefault: ({ workspace: { dir }, tree }, source) =>
    setupOf(tree, dir, { dir, settings: {}, files: [] }, plainInvocation(npx("vitest", "run"), source)),

  // Vitest takes each path as a text that the names of its files must contain, and not as a glob.
  launches: (selection) => [launchWith(selection, selection.paths.map(asOperand))],
};

function configIn({ tree }: Place, dir: string): string | undefined {
  const name = tree.namesIn(dir).findLast((one) => CONFIG.test(one));
  return name && childOf(dir, name);
}

function filtersOf(use: ScriptUse | undefined): string[] {
  return use?.operands.filter((operand, at) => at > 0 || !/^(run|watch|dev)$/.test(operand)) ?? [];
}

async function setupsOf(
  place: Place,
  cwd: string,
  root: string,
  path: string | undefined,
  invocation: Invocation,
  use?: ScriptUse,
): Promise<RunnerSetup[]> {
  const config = path ? await place.configs.read(path) : { value: {}, files: [] };
  const wanted = use?.valuesOf("--project") ?? [];
  const isWanted = globMatcher(".", wanted.every((name) => name.startsWith("!")) ? ["**", ...wanted] : wanted);
  return (await projectsOf(place, root, config))
    .filter((project) => isWanted(nameOfProject(place, project)))
    .map((project) => setupOf(place.tree, cwd, project, invocation, use));
}

function nameOfProject({ tree }: Place, { dir, settings }: VitestProject): string {
  const { name } = tableAt(settings, "test");
  const packageName = (): string | undefined =>
    /"name"\s*:\s*"([^"]+)/.exec(tree.readText(childOf(dir, "package.json")) ?? "")?.[1];
  return readTexts(tableAt(name).label ?? name).possible[0] ?? packageName() ?? "unnamed";
}

async function projectsOf(place: Place, dir: string, { value, files }: Config): Promise<VitestProject[]> {
  const { tree, configs } = place;
  const settings = tableAt(value);
  const test = tableAt(settings, "test");
  const listName = tree.namesIn(dir).find((name) => /^vitest\.(workspace|projects)\.\w+$/.test(name));
  const list = listName
    ? await configs.read(childOf(dir, listName))
    : { value: test.projects ?? test.workspace, files: [] };
  const entries = possibleItems(list.value);
  const projects: VitestProject[] = [];
  const add = (at: string, config: Config): void =>
    void projects.push({ dir: at, settings: tableAt(config.value), files: [...config.files, ...files, ...list.files] });

  for (const inline of entries.filter(isPlain)) {
    const [basePath] = findScripts(tree, dir, readTexts(inline.extends).possible);
    const base = basePath ? (await configs.read(basePath)).value : inline.extends === true ? settings : {};
    add(dir, { value: mergeConfigs(base, inline), files: basePath ? [basePath] : [] });
  }
  const globs = readTexts(entries).possible;
  const matches = globMatcher(dir, globs);
  const paths = globs.length > 0 ? tree.below(dir) : [];
  for (const path of paths.filter((one) => /(^|\/)vite[^/]*$/.test(one) && matches(one))) {
    add(parentOf(path), await configs.read(path));
  }
  const folders = new Set(paths.map(parentOf).flatMap((folder) => [folder, parentOf(folder)]));
  for (const folder of [...folders].filter(matches)) {
    const path = configIn(place, folder);
    add(folder, path ? await configs.read(path) : { value: {}, files: [] });
  }
  if (projects.length === 0 || entries.includes(UNKNOWN)) add(dir, { value, files: [] });
  return projects;
}

function setupOf(
  tree: Place["tree"],
  cwd: string,
  project: VitestProject,
  invocation: Invocation,
  use?: ScriptUse,
): RunnerSetup {
  const { settings } = project;
  const test = tableAt(settings, "test");
  const root = locate(project.dir, readTexts(test.root ?? settings.root).possible[0] ?? ".");
  const dir = locate(root, use?.valuesOf("--dir")[0] ?? readTexts(test.dir).possible[0] ?? ".");
  const isIncluded = globMatcher(dir, includeGlobs(test.include, DEFAULT_INCLUDE));
  const excluded = [...readTexts(test.exclude).certain, ...(use?.valuesOf("--exclude") ?? [])];
  const isExcluded = globMatcher(
    dir,
    excluded.flatMap((glob) => [glob, `${glob}/**`]),
  );
  const listsItsTests = test.include !== undefined && readTexts(test.include).complete;
  const filters = filtersOf(use).map((filter) => filter.replace(/^\.\//, ""));
  const claim = (path: string): Claim => {
    if (!isIncluded(path)) return listsItsTests && isWithin(root, path) ? "rejects" : null;
    if (isExcluded(path)) return "rejects";
    return filters.length === 0 || filters.some((filter) => relativeTo(cwd, path).includes(filter))
      ? "collects"
      : "accepts";
  };
  const inSource = readTexts(test.includeSource).possible;
  const isInSource = globMatcher(dir, inSource);
  return makeSetup("vitest", cwd, invocation, {
    claim,
    includesSource: (path) => inSource.length > 0 && isInSource(path) && !isExcluded(path),
    configFiles: [...new Set(project.files)],
    setupFiles: findScripts(
      tree,
      root,
      readTexts([test.setupFiles, test.globalSetup, test.snapshotSerializers]).possible,
    ),
    aliases: [test.alias, tableAt(settings, "resolve").alias].flatMap((aliases) => aliasesOf(aliases, root)),
  });
}

function aliasesOf(aliases: unknown, root: string): RunnerSetup["aliases"] {
  const pairs = possibleItems(aliases)
    .filter(isPlain)
    .flatMap((entry): [unknown, unknown][] =>
      "find" in entry ? [[entry.find, entry.replacement]] : Object.entries(entry),
    );
  return pairs.flatMap(([find, value]) => {
    const [written] = readTexts(value).possible;
    // An alias from one package to another leads to no file of the project.
    if (!written || !/^[./]/.test(written)) return [];
    const replacement = locate(root, written) + (written.endsWith("/") ? "/" : "");
    if (typeof find === "string") {
      return [{ find: new RegExp(`^${escapeRegex(find)}${find.endsWith("/") ? "" : "(?=/|$)"}`), replacement }];
    }
    return find instanceof RegExp ? [{ find, replacement }] : [];
  });
}
