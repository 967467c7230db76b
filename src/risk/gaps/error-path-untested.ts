import { words } from "../../collections.js";
import { expectationsOf } from "../../evidence/expectations/index.js";
import type { RaisedError } from "../../evidence/expectations/raised-errors.js";
import { HOLE } from "../../languages/file-index.js";
import { hasBranchGaps } from "../subject.js";
import type { FoundGap, GapRule } from "../types.js";

const MAX_MESSAGE = 60;
/** These mark unfinished code or a broken invariant, or steer a loop. None is a behaviour to test. */
const SIGNALS = words("NotImplementedError AssertionError StopIteration StopAsyncIteration GeneratorExit EOF");
const IMPOSSIBLE =
  /unreachable|(should|can|must)( not|not| never|n't|'t) (happen|occur|be reached)|impossible|invariant|not implemented|^bug\b/i;
/** The language itself catches what these raise. */
const PROTOCOL = /^__(get|del)(attr|item|attribute)?__$/;

function isBehaviour({ maker, message = "", wraps }: RaisedError): boolean {
  return !wraps && !SIGNALS.has(maker) && !IMPOSSIBLE.test(message);
}

/** As in `RangeError: qty must be positive`. */
function describe({ maker, message }: RaisedError): string {
  const text = message?.replaceAll(HOLE, "…").replace(/…+/g, "…").replace(/\s+/g, " ").trim();
  if (!text) return maker;
  return `${maker}: ${text.length > MAX_MESSAGE ? `${text.slice(0, MAX_MESSAGE).trimEnd()}…` : text}`;
}

function gapFor(error: RaisedError, neverRan: boolean): FoundGap {
  const branch = describe(error);
  return {
    gap_type: "error_path_untested",
    confidence: neverRan ? "high" : "medium",
    detail: neverRan ? "The line that raises this error never ran." : "No test that reaches it expects this error.",
    line: error.line,
    branch,
    aspect: `error ${branch}`,
  };
}

/** Coverage decides where it can: an error that was raised in a passing run was expected by someone. */
export const errorPathUntested: GapRule = (code, { evidence }) => {
  const { errors } = expectationsOf(code);
  return (subject) => {
    const { symbol } = subject;
    if (!hasBranchGaps(subject) || PROTOCOL.test(symbol.definition.name)) return;
    const raised = errors.raisedBy(symbol).filter(isBehaviour);
    if (raised.length === 0) return;
    const ran = (error: RaisedError): boolean | undefined => evidence.exitRan(symbol.file.path, error.line);
    const undecided = raised.filter((error) => ran(error) === undefined);
    const isJudged = undecided.length > 0 && subject.evidence.reach !== "none";
    const unexpected = isJudged ? errors.unexpected(symbol, undecided) : [];
    return raised
      .filter((error) => ran(error) === false || unexpected.includes(error))
      .map((error) => gapFor(error, ran(error) === false));
  };
};
