import type { CodeSymbol } from "../../graph/types.js";
import { messageField } from "../evaluate/construction.js";
import { isNothing, isVague, textOf, type Value } from "../evaluate/values.js";
import type { Check, Pen } from "../notation.js";
import type { FunctionOutline } from "../outline.js";
import { outlineOf, returnsError, type Trial } from "./trial.js";

/** What is known of an error. */
export interface ErrorFacts {
  /** The project's class, or in Go the variable that holds the error. */
  symbol?: CodeSymbol;
  /** A class or Go variable from outside the project, in full. */
  outside?: string;
  message?: string;
  /** What is thrown is the message itself. */
  isText?: boolean;
}

export function errorFacts(error: Value, pen: Pen): ErrorFacts {
  const { dialect } = pen.program;
  if (error.kind === "external") return { outside: error.name };
  if (error.kind === "scalar") return { message: textOf(error), isText: true };
  if (error.kind !== "object") return { symbol: error.constant?.symbol };
  const message = textOf(error.fields.get(messageField({ dialect })));
  if (dialect.language !== "go") return { symbol: error.of, outside: error.builtin, message };
  const wrapped = error.fields.get("#wraps");
  return {
    ...(wrapped && errorFacts(wrapped, pen)),
    ...(error.constant && { symbol: error.constant.symbol }),
    message,
  };
}

/** The variables for a call's results, less a Go error. */
export function resultNames(outline: FunctionOutline, pen: Pen): string[] {
  if (pen.program.dialect.language !== "go") return ["result"];
  const count = outline.results.length - Number(returnsError(outline));
  return Array.from({ length: count }, (_, position) => (position === 0 ? "got" : `got${position + 1}`));
}

/** What can be asserted of the results of a call that ends well. */
export function resultChecks({ scenario, ending }: Trial, pen: Pen): Check[] {
  const { program } = pen;
  const outline = outlineOf(scenario, program);
  if (ending.kind !== "result") return [];
  const { value } = ending;
  const isSeveral = program.dialect.language === "go" && outline.results.length > 1;
  const values = !isSeveral ? [value] : value.kind === "list" ? value.items : [];
  const checks = resultNames(outline, pen).flatMap((name, position) =>
    values[position] ? program.dialect.notation.checks(name, values[position], outline.results[position], pen) : [],
  );
  // That there is a result says next to nothing.
  return checks.every(({ is }) => is === "something") ? [] : checks;
}

/** Whether the call gives nothing to look at, but that it does not fail. */
export function givesNothing({ scenario, ending, run }: Trial): boolean {
  if (ending.kind !== "result" || isVague(ending.value)) return false;
  const outline = outlineOf(scenario, run.program);
  if (run.dialect.language === "go") return outline.results.length === Number(returnsError(outline));
  const statement = run.returns.get(scenario.callee);
  return isNothing(ending.value) && (scenario.stages.length > 0 || !(statement?.kind === "return" && statement.value));
}
