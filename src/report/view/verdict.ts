import { number } from "../wording/count.js";
import type { Label } from "../wording/terms.js";
import type { View } from "./index.js";
import { isEdited } from "./phrases.js";

export interface Statement {
  label: Label;
  text: string;
}

const MAX_NAMED = 4;

/** What was found, in a few sentences, the gravest first. */
export function verdictOf(view: View): Statement[] {
  const { report, say } = view;
  const { summary, evidence, scope, limits } = report;
  if (scope.change?.clean) return [{ label: "fact", text: say.clean }, ...ofRun(view)];

  const statements = ofRun(view);
  const hasRun = statements.length > 0;
  const add = (label: Label, ...sentences: (string | false)[]): void =>
    void statements.push({ label, text: sentences.filter(Boolean).join(say.space) });
  const sumOf = (key: "undecided" | "not_executed"): number => summary.files.reduce((sum, file) => sum + file[key], 0);
  const { direct, indirect, none } = summary.reach;

  if (scope.change) {
    const changed = say.changed(scope.change.files.length, summary.changed_targets, editedNames(view));
    add("fact", changed, summary.impacted_targets > 0 && say.impacted(summary.impacted_targets));
    add("inference", ...gapCounts(view));
  } else if (summary.targets === 0) add("fact", say.noTargets);
  else {
    const reached = say.reached(direct + indirect, summary.targets, summary.test_files);
    const undecided = sumOf("undecided");
    const unreached = none > 0 && say.unreached(none, summary.unreached_auxiliary);
    if (summary.targets > 1) add("inference", reached, unreached, undecided > 0 && say.undecided(undecided));
    add("inference", ...gapCounts(view), report.gaps.length === 0 && say.noProof);
  }
  if (evidence.coverage) {
    const { lines, changed_lines: changed } = evidence.coverage;
    const sentences = [
      !!changed?.total && say.changedLines(changed),
      !scope.change && lines.total > 0 && say.coverage(lines),
      !scope.change && sumOf("not_executed") > 0 && say.neverRan(sumOf("not_executed")),
    ];
    if (sentences.some(Boolean)) add("fact", ...sentences);
  }
  if (!hasRun && evidence.results.length > 0) add("fact", say.results(resultCounts(view)));
  if (summary.trend) add("inference", say.trend(summary.trend.new, summary.trend.closed, summary.trend.unchanged));
  // After a run the recommendation speaks for the gate.
  if (summary.gate && !hasRun) add("inference", say.gate(summary.gate.fail_on, summary.gate.failing));
  if (limits.budget_exceeded) add("confirm", say.overBudget);
  return statements;
}

function editedNames({ report, ranked, say }: View): string {
  const named = ranked.filter(isEdited).slice(0, MAX_NAMED);
  const names = named.map(({ symbol, path }) => `\`${symbol ?? path}\``).join(say.comma);
  const rest = report.summary.changed_targets - named.length;
  return names && rest > 0 ? `${names} ${say.more(rest)}` : names;
}

/** Gaps that a change did not cause are counted apart from its own. */
function gapCounts({ report, say }: View): (string | false)[] {
  const own = { ...report.summary.gaps };
  const older = report.gaps.filter((gap) => !gap.waived && gap.impacted);
  for (const gap of older) own[gap.priority]--;
  return [say.gaps(own, report.summary.waived_gaps), older.length > 0 && say.impactedGaps(older.length)];
}

function resultCounts({ report, say }: View): string {
  const outcomes = Map.groupBy(report.evidence.results, (result) => result.outcome);
  const counts = (["passed", "failed", "flaky", "skipped"] as const).flatMap((outcome) => {
    const results = outcomes.get(outcome);
    return results ? `${number(results.length)} ${say.term.result(outcome)}` : [];
  });
  return counts.join(say.comma);
}

function ofRun(view: View): Statement[] {
  const { report, say } = view;
  const { outcome, recommendation } = report.run;
  if (outcome === undefined) return [];
  const ran = outcome === null ? say.nothingRan : say.outcome(outcome, resultCounts(view) || say.term.outcome(outcome));
  const statements: Statement[] = [{ label: "fact", text: ran }];
  if (recommendation) {
    const decision = recommendation.decision === "go" ? say.go : say.noGo;
    statements.push({
      label: "suggestion",
      text: [decision, ...recommendation.reasons.map(say.finding)].join(say.space),
    });
  }
  return statements;
}
