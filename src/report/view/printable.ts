/** Control characters, line separators, and the marks that reorder text. */
export const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

const NAMED: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

export function escapeCharacter(character: string): string {
  return NAMED[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** One line that a terminal or a CI log only shows. GitHub and Azure runners obey `##[` and `##vso[` anywhere in a line. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, escapeCharacter).replace(/(?<=##(?:vso)?)\[/g, "\\[");
}

export function shorten(text: string, limit: number): string {
  return text.length > limit ? `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;
}
