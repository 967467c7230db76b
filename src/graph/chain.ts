import type { ChainStep } from "../report/types/target.js";
import { Grade } from "./arrivals.js";
import { type Edges, Field, Mark, NO_NODE } from "./edges.js";
import type { CodeSymbol } from "./types.js";

/** Tells a way through the graph as the symbols on it, each with the line at which it refers to the next. */
export function stepsAlong(
  { owners, list: { data } }: Edges,
  way: number[],
  testPath: string,
  target: CodeSymbol,
  grade: Grade,
): ChainStep[] {
  const isGuess = (edge: number): boolean => (data[edge + Field.Info] & Mark.Guess) !== 0;
  // Each reference may be resolved, and the guess lie in whether the test creates the class.
  const doubted =
    grade === Grade.Possible && !way.some(isGuess)
      ? way.findLast((edge) => data[edge + Field.Needs] !== NO_NODE)
      : undefined;
  const steps: ChainStep[] = [{ path: testPath, symbol: null, line: 1 }];
  let isGuessed = false;
  const add = (step: ChainStep): void => {
    const last = steps[steps.length - 1];
    // The test's own top level says nothing once a function of that file follows.
    if (last.path === step.path && (last.symbol === step.symbol || (steps.length === 1 && last.symbol === null))) {
      Object.assign(last, step);
    } else {
      steps.push(isGuessed ? { ...step, guessed: true } : step);
      isGuessed = false;
    }
  };
  for (const edge of way) {
    const owner = owners[data[edge + Field.From]];
    const line = data[edge + Field.Line];
    if (owner)
      add({
        path: owner.unit.file.path,
        symbol: owner.outermost.definition.symbol,
        line: line || owner.definition.line,
      });
    isGuessed ||= isGuess(edge) || edge === doubted;
  }
  add({ path: target.file.path, symbol: target.name, line: target.definition.line });
  return steps;
}
