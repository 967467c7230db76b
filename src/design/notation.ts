import type { CodeSymbol } from "../graph/types.js";
import type { Value } from "./evaluate/values.js";
import { argumentsIn, inputsOf, type Sample, type Scenario } from "./inputs/sample.js";
import type { Type } from "./outline.js";
import type { Program } from "./program.js";

/** How code at some place names things. A draft collects its imports through it. */
export interface Names {
  /** A symbol of the project, such as `Invoice` or `Invoice.parse`. */
  symbol(symbol: CodeSymbol): string;
  /** A member of a module from outside the project; `default` is a JS module's default export. */
  external(module: string, name: string): string;
  /** A name like `wanted` for a variable, that hides nothing. */
  variable(wanted: string): string;
  /** Whether a value that we cannot make must still be valid code, rather than be described. */
  isCode: boolean;
  quote: '"' | "'";
}

/** What printing needs: `home` is the file under test. */
export interface Pen {
  names: Names;
  program: Program;
  home: string;
  /** Check every field of an object, not only the first few that are set. */
  isThorough?: boolean;
}

/** Thrown for a call that cannot be written as valid code. */
export class Unwritable {}

/** One fact to assert of the expression `actual`. */
export interface Check {
  actual: string;
  /** `expected` is a literal for `equal` and `alike` (equal in depth), and a class for `instance`. */
  is: "equal" | "alike" | "instance" | "nothing" | "something";
  expected: string;
}

/** How one language writes inputs, calls and results. */
export interface Notation {
  /** "throws", "raises" or "panics with". */
  throws: string;
  sample(sample: Sample, pen: Pen): string;
  declare(name: string, sample: Sample, pen: Pen): string;
  argumentList(args: Sample[], print: (sample: Sample) => string): string;
  /** `print` gives the code of the receiver or of an argument. */
  call(scenario: Scenario, print: (sample: Sample) => string, pen: Pen): string;
  /** What can be asserted of a value from outside. `type` is the declared one. */
  checks(actual: string, value: Value, type: Type | undefined, pen: Pen): Check[];
}

/** The calls that fill a made object, which is held in `variable`. */
export function stepsOf({ parts }: Sample, variable: string, pen: Pen): string[] {
  const { notation } = pen.program.dialect;
  const print = (sample: Sample): string => notation.sample(sample, pen);
  return parts
    .filter(({ kind }) => kind === "step")
    .map((step) => `${variable}.${step.name}(${notation.argumentList(step.parts, print)})`);
}

/** The statements that prepare a scenario, and its call. The samples in `held` get a variable. */
export function printScenario(
  scenario: Scenario,
  held: Sample[],
  pen: Pen,
): { setup: string[]; call: string; variables: Map<Sample, string> } {
  const { notation } = pen.program.dialect;
  const variables = new Map<Sample, string>();
  const setup: string[] = [];
  const print = (sample: Sample): string => variables.get(sample) ?? notation.sample(sample, pen);
  const needsVariable = (sample: Sample): boolean =>
    sample === scenario.receiver || held.includes(sample) || stepsOf(sample, "", pen).length > 0;
  for (const sample of inputsOf(scenario).filter(needsVariable)) {
    const name = pen.names.variable(sample.name);
    const unique = [...variables.values()].includes(name) ? `${name}${variables.size + 1}` : name;
    variables.set(sample, unique);
    setup.push(notation.declare(unique, sample, pen), ...stepsOf(sample, unique, pen));
  }
  const call = scenario.stages.reduce(
    (code, { method }, position) =>
      `${code}${method ? `.${method}` : ""}(${notation.argumentList(argumentsIn(scenario.args, position + 1), print)})`,
    notation.call({ ...scenario, args: argumentsIn(scenario.args) }, print, pen),
  );
  return { setup, call, variables };
}

/** Names as a plan shows them, with no imports. */
export const PLAN_NAMES: Names = {
  symbol: (symbol) => symbol.name ?? "",
  external: (module, name) => (name === "default" ? module : `${module.slice(module.lastIndexOf("/") + 1)}.${name}`),
  variable: (wanted) => wanted,
  isCode: false,
  quote: '"',
};

/** A text as a literal that all three languages read alike, in ASCII. */
export function quoted(
  text: string,
  quote: Names["quote"],
  wide = (point: number) => `\\u{${point.toString(16)}}`,
): string {
  const body = JSON.stringify(text)
    .slice(1, -1)
    .replace(/[^ -~]/gu, (character) => {
      const point = character.codePointAt(0) as number;
      return point > 0xffff ? wide(point) : `\\u${point.toString(16).padStart(4, "0")}`;
    });
  if (quote === '"') return `"${body}"`;
  return `'${body.replace(/\\.|'/g, (part) => (part === "'" ? "\\'" : part === '\\"' ? '"' : part))}'`;
}

/** The escape of Python and Go for a character beyond 16 bits. */
export function longEscape(point: number): string {
  return `\\U${point.toString(16).padStart(8, "0")}`;
}

/** The texts joined, if there are all of them. */
export function joinAll(texts: (string | undefined)[]): string | undefined {
  return texts.includes(undefined) ? undefined : texts.join(", ");
}

/** How a plan shows a value that we cannot make. */
export function described({ type, name }: Sample, program: Program): string {
  const resolved = program.resolve(type.kind === "pointer" ? type.to : type);
  return `<${resolved.symbol?.name ?? ((resolved.kind === "opaque" && resolved.name) || name)}>`;
}
