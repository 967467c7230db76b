const LIMIT = 2400;
const BRACKET_WEIGHT = 3;

/** No expression goes on like this, so it separates statements as a semicolon does. */
const NEXT_DECLARATION = /\}\s*(?:export|function|const)\b/y;

enum Char {
  Other,
  Word,
  Operator,
  Open,
  Close,
  Separator,
  Quote,
  Slash,
  Less,
}

const KINDS = new Uint8Array(128);
for (const [kind, chars] of [
  [Char.Word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$"],
  [Char.Operator, "+-*%&|^!~?:=>.@"],
  [Char.Open, "([{"],
  [Char.Close, ")]}"],
  [Char.Separator, ",;"],
  [Char.Quote, "\"'`"],
  [Char.Slash, "/"],
  [Char.Less, "<"],
] as const) {
  for (const char of chars) KINDS[char.charCodeAt(0)] = kind;
}

/**
 * Whether the syntax tree could be deep enough to overflow oxc's native stack, which kills the process. It estimates
 * from above, without parsing: a false alarm only sends the file to the slower parser.
 *
 * Each token since the last separator may be one level deeper than the one before. `else` and `<` keep counting past
 * separators, for chains of conditions, type arguments and JSX.
 */
export function mayNestTooDeeply(text: string): boolean {
  if (text.length * BRACKET_WEIGHT < LIMIT) return false;
  const enclosing: number[] = [];
  let floor = 0;
  let depth = 0;
  let unclosedInText = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const kind = code < 128 ? KINDS[code] : Char.Operator;
    if (kind === Char.Other) continue;
    depth++;
    if (kind === Char.Word) {
      if (code === 101 && text.startsWith("else", at)) floor++;
      while (KINDS[text.charCodeAt(at + 1)] === Char.Word) at++;
    } else if (kind === Char.Open) {
      enclosing.push(floor, depth);
      depth += BRACKET_WEIGHT - 1;
      floor = depth;
    } else if (kind === Char.Close) {
      depth = enclosing.pop() ?? depth;
      floor = enclosing.pop() ?? floor;
      NEXT_DECLARATION.lastIndex = at;
      if (code === 125 && NEXT_DECLARATION.test(text)) depth = floor;
    } else if (kind === Char.Separator) {
      depth = floor;
    } else if (kind === Char.Less) {
      floor++;
    } else if (kind === Char.Quote || kind === Char.Slash) {
      // What looks like text may be code, as after a quote in a regular expression, so its brackets still count.
      const end = endOfText(text, at);
      let open = 0;
      let operators = 0;
      while (at < end) {
        const inner = KINDS[text.charCodeAt(++at)];
        if (inner === Char.Close && open > 0) open--;
        else if (inner === Char.Open) open++;
        operators = open === 0 ? 0 : operators + Number(inner === Char.Operator);
        if (open * BRACKET_WEIGHT + operators > LIMIT) return true;
      }
      unclosedInText += open;
    }
    if (depth + unclosedInText > LIMIT) return true;
  }
  return false;
}

/** The last offset of the string, comment or template part that starts at `start`. */
function endOfText(text: string, start: number): number {
  const opener = text[start];
  if (opener === "/") {
    const next = text[start + 1];
    if (next !== "/" && next !== "*") return start;
    const end = text.indexOf(next === "/" ? "\n" : "*/", start + 2);
    return end === -1 ? start : end + (next === "*" ? 1 : 0);
  }
  const quote = text.charCodeAt(start);
  for (let at = start + 1; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === 92) at++;
    else if (code === quote || (code === 10 && opener !== "`")) return at;
  }
  return start;
}
