import { globMatcher } from "../../project/globs.js";
import { type Table, tableAt } from "../../project/manifests/data.js";
import { childOf, isWithin, parentOf, resolveIn } from "../../project/paths.js";
import type { Claim, Invocation, RunnerSetup } from "../../project/types.js";
import type { Config } from "./config/reader.js";
import { readTexts } from "./config/values.js";
import { nodeLauncher, npx, type ScriptUse, usesOf } from "./launchers.js";
import { asOperand, findScripts, launchWith, makeSetup, plainInvocation } from "./setup.js";
import type { Grammar } from "./shell.js";
import type { Place, Runner, Site } from "./types.js";

// https://mochajs.org/#configuring-mocha-nodejs

const GRAMMAR: Grammar = {
  switches:
    /^(-[bwcCSApi]|--(no-.*|recursive|exit|bail|watch|colors?|sort|parallel|invert|diff|inline-diffs|full-trace|check-leaks|async-only|allow-uncaught|delay|forbid-.*|fail-zero|paths|inspect.*|trace-.*|throw-.*|expose-gc|enable-source-maps|experimental-(?!loader).*))$/,
  dropped: /^(-w|--(watch.*|inspect.*|spec))$/,
};

export const mocha: Runner = {
  name: "mocha",
  language: "javascript",
  dependency: "mocha",
  signature: /["'](mocha|chai)["']/,

  async detect(place) {
    const { dir } = place.workspace;
    const setups: RunnerSetup[] = [];
    for (const use of usesOf(place.commands, /^(_|ts-)?mocha(\.js)?$/, GRAMMAR, (head) => nodeLauncher(head))) {
      setups.push(setupOf(place, use.cwd, await configOf(place, use.cwd, use), use.invocation, use));
    }
    if (setups.length > 0) return setups;
    const config = await configOf(place, dir);
    return config.files.length > 0 ? [setupOf(place, dir, config, plainInvocation(npx("mocha"), config.files[0]))] : [];
  },

  byDefault: (place, source) =>
    setupOf(place, place.workspace.dir, { value: {}, files: [] }, plainInvocation(npx("mocha"), source)),

  launches: (selection) => [launchWith(selection, selection.paths.map(asOperand))],
};

async function configOf({ tree, configs, workspace }: Place, dir: string, use?: ScriptUse): Promise<Config> {
  const name = use?.valuesOf("--config")[0] ?? tree.namesIn(dir).find((one) => /^\.mocharc\.\w+$/.test(one));
  const file = name && !use?.flags.includes("--no-config") ? await configs.read(resolveIn(dir, name)) : null;
  const inManifest = dir === workspace.dir ? workspace.packageJson?.mocha : undefined;
  return {
    value: { ...tableAt(inManifest), ...tableAt(file?.value) },
    files: [...(file?.files ?? []), ...(inManifest ? [childOf(dir, "package.json")] : [])],
  };
}

function setupOf({ tree }: Site, cwd: string, config: Config, invocation: Invocation, use?: ScriptUse): RunnerSetup {
  const settings = tableAt(config.value);
  const option = (...names: string[]): string[] => [
    ...readTexts(names.map((name) => settings[name])).possible,
    ...(use?.valuesOf(...names.map((name) => (name.length > 1 ? `--${name}` : `-${name}`))) ?? []),
  ];
  const named = [...option("spec"), ...(use?.operands ?? [])];
  const specs = named.length > 0 ? named : ["test"];
  const matchesGlob = globMatcher(
    cwd,
    specs.flatMap((spec) => [spec, `${spec}.js`]),
  );
  const folders = specs.map((spec) => resolveIn(cwd, spec));
  const isRecursive = settings.recursive === true || invocation.flags.includes("--recursive");
  const isIgnored = globMatcher(cwd, option("ignore", "exclude"));
  const claim = (path: string): Claim => {
    if (isIgnored(path)) return "rejects";
    const isInFolder = folders.some((folder) => (isRecursive ? isWithin(folder, path) : parentOf(path) === folder));
    return isInFolder || matchesGlob(path) ? "collects" : isWithin(cwd, path) ? "accepts" : null;
  };
  // What is spread into a config may come from a package, of which we know nothing.
  const isKnown = !config.files.some((path) => /\.\.\.\s*[\w(]/.test(tree.readText(path) ?? ""));
  return makeSetup("mocha", cwd, isKnown ? withoutConfiguredSpec(invocation, settings) : invocation, {
    claim,
    configFiles: config.files,
    setupFiles: findScripts(tree, cwd, option("require", "r", "file", "import")),
  });
}

/**
 * Mocha adds the config's `spec` to the paths that it is given, and so would run everything.
 * When every other setting can be spelt as a flag, the command does that and leaves the config out.
 */
function withoutConfiguredSpec(invocation: Invocation, { spec, $schema, ...settings }: Table): Invocation {
  const entries = Object.entries(settings).filter(([name]) => !name.startsWith("watch"));
  const values = entries.flatMap(([name, value]) => [value].flat().map((item) => ({ name, item })));
  const isSpeakable = values.every(
    ({ name, item }) => name !== "extends" && /^(string|number|boolean)$/.test(typeof item),
  );
  if (spec === undefined || !isSpeakable) return invocation;
  const own = invocation.flags.filter((flag, at, all) => !/^--config(=|$)/.test(flag) && all[at - 1] !== "--config");
  const spelt = values.map(({ name, item }) => {
    const flag = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    return typeof item === "boolean" ? `--${item ? "" : "no-"}${flag}` : `--${flag}=${item}`;
  });
  return { ...invocation, flags: ["--no-config", "--no-package", ...spelt, ...own] };
}
