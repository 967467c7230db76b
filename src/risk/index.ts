import type { Codebase } from "../codebase.js";
import type { CodeSymbol } from "../graph/types.js";
import type { Priority } from "../report/types/common.js";
import type { Gap } from "../report/types/risk.js";
import { categorize } from "./category.js";
import { estimateCost } from "./cost.js";
import { factorRulesFor } from "./factors/index.js";
import { fingerprintOf } from "./fingerprint.js";
import { gapFinder } from "./gaps/index.js";
import { applyGate } from "./gate.js";
import { rank } from "./rank.js";
import { priorityOf, scoreRisk } from "./score.js";
import { isEdited, subjectMaker } from "./subject.js";
import type { AssessedTarget, Assessment, Findings, FoundGap, Subject } from "./types.js";

function toGap(subject: Subject, found: FoundGap, priority: Priority): Gap {
  const { symbol, change } = subject;
  const { aspect: _, ...shown } = found;
  return {
    target: symbol.id,
    path: symbol.file.path,
    ...shown,
    priority,
    cost: estimateCost(subject, found),
    fingerprint: fingerprintOf(symbol, found),
    waived: false,
    ...(change && !isEdited(subject) && !change.lostLastTest && { impacted: true }),
  };
}

/** Finds the gaps of every target in scope, and puts the targets in the order in which to act on them. */
export async function assessRisk(code: Codebase, findings: Findings): Promise<Assessment> {
  const { request } = code;
  const subjectOf = subjectMaker(code, findings);
  const gapsOf = gapFinder(code, findings);
  const factorRules = (await factorRulesFor(request)).map((rule) => rule(code, findings));

  const targets = findings.scope.map((symbol): AssessedTarget => {
    const subject = subjectOf(symbol);
    const found = gapsOf(subject);
    const risk = scoreRisk(factorRules.flatMap((rule) => rule(subject, found) ?? []));
    const priority = priorityOf(risk);
    return {
      symbol,
      category: categorize(subject),
      risk,
      priority,
      gaps: found.map((gap) => toGap(subject, gap, priority)),
    };
  });

  if (request.waivers.length > 0) (await import("./waivers.js")).applyWaivers(code, targets);
  const standingGaps = (symbol: CodeSymbol): FoundGap[] => gapsOf({ ...subjectOf(symbol), change: undefined });
  const trend =
    request.baseline === null
      ? null
      : await (await import("./baseline/index.js")).compareWithBaseline(
          request.baseline,
          code,
          findings,
          targets,
          standingGaps,
        );
  const gate =
    request.failOn &&
    applyGate(
      request.failOn,
      targets.flatMap(({ gaps }) => gaps),
    );
  return { targets: rank(targets, findings), gate, trend };
}
