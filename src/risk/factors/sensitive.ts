import { words } from "../../collections.js";
import type { Effect } from "../effects.js";
import { wordsOf } from "../subject.js";
import type { FactorRule } from "../types.js";
import { describeCall, impact } from "./factor.js";

/** `LoginPage` and `formatPrice` show what other code decides. */
const PRESENTATION = words(`
  page layout screen route form button icon label banner badge card modal dialog link menu panel row table
  format render display show print log option options`);

/** A subject in which faults cost most. A call or the function's name says that it is one; its path only suggests so. */
export function sensitive(name: Effect, telling: ReadonlySet<string>): FactorRule {
  const tellingOf = (all: string[]): string | undefined => all.find((word) => telling.has(word));
  return () => {
    const known = new Map<string, string>();
    return ({ symbol, effects, nameWords }) => {
      const call = effects[name];
      if (call) return impact(name, 2, describeCall(call), call);
      const isShown = PRESENTATION.has(nameWords[0]) || PRESENTATION.has(nameWords[nameWords.length - 1]);
      const word = tellingOf(nameWords);
      // Not every method of a `BasicAuth` authenticates.
      const isBystander = (): boolean =>
        symbol.definition.branches === 0 &&
        Object.keys(effects).length === 0 &&
        !tellingOf(wordsOf(symbol.definition.name));
      if (word !== undefined) return impact(name, isShown || isBystander() ? 1 : 2, `its name has "${word}"`, symbol);
      if (isShown || symbol.definition.branches === 0) return;
      const inPath = known.getOrInsertComputed(
        symbol.file.path,
        (path) => tellingOf(path.split("/").slice(-2).flatMap(wordsOf)) ?? "",
      );
      return inPath === "" ? undefined : impact(name, 1, `its path has "${inPath}"`, symbol);
    };
  };
}
