import type { Design } from "../../report/types/design.js";
import { inputsOf, type Sample } from "../inputs/sample.js";
import { Sampler } from "../inputs/sampler.js";
import { stepsOf } from "../notation.js";
import { visitExprs } from "../outline.js";
import type { Study } from "../study.js";
import { subjectsOf } from "./factories.js";
import { type Model, subjectOf } from "./schemas.js";

const MAX_VALUE = 400;
const WRITES_TABLE = /\b(?:insert\s+into|update)\s+["`[]?(\w+)/i;

/** The models that the function writes: `db.order.create(...)`, or `INSERT INTO orders`. */
function subjectsWritten({ symbol, pen }: Study): string[] {
  const names: (string | undefined)[] = [];
  visitExprs(pen.program.functionOf(symbol)?.body ?? [], (expr) => {
    if (expr.kind === "literal" && typeof expr.value === "string") names.push(WRITES_TABLE.exec(expr.value)?.[1]);
    if (expr.kind === "call") names.push(/\.(\w+)\.(?:create|createMany|upsert|update)$/.exec(expr.callee.text)?.[1]);
  });
  return names.flatMap((name) => (name ? subjectOf(name) : []));
}

/** A sample as JSON would have it, whatever the language. */
export function plainOf(sample: Sample): unknown {
  if (sample.kind === "scalar") return sample.value;
  const given = sample.parts.filter(({ kind }) => kind !== "omitted");
  return sample.kind === "list"
    ? given.map(plainOf)
    : Object.fromEntries(given.map((part) => [part.name, plainOf(part)]));
}

function rowOf(model: Model, { pen }: Study): string {
  return JSON.stringify(plainOf(new Sampler(pen.program, pen.home).typical(model)));
}

/** The values on which the cases build: the project's own fixtures first, then what types and schemas ask for. */
export function dataOf(study: Study): Design["data"] {
  const { pen, typical, symbol } = study;
  const { program } = pen;
  const inputs = inputsOf(typical.scenario);
  const placeOf = ({ file, definition } = typical.scenario.callee): Design["data"][number]["source"] => ({
    path: file.path,
    line: definition.line,
  });
  const existing = inputs.flatMap((sample) => {
    const factory = program.factories.find(sample, symbol);
    if (!factory) return [];
    const isCalled = factory.definition.kind !== "variable" && !factory.definition.decorators;
    return { name: sample.name, value: `${factory.name}${isCalled ? "()" : ""}`, source: placeOf(factory) };
  });
  const made = inputs
    .filter(({ kind }) => kind === "record" || kind === "made" || kind === "blank")
    .map((sample) => {
      const { symbol: declared } = program.resolve(sample.type.kind === "pointer" ? sample.type.to : sample.type);
      const value = [program.dialect.notation.sample(sample, pen), ...stepsOf(sample, sample.name, pen)].join("; ");
      return { name: sample.name, value, source: placeOf(sample.kind === "made" ? sample.maker : declared) };
    });
  const untyped = inputs.filter(
    (sample) => !program.resolve(sample.type).symbol && sample !== typical.scenario.receiver,
  );
  const subjects =
    program.schemas.size > 0
      ? [...untyped.flatMap((sample) => subjectsOf(sample, program)), ...subjectsWritten(study)]
      : [];
  const rows = [...new Set(subjects)]
    .flatMap((subject) => program.schemas.get(subject) ?? [])
    .map((model) => ({ name: model.name, value: rowOf(model, study), source: { path: model.path, line: model.line } }));
  return [...existing, ...made, ...rows].filter(({ value }) => value.length <= MAX_VALUE);
}
