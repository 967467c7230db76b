import { globMatcher } from "../../project/globs.js";
import { parseIni } from "../../project/ini.js";
import { readData, type Table, tableAt, textsOf } from "../../project/manifests/data.js";
import { childOf, foldersUpFrom, isWithin, nameOf, parentOf, resolveIn } from "../../project/paths.js";
import type { Claim, FileTree, Invocation, RunnerSetup } from "../../project/types.js";
import { makeRegex } from "./config/calls.js";
import { djangoSettingsOf } from "./django.js";
import { pythonLauncher, usesOf } from "./launchers.js";
import { asOperand, launchWith, makeSetup, operandMatcher, plainInvocation } from "./setup.js";
import { type Grammar, parseArguments, splitWords } from "./shell.js";
import type { Runner } from "./types.js";

// https://docs.pytest.org/en/stable/reference/customize.html

const LAUNCHER = ["python", "-m", "pytest"];
const GRAMMAR: Grammar = {
  switches:
    /^(-(?![kmpconWr]$)\w+|--(no-.*|strict.*|verbose|quiet|exitfirst|showlocals|doctest-(modules|continue.*)|disable-.*|cov-(branch|append)|pyargs|pdb|lf|ff|sw|last-failed|failed-first|stepwise|(reuse|create)-db|nomigrations|runxfail|run-?slow|cache-clear|full-trace|looponfail))$/,
  dropped: /^(-f|--(pdb|lf|sw|last-failed|stepwise|looponfail|pyargs|testmon|snapshot-update|cov-fail-under))$/,
};

interface PytestConfig {
  path: string;
  settings: Table;
}

export const pytest: Runner = {
  name: "pytest",
  language: "python",
  dependency: "pytest",
  findsItsFiles: true,
  signature: /^(import pytest|from pytest\b|(async )?def test|class Test\w*(\(\))?:)/m,

  async detect({ tree, workspace, commands }) {
    const { dir } = workspace;
    const launcherOf = (head: string[]): string[] | null => pythonLauncher(head)?.concat("-m", "pytest") ?? null;
    const setups: RunnerSetup[] = [];
    for (const use of usesOf(commands, /^py\.?test$/, GRAMMAR, launcherOf)) {
      setups.push(setupOf(tree, use.cwd, await configIn(tree, use.cwd), use.invocation, use.operands));
    }
    // A command that picks tests by marker, name or folder would pass over some of the selected ones.
    const isNarrow = ({ invocation }: RunnerSetup): boolean =>
      invocation.flags.some((flag) => /^-(?:[km]|-ignore)/.test(flag));
    if (setups.length > 0 && !setups.some(isNarrow)) return setups;
    const config = (await configIn(tree, dir)) ?? (await configIn(tree, childOf(dir, "tests")));
    const source =
      config?.path ??
      setups[0]?.source ??
      ["conftest.py", "tests/conftest.py"].map((name) => childOf(dir, name)).find(tree.has);
    return source ? [...setups, setupOf(tree, dir, config, plainInvocation(LAUNCHER, source), [])] : [];
  },

  byDefault: ({ tree, workspace }, source) => setupOf(tree, workspace.dir, null, plainInvocation(LAUNCHER, source), []),

  launches(selection) {
    // pytest reads `[` as the start of a test's parameters, so such a file is run through a folder above it.
    const nameable = (path: string): string => (path.includes("[") ? parentOf(path.slice(0, path.indexOf("["))) : path);
    const folders = selection.paths.filter((path) => path.includes("[")).map(nameable);
    const places = [...new Set(selection.paths.map(nameable))];
    const operands = places.filter((one) => !folders.some((dir) => dir !== one && isWithin(dir, one))).map(asOperand);
    // A final `--cov` would take the first path for its value.
    return [
      launchWith(selection, selection.setup.invocation.flags.at(-1) === "--cov" ? ["--", ...operands] : operands),
    ];
  },
};

async function configIn(tree: FileTree, dir: string): Promise<PytestConfig | null> {
  for (const name of [
    "pytest.toml",
    ".pytest.toml",
    "pytest.ini",
    ".pytest.ini",
    "pyproject.toml",
    "tox.ini",
    "setup.cfg",
  ]) {
    const path = childOf(dir, name);
    const text = tree.readText(path);
    if (text === null) continue;
    const settings = name.endsWith(".toml") ? tomlSettings(await readData(tree, path)) : iniSettings(text);
    if (settings || name.includes("pytest")) return { path, settings: settings ?? {} };
  }
  return null;
}

