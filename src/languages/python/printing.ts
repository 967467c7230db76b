import { words } from "../../collections.js";
import { type ExprId, Op, UNKNOWN, Use } from "../file-index.js";
import { implicitCall } from "./calls.js";
import type { Walk } from "./walk.js";

/** Lower levels are off by default, so their arguments are not formatted. */
const LOGGED = words("warning warn error exception critical");
const PRETTY_PRINTERS = words("pformat pprint pp");
const PERCENT_FIELD = /%(?:\(\w+\))?[-\d.]*[a-z]/g;
const BRACE_FIELD = /\{[^{}]*\}/g;
const MAY_BE_OBJECT = new Set([Op.Local, Op.Member, Op.Call, Op.Global, Op.Import]);

/** Making a text of a value runs its `__repr__`, or its `__str__`. */
export function notePrinted(w: Walk, value: ExprId, isRepr: boolean, line: number): void {
  const items = w.b.itemsOf(value);
  if (items) for (const item of items) notePrinted(w, item, true, line);
  else if (isRepr || MAY_BE_OBJECT.has(w.b.opOf(value))) implicitCall(w, value, isRepr ? "__repr__" : "__str__", line);
}

/** What `template % values` gives. */
export function percentValue(w: Walk, template: string, values: ExprId[], line: number): ExprId {
  const fields = template.match(PERCENT_FIELD) ?? [];
  fields.forEach((field, at) => {
    const value = fields.length === values.length && !field.includes("(") ? values[at] : UNKNOWN;
    if (/[rs]$/.test(field)) notePrinted(w, value, field.endsWith("r"), line);
  });
  return w.b.filledTemplate(template.split(PERCENT_FIELD), values);
}

/** What `template.format(...args)` gives. */
export function formatValue(w: Walk, template: string, args: ExprId[], line: number): ExprId {
  const { b } = w;
  const fields = template.match(BRACE_FIELD) ?? [];
  const isRepr = fields.some((field) => field.includes("!r"));
  for (const arg of args) notePrinted(w, b.opOf(arg) === Op.Named ? b.first(arg) : arg, isRepr, line);
  for (const name of fields.flatMap((field) => field.match(/(?<=\.)[A-Za-z_]\w*/g) ?? []))
    b.use(b.member(UNKNOWN, name), Use.Read, line);
  return b.filledTemplate(template.split(BRACE_FIELD), args);
}

/** A logger, a pretty-printer, and a function that is given `repr` print what they are passed. */
export function notePrintingCall(w: Walk, name: string, args: ExprId[], line: number): void {
  const { b } = w;
  const [first = UNKNOWN] = args;
  const template = LOGGED.has(name) && args.length > 1 ? b.textOf(first) : undefined;
  if (template !== undefined) percentValue(w, template, args.slice(1), line);
  else if (PRETTY_PRINTERS.has(name)) notePrinted(w, first, true, line);
  else if (b.opOf(first) === Op.Global && b.strings[b.first(first)] === "repr" && name === "map")
    notePrinted(w, b.expr(Op.Element, args[1] ?? UNKNOWN), true, line);
}
