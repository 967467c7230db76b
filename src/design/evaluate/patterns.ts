import { type Context, createContext, Script } from "node:vm";
import { matchingText } from "../inputs/matching-text.js";
import { Lost, type Run } from "./run.js";
import { object, scalar, textOf, type Value } from "./values.js";

const PATIENCE_MS = 250;
const tooSlow = new Set<string>();
let watched: { context: Context; script: Script } | undefined;

export function patternValue(source: string, flags = ""): Value {
  return object({ source: scalar(source), flags: scalar(flags) }, "RegExp");
}

/** A pattern of Python or Go in JavaScript's syntax, unless it uses something in which they differ. */
export function foreignPattern(source: string | undefined, flags = ""): Value | undefined {
  if (source === undefined) return undefined;
  const [, inline = "", rest] = /^(?:\(\?([is]+)\))?(.*)$/s.exec(source) as string[];
  const translated = rest
    .replaceAll("(?P<", "(?<")
    .replace(/^\\A/, "^")
    .replace(/(?<!\\)\\[Zz]$/, "$");
  const differs = /\(\?[^:=!<]|\\[AZzpPQNx0-9]|\[:|\[\^?\]|[*+?}]\+|\{,/.test(translated);
  return differs ? undefined : patternValue(translated, [...new Set(flags + inline)].join(""));
}

/** Applies a pattern from the analysed code, which may backtrack without end. Undefined if it is no pattern. */
export function withPattern<T>(
  pattern: Value,
  text: Value,
  run: Run,
  use: (regex: RegExp, text: string) => T,
): T | undefined {
  const subject = textOf(text);
  if (pattern.kind !== "object" || pattern.builtin !== "RegExp" || subject === undefined) return undefined;
  const [source, flags] = [textOf(pattern.fields.get("source")), textOf(pattern.fields.get("flags"))];
  if (source === undefined || flags === undefined || tooSlow.has(source)) return undefined;
  // Only JavaScript's `$` ignores a final line break.
  if (run.dialect.language === "python" && subject.includes("\n")) return undefined;
  let regex: RegExp;
  try {
    regex = new RegExp(source, flags);
  } catch {
    return undefined;
  }
  if (text.from) run.wish(text, { value: scalar(matchingText(source)) }, { value: scalar("!") });
  const isSafe = !/\)[*+{]/.test(source) && (source.match(/[*+?{|]/g) ?? []).length <= (subject.length > 20 ? 2 : 5);
  if (isSafe) return use(regex, subject);
  watched ??= { context: createContext({}), script: new Script("apply()") };
  watched.context.apply = () => use(regex, subject);
  try {
    return watched.script.runInContext(watched.context, { timeout: PATIENCE_MS });
  } catch {
    tooSlow.add(source);
    throw new Lost();
  }
}
