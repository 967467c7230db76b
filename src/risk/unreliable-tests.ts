import type { Codebase } from "../codebase.js";
import { wantingCaseFinder } from "../evidence/expectations/reaching-cases.js";
import type { TestCase } from "../evidence/expectations/test-cases.js";
import type { CodeSymbol } from "../graph/types.js";
import type { Location } from "../report/types/common.js";
import type { TestResult } from "../report/types/evidence.js";

/** The gravest outcome among a target's tests, of which none passes reliably, and a test that has it. */
export interface Unreliable extends Location {
  outcome: Exclude<TestResult["outcome"], "passed">;
}

const GRAVEST_FIRST = ["failed", "flaky", "skipped"] as const;

/** A JS result ends in its title. Others have the function's name, then parameters or a subtest. */
function isResultOf({ title }: TestCase, { name }: TestResult): boolean {
  return name.endsWith(title) || name.includes(`${title}[`) || name.startsWith(`${title}/`);
}

/** Says of a target whether all its tests fail, flake or are skipped, in the code or in the given results. */
export function unreliableTestFinder(
  code: Codebase,
  results: TestResult[],
): (symbol: CodeSymbol) => Unreliable | undefined {
  const byPath = Map.groupBy(results, ({ path }) => path);
  const known = new Map<TestCase, TestResult["outcome"]>();
  const outcomeOf = (one: TestCase): TestResult["outcome"] =>
    known.getOrInsertComputed(one, () => {
      const inFile = byPath.get(one.path) ?? [];
      const own = inFile.filter((result) => isResultOf(one, result));
      // A file that fails to load has one result, named after the file or its module.
      const isFileBroken = inFile.length === 1 && inFile[0].outcome === "failed" && !/[ >]|^Test/.test(inFile[0].name);
      const outcomes = (isFileBroken ? inFile : own).map(({ outcome }) => outcome);
      return outcomes.includes("passed") ? "passed" : (GRAVEST_FIRST.find((bad) => outcomes.includes(bad)) ?? "passed");
    });
  const unreliableCasesOf = wantingCaseFinder(code, (one) => outcomeOf(one) !== "passed");

  return (symbol) => {
    if (code.reach.of(symbol) === "none") {
      const [path] = code.reach.skippedTestsOf(symbol);
      return path === undefined ? undefined : { outcome: "skipped", path, line: 1 };
    }
    if (results.length === 0) return undefined;
    const cases = unreliableCasesOf(symbol);
    for (const outcome of GRAVEST_FIRST) {
      const found = cases.find((one) => outcomeOf(one) === outcome);
      if (found) return { outcome, path: found.path, line: found.line };
    }
    return undefined;
  };
}
