import type { Codebase } from "../codebase.js";
import { compareText } from "../collections.js";
import type { CodeSymbol } from "../graph/types.js";
import type { Gap } from "../report/types/risk.js";
import { categorize } from "./category.js";
import { estimateCost } from "./cost.js";
import { FACTOR_RULES } from "./factors/index.js";
import { canHaveGaps, GAP_RULES } from "./gaps/index.js";
import { priorityOf, scoreRisk, uncappedScore } from "./score.js";
import { subjectMaker } from "./subject.js";
import type { AssessedTarget, Assessment, Findings } from "./types.js";

/** Finds the gaps of every target in scope, and puts the targets in the order in which to act on them. */
export function assessRisk(code: Codebase, findings: Findings): Assessment {
  const subjectOf = subjectMaker(code, findings);
  const factorRules = FACTOR_RULES.map((rule) => rule(code, findings));
  const gapRules = GAP_RULES.map((rule) => rule(code, findings));

  const assess = (symbol: CodeSymbol): AssessedTarget => {
    const subject = subjectOf(symbol);
    const found = canHaveGaps(subject) ? gapRules.flatMap((rule) => rule(subject) ?? []) : [];
    const risk = scoreRisk(factorRules.flatMap((rule) => rule(subject) ?? []));
    const priority = priorityOf(risk);
    const gaps = found.map(
      (gap): Gap => ({
        target: symbol.id,
        path: symbol.file.path,
        ...gap,
        priority,
        cost: estimateCost(subject, gap),
        fingerprint: `${(symbol.definition.hash >>> 0).toString(36)}:${gap.gap_type}`,
        waived: false,
      }),
    );
    return { symbol, category: categorize(subject), risk, priority, gaps };
  };

  const isOpen = (target: AssessedTarget): number => Number(target.gaps.some((gap) => !gap.waived));
  const targets = findings.scope
    .map(assess)
    .sort(
      (a, b) =>
        isOpen(b) - isOpen(a) ||
        b.risk.score - a.risk.score ||
        uncappedScore(b.risk) - uncappedScore(a.risk) ||
        b.symbol.definition.branches - a.symbol.definition.branches ||
        compareText(a.symbol.id, b.symbol.id),
    );
  return { targets, gate: null, trend: null };
}
