import type { Codebase } from "../codebase.js";
import { compareText } from "../collections.js";
import { examplesIn, hasCollectedDoctests } from "../frameworks/conventions/doctests.js";
import type { CodeSymbol, ReachingTest } from "../graph/types.js";
import { runsAsTest } from "../project/test-code.js";
import type { RunnerSetup } from "../project/types.js";
import type { Need, SelectedTest } from "../report/types/change.js";
import type { AssessedTarget } from "../risk/types.js";
import { namedSymbols } from "../scope.js";
import type { Change, Effect } from "./types.js";

const URGENCY: Record<Need, number> = { must: 0, should: 1, optional: 2 };

/** The distance of a file from a change to itself. A module with doctests is run for that, though it is no test. */
const OWN_EDIT = -1;

const MOST = 0.8;

/** A reason to run one test file. */
interface Claim {
  need: Need;
  /** 0 when the test refers to the symbol itself. */
  distance: number;
  reason: string;
  symbol?: CodeSymbol;
}

type Explain = (testPath: string, claim: Claim) => string;

/** The test files to run, the most needed first. Mode `all` selects none. */
export function selectTests(code: Codebase, change: Change | null, targets: AssessedTarget[]): SelectedTest[] {
  if (code.request.mode === "all") return [];
  const claims = new Map<string, { best: Claim; reached: Claim[] }>();
  const explain = explainer(code);
  const listed = new Set(targets.map((target) => target.symbol));
  for (const effect of effectsInScope(code, change, targets, explain)) {
    for (const [path, claim] of claimsOf(code, effect)) {
      const known = claims.getOrInsertComputed(path, () => ({ best: claim, reached: [] }));
      if (compareClaims(claim, known.best) < 0) known.best = claim;
      if (claim.symbol && listed.has(claim.symbol)) known.reached.push(claim);
    }
  }
  return [...claims]
    .filter(([path, { best }]) => best.distance === OWN_EDIT || isRunnable(code, path))
    .sort(
      ([onePath, one], [otherPath, other]) => compareClaims(one.best, other.best) || compareText(onePath, otherPath),
    )
    .map(([path, { best, reached }]) => ({
      path,
      need: best.need,
      reason: explain(path, best),
      targets: [...new Set(reached.sort(compareClaims).flatMap((claim) => claim.symbol?.id ?? []))],
    }));
}

function compareClaims(one: Claim, other: Claim): number {
  return URGENCY[one.need] - URGENCY[other.need] || one.distance - other.distance;
}

function isRunnable({ project, graph }: Codebase, path: string): boolean {
  const file = project.byPath.get(path);
  if (file && hasCollectedDoctests(file)) return examplesIn(project.readText(path) ?? "") !== "";
  return file !== undefined && runsAsTest(file) && graph.indexOf(path)?.origin !== "draft";
}

function effectsInScope(code: Codebase, change: Change | null, targets: AssessedTarget[], explain: Explain): Effect[] {
  if (!change) return targets.map(({ symbol }) => ({ on: "reachers", symbol, need: "must", reason: symbol.id }));
  if (code.request.targets.length === 0) return change.effects;
  // Narrowed to some targets, a change needs the tests that it needs anyway and that have to do with them.
  const named = namedSymbols(code, [...change.symbols.keys()]);
  const paths = new Set([...named].map((symbol) => symbol.file.path));
  const own = change.effects.filter((effect) =>
    effect.on === "reachers" ? named.has(effect.symbol) : effect.on === "loaders" && paths.has(effect.path),
  );
  const related = new Set(
    [...named].flatMap((it) => (it.node < 0 ? [] : code.reach.testsOf(it, 0).map((test) => test.path))),
  );
  const shared = change.effects.flatMap((effect) =>
    [...claimsOf(code, effect)]
      .filter(([path]) => related.has(path))
      .map(
        ([path, claim]): Effect => ({
          on: "tests",
          paths: [path],
          need: claim.need,
          reason: explain(path, claim),
        }),
      ),
  );
  return [...own, ...shared];
}

function* claimsOf({ reach }: Codebase, effect: Effect): Generator<[string, Claim]> {
  const { need, reason } = effect;
  if (effect.on !== "reachers") {
    const claim = { need, reason, distance: effect.on === "tests" && effect.own ? OWN_EDIT : 3 };
    for (const path of effect.on === "tests" ? effect.paths : reach.testsLoading(effect.path)) yield [path, claim];
    return;
  }
  const { symbol } = effect;
  const claims = {
    direct: { need, symbol, distance: 0, reason: `reaches ${reason}` },
    indirect: { need, symbol, distance: 1, reason: `reaches ${reason}` },
    possible: { need: need === "must" ? "should" : need, symbol, distance: 2, reason: `may reach ${reason}` },
  };
  for (const test of reach.testsOf(symbol, 0)) yield [test.path, claims[test.reach]];
}

/** A test that seems to have nothing to do with a symbol may get to it through its runner's setup. */
function explainer({ project, reach }: Codebase): Explain {
  const runnerOf = (path: string): RunnerSetup | null | undefined => project.byPath.get(path)?.runner;
  const testsOfRunner = Map.groupBy(project.files, (file) => file.runner);
  const reaching = new Map<CodeSymbol, Map<RunnerSetup | null | undefined, ReachingTest[]>>();
  return (path, { reason, symbol }) => {
    const runner = runnerOf(path);
    if (!symbol || !runner?.setupFiles.length) return reason;
    // A chain costs a search, and what a setup file reaches is reached by all the tests that do not mock it.
    const byRunner = reaching.getOrInsertComputed(symbol, () =>
      Map.groupBy(reach.testsOf(symbol, 0), (it) => runnerOf(it.path)),
    );
    if ((byRunner.get(runner)?.length ?? 0) <= (testsOfRunner.get(runner)?.length ?? 0) * MOST) return reason;
    const setup = reach.chain(symbol, path).find((step) => runner.setupFiles.includes(step.path));
    return setup && setup.path !== symbol.file.path ? `${reason}, through the setup file ${setup.path}` : reason;
  };
}
