import type { Builtin } from "../../../design/evaluate/builtins.js";
import { isComparison, plainOperation } from "../../../design/evaluate/operators.js";
import { numberOf, textOf, UNKNOWN, type Value } from "../../../design/evaluate/values.js";
import type { TypeOf } from "../../../design/outline.js";

/** Money is mostly a `Decimal`. We hold one as a number, and so can compare it, and compute with whole ones. */
export const DECIMAL: TypeOf<"number"> = { kind: "number", name: "Decimal", float: true };

export function isDecimal(value: Value): boolean {
  return value.kind === "scalar" && value.range?.name === DECIMAL.name;
}

function decimal(value: number): Value {
  return { kind: "scalar", value, float: true, range: DECIMAL };
}

export const toDecimal: Builtin = ({ args: [value] }) => {
  const text = textOf(value) ?? (value?.kind === "scalar" && !value.float ? numberOf(value)?.toString() : undefined);
  return /^-?\d{1,9}(?:\.\d{1,6})?$/.test(text ?? "") ? decimal(Number(text)) : undefined;
};

export function operateOnDecimals(operator: string, left: Value, right: Value): Value {
  const isExact = (one: Value): boolean => isDecimal(one) || (one.kind === "scalar" && !one.float);
  const result = isExact(left) && isExact(right) ? plainOperation(operator, left, right) : undefined;
  if (result && isComparison(operator)) return result;
  const isWhole = /^[-+*]$/.test(operator) && [left, right].every((one) => Number.isInteger(numberOf(one)));
  return result && isWhole ? decimal(numberOf(result) as number) : UNKNOWN;
}
