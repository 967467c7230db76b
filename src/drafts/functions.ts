import { changeChecks } from "../design/cases/changes.js";
import { arrangementsOf } from "../design/cases/describe.js";
import { errorFacts, givesNothing, resultChecks, resultNames } from "../design/cases/expectation.js";
import { outlineOf, returnsError, type Trial } from "../design/cases/trial.js";
import { constructorOf } from "../design/evaluate/construction.js";
import { hasMissing, inputsOf, type Sample, type Scenario } from "../design/inputs/sample.js";
import { type Pen, printScenario, Unwritable } from "../design/notation.js";
import type { Study } from "../design/study.js";
import type { CodeSymbol } from "../graph/types.js";
import type { Design, DesignCase } from "../report/types/design.js";
import type { DraftFile } from "./folder.js";
import { isSafeToCall } from "./safety.js";
import type { Call, DraftCase } from "./types.js";

const MAX_TITLE = 110;

type Content = Omit<DraftCase, "title" | "source">;

function plain(text: string): string {
  return text.replaceAll("`", "");
}

function titleOf({ name, input, expected, to_confirm }: DesignCase, quote: string): string {
  const outcome =
    /^(?:throws|raises) `[\w.]+|^panics|^returns the error `\w+`|^returns the error/.exec(expected)?.[0] ?? expected;
  const isShort = !to_confirm && outcome.length <= 50;
  const given = name === "typical input" ? name : input;
  const title = plain(
    isShort ? `${outcome} for ${given}` : given === name ? `handles ${name}` : `handles ${input}`,
  ).replaceAll(quote, quote === '"' ? "'" : '"');
  return title.length > MAX_TITLE ? `${title.slice(0, MAX_TITLE - 3)}...` : title;
}

/** Writes the cases of one function. */
class FunctionDrafter {
  private readonly pen: Pen;

  constructor(
    private readonly study: Study,
    private readonly file: DraftFile,
  ) {
    this.pen = { ...study.pen, home: file.site.source.path, names: file.writer.names };
  }

  private prepare(
    scenario: Scenario,
    held: Sample[] = [],
    isAwaited = false,
  ): { setup: string[]; call: Call; variables: Map<Sample, string> } {
    const { pen } = this;
    const outline = outlineOf(scenario, pen.program);
    const { setup, call: code, variables } = printScenario(scenario, held, pen);
    const end = pen.program.dialect.language === "javascript" ? ";" : "";
    const results = outline.role === "setter" ? [] : resultNames(outline, pen);
    const call = {
      code,
      results,
      isAsync: isAwaited || (outline.async && !outline.generator),
      isGenerator: outline.generator && !outline.async,
      returnsError: returnsError(outline),
      isPlain: results.length === 1 && /^(?:number|string|boolean)$/.test(outline.results[0]?.kind),
    };
    return { setup: setup.map((line) => line + end), call, variables };
  }

  /** A case whose call is ready, and whose expectation is not. */
  open(scenario: Scenario, todo: string): Content {
    const { setup, call } = this.prepare(scenario);
    return { body: [...setup, ...this.file.writer.accept(call, [])], isAsync: call.isAsync, todo };
  }

  derived(trial: Trial, shown: DesignCase): Content {
    const { pen, file, study } = this;
    const { ending, run } = trial;
    const scenario =
      ending.kind === "failure"
        ? { ...trial.scenario, stages: trial.scenario.stages.slice(0, trial.stages) }
        : trial.scenario;
    const held = changeChecks(trial, ({ name }) => name, study.pen).map(([sample]) => sample);
    const { setup, call, variables } = this.prepare(scenario, held, trial.isAwaited);
    const changes = changeChecks(trial, (sample) => variables.get(sample) ?? "", pen).flatMap(([, checks]) => checks);
    // That nothing happens is worth asserting only beside a case in which the call is refused.
    const isGuarded = study.cases.some(({ finding }) => finding.trial.ending.kind === "failure");
    const isBare = givesNothing(trial) && (changes.length > 0 || !isGuarded);
    const checks = [...(isBare || call.results.length === 0 ? [] : resultChecks(trial, pen)), ...changes];
    const assertion =
      ending.kind === "failure"
        ? file.writer.refuse(call, errorFacts(ending.error, pen), ending.isThrown)
        : file.writer.accept(call, checks);
    const asserts =
      ending.kind === "failure" ||
      checks.length > 0 ||
      (ending.kind === "result" && call.returnsError && givesNothing(trial));
    const content = { body: [...setup, ...assertion], isAsync: call.isAsync };
    const { graph } = pen.program.code;
    const makers = (sample: Sample): CodeSymbol[] => [
      ...(sample.kind === "made" ? [constructorOf(sample.maker, pen.program).method ?? sample.maker] : []),
      ...sample.parts.flatMap(makers),
    ];
    const isSafeToPrepare =
      !run.wasPreparedBlindly ||
      inputsOf(scenario)
        .flatMap(makers)
        .every((maker) => isSafeToCall(maker, graph));
    if (asserts && !run.doubt && isSafeToPrepare) return content;

    const missing = inputsOf(scenario)
      .filter(hasMissing)
      .map(({ name }) => name);
    const arrangements = arrangementsOf(trial, study.pen);
    if (arrangements.length > 0) return { ...content, todo: `Arrange that ${plain(arrangements.join(" and "))}` };
    if (missing.length > 0) return { ...content, todo: `Give a real value for ${missing.join(", ")}` };
    const probe =
      call.results.length > 0 || call.returnsError
        ? isSafeToPrepare && isSafeToCall(scenario.callee, graph) && { setup, call }
        : false;
    return {
      ...content,
      todo: `${asserts ? "Confirm" : "Assert"} the result: ${plain(shown.expected)}`,
      ...(probe && { probe }),
    };
  }
}

export function draftFunction(study: Study, design: Design, file: DraftFile): void {
  const drafter = new FunctionDrafter(study, file);
  const scenario = study.via ?? study.typical.scenario;
  for (const shown of design.cases) {
    if (shown.existing_test) continue;
    const trial = study.isDirect ? study.cases.find((one) => one.shown === shown)?.finding.trial : undefined;
    const aim = plain(
      `${study.isDirect ? "Arrange" : `Make this call reach ${study.symbol.name} with`} ${shown.input}. Expected: ${shown.expected}`,
    );
    let content: Content;
    try {
      content = trial ? drafter.derived(trial, shown) : drafter.open(scenario, aim);
    } catch (error) {
      if (!(error instanceof Unwritable)) throw error;
      content = { body: [], todo: `Write the call. ${aim}` };
    }
    file.add(study.symbol, { title: titleOf(shown, file.writer.names.quote), source: shown.source, ...content });
  }
}
