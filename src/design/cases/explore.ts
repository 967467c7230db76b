import type { CodeSymbol } from "../../graph/types.js";
import type { Run } from "../evaluate/run.js";
import { pairwise } from "../inputs/pairwise.js";
import { argumentsIn, inputsOf, replaced, type Sample, type Scenario, signatureOf } from "../inputs/sample.js";
import type { Sampler } from "../inputs/sampler.js";
import { choicesFor, vary } from "../inputs/vary.js";
import type { Expr, Handler } from "../outline.js";
import { type Trial, tryScenario } from "./trial.js";

/** Counted in work and not in time, so that the same code always gives the same cases. */
const MAX_TRIALS = 40;
const MAX_MENDS = 12;
const MAX_STEPS = 4000;
const MAX_FORCED = 8;
const MAX_COLUMNS = 5;

export interface Exploration {
  /** Typical input that the code accepts, as far as we found any. */
  typical: Trial;
  /** What following the code's conditions gave. */
  trials: Trial[];
  /** The alternatives that the parameters' types name. */
  choices: Trial[];
  isPairwise: boolean;
}

/**
 * Finds inputs for the branches of `focus`. Each trial says how an input would have to change to turn a condition
 * that it met; those changes are tried in turn, and followed further while they lead somewhere new.
 */
export class Explorer {
  private readonly tried = new Map<string, Trial>();
  private steps = 0;

  constructor(
    private readonly focus: CodeSymbol,
    private readonly sampler: Sampler,
  ) {}

  explore(first: Trial): Exploration {
    const reaches = ({ run }: Trial): boolean => run.entered.has(this.focus);
    const isGood = (trial: Trial): boolean => trial.ending.kind === "result" && reaches(trial);
    this.tried.set(keyOf(first.scenario), first);
    const isCertain = (trial: Trial): boolean => isGood(trial) && !trial.run.doubt && trial.run.handled.length === 0;
    const isMendable = first.run.handled.length > 0 || first.run.wishes.some(({ wish }) => "type" in wish);
    // No other input will lead to a private function past code that we cannot follow.
    if (!reaches(first) && first.run.doubt) return { typical: first, trials: [], choices: [], isPairwise: false };
    const way =
      isCertain(first) || (isGood(first) && !isMendable)
        ? [first]
        : this.mend(first, isGood(first) ? isCertain : isGood);
    const base =
      way.find(isCertain) ??
      way.find(isGood) ??
      way.find((trial) => trial.ending.kind !== "invalid" && reaches(trial)) ??
      first;
    const unfilled = inputsOf(base.scenario)
      .filter(({ parts }) => parts.some(({ kind }) => kind === "step"))
      .map((sample) => this.trial(replaced(base.scenario, sample, { ...sample, parts: argumentsIn(sample.parts) })));
    const found = [...new Set([...this.search(base), ...way, ...unfilled])];
    const typical = this.fullest(found.filter(isGood), base);
    return { typical, trials: [...found, ...this.forced(found)], ...this.choices(typical) };
  }

  private trial(scenario: Scenario): Trial {
    const key = keyOf(scenario);
    let trial = this.tried.get(key);
    if (!trial) {
      trial = tryScenario(scenario, this.sampler.program);
      this.tried.set(key, trial);
      this.steps += trial.run.steps + trial.run.preparationSteps;
    }
    return trial;
  }

  private granted(parent: Trial, { sample, wish }: Run["wishes"][number]): Trial | undefined {
    const varied = vary(sample, wish, this.sampler);
    return varied && this.trial(replaced(parent.scenario, sample, varied));
  }

  /** Works towards input that is accepted. What was wished last is about the condition that refused it. */
  private mend(first: Trial, isEnough: (trial: Trial) => boolean): Trial[] {
    const progressOf = ({ run }: Trial): number =>
      new Set([...run.decisions, ...run.wishes].map(({ site }) => site)).size;
    const trials = new Set([first]);
    let current = first;
    let wishes = [...first.run.wishes];
    for (let next = wishes.pop(); next && trials.size < MAX_MENDS && this.steps <= MAX_STEPS; next = wishes.pop()) {
      const trial = this.granted(current, next);
      if (!trial || trials.has(trial)) continue;
      trials.add(trial);
      if (isEnough(trial)) break;
      // Several inputs may need another type before the run gets any further.
      const isRetyped = "type" in next.wish && current.ending.kind === "invalid";
      if (isRetyped || progressOf(trial) > progressOf(current)) [current, wishes] = [trial, [...trial.run.wishes]];
    }
    return [...trials];
  }

  /** Breadth first, so that each trial departs from `start` as little as it can. */
  private search(start: Trial): Trial[] {
    const trials = new Set([start]);
    const seen = new Map<unknown, number>();
    const asked = start.ending.kind === "result" ? start.run.wishes : [];
    for (const parent of trials) {
      if (!isNovel(parent, seen)) continue;
      const reach = parent.run.doubt ? 1 : 2;
      const near = parent.run.wishes.filter(({ distance }) => distance <= reach);
      for (const next of near.sort((a, b) => a.distance - b.distance)) {
        if (this.tried.size >= MAX_TRIALS || this.steps > MAX_STEPS) return [...trials];
        // What an accepted start asked for has been tried there, on simpler input.
        if (parent !== start && asked.some(({ sample, site }) => sample === next.sample && site === next.site))
          continue;
        const trial = this.granted(parent, next);
        if (trial) trials.add(trial);
      }
    }
    return [...trials];
  }

