import type { CodeSymbol } from "../../graph/types.js";
import type { Field } from "../outline.js";
import type { Program } from "../program.js";
import { callFunction, callUnknown, functionValue, type Keywords } from "./calls.js";
import { evaluate } from "./expressions.js";
import { type Run, topFrame } from "./run.js";
import { isVague, scalar, UNKNOWN, type Value, type ValueOf } from "./values.js";

/** Methods by which a Python class changes what creating it, or using its members, means. */
const MAGIC = ["__new__", "__getattribute__", "__setattr__"];

/** The constructor that the class at `skip` of the lineage has or inherits: a method, or a list of fields. */
export function constructorOf(
  symbol: CodeSymbol,
  program: Program,
  skip = 0,
): { method?: CodeSymbol; fields?: Field[]; level: number } {
  const { classes } = program.lineageOf(symbol);
  if (classes.length === 0) return { method: program.functionOf(symbol) && symbol, level: 0 };
  for (let level = skip; level < classes.length; level++) {
    const method = program
      .membersOf(classes[level].symbol)
      .findLast(({ definition }) => definition.name === program.dialect.constructorName);
    if (method) return { method, level };
    if (
      !classes.slice(level).some(({ outline }) => outline.model === "validated") &&
      classes[level].outline.model !== "data"
    )
      continue;
    const fields = classes
      .slice(level)
      .reverse()
      .flatMap(({ outline }) => outline.fields);
    return { fields: [...new Map(fields.map((field) => [field.name, field])).values()], level };
  }
  return { level: classes.length };
}

export function construct(symbol: CodeSymbol, args: Value[], keywords: Keywords, run: Run): Value {
  const { program } = run;
  const { classes } = program.lineageOf(symbol);
  const isOdd = classes.some(({ outline }) => outline.model === "foreign" || outline.model === "enum");
  if (isOdd || MAGIC.some((name) => program.methodOf(symbol, name))) return callUnknown(args, run);
  const self: ValueOf<"object"> = { kind: "object", fields: new Map(), of: symbol };
  if (run.dialect.language === "python") nameError(self, args, run);
  initialize(self, 0, args, keywords, run);
  return self;
}

/** Runs the constructors from the class at `skip` of the lineage on. */
export function initialize(self: ValueOf<"object">, skip: number, args: Value[], keywords: Keywords, run: Run): void {
  const { program } = run;
  const symbol = self.of as CodeSymbol;
  const { classes } = program.lineageOf(symbol);
  const { method, fields, level } = constructorOf(symbol, program, skip);
  const setFields = (from: number, to: number): void => {
    if (run.dialect.language !== "javascript") return;
    for (const one of classes.slice(from, to).reverse()) setInitialFields(self, one.symbol, one.outline.fields, run);
  };
  const isRoot = classes[level]?.outline.bases.length === 0;
  if (isRoot) setFields(level, level + 1);
  if (method) callFunction(functionValue(method, run, self), args, run, keywords);
  else if (fields) setDataFields(self, fields, args, keywords, run);
  else if (!nameError(self, args, run) && program.lineageOf(symbol).outside.length > 0) {
    self.open = true;
    callUnknown(args, run);
  }
  // A class's own fields are set as soon as its base is constructed.
  setFields(Math.max(0, skip - 1), level);
}

function setInitialFields(self: ValueOf<"object">, owner: CodeSymbol, fields: Field[], run: Run): void {
  const frame = { ...topFrame(owner.file.path), self };
  frame.scope.variables.set("this", self);
  for (const { name, initial } of fields) {
    if (initial) self.fields.set(name, run.program.secrets.bound(name, evaluate(initial, frame, run)));
  }
}

function setDataFields(self: ValueOf<"object">, fields: Field[], args: Value[], keywords: Keywords, run: Run): void {
  const { program } = run;
  const symbol = self.of as CodeSymbol;
  fields.forEach(({ name, initial }, position) => {
    let value = args[position] ?? keywords.get(name);
    if (!value || (value.kind === "scalar" && value.value === undefined)) {
      const fallback = initial ? evaluate(initial, topFrame(symbol.file.path), run) : run.crash("TypeError");
      value = { ...program.secrets.bound(name, fallback), from: value?.from };
    }
    self.fields.set(name, value);
  });
  if (program.lineageOf(symbol).classes.some(({ outline }) => outline.model === "validated")) {
    const isValid = run.dialect.call("#validate", { args: [], keywords, self, run });
    if (!isValid) run.unsure();
  } else if (program.lineageOf(symbol).outside.length > 0) run.unsure();
  const hook = program.methodOf(symbol, "__post_init__");
  if (hook) callFunction(functionValue(hook, run, self), [], run);
}

/** If the class extends only built-in errors, gives the object their message. */
function nameError(self: ValueOf<"object">, args: Value[], run: Run): boolean {
  const { outside } = run.program.lineageOf(self.of as CodeSymbol);
  if (outside.length === 0 || outside.some((base) => run.dialect.errorLineage(base).length === 0)) return false;
  const made = run.dialect.call(outside[0], { args, keywords: new Map(), self: undefined, run });
  const describesItself = run.program.methodOf(self.of as CodeSymbol, "__str__");
  self.builtin = outside[0];
  if (made?.kind === "object") for (const [name, value] of made.fields) self.fields.set(name, value);
  if (describesItself) self.fields.set("#message", UNKNOWN);
  return true;
}

/** An error of a class from outside the project. */
export function errorObject(builtin: string, message: Value | undefined, run: Run): ValueOf<"object"> {
  const text = message === undefined ? "" : isVague(message) ? undefined : run.dialect.toText(message);
  return {
    kind: "object",
    builtin,
    fields: new Map([[messageField(run), text === undefined ? UNKNOWN : scalar(text)]]),
  };
}

export function messageField({ dialect }: Pick<Run, "dialect">): string {
  return dialect.language === "javascript" ? "message" : "#message";
}
