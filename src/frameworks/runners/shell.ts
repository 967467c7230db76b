import { parse } from "shell-quote";
import { nameOf, resolveIn } from "../../project/paths.js";

/** One simple command of a script. */
export interface ShellCommand {
  cwd: string;
  env: Record<string, string>;
  words: string[];
  /** The file that holds the script. */
  source: string;
}

/** Stands for a word that only the shell could tell, such as `$FILES` or `{posargs}`. */
const UNREADABLE = "\uFFFF";

/** Splits a script into its simple commands. Redirections are dropped, and `cd` and `export` carry over. */
export function parseScript(script: string, startDir: string, source: string): ShellCommand[] {
  const commands: ShellCommand[] = [];
  let cwd = startDir;
  const exported: Record<string, string> = {};
  for (const words of simpleCommands(script)) {
    const env: Record<string, string> = {};
    const isExport = words[0] === "export";
    for (; words.length > 0; words.shift()) {
      const [, name, value] = /^([A-Za-z_]\w*)=(.*)$/s.exec(words[0]) ?? [];
      // `NODE_OPTIONS="$NODE_OPTIONS --flag"` adds to a variable that is most often empty.
      if (name) {
        const known = value.replaceAll(UNREADABLE, "").replace(/^[ :]+|[ :]+$/g, "");
        if (known || isReadable(value)) env[name] = known;
      } else if (!/^(cross-env(-shell)?|env|export|exec|time|npx)$/.test(words[0]) || !isPrefix(words)) break;
    }
    if (isExport) Object.assign(exported, env);
    else if (words[0] === "cd") cwd = resolveIn(cwd, words[1] ?? ".");
    else if (words.length > 0) commands.push({ cwd, env: { ...exported, ...env }, words, source });
  }
  return commands.filter((command) => !command.cwd.startsWith("..") && isReadable(command.cwd));
}

function isPrefix([word, next]: string[]): boolean {
  return word !== "npx" || next === "cross-env";
}

export function splitWords(text: string): string[] {
  return simpleCommands(text).flat();
}

function simpleCommands(script: string): string[][] {
  const commands: string[][] = [[]];
  const plain = script.replace(/\$\([^()]*\)|`[^`]*`|\$\{[^{}]*\}/g, UNREADABLE).replace(/\s\d?>&\d/g, "");
  let isRedirected = false;
  for (const token of tokensOf(plain)) {
    const words = commands[commands.length - 1];
    if (isRedirected) isRedirected = false;
    else if (typeof token === "string") words.push(token);
    else if ("pattern" in token) words.push(token.pattern);
    else if ("op" in token && /[<>]/.test(token.op)) isRedirected = true;
    else commands.push([]);
  }
  return commands;
}

function tokensOf(script: string): ReturnType<typeof parse> {
  try {
    return parse(script, () => UNREADABLE);
  } catch {
    // The shell would refuse it too.
    return [];
  }
}

function isReadable(word: string): boolean {
  return !word.includes(UNREADABLE);
}

/** How a program reads its arguments. */
export interface Grammar {
  /** Flags that take no value. Any other is taken to have one if a plain word follows it. */
  switches: RegExp;
  /** Flags that take every plain word after them. */
  lists?: RegExp;
  /** Flags to leave out: watch mode, and others that wait for a person or run only a part of what they are given. */
  dropped: RegExp;
}

export interface Arguments {
  flags: string[];
  operands: string[];
  /** The values of the flags with one of these names. */
  valuesOf(...names: string[]): string[];
}

export function parseArguments(words: string[], grammar: Grammar): Arguments {
  const options: { name: string; values: string[]; words: string[] }[] = [];
  const operands: string[] = [];
  const isValue = (word: string | undefined): boolean => word !== undefined && !word.startsWith("-");
  for (let at = 0; at < words.length; at++) {
    const word = words[at];
    if (isValue(word)) operands.push(word);
    if (isValue(word) || word === "--") continue;
    const [name, ...inline] = word.split("=");
    const start = at;
    if (inline.length === 0 && grammar.lists?.test(name)) while (isValue(words[at + 1])) at++;
    else if (inline.length === 0 && isValue(words[at + 1])) {
      if (!grammar.switches.test(name) || /^(true|false)$/.test(words[at + 1])) at++;
    }
    const values = inline.length > 0 ? [inline.join("=")] : words.slice(start + 1, at + 1);
    options.push({ name, values, words: words.slice(start, at + 1) });
  }
  const readable = options.filter((option) => option.words.every(isReadable));
  return {
    flags: readable.filter(({ name }) => !grammar.dropped.test(name)).flatMap((option) => option.words),
    operands: operands.filter(isReadable),
    valuesOf: (...names) => readable.filter(({ name }) => names.includes(name)).flatMap(({ values }) => values),
  };
}

/** The place of a program among the words of a command, or -1. */
export function findProgram(words: string[], program: RegExp): number {
  if (/^(echo|printf|rm|rimraf|pip3?|which)$/.test(words[0]) || words.some((word) => /^(install|add)$/.test(word)))
    return -1;
  const at = words.findIndex((word) => program.test(nameOf(word)));
  return words.slice(0, Math.max(at, 0)).every(isReadable) ? at : -1;
}
