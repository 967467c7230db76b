import { groupBy } from "../../collections.js";
import { number } from "../wording/count.js";
import type { Label } from "../wording/terms.js";
import type { View } from "./index.js";

export interface Statement {
  label: Label;
  text: string;
}

/** What was found, in a few sentences, the gravest first. */
export function verdictOf(view: View): Statement[] {
  const { report, say } = view;
  const { summary, evidence, scope, limits } = report;
  if (scope.change?.clean) return [{ label: "fact", text: say.clean }, ...ofRun(view)];

  const statements = ofRun(view);
  const add = (label: Label, ...sentences: (string | false)[]): void =>
    void statements.push({ label, text: sentences.filter(Boolean).join(say.space) });
  const gaps = say.gaps(summary.gaps, summary.waived_gaps);
  const { direct, indirect, possible, none, unknown } = summary.reach;

  if (scope.change) {
    add("fact", say.changed(scope.change.files.length, summary.changed_targets, summary.impacted_targets));
    add("inference", gaps);
  } else if (summary.targets === 0) add("fact", say.noTargets);
  else {
    const reached = say.reached(direct + indirect, summary.targets, summary.test_files);
    const undecided = possible + unknown;
    add("inference", reached, none > 0 && say.unreached(none), undecided > 0 && say.undecided(undecided));
    add("inference", gaps);
  }
  if (evidence.coverage) {
    const { lines, changed_lines: changed } = evidence.coverage;
    const sentences = [!!changed?.total && say.changedLines(changed), lines.total > 0 && say.coverage(lines)];
    if (sentences.some(Boolean)) add("fact", ...sentences);
  }
  if (evidence.results.length > 0) {
    const outcomes = groupBy(evidence.results, (result) => result.outcome);
    const counts = (["passed", "failed", "flaky", "skipped"] as const).flatMap((outcome) => {
      const results = outcomes.get(outcome);
      return results ? `${number(results.length)} ${say.term.result(outcome)}` : [];
    });
    add("fact", say.results(counts.join(say.comma)));
  }
  if (summary.trend) add("inference", say.trend(summary.trend.new, summary.trend.closed, summary.trend.unchanged));
  if (summary.gate) add("inference", say.gate(summary.gate.fail_on, summary.gate.failing));
  if (limits.budget_exceeded) add("confirm", say.overBudget);
  return statements;
}

function ofRun({ report, say }: View): Statement[] {
  const { outcome, recommendation } = report.run;
  if (outcome === undefined) return [];
  const ran = outcome === null ? say.nothingRan : say.outcome(outcome, say.term.outcome(outcome));
  const statements: Statement[] = [{ label: "fact", text: ran }];
  if (recommendation) {
    const decision = recommendation.decision === "go" ? say.go : say.noGo;
    statements.push({ label: "suggestion", text: [decision, ...recommendation.reasons.map(say.finding)].join(" ") });
  }
  return statements;
}
