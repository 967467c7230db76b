import path from "node:path";
import { isProductCode } from "../subject.js";
import type { FactorRule } from "../types.js";
import { impact } from "./factor.js";

const MANY_FILES = 5;
const MANY_MODULES = 3;

/** A fault spreads to all the code that uses it. */
export const dependents: FactorRule = ({ graph }, { facts }) => {
  const modules = new Set(facts.modules.map((module) => module.path));
  const known = new Map<string, string>();
  const moduleOf = (place: string): string =>
    known.getOrInsertComputed(place, () =>
      modules.has(place) || place === "." ? place : moduleOf(path.posix.dirname(place)),
    );

  return ({ symbol }) => {
    if (symbol.node < 0) return;
    const callers = graph.callersOf(symbol).filter((caller) => caller.file !== symbol.file && isProductCode(caller));
    const [first] = callers;
    if (!first) return;
    const files = new Set(callers.map((caller) => caller.file.path));
    const moduleCount = new Set([...files].map(moduleOf)).size;
    if (files.size < MANY_FILES && moduleCount < MANY_MODULES) return;
    const spread = moduleCount > 1 ? ` in ${moduleCount} modules` : "";
    return impact("dependents", 1, `used by ${files.size} other files${spread}`, first);
  };
};
