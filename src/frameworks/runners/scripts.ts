import { parseIni } from "../../project/ini.js";
import { tableAt, textEntries } from "../../project/manifests/data.js";
import { childOf } from "../../project/paths.js";
import type { FileTree, Workspace } from "../../project/types.js";
import { parseScript, type ShellCommand } from "./shell.js";

type Files = Pick<FileTree, "readText">;

/** Scripts that rewrite snapshots, wait for a person or measure speed say nothing of how the tests are checked. */
const NOT_FOR_CHECKING = /update|record|refresh|debug|inspect|bench|profil|[:_-]ui\b/i;
const MENTIONS_A_RUNNER = /test|jest|mocha|\b(npm|pnpm|yarn|bun) |\$\(/;

/** The commands with which a workspace may run its tests, the likeliest first. */
export function testCommandsOf(tree: Files, workspace: Workspace): ShellCommand[] {
  if (workspace.language === "javascript") {
    const scripts = new Map(textEntries(tableAt(workspace.packageJson, "scripts")));
    return byLikelihood([...scripts.keys()]).flatMap((name) => expandScript(workspace, scripts, name, []));
  }
  const makefile = readMakefile(tree, workspace.dir);
  const recipes = byLikelihood([...(makefile?.recipes.keys() ?? [])].filter((name) => /test|^check$/.test(name)))
    .flatMap((name) => makefile?.recipes.get(name) ?? [])
    .flatMap((line) => parseScript(line, workspace.dir, makefile?.path ?? ""));
  return workspace.language === "python" ? [...recipes, ...toxCommands(tree, workspace.dir)] : recipes;
}

function byLikelihood(names: string[]): string[] {
  const ranks = [/^tests?$/, /^(test[:_-]?unit|unit[:_-]?tests?|test[:_-]run)$/, /^test(?!.*(watch|cov))/, /test/, /^/];
  const rankOf = (name: string): number => ranks.findIndex((rank) => rank.test(name));
  return names.filter((name) => !NOT_FOR_CHECKING.test(name)).sort((a, b) => rankOf(a) - rankOf(b));
}

/** The commands of a package script, with those of the scripts that it calls in their place. */
function expandScript(
  workspace: Workspace,
  scripts: Map<string, string>,
  name: string,
  callers: string[],
): ShellCommand[] {
  const script = scripts.get(name) ?? "";
  if (callers.includes(name) || callers.length > 2 || !MENTIONS_A_RUNNER.test(script)) return [];
  return parseScript(script, workspace.dir, workspace.manifest ?? "").flatMap((command) => {
    const [program, ...rest] = command.words.filter((word) => word !== "--");
    const [called, ...extra] = /^run(-script)?$/.test(rest[0]) ? rest.slice(1) : rest;
    const callsScript = /^(npm|pnpm|yarn|bun)$/.test(program) && scripts.has(called) && command.cwd === workspace.dir;
    if (!callsScript) return [command];
    return expandScript(workspace, scripts, called, [...callers, name]).map((inner, at, all) => ({
      ...inner,
      env: { ...command.env, ...inner.env },
      words: at === all.length - 1 ? [...inner.words, ...extra] : inner.words,
    }));
  });
}

export interface Makefile {
  path: string;
  /** Target to the lines of its recipe, with plain variables filled in. */
  recipes: Map<string, string[]>;
}

export function readMakefile(tree: Files, dir: string): Makefile | null {
  for (const name of ["GNUmakefile", "Makefile", "makefile"]) {
    const path = childOf(dir, name);
    const text = tree.readText(path);
    if (text !== null) return { path, recipes: recipesIn(text) };
  }
  return null;
}

function recipesIn(text: string): Map<string, string[]> {
  const variables = new Map<string, string>();
  const recipes = new Map<string, string[]>();
  // The length limit stops variables that double each other.
  const fill = (line: string): string =>
    line.replace(/\$[({](\w+)[)}]/g, (whole, name) => variables.get(name) ?? whole).slice(0, 4000);
  let recipe: string[] = [];
  for (const line of text.replace(/\\\r?\n\s*/g, " ").split(/\r?\n/)) {
    const assignment = /^(?:export +)?(\w+)\s*[:?]{0,2}=(.*)/.exec(line);
    const targets = /^(\w[\w ./-]*):(?!=)/.exec(line)?.[1];
    if (line.startsWith("\t")) recipe.push(fill(line.replace(/^[\s@+-]+/, "")).replaceAll("$$", "$"));
    else if (assignment) variables.set(assignment[1], fill(assignment[2].trim()));
    else if (targets) {
      recipe = [];
      for (const target of targets.trim().split(/ +/)) recipes.set(target, recipe);
    }
  }
  return recipes;
}

function toxCommands(tree: Files, dir: string): ShellCommand[] {
  const path = childOf(dir, "tox.ini");
  const environment = parseIni(tree.readText(path) ?? "").get("testenv");
  const linesOf = (...keys: string[]): string[] =>
    keys.flatMap((key) => environment?.get(key)?.replace(/\\\n/g, " ").split("\n") ?? []);
  const settings = linesOf("setenv", "set_env").flatMap((line) => {
    const [, name, value] = /^(\w+)\s*=\s*([^{]*)$/.exec(line.replace(/\{tox_?(inidir|root)\}/g, ".")) ?? [];
    return name ? [[name, value]] : [];
  });
  // A line that starts with `factor:` holds for some environments only.
  return linesOf("commands")
    .filter((line) => !/^[\w!{},.-]+:\s/.test(line))
    .map((line) => line.replace(/\{env_?python\}/, "python").replace(/\{[^{}]*\}/g, "${TOX}"))
    .flatMap((line) => parseScript(line, dir, path))
    .map((command) => ({ ...command, env: { ...Object.fromEntries(settings), ...command.env } }));
}
