import { Use } from "../../languages/file-index.js";
import { isTrivial } from "../subject.js";
import type { FactorRule } from "../types.js";
import { impact, likelihood } from "./factor.js";

/** Code that would otherwise crowd the top of the plan. */
export const minorCode: FactorRule =
  ({ graph }) =>
  (subject) => {
    const { symbol } = subject;
    if (symbol.file.auxiliary)
      return impact("auxiliary", -4, "an example, benchmark or script, not the product", symbol);
    if (!isTrivial(subject)) return;
    const isStub = graph.mentionsOf(symbol, Use.Raise).some(({ term }) => term.inner.name === "NotImplementedError");
    return likelihood("trivial", isStub ? -2 : -1, "short, and without a branch", symbol);
  };
