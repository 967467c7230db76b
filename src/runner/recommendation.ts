import type { Change } from "../change/types.js";
import type { Codebase } from "../codebase.js";
import type { ReportParts } from "../report/assemble.js";
import type { Gap } from "../report/types/risk.js";
import type { RunSection } from "../report/types/run.js";
import { count } from "../report/wording/count.js";
import type { Finding } from "./outcome.js";

/** Go needs a plain pass, no gap that fails the gate, and no changed code that the tests leave out. */
export function recommend(
  code: Codebase,
  parts: ReportParts,
  findings: Finding[],
): NonNullable<RunSection["recommendation"]> {
  const open = parts.assessment.targets.flatMap((target) => target.gaps).filter((gap) => !gap.waived && !gap.impacted);
  const hasRun = Boolean(parts.run.executions?.length);
  const obstacles = [
    ...findings.map((finding) => finding.reason),
    ...(parts.change ? [...ofChangedCode(parts, open), ...ofLostImports(code, parts.change)] : []),
    ...(hasRun || findings.length > 0 ? [] : ofUncheckedCode(parts, open)),
    ...ofGate(parts),
  ];
  if (obstacles.length > 0) return { decision: "no_go", reasons: obstacles };

  const passed = parts.evidence.results.filter((result) => result.outcome === "passed").length;
  const reasons = [
    hasRun ? `${count(passed, "test")} passed.` : "No test is needed, so none was run.",
    ...(hasRun ? ofChangedLines(parts) : []),
    ...(open.length > 0 ? [`The gate lets ${count(open.length, "unwaived gap")} through.`] : []),
  ];
  return { decision: "go", reasons };
}

function ofChangedCode({ evidence, assessment }: ReportParts, open: Gap[]): string[] {
  const targetsWith = (type: Gap["gap_type"]): Set<string> =>
    new Set(open.filter((gap) => gap.gap_type === type).map((gap) => gap.target));
  const unexecuted = targetsWith("coverage_below_threshold");
  const missed = assessment.targets
    .filter(({ symbol }) => unexecuted.has(symbol.id))
    .flatMap(({ symbol }) =>
      (evidence.of(symbol).coverage?.missed_changed_lines ?? []).map((line) => `${symbol.file.path}:${line}`),
    );
  const unreached = [...targetsWith("no_test_found")];
  return [
    ...(missed.length > 0 ? [`No test executed ${count(missed.length, "changed line")}, such as ${missed[0]}.`] : []),
    ...(unreached.length > 0
      ? [`No test reaches ${count(unreached.length, "changed function")}, such as ${unreached[0]}.`]
      : []),
  ];
}

function ofLostImports({ graph }: Codebase, { summary }: Change): string[] {
  const removed = new Set(summary.files.map((file) => (file.status === "deleted" ? file.path : file.old_path)));
  const broken = graph.brokenImports.find(({ candidates }) => candidates.some((path) => removed.has(path)));
  return broken ? [`${broken.path}:${broken.line} imports a file that this change removes.`] : [];
}

/** With nothing run, a go must mean that nothing needed it: not that no test was found, or that the code is unread. */
function ofUncheckedCode({ change }: ReportParts, open: Gap[]): string[] {
  const gap = open.find(({ gap_type }) => !change || gap_type === "unscannable");
  return gap ? [`No test was found to run for ${gap.target}.`] : [];
}

function ofGate({ assessment: { gate } }: ReportParts): string[] {
  return gate && !gate.passed ? [`The gate at ${gate.fail_on} stops ${count(gate.failing, "unwaived gap")}.`] : [];
}

function ofChangedLines({ change, evidence }: ReportParts): string[] {
  const edited = [...(change?.symbols ?? [])].filter(
    ([symbol, { kind }]) => symbol.isTarget && (kind === "added" || kind === "modified"),
  );
  const states = edited.map(([symbol]) => evidence.of(symbol).coverage);
  if (states.some((coverage) => !coverage || coverage.state === "no_data")) {
    return ["Coverage does not tell whether all changed lines were executed."];
  }
  const isComplete = states.length > 0 && states.every((coverage) => !coverage?.missed_changed_lines?.length);
  return isComplete ? ["Every changed line was executed."] : [];
}
