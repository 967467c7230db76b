import type { Expr, ExprOf } from "../outline.js";
import { callFunction, functionValue } from "./calls.js";
import { evaluate } from "./expressions.js";
import { indexOf, itemsOf, memberOf, staticOf, structHolding } from "./members.js";
import type { Frame, Run } from "./run.js";
import { isKey, isNothing, keyOf, list, numberOf, scalar, textOf, type Value } from "./values.js";

type Declare = ExprOf<"assign">["declare"];

/** Gives a value to a variable, a member, an element, or the parts of a pattern. */
export function assign(target: Expr, value: Value, frame: Frame, run: Run, declare?: Declare): void {
  run.site = target;
  switch (target.kind) {
    case "name": {
      const home =
        declare === "block" ? frame.scope : declare ? frame.functionScope : frame.scope.holderOf(target.name);
      if (home) home.variables.set(target.name, stored(target.name, value, home.variables.get(target.name), run));
      else if (target.name !== "_") run.unsure();
      return;
    }
    case "member":
      setMember(evaluate(target.object, frame, run), target.name, value, run);
      return;
    case "index":
      setElement(evaluate(target.object, frame, run), evaluate(target.key, frame, run), value, run);
      return;
    case "assign": {
      const isMissing = value.kind === "scalar" && value.value === undefined;
      const given = isMissing ? { ...evaluate(target.value, frame, run), from: value.from } : value;
      assign(target.target, given, frame, run, declare);
      return;
    }
    case "list":
      unpackList(target, value, frame, run, declare);
      return;
    case "record":
      unpackRecord(target, value, frame, run, declare);
      return;
    case "literal":
      return;
    default:
      run.unsure();
  }
}

function stored(name: string, value: Value, previous: Value | undefined, run: Run): Value {
  return run.program.secrets.bound(name, run.dialect.store?.(value, previous) ?? value);
}

function setMember(object: Value, name: string, value: Value, run: Run): void {
  if (isNothing(object)) {
    run.wish(object, { variety: "present" });
    run.crash("TypeError");
  }
  const holder = object.kind === "object" ? (structHolding(object, name, run) ?? object) : undefined;
  if (!holder) {
    run.escape(object);
    run.escape(value);
    run.unsure();
    return;
  }
  const setter = holder.of && run.program.methodOf(holder.of, name, { setter: true });
  if (setter) {
    callFunction(functionValue(setter, run, holder), [value], run);
    return;
  }
  // In Python, an object that the class holds under this name may take over the assignment.
  const descriptor =
    holder.of && run.dialect.language === "python" ? staticOf(holder.of, name, run.program) : undefined;
  if (holder.open || descriptor?.kind === "object" || descriptor?.kind === "unknown") run.unsure();
  run.change(holder);
  holder.fields.set(name, stored(name, value, holder.fields.get(name), run));
}

function setElement(object: Value, key: Value, value: Value, run: Run): void {
  const position = numberOf(key) ?? -1;
  const typed = (object.kind === "dict" || object.kind === "list") && object.element;
  const item = (typed && run.dialect.conform?.(value, typed, run.program)) || value;
  if (object.kind === "dict" && isKey(key)) {
    if (object.nil) {
      run.wish(object, { variety: "present" });
      run.crash("runtime error");
    }
    run.change(object);
    object.entries.set(keyOf(key), [key, run.program.secrets.bound(textOf(key) ?? "", item)]);
  } else if (object.kind === "list" && position in object.items) {
    run.change(object);
    object.items[position] = item;
  } else if (object.kind === "object" && key.kind === "scalar" && run.dialect.language === "javascript") {
    setMember(object, String(key.value), value, run);
  } else {
    run.escape(object);
    run.unsure();
  }
}

function unpackList(target: ExprOf<"list">, value: Value, frame: Frame, run: Run, declare: Declare): void {
  const items = itemsOf(value, run);
  const restAt = target.items.findIndex((item) => item.spread);
  const wanted = target.items.length - (restAt < 0 ? 0 : 1);
  const isStrict = run.dialect.language === "python";
  if (items && isStrict && (restAt < 0 ? items.length !== wanted : items.length < wanted)) {
    run.wish(value, { length: wanted });
    run.crash("ValueError");
  }
  const vague = items ? undefined : run.unsure(value.kind === "unknown" ? value.source : undefined);
  const after = target.items.length - restAt - 1;
  target.items.forEach((item, position) => {
    const index = restAt >= 0 && position > restAt ? position - target.items.length : position;
    const part = item.spread ? items && list(items.slice(restAt, items.length - after)) : items?.at(index);
    assign(item.value, vague ?? part ?? scalar(undefined), frame, run, declare);
  });
}

function unpackRecord(target: ExprOf<"record">, value: Value, frame: Frame, run: Run, declare: Declare): void {
  const rest = new Map(value.kind === "object" ? value.fields : []);
  for (const entry of target.entries) {
    const key = entry.key && evaluate(entry.key, frame, run);
    const name = textOf(key ?? undefined);
    let part: Value;
    if (!key) part = value.kind === "object" && !value.open ? { kind: "object", fields: rest } : run.unsure();
    else part = name === undefined ? indexOf(value, key, run) : memberOf(value, name, run);
    rest.delete(name ?? "");
    assign(entry.value, part, frame, run, declare);
  }
}