function tomlSettings(data: unknown): Table | null {
  const table = tableAt(data, "tool").pytest ?? tableAt(data).pytest;
  return table ? tableAt(tableAt(table).ini_options ?? table) : null;
}

function iniSettings(text: string): Table | null {
  const ini = parseIni(text);
  const section = ini.get("pytest") ?? ini.get("tool:pytest");
  return section ? Object.fromEntries(section) : null;
}

function setupOf(
  tree: FileTree,
  cwd: string,
  config: PytestConfig | null,
  invocation: Invocation,
  operands: string[],
): RunnerSetup {
  const root = config ? parentOf(config.path) : cwd;
  const setting = (name: string, ...defaults: string[]): string[] => {
    const value = config?.settings[name];
    return value === undefined ? defaults : typeof value === "string" ? splitWords(value) : textsOf(value);
  };
  const options = parseArguments([...setting("addopts"), ...invocation.flags], GRAMMAR);
  const anywhere = (globs: string[]): string[] => globs.map((glob) => `**/${glob}`);
  const isTestName = fileMatcher(setting("python_files", "test_*.py", "*_test.py"));
  const isSearched = operands.length > 0 ? operandMatcher(cwd, operands) : operandMatcher(root, setting("testpaths"));
  const ignored = options.valuesOf("--ignore").map((path) => resolveIn(cwd, path));
  const isIgnoredByGlob = globMatcher(cwd, anywhere(options.valuesOf("--ignore-glob")));
  const isSkippedFolder = globMatcher(root, anywhere(setting("norecursedirs")));
  const claim = (path: string): Claim => {
    if (!isWithin(root, path)) return null;
    if (!isTestName(path)) return config?.settings.python_files === undefined ? "accepts" : "rejects";
    const isIgnored = ignored.some((one) => isWithin(one, path)) || isIgnoredByGlob(path);
    if (isIgnored || foldersUpFrom(parentOf(path)).some(isSkippedFolder)) return "rejects";
    return isSearched(path) ? "collects" : "accepts";
  };
  const settingsModule = [
    ...options.valuesOf("--ds"),
    ...textsOf(invocation.env.DJANGO_SETTINGS_MODULE),
    ...setting("DJANGO_SETTINGS_MODULE"),
    ...djangoSettingsOf(tree, cwd),
  ].slice(0, 1);
  const pythonPath = invocation.env.PYTHONPATH?.split(":").map((path) => resolveIn(cwd, path)) ?? [];
  return makeSetup("pytest", cwd, invocation, {
    claim,
    configFiles: config ? [config.path] : [],
    importRoots: [...setting("pythonpath").map((path) => resolveIn(root, path)), ...pythonPath],
    testNames: {
      functions: namePattern(setting("python_functions", "test")),
      classes: namePattern(setting("python_classes", "Test")),
    },
    preloadedModules: [...options.valuesOf("-p").filter((plugin) => !plugin.startsWith("no:")), ...settingsModule],
    fixtures: setting("usefixtures"),
    doctests: options.flags.includes("--doctest-modules"),
  });
}

/** One of Python's `fnmatch` patterns, in which `*` also stands for slashes. */
function globSource(glob: string): string {
  return `${glob
    .replace(/[.+^$(){}|\\]/g, "\\$&")
    .replaceAll("*", ".*")
    .replaceAll("?", ".")
    .replaceAll("[!", "[^")}$`;
}

/** A glob with a slash is for the end of the path, and any other for the name. */
function fileMatcher(globs: string[]): (path: string) => boolean {
  const patterns = globs.map((glob) => ({
    isPath: glob.includes("/"),
    regex: makeRegex(`(?:^|/)${globSource(glob)}`),
  }));
  return (path) => patterns.some(({ isPath, regex }) => regex?.test(isPath ? path : nameOf(path)));
}

/** Each pattern is a prefix, or a glob if it has a wildcard. */
function namePattern(patterns: string[]): RegExp {
  const sources = patterns.map((pattern) => (/[*?[]/.test(pattern) ? globSource(pattern) : pattern));
  return makeRegex(`^(?:${sources.join("|") || "$"})`) ?? /^[tT]est/;
}
