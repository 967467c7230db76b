import { escapeRegex } from "../../collections.js";
import { escapeGlob, globMatcher } from "../../project/globs.js";
import { type Table, tableAt } from "../../project/manifests/data.js";
import { childOf, isWithin, parentOf } from "../../project/paths.js";
import type { Claim, Invocation, RunnerSetup } from "../../project/types.js";
import { makeRegex } from "./config/calls.js";
import type { Config } from "./config/reader.js";
import { includeGlobs, isPlain, possibleItems, readTexts, UNKNOWN } from "./config/values.js";
import { nodeLauncher, npx, type ScriptUse, usesOf } from "./launchers.js";
import { asOperand, findScripts, launchWith, locate, makeSetup, plainInvocation } from "./setup.js";
import type { Grammar } from "./shell.js";
import type { Place, Runner, Site } from "./types.js";

// https://jestjs.io/docs/configuration

const DEFAULT_MATCH = ["**/__tests__/**/*.?([mc])[jt]s?(x)", "**/?(*.)+(spec|test).?([mc])[jt]s?(x)"];
const GRAMMAR: Grammar = {
  switches:
    /^(-[iuoebf]|--(no-.*|watch(All)?|ci|bail|cache|colors?|coverage|collectCoverage|verbose|silent|runInBand|forceExit|expand|json|detect.*|passWithNoTests|logHeapUsage|noStackTrace|updateSnapshot|only.*|lastCommit|runTestsByPath|findRelatedTests|(clear|reset|restore)Mocks))$/,
  lists:
    /^--(selectProjects|ignoreProjects|projects|roots|reporters|setupFiles.*|testMatch|testPath.*|coverageReporters)$/,
  dropped:
    /^(-[uoft]|--(watch(All)?|updateSnapshot|only.*|lastCommit|changed.*|shard|runTestsByPath|findRelatedTests|testNamePattern|testPathPatterns?|coverageThreshold))$/,
};

