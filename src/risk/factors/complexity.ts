import type { CodeSymbol } from "../../graph/types.js";
import { Use } from "../../languages/file-index.js";
import { isUntested, lengthOf } from "../subject.js";
import type { FactorRule } from "../types.js";
import { likelihood } from "./factor.js";

const BRANCHY = 4;
const VERY_BRANCHY = 15;
const DEEP = 4;
const LONG = 80;
const MANY_METHODS = 40;

const classOf = ({ name }: CodeSymbol): string => name?.slice(0, Math.max(name.lastIndexOf("."), 0)) ?? "";

/** The more ways through it, or the more state that it shares, the likelier that one of them is wrong. */
export const complexity: FactorRule = ({ graph }) => {
  const classesByFile = new Map<string, Map<string, CodeSymbol[]>>();
  const methodsBeside = (symbol: CodeSymbol): number => {
    const group = (path: string) =>
      Map.groupBy(
        graph.symbolsIn(path).filter((one) => one.isTarget),
        classOf,
      );
    return classesByFile.getOrInsertComputed(symbol.file.path, group).get(classOf(symbol))?.length ?? 0;
  };

  return (subject) => {
    const { symbol, evidence } = subject;
    const { branches, nesting, kind } = symbol.definition;
    const isLong = kind === "function" && lengthOf(symbol) >= LONG;
    if (branches < BRANCHY && !(isLong && branches > 0)) {
      // A guard that is broken lets everything through, so no other test or user notices.
      const guards = isUntested(subject) && branches > 1 ? graph.mentionsOf(symbol, Use.Raise).length : 0;
      if (guards > 1) return likelihood("guards", 1, `it refuses in ${guards} ways, and none is tested`, symbol);
      const methods =
        branches > 2 && evidence.reach !== "possible" && classOf(symbol) !== "" ? methodsBeside(symbol) : 0;
      if (methods < MANY_METHODS) return;
      return likelihood("large_class", 1, `one of ${methods} methods of \`${classOf(symbol)}\``, symbol);
    }
    const facts = [`${branches} ${branches === 1 ? "branch" : "branches"}`];
    if (nesting >= DEEP) facts.push(`nested ${nesting} deep`);
    if (isLong) facts.push(`${lengthOf(symbol)} lines`);
    const isTangled = branches >= VERY_BRANCHY && (nesting >= DEEP || isLong);
    // Most of what a test possibly reaches does run, so it must not rank with what surely has no test.
    const points = (isTangled ? 2 : 1) - Number(evidence.reach === "possible" && evidence.level !== "A");
    return points > 0 ? likelihood("complexity", points, facts.join(", "), symbol) : undefined;
  };
};