  /** An early way out is no typical run, if another is as certain and does more. */
  private fullest(trials: Trial[], base: Trial): Trial {
    const lineOf = ({ run }: Trial): number => {
      const statement = run.returns.get(this.focus);
      return statement?.kind === "return" ? statement.line : Infinity;
    };
    const isOnEdge = ({ run }: Trial): boolean => run.decisions.some(({ edge }) => edge);
    const isBetter = (trial: Trial, best: Trial): boolean => {
      if ((trial.run.doubt && !best.run.doubt) || trial.run.handled.length > best.run.handled.length) return false;
      if (lineOf(trial) === lineOf(best) && inputsOf(trial.scenario).some(isNegative)) return false;
      return lineOf(trial) > lineOf(best) || (lineOf(trial) === lineOf(best) && isOnEdge(best) && !isOnEdge(trial));
    };
    return trials.reduce((best, trial) => (isBetter(trial, best) ? trial : best), base);
  }

  /** Takes the branches that no input turned, by assuming that they are taken. */
  private forced(found: Trial[]): Trial[] {
    const trials = found.filter(({ ending }) => ending.kind !== "invalid");
    const known = trials.length;
    const outcomes = new Map<Expr | Handler, Set<boolean>>();
    const turnsOf = ({ run }: Trial): [Expr | Handler, boolean][] =>
      [
        ...run.decisions.filter(({ loop }) => !loop),
        ...run.assumptions.flatMap((one) => (one.handler ? { ...one, site: one.handler } : [])),
        ...run.handled.map(({ handler, symbol }) => ({ site: handler, symbol, outcome: true })),
      ].flatMap(({ site, symbol, outcome }) => (symbol === this.focus ? [[site, outcome]] : []));
    const note = (site: Expr | Handler, outcome: boolean): unknown =>
      outcomes.getOrInsertComputed(site, () => new Set()).add(outcome);
    for (const turn of trials.flatMap(turnsOf)) note(...turn);
    for (const parent of trials) {
      for (const [site, outcome] of turnsOf(parent)) {
        if (outcomes.get(site)?.has(!outcome) || trials.length >= known + (parent.run.steps > 400 ? 2 : MAX_FORCED))
          continue;
        note(site, !outcome);
        const forced = new Map(parent.scenario.forced).set(site, !outcome);
        const trial = tryScenario({ ...parent.scenario, forced }, this.sampler.program);
        for (const turn of turnsOf(trial)) note(...turn);
        trials.push(trial);
      }
    }
    return trials.slice(known);
  }

  private choices({ scenario: base, run }: Trial): Pick<Exploration, "choices" | "isPairwise"> {
    if (run.doubt) return { choices: [], isPairwise: false };
    const columns = base.args
      .map((sample) => ({ sample, choices: choicesFor(sample, this.sampler) }))
      .filter(({ choices }) => choices.length > 1)
      .slice(0, MAX_COLUMNS);
    // Being given or not is tried alone. Only real alternatives are worth combining.
    const plain = columns.filter(
      ({ choices }) => choices.filter(({ kind }) => kind === "scalar" || kind === "constant").length > 1,
    );
    if (plain.length < 3) {
      const scenarios = columns.flatMap(({ sample, choices }) =>
        choices.map((choice) => replaced(base, sample, choice)),
      );
      return {
        choices: scenarios.slice(0, this.steps > MAX_STEPS ? 2 : 8).map((scenario) => this.trial(scenario)),
        isPairwise: false,
      };
    }
    const sets = plain.map(({ choices }) => choices.filter(({ kind }) => kind !== "omitted").slice(0, 4));
    const scenarios = pairwise(sets.map((set) => set.length)).map((row) =>
      row.reduce((scenario, choice, column) => replaced(scenario, plain[column].sample, sets[column][choice]), base),
    );
    return { choices: scenarios.map((scenario) => this.trial(scenario)), isPairwise: true };
  }
}

/** Whether the trial goes a way that none before it went. Notes its way. */
function isNovel({ run, ending }: Trial, seen: Map<unknown, number>): boolean {
  let isNew = false;
  const note = (place: unknown, bit: number): void => {
    const bits = seen.get(place) ?? 0;
    isNew ||= !(bits & bit);
    seen.set(place, bits | bit);
  };
  for (const { site, outcome } of run.decisions) note(site, outcome ? 1 : 2);
  for (const { site } of run.wishes) note(site, 4);
  note(ending.kind === "invalid" ? ending.place : run.doubt?.line, 1);
  return isNew;
}

function isNegative(sample: Sample): boolean {
  return sample.kind === "scalar" ? Number(sample.value) < 0 : sample.parts.some(isNegative);
}

function keyOf(scenario: Scenario): string {
  return inputsOf(scenario).map(signatureOf).join("|");
}
