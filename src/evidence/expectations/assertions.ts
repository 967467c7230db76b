import type { Term } from "../../graph/term.js";
import type { Graph } from "../../graph/types.js";
import { Op, Use } from "../../languages/file-index.js";
import { stretchFollower } from "./stretches.js";
import { namesAlong } from "./terms.js";
import { holds, type TestCase } from "./test-cases.js";

/** Assertion libraries, the helpers that people build on them, and queries that throw when they find nothing. */
const CHECKS =
  /assert|expect|should|verif|check|ensure|snapshot|golden|^(must|require$|raises|warns|deprecated_call|fail|fatal|errorf?$|panic$|done$|reject$|waitFor|(get|find)(All)?By)/i;
/** The handle of Go, AVA and node:test. */
const HANDLE = /^(t|tb|tt)$/;
const HARMLESS = /^(Helper|Log|Logf|Parallel|Run|Cleanup|TempDir|Setenv|Name|Context|Skip\w*|test|diagnostic|mock)$/;

function isCheck(term: Term): boolean {
  const names = namesAlong(term);
  if (names.some((name) => CHECKS.test(name))) return true;
  if (!term.isCall) return false;
  const passesHandle = term.args.some((one) => one.op === Op.Local && (HANDLE.test(one.name) || one.name === "done"));
  return passesHandle || (HANDLE.test(names[0] ?? "") && !HARMLESS.test(names[1] ?? ""));
}

/** Says whether a case can fail on purpose, itself or through the test code that it calls. */
export function assertionFinder(graph: Graph): (one: TestCase) => boolean {
  const follow = stretchFollower(graph);
  const asserts = (one: TestCase): boolean => {
    // `go test` compares the output of an example with its comment.
    if (one.holder.file.language === "go" && one.title.startsWith("Example")) return true;
    for (const stretch of follow(one)) {
      const has = (use: Use, isTelling: (term: Term) => boolean): boolean =>
        graph.mentionsOf(stretch.holder, use).some(({ term, line }) => holds(stretch, line) && isTelling(term));
      if (stretch.calls.some(({ term }) => isCheck(term))) return true;
      if (has(Use.Assert, Boolean) || has(Use.Raise, Boolean) || has(Use.Read, isCheck) || has(Use.Return, isCheck))
        return true;
    }
    return false;
  };
  const known = new Map<TestCase, boolean>();
  return (one) => known.getOrInsertComputed(one, asserts);
}
