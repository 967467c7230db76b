import { readsConfiguration } from "../category.js";
import type { FactorRule } from "../types.js";
import { describeCall, impact } from "./factor.js";

/** A fault outlives the call, or spreads beyond the process. Only the gravest effect counts. */
export const sideEffect: FactorRule = () => (subject) => {
  const { effects, symbol } = subject;
  const write = effects.databaseWrite ?? effects.fileWrite;
  if (write) return impact("data_write", 1, describeCall(write), write);
  const outside = effects.process ?? effects.network;
  if (outside) return impact("external_call", 1, describeCall(outside), outside);
  if (!readsConfiguration(subject) || symbol.definition.branches < 2) return;
  return impact("configuration", 1, "it interprets configuration", effects.environment ?? symbol);
};
