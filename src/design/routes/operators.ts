import type { ExprOf, Primitive } from "../outline.js";
import type { Reader } from "./reader.js";
import { type Reading, type Scalar, scalar, truth } from "./reading.js";
import { split } from "./request.js";

const MAX_LENGTH = 300;
const ORDERS: Record<string, (a: number, b: number) => boolean> = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

export function readLogical(reader: Reader, { operator, left, right }: ExprOf<"logical">): Reading {
  const first = reader.read(left);
  const holds = operator === "??" && scalar(first) ? (scalar(first)?.value ?? null) !== null : truth(first);
  if (holds !== undefined) return holds === (operator !== "and") ? first : reader.read(right);
  // The other side may decide it alone.
  const second = reader.truthOf(right);
  return operator !== "??" && second === (operator === "or") ? { value: second } : undefined;
}

export function readBinary(reader: Reader, expr: ExprOf<"binary">): Reading {
  const { operator } = expr;
  const [left, whole] = [scalar(reader.read(expr.left)), reader.read(expr.right)];
  const isNegated = /^(?:!=|!~|is not|not in)$/.test(operator);
  if (/^(?:not )?in$/.test(operator)) {
    const isInRequest = whole && "part" in whole && left;
    const found = scalar(
      isInRequest ? reader.member(whole, String(left.value)) : whole ? undefined : reader.lookUp(expr.left),
    );
    return found && { value: ((found.value ?? null) !== null) !== isNegated };
  }
  const right = scalar(whole);
  if (!left || !right) return undefined;
  if (!right.field) suggest(reader, left, right.value);
  if (!left.field) suggest(reader, right, left.value);
  if (Object.hasOwn(ORDERS, operator)) {
    if (typeof left.value === "number" && typeof right.value === "number")
      return { value: ORDERS[operator](left.value, right.value) };
    reader.isBroken = true;
  }
  if (!isNegated && !/^(?:==|~|is)$/.test(operator)) return undefined;
  const isLoose = operator.endsWith("~");
  const isSame = isLoose ? (left.value ?? null) === (right.value ?? null) : left.value === right.value;
  return isLoose && !isSame && (left.value ?? null) !== null && (right.value ?? null) !== null
    ? undefined
    : { value: isSame !== isNegated };
}

/** The values on both sides of a limit are worth sending. */
function suggest(reader: Reader, { field, isLength }: Scalar, limit: Primitive): void {
  // What a header is compared with is a credential, which a plan must not show.
  if (!field || /^header\.|passw|secret|token|key/i.test(field) || limit === null || limit === undefined) return;
  for (const value of typeof limit === "number" ? [limit, limit - 1, limit + 1] : [limit]) {
    if (!isLength) reader.alternatives.push([field, split(field)[0] === "body" ? value : String(value)]);
    else if (typeof value === "number" && value >= 0 && value <= MAX_LENGTH)
      reader.alternatives.push([field, "a".repeat(value)]);
  }
}
