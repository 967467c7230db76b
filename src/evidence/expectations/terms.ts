import type { Term } from "../../graph/term.js";
import { HOLE, Op } from "../../languages/file-index.js";

const MAX_DEPTH = 3;

/** The names along `expect(x).not.toThrow()`, from the first to the last. */
export function namesAlong(term: Term): string[] {
  const names: string[] = [];
  for (let part = term; ; part = part.inner) {
    if (part.name) names.push(part.name);
    if (part.op !== Op.Member && !part.isCall) return names.reverse();
  }
}

/** The first text among these values or just inside them, with a hole for each part that is computed. */
export function firstText(values: Term[], depth = MAX_DEPTH): string | undefined {
  for (const value of values) {
    const isWritten = value.op === Op.Text || value.op === Op.Concat;
    const inner = value.op === Op.Named ? [value.inner] : value.items;
    const text = isWritten ? writtenText(value) : depth > 0 && firstText(inner, depth - 1);
    if (text && text.replaceAll(HOLE, "").trim() !== "") return text;
  }
  return undefined;
}

/** One step leaves every variable a hole, though the project may give it only a few values. */
export const writtenText = (value: Term): string => value.texts(1)[0] ?? HOLE;

/** The name of an error class or of a Go sentinel, if the value is or makes one. */
export function errorNameOf(value: Term): string | undefined {
  if (value.isCall || value.op === Op.Composite || value.op === Op.Instance) return errorNameOf(value.inner);
  const isNamed = value.op !== Op.Local && value.op !== Op.Named && value.op !== Op.Either;
  return isNamed && /^(_?[A-Z].*[a-z]|err[A-Z]|EOF$)/.test(value.name) ? value.name : undefined;
}
