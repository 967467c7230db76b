const ATOM = /\\[pP]\{[^}]*\}|\\.|\[(?:\\.|[^\]\\])*\]|\((?:\?<[A-Za-z_]\w*>|\?<?[=!]|\?:)?|./sy;
const QUANTIFIER = /(?:[*+?]|\{(\d+)(?:,\d*)?\})\??/y;
const CANDIDATES = "a1A-_. /@:!\n\t";
const MAX_LENGTH = 200;

/** A short text that a pattern is likely to match. Whoever relies on it tries the pattern on it. */
export function matchingText(source: string): string {
  let position = 0;
  const take = (part: RegExp): RegExpExecArray | null => {
    part.lastIndex = position;
    const match = part.exec(source);
    if (match) position = part.lastIndex;
    return match;
  };
  const sequence = (depth: number): string => {
    let text = "";
    let isFirstOption = true;
    for (let atom = take(ATOM)?.[0]; atom !== undefined && atom !== ")" && depth < 20; atom = take(ATOM)?.[0]) {
      if (atom === "|") isFirstOption = false;
      const inner = atom.startsWith("(") ? sequence(depth + 1) : characterFor(atom);
      const quantifier = take(QUANTIFIER);
      const times = !quantifier || quantifier[0].startsWith("+") ? 1 : Math.min(Number(quantifier[1] ?? 0), MAX_LENGTH);
      if (isFirstOption && !/^\(\?<?[=!]/.test(atom)) text = (text + inner.repeat(times)).slice(0, MAX_LENGTH);
    }
    return text;
  };
  return sequence(0);
}

function characterFor(atom: string): string {
  if (/^(?:[$^]|\\[bB])$/.test(atom)) return "";
  if (atom.length === 1) return atom === "." ? "a" : atom;
  try {
    const single = new RegExp(atom);
    return [...CANDIDATES, ...atom].find((character) => single.test(character)) ?? "";
  } catch {
    return "";
  }
}
