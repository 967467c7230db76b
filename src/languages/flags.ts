import { type ExprId, NOTHING, Op, UNKNOWN, Use } from "./file-index.js";
import type { IndexBuilder } from "./index-builder.js";

const FLAG = /(?<![\w+-])(?:--?|\+)[A-Za-z][\w-]*/g;
const QUOTED = String.raw`["'\x60](?:--?|\+)[A-Za-z][\w-]*=?["'\x60]`;
const LIST = String.raw`${QUOTED}(?:\s*[,|]\s*${QUOTED})*,?`;
const VALUE = String.raw`[\w.[\]]+`;
/** What holds only for these flags: a case's labels, a comparison, or a search for one among the arguments. */
const FLAG_TEST = new RegExp(
  `^(?:${[
    LIST,
    String.raw`${VALUE}\s*===?\s*${QUOTED}`,
    String.raw`${VALUE} in [([{]\s*${LIST}\s*[)\]}]`,
    `${QUOTED} in ${VALUE}`,
    String.raw`${VALUE}\.(?:starts[wW]ith|includes)\(${QUOTED}\)`,
    String.raw`(?:strings\.HasPrefix|slices\.Contains)\(${VALUE}, ${QUOTED}\)`,
  ].join("|")})$`,
);
/** A signed word such as `-inf` or `+Inf` may be a number. Two dashes show a command line. */
const LONG_FLAG = /["'`]--[A-Za-z]/;

/** Walks a branch, after its condition. If that, as it is written, holds only for some command-line flags, the index says so. */
export function walkBehind(b: IndexBuilder, condition: string, line: number, walk: () => void): void {
  const isGuarded =
    LONG_FLAG.test(condition) && condition.split(/\|\|| or /).every((one) => FLAG_TEST.test(one.trim()));
  if (isGuarded)
    walkGuarded(
      b,
      (condition.match(FLAG) ?? []).map((flag) => b.literal(flag)),
      line,
      walk,
    );
  else walk();
}

/** Walks code that runs only when one of these is given, and so never if there are none. */
export function walkGuarded(b: IndexBuilder, awaited: ExprId[], line: number, walk: () => void): void {
  b.note(b.sequence(awaited), Use.Guard, line);
  walk();
  b.note(NOTHING, Use.GuardEnd, line);
}

/** Notes the flags that a text holds. The index keeps only the start of a long one. */
export function noteFlags(b: IndexBuilder, text: string): void {
  // Alone, the dashes may be put before any name.
  if (text === "--") b.note(UNKNOWN, Use.Flag, b.current.line, 0);
  const flags = text.match(FLAG);
  if (!flags) return;
  const isCommandLine = !text.includes("\n") && /^ ?(?:[\w./%{}$-]+ ){0,3}[-+]/.test(text);
  for (const flag of flags) b.note(b.literal(flag), Use.Flag, b.current.line, Number(isCommandLine));
}

/** Notes a flag that is put together, as in `"--" + name`. */
export function noteBuiltFlag(b: IndexBuilder, left: ExprId): void {
  const isJoined = b.opOf(left) === Op.Concat;
  const text = b.textOf(isJoined ? b.second(left) : left);
  if (!text?.endsWith("-") || !/(?:^|\s)-(?:-(?:\w+-)*)?$/.test(text)) return;
  // A lone dash between two parts only joins them.
  if (text !== "-" || !isJoined || b.textOf(b.first(left)) === "") b.note(UNKNOWN, Use.Flag, b.current.line, 1);
}
