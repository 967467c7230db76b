import type { CodeSymbol } from "../../graph/types.js";
import type { CaseKind, DesignCase } from "../../report/types/design.js";
import type { Assumption } from "../evaluate/run.js";
import { differences, inputsOf, type Sample, type Scenario } from "../inputs/sample.js";
import { type Check, type Pen, stepsOf } from "../notation.js";
import { changeChecks } from "./changes.js";
import { errorFacts, givesNothing, resultChecks } from "./expectation.js";
import type { Finding } from "./select.js";
import type { Ending, Trial } from "./trial.js";

const MAX_CODE = 100;
const COMPLETES = "completes without an error";
const ABOUT_ACCESS =
  /permission|forbidden|unauthori[sz]ed|unauthenticated|denied|is_?(?:admin|staff|superuser|authenticated)|csrf/i;

/** Code on one line, set as code. */
function asValue(text: string): string {
  const line = text.replace(/\s*\n\s*/g, " ").replaceAll("`", "'");
  return `\`${line.length > MAX_CODE ? `${line.slice(0, MAX_CODE - 1)}…` : line}\``;
}

/** The same for source text, which unlike an evaluated value may hold a secret. */
export function asCode(text: string, { program }: Pen): string {
  return asValue(program.secrets.scrub(text));
}

function describeSample(path: string, sample: Sample, pen: Pen): string {
  if (sample.kind === "omitted" && !pen.program.dialect.zero) return `\`${path}\` left out`;
  const text = sample.kind === "scalar" && typeof sample.value === "string" ? sample.value : "";
  if (text.length > 20 && /^a+$/.test(text)) return `\`${path}\` of ${text.length} characters`;
  return asValue(
    [`${path} = ${pen.program.dialect.notation.sample(sample, pen)}`, ...stepsOf(sample, path, pen)].join("; "),
  );
}

function describeAssumption({ site, handler, source, outcome }: Assumption, pen: Pen): string {
  if (handler) return `${asCode(site.text, pen)} fails`;
  if (source && outcome && /^\w*[eE]rr\w* != nil$/.test(site.text)) return `${asCode(source, pen)} fails`;
  return outcome ? `${asCode(site.text, pen)} is true` : `${asCode(site.text, pen)} is false`;
}

/** What a test must arrange, beyond its input, for the trial to go as it did. */
export function arrangementsOf({ run, ending }: Trial, pen: Pen): string[] {
  const isCause = ({ site }: Assumption): boolean => ending.kind === "failure" && site === run.decisions.at(-1)?.site;
  return run.assumptions.filter((one) => one.forced || isCause(one)).map((one) => describeAssumption(one, pen));
}

/** The typical case in full; any other by how it departs from that. */
function describeInput(trial: Trial, typical: Scenario | undefined, pen: Pen): string {
  const { scenario } = trial;
  const base = typical && inputsOf(typical);
  const shown = base
    ? inputsOf(scenario).flatMap((sample, position) => differences(sample, base[position]))
    : scenario.args.flatMap((sample) =>
        sample.kind === "omitted" && sample.optional ? [] : differences(sample, undefined),
      );
  const parts = [...shown.map(([path, sample]) => describeSample(path, sample, pen)), ...arrangementsOf(trial, pen)];
  return parts.join(", ") || "no arguments";
}

function describeFailure({ error, isThrown, statement }: Ending & { kind: "failure" }, pen: Pen): string {
  const { symbol, outside, message } = errorFacts(error, pen);
  const name = symbol?.name ?? outside;
  const written =
    statement?.kind === "throw" ? statement.value : statement?.kind === "return" ? statement.error : undefined;
  const text = message ? JSON.stringify(message) : undefined;
  const isSentinel = pen.program.dialect.language === "go";
  const known = name && text && !isSentinel ? `${name}(${text})` : (name ?? text);
  const shown = known ?? (written && written.kind !== "name" ? written.text : undefined);
  if (!shown) return "passes the error on";
  return `${isThrown ? pen.program.dialect.notation.throws : "returns the error"} ${asCode(shown, pen)}`;
}

function describeCheck({ actual, is, expected }: Check): string {
  if (is === "something") return `${actual} != ${expected}`;
  return is === "instance" ? `${actual}: ${expected}` : `${actual} = ${expected}`;
}

