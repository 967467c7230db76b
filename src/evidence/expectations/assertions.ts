import { getOrCreate, groupBy } from "../../collections.js";
import type { Def } from "../../graph/model.js";
import type { Mention, Term } from "../../graph/term.js";
import type { CodeSymbol, Graph } from "../../graph/types.js";
import { Op, Use } from "../../languages/file-index.js";
import { namesAlong } from "./terms.js";
import { holds, type Span, type TestCase } from "./test-cases.js";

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
  const passesHandle = term.args.some((one) => one.op === Op.Local && HANDLE.test(one.name));
  return passesHandle || (HANDLE.test(names[0] ?? "") && !HARMLESS.test(names[1] ?? ""));
}

/** Says whether a case can fail on purpose, itself or through the test code that it calls. */
export function assertionFinder(graph: Graph): (one: TestCase) => boolean {
  // One symbol holds all the cases of a `describe`.
  const callsByLine = new Map<CodeSymbol, Map<number, Mention[]>>();
  const callsIn = (holder: CodeSymbol, span: Span): Mention[] => {
    const byLine = getOrCreate(callsByLine, holder, () =>
      groupBy(graph.mentionsOf(holder, Use.Call), ({ line }) => line),
    );
    const calls: Mention[] = [];
    for (let line = span.endLine; line >= span.line; line--) calls.push(...(byLine.get(line) ?? []));
    return calls;
  };
  const asserts = (holder: CodeSymbol, span: Span, seen: Set<Def>): boolean => {
    const mentions = (use: Use): Mention[] => graph.mentionsOf(holder, use).filter(({ line }) => holds(span, line));
    const calls = callsIn(holder, span);
    if (calls.some(({ term }) => isCheck(term)) || mentions(Use.Assert).length + mentions(Use.Raise).length > 0)
      return true;
    if ([Use.Read, Use.Return].some((use) => mentions(use).some(({ term }) => isCheck(term)))) return true;
    return calls
      .flatMap(({ term }) => [term.inner, ...term.args].flatMap((part) => part.definitions()))
      .some((def) => def.unit.isTest && !seen.has(def) && asserts(graph.symbolOf(def), def.definition, seen.add(def)));
  };
  const known = new Map<TestCase, boolean>();
  // `go test` compares the output of an example with its comment.
  return (one) =>
    getOrCreate(
      known,
      one,
      () =>
        (one.holder.file.language === "go" && one.title.startsWith("Example")) || asserts(one.holder, one, new Set()),
    );
}
