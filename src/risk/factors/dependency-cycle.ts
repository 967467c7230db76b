import { isProductCode } from "../subject.js";
import type { FactorRule } from "../types.js";
import { likelihood } from "./factor.js";

/**
 * It calls a function of another file that calls back into its own, so neither can be tested alone. Longer cycles of
 * imports are left out: through an index file they take in most of a package, and single out nothing.
 */
export const dependencyCycle: FactorRule = ({ graph }) => {
  const known = new Map<string, Set<string>>();
  const importsOf = (path: string): Set<string> =>
    known.getOrInsertComputed(path, () => new Set(graph.importsOf(path)));
  const partnersOf = new Map<string, string[]>();
  return ({ symbol }) => {
    const own = symbol.file.path;
    // The files of a Go package share one scope, and packages cannot form a cycle.
    if (symbol.node < 0 || symbol.file.language === "go" || symbol.definition.branches === 0) return;
    const partners = partnersOf.getOrInsertComputed(own, () =>
      [...importsOf(own)].filter((path) => path !== own && importsOf(path).has(own)),
    );
    if (partners.length === 0) return;
    const callee = graph
      .calleesOf(symbol)
      .find(
        (one) =>
          one.isTarget &&
          isProductCode(one) &&
          partners.includes(one.file.path) &&
          graph.calleesOf(one).some(({ file }) => file === symbol.file),
      );
    return (
      callee && likelihood("dependency_cycle", 1, `calls \`${callee.name}\`, which calls back into its file`, callee)
    );
  };
};