/** The result in words, and whether the code states it. */
function describeResult(trial: Trial, pen: Pen): { expected: string; isStated: boolean } {
  const { ending, run, scenario } = trial;
  if (ending.kind === "failure") return { expected: describeFailure(ending, pen), isStated: true };
  const statement = run.returns.get(scenario.callee);
  const returned = statement?.kind === "return" ? statement.value : undefined;
  // After unknown code, only a literal is sure to be what we computed.
  const isSure =
    !run.doubt || (returned?.kind === "literal" && run.assumptions.every(({ forced, handler }) => forced || handler));
  const changes = changeChecks(trial, ({ name }) => name, pen).flatMap(([, checks]) => checks);
  const status = changes.find(
    ({ actual }) => /^\w+\.Code$/.test(actual) && scenario.args.some(({ kind }) => kind === "stock"),
  );
  const after = changes.length > 0 ? `, and leaves ${asValue(changes.map(describeCheck).join(", "))}` : "";
  if (status) return { expected: `answers ${status.expected}${after}`, isStated: true };
  if (givesNothing(trial))
    return run.doubt ? { expected: COMPLETES, isStated: false } : { expected: `is accepted${after}`, isStated: true };
  const checks = resultChecks(trial, pen);
  const isWhole = checks.every(({ actual, is }) => /^\w+$/.test(actual) && is !== "something" && is !== "instance");
  if (checks.length > 0 && (isSure || returned?.kind === "literal")) {
    const shown = checks.map((check) => (isWhole ? check.expected : describeCheck(check))).join(", ");
    return { expected: `${isWhole ? "returns" : "gives"} ${asValue(shown)}${after}`, isStated: isSure };
  }
  // A page of markup, or a function, is no result that one could confirm.
  const written = returned?.kind === "function" || returned?.text.startsWith("<") ? undefined : returned?.text;
  return { expected: written ? `returns the value of ${asCode(written, pen)}` : COMPLETES, isStated: false };
}

function nameOf({ reason, decision, handler, trial }: Finding, pen: Pen): string {
  if (reason === "typical") return "typical input";
  if (reason === "pairwise") return "a pairwise combination";
  if (reason === "choice") return "an alternative that the type allows";
  if (handler) return `the handler at line ${handler.line} runs`;
  if (!decision) return trial.ending.kind === "failure" ? "always fails" : "typical input";
  const condition = asCode(decision.site.text, pen);
  if (decision.loop) return decision.outcome ? `${condition} has items` : `${condition} is empty`;
  if (decision.edge)
    return decision.outcome ? `at the limit, ${condition} is true` : `at the limit, ${condition} is false`;
  return decision.outcome ? `${condition} is true` : `${condition} is false`;
}

function kindOf({ reason, decision, trial }: Finding, expected: string, typical: Scenario): CaseKind {
  if (trial.ending.kind === "failure")
    return !decision?.edge && ABOUT_ACCESS.test(`${expected} ${decision?.site.text}`) ? "security" : "error_path";
  if (reason === "handler" || /^answers [45]/.test(expected)) return "error_path";
  const base = inputsOf(typical);
  const isEmpty = ([, sample]: [string, Sample]): boolean =>
    sample.kind === "scalar"
      ? !sample.value && sample.value !== false
      : sample.parts.length === 0 && /^(?:omitted|list|dict)$/.test(sample.kind);
  const hasEmpty = inputsOf(trial.scenario).some((sample, position) =>
    differences(sample, base[position]).some(isEmpty),
  );
  return decision?.edge || hasEmpty ? "boundary" : "happy_path";
}

export function describeFinding(finding: Finding, typical: Trial, focus: CodeSymbol, pen: Pen): DesignCase {
  const { trial, decision, handler } = finding;
  const { expected, isStated } = describeResult(trial, pen);
  const own = { path: focus.file.path, line: handler?.line ?? focus.definition.line };
  const failure = trial.ending.kind === "failure" ? { path: trial.ending.path, line: trial.ending.line } : undefined;
  const decided =
    decision?.symbol && !handler ? { path: decision.symbol.file.path, line: decision.site.line } : undefined;
  return {
    name: nameOf(finding, pen),
    kind: kindOf(finding, expected, typical.scenario),
    input: describeInput(trial, trial === typical ? undefined : typical.scenario, pen),
    expected,
    to_confirm: !isStated,
    source: decided ?? failure ?? own,
  };
}
