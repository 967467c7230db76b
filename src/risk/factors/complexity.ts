import { lengthOf } from "../subject.js";
import type { FactorRule } from "../types.js";
import { likelihood } from "./factor.js";

const BRANCHY = 4;
const VERY_BRANCHY = 15;
const DEEP = 4;
const LONG = 80;

/** The more ways through it, the likelier that one is wrong. */
export const complexity: FactorRule =
  () =>
  ({ symbol }) => {
    const { branches, nesting, kind } = symbol.definition;
    const isLong = kind === "function" && lengthOf(symbol) >= LONG;
    if (branches < BRANCHY && !(isLong && branches > 0)) return;
    const facts = [`${branches} ${branches === 1 ? "branch" : "branches"}`];
    if (nesting >= DEEP) facts.push(`nested ${nesting} deep`);
    if (isLong) facts.push(`${lengthOf(symbol)} lines`);
    const isTangled = branches >= VERY_BRANCHY && (nesting >= DEEP || isLong);
    return likelihood("complexity", isTangled ? 2 : 1, facts.join(", "), symbol);
  };
