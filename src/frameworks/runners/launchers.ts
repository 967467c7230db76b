import { nameOf } from "../../project/paths.js";
import type { Invocation } from "../../project/types.js";
import { type Arguments, findProgram, type Grammar, parseArguments, type ShellCommand } from "./shell.js";

/** A runner's command in a script, taken apart. */
export interface ScriptUse extends Arguments {
  cwd: string;
  invocation: Invocation;
}

/** Runs an installed package and never fetches one. Without `--`, npm takes the flags after the name for its own. */
export function npx(...words: string[]): string[] {
  return ["npx", "--no", ...(words.length > 1 && !words[1].startsWith("-") ? [] : ["--"]), ...words];
}

/** The uses of a program in a workspace's commands. `launcherOf` gets the words up to and with the program's. */
export function usesOf(
  commands: ShellCommand[],
  program: RegExp,
  grammar: Grammar,
  launcherOf: (head: string[], operands: string[]) => string[] | null,
): ScriptUse[] {
  return commands.flatMap(({ cwd, env, words, source }) => {
    const at = findProgram(words, program);
    if (at < 0) return [];
    const parsed = parseArguments(words.slice(at + 1), grammar);
    const launcher = launcherOf(words.slice(0, at + 1), parsed.operands);
    if (!launcher) return [];
    const isNarrowed = parsed.operands.some((operand) => !launcher.includes(operand));
    return [{ ...parsed, cwd, invocation: { env, launcher, flags: parsed.flags, isNarrowed, source } }];
  });
}

/**
 * How to start a JS runner outside its package script. Wrappers that set up its environment stay;
 * package managers and coverage tools go. Null if the words before it are some other program.
 */
export function nodeLauncher(head: string[], ...subcommand: string[]): string[] | null {
  const [first] = head;
  const program = head[head.length - 1];
  if (head.length === 1 || /^(npx|pnpx|bunx|nyc|c8|istanbul)$/.test(first) || isPackageManager(head)) {
    const name = nameOf(program).replace(/^_|\.[cm]?js$/g, "");
    return name === "node" ? ["node"] : npx(name, ...subcommand);
  }
  // In `node wrapper.js mocha`, it is npm that puts the runner on the path.
  if (first === "node") return program.includes("/") ? [...head, ...subcommand] : npx(program, ...subcommand);
  if (/^(dotenvx?|env-cmd|tsx|ts-node|babel-node)$/.test(first)) return ["npx", "--no", "--", ...head, ...subcommand];
  return null;
}

function isPackageManager(head: string[]): boolean {
  return /^(npm|pnpm|yarn|bun)$/.test(head[0]) && head.slice(1, -1).every((word) => /^(exec|run|x|--)$/.test(word));
}

/** How to start Python as the project's command does, in its environment manager but without letting that install. */
export function pythonLauncher(head: string[]): string[] | null {
  const [first] = head;
  if (first === "uv") return ["uv", "run", "--no-sync", "python"];
  if (/^(poetry|pipenv|pdm)$/.test(first)) return [first, "run", "python"];
  return head.length === 1 || /^(python[\d.]*|coverage)$/.test(nameOf(first)) ? ["python"] : null;
}
