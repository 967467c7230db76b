import type { Codebase } from "../../codebase.js";
import type { CodeSymbol } from "../../graph/types.js";
import { waysInto } from "./callers.js";
import { holds, type TestCase, testCasesIn } from "./test-cases.js";

/** So many test files are never all wanting, and looking at them would cost time for every target. */
const MAX_TEST_FILES = 24;

/**
 * Gives the cases that reach a target if every one of them `isWanting`, and else none. A file whose cases cannot be
 * told apart counts whole.
 */
export function wantingCaseFinder(
  { graph, reach }: Codebase,
  isWanting: (one: TestCase) => boolean,
): (symbol: CodeSymbol) => TestCase[] {
  const cases = new Map<string, TestCase[]>();
  const casesIn = (path: string): TestCase[] => cases.getOrInsertComputed(path, () => testCasesIn(graph, path));
  const wanting = new Map<string, boolean>();
  const hasWanting = (path: string): boolean => wanting.getOrInsertComputed(path, () => casesIn(path).some(isWanting));

  /** Undefined unless each way from the file starts with a call in one of its cases. */
  const casesCalling = (ways: Set<CodeSymbol>, path: string): TestCase[] | undefined => {
    const found = new Set<TestCase | undefined>();
    for (const way of ways) {
      const callers = graph.callersOf(way).filter(({ file }) => file.path === path);
      if (callers.length === 0) continue;
      const sites = graph.callSitesOf(way).filter((site) => site.path === path);
      if (callers.some((caller) => !sites.some((site) => site.caller === caller))) return undefined;
      for (const { line } of sites) found.add(casesIn(path).find((one) => holds(one, line)));
    }
    const calling = [...found].filter((one) => one !== undefined);
    return calling.length > 0 && calling.length === found.size ? calling : undefined;
  };

  return (symbol) => {
    const [nearest] = reach.testsOf(symbol, 1);
    if (!nearest || !hasWanting(nearest.path) || reach.countOf(symbol) > MAX_TEST_FILES) return [];
    const tests = reach.testsOf(symbol, 0).map(({ path }) => path);
    if (!tests.every(hasWanting)) return [];
    const ways = waysInto(graph, symbol);
    const found = tests.flatMap((path) => (ways && casesCalling(ways, path)) ?? casesIn(path));
    return found.every(isWanting) ? found : [];
  };
}
