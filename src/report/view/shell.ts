import type { Command } from "../types/run.js";
import { escapeCharacter, UNPRINTABLE } from "./printable.js";

/** Single quotes mean the same in POSIX shells and in PowerShell, which backslashes do not. */
export function quoteWord(word: string): string {
  if (/^[\w./-][\w./:=@%+-]*$/.test(word)) return word;
  if (word.search(UNPRINTABLE) < 0) return `'${word.replaceAll("'", "'\\''")}'`;
  return `$'${word.replace(/['\\]/g, "\\$&").replace(UNPRINTABLE, escapeForShell)}'`;
}

/** A shell reads `\u2028` as a character only in a UTF-8 locale, but bytes in any. */
function escapeForShell(character: string): string {
  return character < "\x80" ? escapeCharacter(character) : encodeURIComponent(character).replaceAll("%", "\\x");
}

/** A line to paste into a shell in the analysed folder. A redacted variable is taken from the user's environment. */
export function commandLine({ cwd, argv, env = {} }: Pick<Command, "cwd" | "argv" | "env">): string {
  const variables = Object.entries(env)
    .filter(([name]) => /^[A-Za-z_]\w*$/.test(name))
    .map(([name, value]) => `${name}=${value.includes("[REDACTED]") ? `"$${name}"` : quoteWord(value)}`);
  const line = [...variables, ...argv.map(quoteWord)].join(" ");
  // In a subshell, so that the next line starts from the same folder.
  return cwd === "." ? line : `(cd ${quoteWord(asOperand(cwd))} && ${line})`;
}

/** A relative path that cannot be read as an option, nor as a workflow command at the start of a line. */
export function asOperand(path: string): string {
  return /^[-:\s]/.test(path) ? `./${path}` : path;
}

const ACTIONS = { explain: [], run: ["run"], draft: ["--generate-drafts"] };

/** Our own command for one target. It writes no report, so the one being read is not in its way. */
export function targetCommand(id: string, action: keyof typeof ACTIONS): string {
  const argv = ["test-insight", ...ACTIONS[action], "--target", asOperand(id), "--format", "text"];
  return commandLine({ cwd: ".", argv });
}