export const jest: Runner = {
  name: "jest",
  language: "javascript",
  dependency: "jest",
  findsItsFiles: true,
  signature: /["']@jest\/globals["']|\bjest\.(fn|mock|spyOn)\(/,

  async detect(place) {
    const { dir } = place.workspace;
    const wrapperOf = (head: string[], [command]: string[]): string[] | null =>
      /^test(:unit)?$/.test(command) ? nodeLauncher(head, command) : null;
    const wrapped = usesOf(place.commands, /^(react-scripts|craco|react-app-rewired)$/, GRAMMAR, wrapperOf);
    const setups = wrapped.map((use) => createReactAppSetup(place, use));
    let hasPlainUse = wrapped.length > 0;
    for (const use of usesOf(place.commands, /^jest(\.js)?$/, GRAMMAR, (head) => nodeLauncher(head))) {
      const [named] = findScripts(place.tree, use.cwd, use.valuesOf("--config", "-c"));
      const config = named ? await readConfig(place, named) : await configIn(place, use.cwd);
      hasPlainUse ||=
        !named && use.valuesOf("--selectProjects", "--testPathIgnorePatterns", "--testMatch").length === 0;
      setups.push(...(await setupsOf(place, use.cwd, config, use.invocation, use)));
    }
    const config = await configIn(place, dir);
    if (hasPlainUse || config.files.length === 0) return setups;
    return [...setups, ...(await setupsOf(place, dir, config, plainInvocation(npx("jest"), config.files[0])))];
  },

  byDefault: (place, source) => {
    const { dir } = place.workspace;
    return setupOf(place, dir, dir, { value: {}, files: [] }, plainInvocation(npx("jest"), source));
  },

  launches: (selection) => [launchWith(selection, ["--runTestsByPath", ...selection.paths.map(asOperand)])],
};

async function readConfig({ configs }: Place, path: string): Promise<Config> {
  const config = await configs.read(path);
  return path.endsWith("package.json") ? { ...config, value: tableAt(config.value).jest } : config;
}

async function configIn(place: Place, dir: string): Promise<Config> {
  const name = place.tree.namesIn(dir).find((one) => /^jest\.config\.([cm]?[jt]s|json)$/.test(one));
  if (name) return readConfig(place, childOf(dir, name));
  const manifest = childOf(dir, "package.json");
  const hasKey = /"jest"\s*:\s*\{/.test(place.tree.readText(manifest) ?? "");
  return hasKey ? readConfig(place, manifest) : { value: {}, files: [] };
}

async function setupsOf(
  place: Place,
  cwd: string,
  config: Config,
  invocation: Invocation,
  use?: ScriptUse,
): Promise<RunnerSetup[]> {
  const home = config.files.length > 0 ? parentOf(config.files[0]) : cwd;
  const root = rootOf(home, tableAt(config.value));
  const entries = [...new Set(possibleItems(tableAt(config.value).projects))];
  const projects = entries.filter(isPlain).map((value): [string, Config] => {
    // Unlike that of a config file, the relative `rootDir` of an inline project starts at the current folder.
    const [own = "<rootDir>"] = readTexts(value.rootDir).possible;
    return [own.startsWith("<rootDir>") ? root : cwd, { value, files: config.files }];
  });
  const globs = readTexts(entries).possible.map((glob) => glob.replace("<rootDir>", "."));
  const matches = globMatcher(root, globs);
  const candidates =
    globs.length > 0 ? place.tree.below(root).filter((path) => /(jest[^/]*|package\.json)$/.test(path)) : [];
  for (const path of new Set(candidates.flatMap((file) => [file, parentOf(file)]).filter(matches))) {
    const isFile = place.tree.has(path);
    const own = isFile ? await readConfig(place, path) : await configIn(place, path);
    projects.push([isFile ? parentOf(path) : path, { value: own.value, files: [...own.files, ...config.files] }]);
  }
  if (projects.length === 0 || entries.includes(UNKNOWN)) projects.push([home, config]);

  const wanted = use?.valuesOf("--selectProjects") ?? [];
  const setups: RunnerSetup[] = [];
  for (const [dir, project] of projects) {
    const { displayName } = tableAt(project.value);
    if (wanted.length > 0 && !wanted.includes(String(tableAt(displayName).name ?? displayName))) continue;
    setups.push(setupOf(place, cwd, dir, await withPreset(place, dir, project), invocation, use));
  }
  return setups;
}

async function withPreset({ tree, configs }: Place, dir: string, config: Config): Promise<Config> {
  const settings = tableAt(config.value);
  const local = readTexts(settings.preset).possible.filter((preset) => preset.startsWith("."));
  const [path] = findScripts(
    tree,
    dir,
    local.flatMap((preset) => [preset, `${preset}/jest-preset`]),
  );
  if (!path) return config;
  const preset = await configs.read(path);
  return { value: { ...tableAt(preset.value), ...settings }, files: [...config.files, ...preset.files] };
}

function rootOf(dir: string, settings: Table): string {
  return locate(dir, readTexts(settings.rootDir).possible[0]?.replace("<rootDir>", ".") ?? ".");
}

/** Create React App supplies the config, and watches unless it is told not to. */
function createReactAppSetup(place: Place, use: ScriptUse): RunnerSetup {
  const own = tableAt(place.workspace.packageJson, "jest");
  const value = { roots: ["src"], modulePaths: ["src"], setupFilesAfterEnv: ["src/setupTests"], ...own };
  const invocation = { ...use.invocation, flags: [...use.flags, "--watchAll=false"] };
  return setupOf(place, use.cwd, use.cwd, { value, files: [] }, invocation);
}

function setupOf(
  { tree }: Site,
  cwd: string,
  dir: string,
  config: Config,
  invocation: Invocation,
  use?: ScriptUse,
): RunnerSetup {
  const settings = tableAt(config.value);
  const root = rootOf(dir, settings);
  const top = root === "." ? "" : `/${root}`;
  const setting = (name: string): unknown =>
    use?.valuesOf(`--${name}`).length ? use.valuesOf(`--${name}`) : settings[name];
  const pathsOf = (value: unknown): string[] =>
    readTexts(value).possible.map((path) => locate(root, path.replace(/^<rootDir>\/?/, "./")));
  // Jest matches its patterns against absolute paths; ours start with `/` at the analysed folder.
  const regexesOf = (patterns: string[]): RegExp[] =>
    patterns.flatMap((pattern) => makeRegex(pattern.replace("<rootDir>", () => escapeRegex(top))) ?? []);

  const [testMatch, testRegex] = [setting("testMatch"), readTexts(setting("testRegex"))];
  const regexes = regexesOf(testRegex.possible);
  const globs = regexes.length > 0 && testRegex.complete ? [] : includeGlobs(testMatch, DEFAULT_MATCH);
  const matchesGlob = globMatcher(
    ".",
    globs.map((glob) => glob.replace("<rootDir>", () => escapeGlob(top))),
  );
  const ignored = regexesOf(readTexts([setting("testPathIgnorePatterns"), settings.modulePathIgnorePatterns]).certain);
  const roots = setting("roots") && readTexts(setting("roots")).complete ? pathsOf(setting("roots")) : [root];
  const listsItsTests =
    (testMatch !== undefined || regexes.length > 0) && readTexts(testMatch).complete && testRegex.complete;
  const filters = regexesOf(use ? [...use.operands, ...use.valuesOf("--testPathPattern", "--testPathPatterns")] : []);
  const claim = (path: string): Claim => {
    const isAbsoluteMatch = (regex: RegExp): boolean => regex.test(`/${path}`);
    if (!roots.some((one) => isWithin(one, path))) return isWithin(dir, path) ? "rejects" : null;
    if (!matchesGlob(path) && !regexes.some(isAbsoluteMatch)) return listsItsTests ? "rejects" : null;
    if (ignored.some(isAbsoluteMatch)) return "rejects";
    return filters.length === 0 || filters.some(isAbsoluteMatch) ? "collects" : "accepts";
  };

  const preloaded = [
    "setupFiles",
    "setupFilesAfterEnv",
    "globalSetup",
    "globalTeardown",
    "testEnvironment",
    "snapshotSerializers",
  ];
  const aliases = Object.entries(tableAt(settings, "moduleNameMapper")).flatMap(([pattern, targets]) => {
    // Jest replaces the whole specifier, wherever in it the pattern matches.
    const find = makeRegex(`^.*?(?:${pattern}).*$`);
    const own = readTexts(targets).possible.filter((target) => /^(<rootDir>|\/)/.test(target));
    return find ? pathsOf(own).map((replacement) => ({ find, replacement })) : [];
  });
  return makeSetup("jest", cwd, invocation, {
    claim,
    aliases,
    configFiles: config.files,
    setupFiles: findScripts(tree, ".", pathsOf(preloaded.map(setting))),
    importRoots: pathsOf([settings.modulePaths, settings.moduleDirectories]).filter(
      (path) => tree.below(path).length > 0,
    ),
  });
}
