import { words } from "../../collections.js";
import type { Term } from "../../graph/term.js";
import { HOLE, Op } from "../../languages/file-index.js";

const MESSAGE_KEYS = words("message msg detail description match");
/** Calls that translate, tidy or compile a text. */
const KEEP_TEXT = words("_ gettext gettext_lazy dedent escape compile");

/** The names along `expect(x).not.toThrow()`, from the first to the last. */
export function namesAlong(term: Term): string[] {
  const names: string[] = [];
  for (let part = term; ; part = part.inner) {
    if (part.name) names.push(part.name);
    if (part.op !== Op.Member && !part.isCall) return names.reverse();
  }
}

/** The message among these arguments, with a hole for each part that is computed. A sentence is preferred to a code. */
export function messageIn(values: Term[]): string | undefined {
  const texts = values.flatMap((value): string[] => {
    if (value.op === Op.Text || value.op === Op.Concat) return [writtenText(value)];
    if (value.op === Op.Named) return MESSAGE_KEYS.has(value.name) ? [messageIn([value.inner]) ?? ""] : [];
    const keepsText =
      value.op === Op.Record || value.op === Op.New || (value.isCall && KEEP_TEXT.has(value.inner.name));
    return keepsText ? [messageIn(value.items) ?? ""] : [];
  });
  return texts.find((text) => /\p{L} | \p{L}/u.test(text)) ?? texts.find((text) => /\p{L}/u.test(text));
}

/** One step leaves every variable a hole, though the project may give it only a few values. */
export const writtenText = (value: Term): string => value.texts(1)[0] ?? HOLE;

/** The name of an error class or of a Go sentinel, if the value is or makes one. */
export function errorNameOf(value: Term): string | undefined {
  if (value.isCall || value.op === Op.Composite || value.op === Op.Instance) return errorNameOf(value.inner);
  const isNamed = value.op !== Op.Local && value.op !== Op.Named && value.op !== Op.Either;
  return isNamed && /^(_?[A-Z].*[a-z]|err[A-Z]|EOF$)/.test(value.name) ? value.name : undefined;
}
