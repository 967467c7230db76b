import type { Codebase } from "../../codebase.js";
import { words } from "../../collections.js";
import type { CodeSymbol, ReachingTest } from "../../graph/types.js";
import { Use } from "../../languages/file-index.js";
import { isTestCode } from "../../project/test-code.js";
import type { Location } from "../../report/types/common.js";
import { calledAs, waysInto } from "./callers.js";
import { errorMatcher, keepsMessage } from "./error-match.js";
import { checksOutcome, type ExpectedError, errorsExpectedBy } from "./expected-errors.js";
import { type ErrorShape, errorsRaisedBy, type RaisedError } from "./raised-errors.js";
import { type StretchFollower, stretchFollower } from "./stretches.js";
import { errorNameOf } from "./terms.js";
import { holds } from "./test-cases.js";

const MAX_CALLEES = 16;
const NEAREST_TESTS = 2;
/** Calls that stop an error as a `try` does. */
const STOPS_ERRORS = words("catch allSettled suppress recover");

interface FailureChecks {
  expected: ExpectedError[];
  /** It looks at a status, an exit code or the like. */
  ofOutcome: boolean;
}

/** What a test does where it expects an error. */
interface Attempt {
  /** The names that it calls or passes on, through its helpers too. */
  names: Set<string>;
  /** Those calls lead to such an error, so no other need be meant. */
  isExplained: boolean;
}

/** Matches the errors that code raises with those that tests expect. */
export class ErrorPaths {
  private readonly fits: ReturnType<typeof errorMatcher>;
  private readonly raised = new Map<CodeSymbol, RaisedError[]>();
  private readonly expected = new Map<CodeSymbol, ExpectedError[]>();
  private readonly checks = new Map<string, FailureChecks>();
  private readonly attempts = new Map<ExpectedError, Attempt>();
  private readonly follow: StretchFollower;

  constructor(private readonly code: Codebase) {
    this.fits = errorMatcher(code.graph);
    this.follow = stretchFollower(code.graph);
  }

  raisedBy(symbol: CodeSymbol): RaisedError[] {
    return this.raised.getOrInsertComputed(symbol, () => errorsRaisedBy(this.code.graph, symbol));
  }

  /** Those of `errors` that no test can be expecting. Any doubt counts in the tests' favour. */
  unexpected(symbol: CodeSymbol, errors: RaisedError[]): RaisedError[] {
    const { graph, reach } = this.code;
    const ways = waysInto(graph, symbol);
    if (!ways) return [];
    let open = errors;
    // The nearest tests settle most errors, and listing all the tests of a large project is slow.
    for (const limit of [NEAREST_TESTS, 0]) {
      if (open.length > 0) open = this.leftOpenBy(reach.testsOf(symbol, limit), symbol, open, ways);
    }
    return open.filter((error) => !this.isHandled(symbol, error, ways));
  }

  private leftOpenBy(
    tests: ReachingTest[],
    symbol: CodeSymbol,
    errors: RaisedError[],
    ways: Set<CodeSymbol>,
  ): RaisedError[] {
    const isGo = symbol.file.language === "go";
    const names = [...ways].map(calledAs);
    // An error that tests meet face to face has not become a status or a message on its way.
    const isPlain =
      !symbol.entry &&
      tests.every((test) => test.reach === "direct") &&
      [...ways].every((one) => one === symbol || isTestCode(one.file));

    const mayMean = (expected: ExpectedError, error: RaisedError, isGuessed: boolean): boolean => {
      if (!this.fits(expected, keepsMessage(error) ? error : { type: error.type }, isGo)) return false;
      if (isGo && expected.panics !== (error.maker === "panic")) return false;
      const attempt = this.attemptOf(expected);
      const isNear = isGuessed || error.isNested || names.some((name) => attempt.names.has(name));
      return (isNear && this.fits(expected, error, isGo)) || !attempt.isExplained;
    };

    let open = errors;
    if (tests.some((test) => this.checksOf(test.path).ofOutcome))
      open = open.filter((error) => isPlain && !error.isNested);
    for (const test of tests) {
      if (open.length === 0) break;
      for (const one of this.checksOf(test.path).expected) {
        open = open.filter((error) => !mayMean(one, error, test.reach === "possible"));
      }
    }
    return open;
  }

  /** A test that calls it and expects this error, and none of its others. */
  testExpecting(symbol: CodeSymbol, error: ErrorShape): Location | undefined {
    const isGo = symbol.file.language === "go";
    const direct = this.code.reach.testsOf(symbol, 0).filter((test) => test.reach === "direct");
    const found = direct
      .flatMap(({ path }) => this.checksOf(path).expected)
      .find(
        (one) =>
          this.attemptOf(one).names.has(calledAs(symbol)) &&
          this.fits(one, error, isGo) &&
          this.raisedBy(symbol).filter((raised) => this.fits(one, raised, isGo)).length <= 1,
      );
    return found && { path: found.holder.file.path, line: found.line };
  }

  /** Its own checks, and those of the helpers and shared suites that it uses. */
  private checksOf(test: string): FailureChecks {
    const { graph } = this.code;
    return this.checks.getOrInsertComputed(test, () => {
      const symbols = new Set(graph.symbolsIn(test));
      for (const one of symbols)
        for (const callee of graph.calleesOf(one)) if (isTestCode(callee.file)) symbols.add(callee);
      const files = new Set([...symbols].map(({ file }) => graph.indexOf(file.path)));
      return {
        expected: [...symbols].flatMap((one) =>
          this.expected.getOrInsertComputed(one, () => errorsExpectedBy(graph, one)),
        ),
        ofOutcome: [...files].some((index) => index && checksOutcome(index)),
      };
    });
  }

  private attemptOf(expected: ExpectedError): Attempt {
    const { graph } = this.code;
    return this.attempts.getOrInsertComputed(expected, () => {
      const stretches = [...this.follow(expected)];
      const parts = stretches.flatMap(({ calls }) => calls.flatMap(({ term }) => [term.inner, ...term.args]));
      const names = new Set(parts.map(({ name }) => name));
      const callees = [...new Set(stretches.map(({ holder }) => holder))].flatMap((holder) => graph.calleesOf(holder));
      const called = new Set(callees.filter((one) => one.isTarget && names.has(calledAs(one))));
      for (const callee of called) {
        const isGo = callee.file.language === "go";
        if (this.raisedBy(callee).some((error) => this.fits(expected, error, isGo)))
          return { names, isExplained: true };
        if (called.size < MAX_CALLEES) for (const next of graph.calleesOf(callee)) if (next.isTarget) called.add(next);
      }
      return { names, isExplained: false };
    });
  }

  /** A handler on the way may turn the error into a result, and a test of that result expects no error. */
  private isHandled(symbol: CodeSymbol, error: RaisedError, ways: Set<CodeSymbol>): boolean {
    const { graph } = this.code;
    const isCaught = (holder: CodeSymbol, at: number): boolean =>
      graph.mentionsOf(holder, Use.Call).some(({ term }) => STOPS_ERRORS.has(term.inner.name)) ||
      graph
        .mentionsOf(holder, Use.Catch)
        .some(
          ({ term, line, extra }) =>
            holds({ line, endLine: extra }, at) && this.fits({ type: errorNameOf(term) }, error, false),
        );
    if (isCaught(symbol, error.line)) return true;
    return [...ways].some((one) =>
      graph.callSitesOf(one).some(({ caller, line }) => caller.file.kind !== "test" && isCaught(caller, line)),
    );
  }
}
