import type { CodeSymbol } from "../graph/types.js";
import type { DesignCase } from "../report/types/design.js";
import { isCallable, publicCallersOf } from "./access.js";
import { describeFinding } from "./cases/describe.js";
import { existingTest } from "./cases/existing.js";
import { type Exploration, Explorer } from "./cases/explore.js";
import { type Finding, selectFindings } from "./cases/select.js";
import { startOf } from "./cases/start.js";
import type { Trial } from "./cases/trial.js";
import { inputsOf, type Sample, type Scenario } from "./inputs/sample.js";
import { Sampler } from "./inputs/sampler.js";
import { type Pen, PLAN_NAMES } from "./notation.js";
import type { Program } from "./program.js";

/** All that was learnt of one function, for its design and its draft. */
export interface Study {
  symbol: CodeSymbol;
  pen: Pen;
  typical: Trial;
  cases: { finding: Finding; shown: DesignCase }[];
  /** For a private function: a call of its nearest public caller. The cases call the function itself if none led to it. */
  via?: Scenario;
  /** A test can make the calls of `cases`. */
  isDirect: boolean;
}

/**
 * A struct written field by field can be put in states to which its constructor does not lead.
 * A method's guards can be tried on a blank instance when its constructor is beyond us.
 */
function mayGainWithoutConstructors({ typical, trials }: Exploration, focus: CodeSymbol, program: Program): boolean {
  const { receiver, callee } = typical.scenario;
  const isMade = (sample: Sample): boolean => sample.kind === "made" || sample.parts.some(isMade);
  if (program.dialect.language === "go")
    return inputsOf(typical.scenario).some(isMade) && trials.some(({ scenario }) => scenario.forced.size > 0);
  const isBeyondUs = receiver?.kind === "made" ? typical.run.wasPreparedBlindly : receiver?.kind === "missing";
  return isBeyondUs && callee === focus && trials.every(({ run }) => run.doubt);
}

function explore(callee: CodeSymbol, focus: CodeSymbol, program: Program): Exploration {
  const attempt = (prefersConstructors: boolean): Exploration => {
    const sampler = new Sampler(program, callee.file.path);
    sampler.prefersConstructors = prefersConstructors;
    return new Explorer(focus, sampler).explore(startOf(callee, focus, sampler));
  };
  const first = attempt(true);
  if (!mayGainWithoutConstructors(first, focus, program)) return first;
  const second = attempt(false);
  const worthOf = (one: Exploration): number =>
    selectFindings(one, focus).filter(({ trial }) => !trial.run.doubt && trial.ending.kind !== "invalid").length;
  return worthOf(second) > worthOf(first) ? second : first;
}

function leadsTo({ typical }: Exploration, symbol: CodeSymbol): boolean {
  return (
    typical.run.entered.has(symbol) &&
    typical.ending.kind !== "invalid" &&
    typical.run.assumptions.every((one) => one.symbol === symbol)
  );
}

/** Undefined if the function cannot be outlined. Code that defeats the evaluator costs its own design, and no more. */
export function study(symbol: CodeSymbol, program: Program): Study | undefined {
  try {
    return program.functionOf(symbol) && studyFunction(symbol, program);
  } catch (error) {
    const message = `No cases were derived for \`${symbol.name}\`: ${(error as Error).message}`;
    program.code.warn({ code: "design_failed", message, path: symbol.file.path });
    return undefined;
  }
}

function studyFunction(symbol: CodeSymbol, program: Program): Study {
  const callers = isCallable(symbol, program) ? undefined : publicCallersOf(symbol, program);
  // Python hides nothing, so what no public function calls is called itself.
  const isPublic =
    !callers ||
    (callers.length === 0 &&
      program.dialect.language === "python" &&
      !/\.__\w*[^_]$/.test(symbol.name ?? "") &&
      program.dialect.canName(symbol, symbol.file.path, program));
  let through: Exploration | undefined;
  let via: Scenario | undefined;
  for (const caller of callers ?? []) {
    const exploration = explore(caller, symbol, program);
    if (leadsTo(exploration, symbol)) through = exploration;
    if (through || !via) via = exploration.typical.scenario;
    if (through) break;
  }
  const exploration = through ?? explore(symbol, symbol, program);
  const { typical } = exploration;
  const pen: Pen = { names: PLAN_NAMES, program, home: typical.scenario.callee.file.path };
  const results = new Set<string>();
  const cases = selectFindings(exploration, symbol)
    .map((finding) => ({ finding, shown: describeFinding(finding, typical, symbol, pen) }))
    .filter(({ finding, shown }, position) => {
      const isNews = !results.has(shown.expected);
      results.add(shown.expected);
      if (position > 0 && shown.input === "no arguments") return false;
      // A case that states no result of its own is worth having only at a limit, or for a handler.
      if (shown.to_confirm) return isNews || finding.decision?.edge === true || finding.reason === "handler";
      return isNews || finding.reason !== "choice";
    });
  for (const { finding, shown } of cases) {
    const test = existingTest(finding, typical, pen);
    if (test) shown.existing_test = test;
  }
  return { symbol, pen, typical, cases, via, isDirect: isPublic || through !== undefined };
}
