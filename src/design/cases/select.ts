import type { CodeSymbol } from "../../graph/types.js";
import type { Decision, Run } from "../evaluate/run.js";
import type { Handler } from "../outline.js";
import type { Exploration } from "./explore.js";
import type { Trial } from "./trial.js";

const MAX_CASES = 12;

/** A trial that is worth a case, and why. */
export interface Finding {
  trial: Trial;
  reason: "typical" | "decision" | "handler" | "failure" | "choice" | "pairwise";
  /** The condition that it is the first to turn so, or that leads to its failure. */
  decision?: Decision;
  handler?: Handler;
}

/** The condition that leads to a failure. If that calls a helper, the limit that the helper checks says more. */
function causeOf({ decisions }: Run): Decision | undefined {
  const [inner, last] = [decisions.at(-2), decisions.at(-1)];
  return last?.site.kind === "call" && inner?.edge && inner.symbol !== last.symbol ? inner : last;
}

/** A forced branch is only shown where the code states what follows from it. */
function isTelling({ run, ending }: Trial, focus: CodeSymbol): boolean {
  if (ending.kind === "invalid" || !run.entered.has(focus)) return false;
  return ending.kind === "failure" || !run.assumptions.some(({ forced, overruled }) => forced && overruled);
}

/** Certain before doubtful; then limits first, and accepted input before refused. */
function rankOf({ run, ending, scenario }: Trial, focus: CodeSymbol): number {
  const decisions = run.decisions.filter(({ symbol }) => symbol === focus);
  const isOnEdge = ending.kind === "failure" ? causeOf(run)?.edge : decisions.some(({ edge }) => edge);
  return scenario.forced.size * 8 + (run.doubt ? 4 : 0) + (isOnEdge ? 0 : 2) + (ending.kind === "failure" ? 1 : 0);
}

/** The fewest trials that show each branch, limit, handler and error of `focus`. */
export function selectFindings({ typical, trials, choices, isPairwise }: Exploration, focus: CodeSymbol): Finding[] {
  const shown = new Map<unknown, number>();
  const isNew = (place: unknown, bits: number): boolean => {
    const before = shown.get(place) ?? 0;
    shown.set(place, before | bits);
    return (before | bits) !== before;
  };
  const isNewDecision = ({ site, outcome, edge }: Decision): boolean =>
    isNew(site, (edge ? 3 : 1) << (outcome ? 2 : 0));
  const findingOf = (trial: Trial): Finding | undefined => {
    const { run, ending } = trial;
    const own = run.decisions.filter(({ symbol }) => symbol === focus);
    const handler = run.handled.filter((one) => one.symbol === focus && isNew(one.handler, 1)).at(-1)?.handler;
    if (ending.kind === "failure") {
      const decision = causeOf(run);
      const isNewError = isNew(ending.statement, 1);
      const isNewCause =
        decision?.symbol === focus && isNewDecision(decision) && !run.assumptions.some(({ overruled }) => overruled);
      return isNewError || isNewCause || handler ? { trial, reason: "failure", decision, handler } : undefined;
    }
    const fresh = own.filter(isNewDecision);
    const isNewReturn = isNew(run.returns.get(focus), 1);
    if (handler) return { trial, reason: "handler", handler };
    if (fresh.length === 0 || (trial.scenario.forced.size > 0 && !isNewReturn)) return undefined;
    const forced = fresh.findLast(({ site }) => trial.scenario.forced.has(site));
    return { trial, reason: "decision", decision: forced ?? fresh.find(({ edge }) => edge) ?? fresh[0] };
  };

  const first = isTelling(typical, focus) ? findingOf(typical) : undefined;
  const findings: Finding[] = [first?.reason === "failure" ? first : { trial: typical, reason: "typical" }];
  const ranked = trials
    .filter((trial) => trial !== typical && isTelling(trial, focus))
    .map((trial) => ({ trial, rank: rankOf(trial, focus) }))
    .sort((a, b) => a.rank - b.rank);
  const others = ranked.flatMap(({ trial }) => findingOf(trial) ?? []);
  const weightOf = ({ reason, decision }: Finding): number => (reason === "failure" ? 0 : decision?.edge ? 1 : 2);
  const kept = new Set(others.toSorted((a, b) => weightOf(a) - weightOf(b)).slice(0, MAX_CASES - 1));
  const lineOf = ({ decision, handler }: Finding): number =>
    handler?.line ?? (decision?.symbol === focus ? decision.site.line : Infinity);
  findings.push(...others.filter((one) => kept.has(one)).sort((a, b) => lineOf(a) - lineOf(b) || 0));

  for (const trial of choices) {
    const isShown = findings.some((finding) => finding.trial === trial);
    if (!isShown && isTelling(trial, focus)) findings.push({ trial, reason: isPairwise ? "pairwise" : "choice" });
  }
  return findings;
}
