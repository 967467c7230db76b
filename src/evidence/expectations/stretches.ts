import type { Def } from "../../graph/model.js";
import type { Mention } from "../../graph/term.js";
import type { CodeSymbol, Graph } from "../../graph/types.js";
import { Use } from "../../languages/file-index.js";
import type { Span } from "./test-cases.js";

/** Some lines of one symbol of test code. */
export interface Stretch extends Span {
  holder: CodeSymbol;
}

export type StretchFollower = (start: Stretch) => Generator<Stretch & { calls: Mention[] }>;

/** Gives a stretch with its calls, then each helper in test code that it calls or passes on, directly or not. */
export function stretchFollower(graph: Graph): StretchFollower {
  // One symbol holds all the cases of a `describe`.
  const known = new Map<CodeSymbol, Map<number, Mention[]>>();
  const callsIn = ({ holder, line: first, endLine }: Stretch): Mention[] => {
    const byLine = known.getOrInsertComputed(holder, () =>
      Map.groupBy(graph.mentionsOf(holder, Use.Call), ({ line }) => line),
    );
    const calls: Mention[] = [];
    for (let line = first; line <= endLine; line++) for (const call of byLine.get(line) ?? []) calls.push(call);
    return calls;
  };

  return function* (start) {
    const seen = new Set<Def>();
    const pending = [start];
    for (const stretch of pending) {
      const calls = callsIn(stretch);
      yield { ...stretch, calls };
      for (const { term } of calls) {
        for (const def of [term.inner, ...term.args].flatMap((part) => part.definitions())) {
          if (!def.unit.isTest || seen.has(def)) continue;
          seen.add(def);
          pending.push({ holder: graph.symbolOf(def), line: def.definition.line, endLine: def.definition.endLine });
        }
      }
    }
  };
}
