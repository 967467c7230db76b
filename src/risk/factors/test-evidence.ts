import { assertionFinder } from "../../evidence/expectations/assertions.js";
import { wantingCaseFinder } from "../../evidence/expectations/reaching-cases.js";
import { isMeasured } from "../subject.js";
import type { FactorRule } from "../types.js";
import { likelihood } from "./factor.js";

const UNRELIABLE = {
  failed: "none of its tests passes, and this one fails",
  flaky: "none of its tests passes reliably, and this one is flaky",
  skipped: "its only tests are skipped",
};

/** The weaker the evidence of a test, the likelier that a fault gets through. Only the weakest point counts. */
export const testEvidence: FactorRule = (code) => {
  const asserts = assertionFinder(code.graph);
  const silentCasesOf = wantingCaseFinder(code, (one) => !asserts(one));
  return (subject, gaps) => {
    const { symbol, evidence, unreliable } = subject;
    if (symbol.node < 0) return;
    if (unreliable) {
      return likelihood(
        "unreliable_tests",
        unreliable.outcome === "flaky" ? 1 : 2,
        UNRELIABLE[unreliable.outcome],
        unreliable,
      );
    }
    if (evidence.coverage?.state === "not_executed") return likelihood("not_executed", 2, "it never ran", symbol);
    if (!isMeasured(subject)) {
      if (evidence.reach === "none") return likelihood("no_test", 2, "no test reaches it", symbol);
      if (evidence.reach === "possible") return likelihood("weak_test", 1, "only a guess leads a test to it", symbol);
    }
    const [silent] = symbol.isTarget ? silentCasesOf(symbol) : [];
    if (silent) return likelihood("no_assertion", 1, "reached, but by no test that asserts anything", silent);
    const { path } = symbol.file;
    const missed = gaps.find((gap) => gap.gap_type === "coverage_below_threshold");
    if (missed) return likelihood("partly_executed", 1, "a part of it never ran", { path, line: missed.line });
    const open = gaps.find((gap) => gap.branch !== undefined);
    return (
      open && likelihood("untested_branch", 1, `no test is known for \`${open.branch}\``, { path, line: open.line })
    );
  };
};
