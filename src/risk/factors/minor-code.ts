import { isTrivial } from "../subject.js";
import type { FactorRule } from "../types.js";
import { impact, likelihood } from "./factor.js";

/** Code that would otherwise crowd the top of the plan. */
export const minorCode: FactorRule = () => (subject) => {
  const { symbol } = subject;
  if (symbol.file.auxiliary) return impact("auxiliary", -4, "an example, benchmark or script, not the product", symbol);
  return isTrivial(subject) ? likelihood("trivial", -1, "short, and without a branch", symbol) : undefined;
};
