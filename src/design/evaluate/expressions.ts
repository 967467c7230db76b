import type { Argument, Expr, ExprOf } from "../outline.js";
import { assign } from "./assignment.js";
import { awaited, evaluateCall } from "./calls.js";
import { evaluateLogical, evaluateResult, holds } from "./conditions.js";
import { globalValue, indexOf, itemsOf, memberOf, superOf } from "./members.js";
import { isComparison, operate } from "./operators.js";
import { type Frame, Lost, type Run } from "./run.js";
import { dict, isNothing, isVague, list, scalar, textOf, UNKNOWN, type Value } from "./values.js";

export function evaluate(expr: Expr, frame: Frame, run: Run): Value {
  run.step();
  return run.current(compute(expr, frame, run));
}

function compute(expr: Expr, frame: Frame, run: Run): Value {
  switch (expr.kind) {
    case "literal":
      return (
        (typeof expr.value === "string" && run.program.secrets.literal(expr.value)) || scalar(expr.value, expr.float)
      );
    case "name":
      return frame.scope.holderOf(expr.name)?.variables.get(expr.name) ?? globalValue(frame.path, [expr.name], run);
    case "builtin":
      return { kind: "external", name: expr.name };
    case "type":
      return { kind: "type", type: expr.type };
    case "member":
    case "index":
      return evaluateAccess(expr, frame, run);
    case "call":
      return evaluateCall(expr, frame, run);
    case "not": {
      const operand = evaluateResult(expr.operand, frame, run);
      run.site = expr;
      if (isVague(operand)) return run.unsure();
      const isTrue = run.dialect.isTruthy(operand, run);
      run.wish(operand, { variety: isTrue ? "empty" : "present" });
      return scalar(!isTrue);
    }
    case "binary": {
      if (isComparison(expr.operator)) return evaluateResult(expr, frame, run);
      const left = evaluate(expr.left, frame, run);
      const right = evaluate(expr.right, frame, run);
      run.site = expr;
      return operate(expr.operator, left, right, run);
    }
    case "logical":
      return evaluateLogical(expr, frame, run);
    case "conditional": {
      const { assumed } = run;
      const isTrue = holds(expr.test, frame, run);
      return run.isPreparing && run.assumed > assumed ? UNKNOWN : evaluate(isTrue ? expr.yes : expr.no, frame, run);
    }
    case "template": {
      const texts = expr.parts.map((part) => run.dialect.toText(evaluate(part, frame, run)));
      return texts.includes(undefined) ? UNKNOWN : scalar(texts.join(""));
    }
    case "list": {
      const items = evaluateItems(expr.items, frame, run);
      return items ? list(items, expr.shape) : UNKNOWN;
    }
    case "record":
      return evaluateRecord(expr, frame, run);
    case "function":
      return { kind: "function", outline: expr.outline, path: frame.path, closure: { ...frame } };
    case "assign": {
      const old = expr.givesOld ? evaluate(expr.target, frame, run) : undefined;
      const value = evaluate(expr.value, frame, run);
      assign(expr.target, value, frame, run, expr.declare);
      return old ?? value;
    }
    case "await":
      return awaited(evaluate(expr.value, frame, run));
    case "yield":
      if (!frame.yielded) throw new Lost();
      frame.yielded.push(evaluate(expr.value, frame, run));
      return scalar(run.dialect.nothing);
    default:
      run.site = expr;
      return run.unsure();
  }
}

/** What an optional link gives for nothing. Unlike any other `undefined`, it ends the rest of its chain too. */
export const SKIPPED: Value = { kind: "scalar", value: undefined };

/** Whether a link of a chain is passed over, given that `subject`, to which it applies, is nothing. */
export function isSkipped(link: Expr, subject: Value): boolean {
  if (link.kind !== "call" && link.kind !== "member" && link.kind !== "index") return false;
  return (
    !!link.optional || (subject === SKIPPED && isSkipped(link.kind === "call" ? link.callee : link.object, subject))
  );
}

function evaluateAccess(expr: ExprOf<"member" | "index">, frame: Frame, run: Run): Value {
  if (expr.kind === "member" && expr.object.kind === "super") {
    run.site = expr;
    return superOf(expr.name, frame, run);
  }
  const object = evaluate(expr.object, frame, run);
  if (isNothing(object) && isSkipped(expr, object)) {
    run.wish(object, { variety: "present" });
    return SKIPPED;
  }
  const key = expr.kind === "index" ? evaluate(expr.key, frame, run) : UNKNOWN;
  run.site = expr;
  return expr.kind === "member" ? memberOf(object, expr.name, run) : indexOf(object, key, run);
}

/** The positional items, spread ones included; undefined if their number is unknown. */
export function evaluateItems(items: Argument[], frame: Frame, run: Run): Value[] | undefined {
  const values: Value[] = [];
  let isKnown = true;
  for (const item of items) {
    if (item.name !== undefined || item.spread === "keywords") continue;
    const value = evaluate(item.value, frame, run);
    const added = item.spread ? itemsOf(value, run) : [value];
    if (added) values.push(...added);
    else {
      run.site = item.value;
      run.unsure();
      isKnown = false;
    }
  }
  run.step(values.length >> 3);
  return isKnown ? values : undefined;
}

function evaluateRecord(expr: ExprOf<"record">, frame: Frame, run: Run): Value {
  const pairs: [Value, Value][] = [];
  let isKnown = true;
  for (const entry of expr.entries) {
    const key = entry.key && evaluate(entry.key, frame, run);
    const value = evaluate(entry.value, frame, run);
    if (key) pairs.push([key, run.program.secrets.bound(textOf(key) ?? "", value)]);
    else if (value.kind === "dict" && expr.keyed) pairs.push(...value.entries.values());
    else if (value.kind === "object" && !value.open && !value.builtin) {
      for (const [name, field] of value.fields) pairs.push([scalar(name), field]);
    } else if (value.kind !== "scalar" || textOf(value)) isKnown = false;
    if (!key && isNothing(value)) run.wish(value, { variety: "present" });
  }
  run.site = expr;
  if (!isKnown || pairs.some(([key]) => isVague(key))) return run.unsure();
  if (expr.keyed) return dict(pairs);
  const fields = new Map<string, Value>();
  for (const [key, value] of pairs) {
    if (key.kind !== "scalar") return run.unsure();
    fields.set(String(key.value), value);
  }
  return { kind: "object", fields };
}
