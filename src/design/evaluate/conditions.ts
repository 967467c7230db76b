import type { Expr, ExprOf } from "../outline.js";
import { evaluate } from "./expressions.js";
import { isComparison, operate, stepOf } from "./operators.js";
import type { Frame, Run } from "./run.js";
import { isVague, numberOf, scalar, type Value } from "./values.js";

/**
 * Evaluates a condition, and records how each of its simple parts went.
 * `usual` is the result to assume where it depends on something unknown.
 */
export function holds(expr: Expr, frame: Frame, run: Run, usual = false): boolean {
  if (expr.kind === "not") return !holds(expr.operand, frame, run, !usual);
  if (expr.kind === "logical" && expr.operator !== "??") {
    const left = holds(expr.left, frame, run, usual || expr.operator === "and");
    return left === (expr.operator === "and") ? holds(expr.right, frame, run, usual) : left;
  }
  if (expr.kind !== "binary" || !isComparison(expr.operator)) {
    return decide(expr, evaluate(expr, frame, run), frame, run, usual);
  }
  const { value, edge } = compare(expr, frame, run);
  return decide(expr, value, frame, run, usual, edge);
}

export function compare(expr: ExprOf<"binary">, frame: Frame, run: Run): { value: Value; edge: boolean } {
  const first = evaluate(expr.left, frame, run);
  const second = evaluate(expr.right, frame, run);
  const left = besides(expr.right, second, first, run);
  const right = besides(expr.left, first, second, run);
  run.site = expr;
  const value = operate(expr.operator, left, right, run);
  const [a, b] = [numberOf(left), numberOf(right)];
  if (a === undefined || b === undefined || !(left.from || right.from) || !/^[<>]/.test(expr.operator)) {
    return { value, edge: false };
  }
  const turnsAtEquality = value.kind === "scalar" && value.value !== expr.operator.endsWith("=");
  const step = left.from ? stepOf(left, b) : stepOf(right, a);
  return { value, edge: a === b || (turnsAtEquality && Math.abs(a - b) <= step * 1.000001) };
}

/** What is compared with a secret-like name is a secret. */
function besides(neighbour: Expr, neighbourValue: Value, value: Value, run: Run): Value {
  if (neighbourValue.from?.length) return value;
  const { secrets } = run.program;
  const key = neighbour.kind === "index" && neighbour.key.kind === "literal" ? String(neighbour.key.value) : "";
  const name = neighbour.kind === "name" || neighbour.kind === "member" ? neighbour.name : key;
  return secrets.bound(neighbourValue.from?.sample.name ?? "", secrets.bound(name, value));
}

/** Whether the value of `site` counts as true. */
export function decide(site: Expr, value: Value, frame: Frame, run: Run, usual: boolean, edge = false): boolean {
  const known = isVague(value) ? undefined : run.dialect.isTruthy(value, run);
  const isOpen = known === undefined || run.forced.get(site) === !known;
  const outcome = isOpen ? assume(site, value, frame, run, known ?? usual) : known;
  run.site = site;
  run.wish(value, { variety: outcome ? "empty" : "present" });
  if (site.kind !== "literal") run.decisions.push({ site, symbol: frame.symbol, outcome, edge });
  return outcome;
}

function assume(site: Expr, value: Value, frame: Frame, run: Run, usual: boolean): boolean {
  const { source, likely } = value.kind === "unknown" ? value : { source: undefined, likely: undefined };
  const key = `${frame.symbol?.id}\0${site.text}\0${source}`;
  const outcome = run.assume({ key, site, source, symbol: frame.symbol, overruled: !isVague(value) }, likely ?? usual);
  run.site = site;
  if (outcome !== likely) run.unsure();
  return outcome;
}

/** `and`, `or` and `??` as values. */
export function evaluateLogical(expr: ExprOf<"logical">, frame: Frame, run: Run): Value {
  const { operator, left: site } = expr;
  const compared = site.kind === "binary" && isComparison(site.operator) ? compare(site, frame, run) : undefined;
  const left = compared?.value ?? evaluate(site, frame, run);
  if (isVague(left)) {
    evaluate(expr.right, frame, run);
    run.site = site;
    return run.unsure(left.kind === "unknown" ? left.source : undefined);
  }
  let isSet: boolean;
  if (operator === "??") {
    isSet = left.kind !== "scalar" || left.value != null;
    run.wish(left, { variety: "present" }, { value: scalar(undefined) });
    run.decisions.push({ site, symbol: frame.symbol, outcome: isSet, edge: false });
  } else if (site.kind === "logical") isSet = run.dialect.isTruthy(left, run);
  else isSet = decide(site, left, frame, run, true, compared?.edge);
  if (isSet !== (operator === "and")) return left;
  return evaluateResult(expr.right, frame, run);
}

/** A comparison that is a result, not a condition, still has two sides and an edge. */
export function evaluateResult(expr: Expr, frame: Frame, run: Run): Value {
  if (expr.kind !== "binary" || !isComparison(expr.operator)) return evaluate(expr, frame, run);
  const { value, edge } = compare(expr, frame, run);
  if (value.kind === "scalar") run.decisions.push({ site: expr, symbol: frame.symbol, outcome: !!value.value, edge });
  return value.kind === "unknown" && value.likely !== undefined
    ? scalar(decide(expr, value, frame, run, false))
    : value;
}
