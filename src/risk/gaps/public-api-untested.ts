import { Trait } from "../../languages/file-index.js";
import { focusLine, isMeasured, isTrivial } from "../subject.js";
import type { GapRule } from "../types.js";

/** Methods are left out: a class is rightly tested through a few of them. */
export const publicApiUntested: GapRule = () => (subject) => {
  const { symbol, evidence, isPublic } = subject;
  const isFunction = symbol.isTarget && (symbol.definition.traits & Trait.Member) === 0;
  const isRoute = symbol.entry?.kind === "route" && !symbol.file.auxiliary;
  if (!isRoute && !(isPublic && isFunction && !isTrivial(subject))) return;
  if (evidence.reach !== "none" || isMeasured(subject)) return;
  const detail = isRoute
    ? `No test requests ${symbol.entry?.name}.`
    : "Users of the package can call it, and no test holds it to its contract.";
  return { gap_type: "public_api_untested", confidence: "high", detail, line: focusLine(subject) };
};
