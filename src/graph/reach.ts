import { compareText } from "../collections.js";
import { nameOf, parentOf } from "../project/paths.js";
import type { ReachKind, TestReach } from "../report/types/common.js";
import type { ChainStep } from "../report/types/target.js";
import { Arrivals, Grade, type Network } from "./arrivals.js";
import { stepsAlong } from "./chain.js";
import type { Start } from "./search.js";
import type { CodeSymbol, Graph, Reach, ReachingTest } from "./types.js";

/** One test file in the graph. */
export interface TestStart extends Start {
  path: string;
  /** Leads to its skipped cases, if it has any. */
  skippedRoot?: number;
}

interface Reaching {
  test: number;
  grade: Grade;
  distance: number;
}

const GRADES: TestReach[] = ["direct", "indirect", "possible"];

export class TestReaches implements Reach {
  private readonly arrivals: Arrivals;
  private readonly testIds: Map<string, number>;
  private readonly withSkips: TestStart[];
  private skipped: Arrivals | undefined;

  constructor(
    private readonly network: Network,
    private readonly tests: TestStart[],
    private readonly graph: Graph,
  ) {
    this.arrivals = new Arrivals(network, tests);
    this.testIds = new Map(tests.map(({ path }, test) => [path, test]));
    this.withSkips = tests.filter(({ skippedRoot }) => skippedRoot !== undefined);
  }

  of({ node, file }: CodeSymbol): ReachKind {
    const index = this.graph.indexOf(file.path);
    const isUnread = !index || (index.failure && index.definitions.length === 1);
    if (isUnread || index.origin === "generated" || file.kind === "generated") return "unknown";
    const best = node < 0 ? 3 : this.arrivals.at(node).reduce((least, { grade }) => Math.min(least, grade), 3);
    return GRADES[best] ?? (index.failure ? "unknown" : "none");
  }

  testsOf(symbol: CodeSymbol, limit = 0): ReachingTest[] {
    const { tests } = this;
    const reaching = reachingTests(this.arrivals, symbol.node, limit).map((one) => ({
      ...one,
      kinship: kinship(tests[one.test].path, symbol),
    }));
    reaching.sort((a, b) => a.grade - b.grade || a.distance - b.distance || b.kinship - a.kinship || a.test - b.test);
    return reaching
      .slice(0, limit || undefined)
      .map(({ test, grade }) => ({ path: tests[test].path, reach: GRADES[grade] }));
  }

  countOf({ node }: CodeSymbol): number {
    let count = 0;
    for (const { grade, tests } of node < 0 ? [] : this.arrivals.at(node)) {
      for (let rest = grade === Grade.Direct ? 0 : tests; rest !== 0; rest &= rest - 1) count++;
    }
    return count;
  }

  chain(symbol: CodeSymbol, testPath: string): ChainStep[] {
    const test = this.testIds.get(testPath);
    const grade = test === undefined || symbol.node < 0 ? undefined : this.arrivals.gradeOf(symbol.node, test);
    if (test === undefined || grade === undefined) return [];
    return stepsAlong(this.network.edges, this.arrivals.wayTo(symbol.node, test, grade), testPath, symbol, grade);
  }

  testsLoading(path: string): string[] {
    const loaders = this.graph.indexOf(path) ? [path] : this.graph.importersOf(path);
    const tests = loaders.flatMap((one) => reachingTests(this.arrivals, this.graph.symbolsIn(one)[0].node, 0));
    return [...new Set(tests.map(({ test }) => this.tests[test].path))].sort(compareText);
  }

  skippedTestsOf({ node }: CodeSymbol): string[] {
    if (this.withSkips.length === 0) return [];
    this.skipped ??= new Arrivals(
      this.network,
      this.withSkips.map((test) => ({ ...test, root: test.skippedRoot as number })),
    );
    const paths = reachingTests(this.skipped, node, 0).map(({ test }) => this.withSkips[test].path);
    const running = new Set(
      paths.length === 0 ? [] : reachingTests(this.arrivals, node, 0).map(({ test }) => this.tests[test].path),
    );
    return paths.filter((path) => !running.has(path)).sort(compareText);
  }
}

/** Each test with its best way to the node. With a limit, only those that can be among the nearest. */
function reachingTests(arrivals: Arrivals, node: number, limit: number): Reaching[] {
  if (node < 0) return [];
  const found = new Map<number, Reaching>();
  let previous: { grade: Grade; distance: number } | undefined;
  for (const arrival of arrivals.at(node).sort((a, b) => a.grade - b.grade || a.distance - b.distance)) {
    const { grade, distance, firstTest } = arrival;
    if (limit > 0 && found.size >= limit && (grade !== previous?.grade || distance !== previous.distance)) break;
    previous = arrival;
    for (let rest = arrival.tests; rest !== 0; rest &= rest - 1) {
      const test = firstTest + 31 - Math.clz32(rest & -rest);
      if (!found.has(test)) found.set(test, { test, grade, distance });
    }
  }
  return [...found.values()];
}

/** Among tests that are equally near, one named after the function or its file comes first, then one in its folder. */
function kinship(testPath: string, { file: { path }, definition }: CodeSymbol): number {
  const testName = nameOf(testPath).toLowerCase();
  const shared =
    definition.name.match(/[A-Za-z][a-z]{3,}/g)?.filter((word) => testName.includes(word.toLowerCase())).length ?? 0;
  const stem = nameOf(path).replace(/\..*/, "");
  return (
    shared * 2 +
    (stem.length > 0 && nameOf(testPath).includes(stem) ? 2 : 0) +
    Number(parentOf(testPath) === parentOf(path))
  );
}
