import { focusLine, isEdited } from "../subject.js";
import type { FactorRule } from "../types.js";
import { likelihood } from "./factor.js";

/** New and edited code is where new faults are. Code that only depends on it ranks below. */
export const changed: FactorRule = (_code, { facts }) => {
  const impacted = new Map(facts.impactedFiles.map((file) => [file.path, file]));
  return (subject) => {
    const { symbol, change } = subject;
    const at = { path: symbol.file.path, line: focusLine(subject) };
    if (change?.lostLastTest) return likelihood("lost_last_test", 1, "the change took away its last test", at);
    if (isEdited(subject)) return likelihood("changed", 1, `${change?.kind} in this change`, at);
    if (change?.kind !== "impacted") return;
    const via = change.via ?? impacted.get(symbol.file.path)?.via;
    return likelihood("impacted", -1, `unchanged itself; depends on ${via ?? "changed code"}`, at);
  };
};
