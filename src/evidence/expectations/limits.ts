import type { Mention, Term } from "../../graph/term.js";
import type { CodeSymbol, Graph } from "../../graph/types.js";
import { Op, Use } from "../../languages/file-index.js";

/** A comparison that orders a parameter, or its length, against a number. */
export interface Limit {
  line: number;
  parameter: string;
  ofLength: boolean;
  /** As in `qty <= 0`. */
  text: string;
  /** The two whole numbers between which the comparison changes its answer. */
  edge: [number, number];
}

/** One that is assigned to no longer holds what the caller gave. */
const isParameter = (value: Term): boolean => value.op === Op.Local && value.inner.op === Op.Parameter;

function limitOf({ term, owner, line }: Mention): Limit | undefined {
  const [value, { text: operator = "" }, { literal = "" }] = term.items;
  const bound = Number(literal.replaceAll("_", ""));
  if (owner !== owner.outermost || !/^[<>]/.test(operator) || !Number.isSafeInteger(bound)) return undefined;
  const isLen = value.op === Op.Composite && value.items[0]?.text === "len" && value.items.length === 2;
  const measured = isLen ? value.items[1] : value.op === Op.Member && value.name === "length" ? value.inner : undefined;
  if (!isParameter(measured ?? value)) return undefined;
  const { name } = measured ?? value;
  const shown = isLen ? `len(${name})` : measured ? `${name}.length` : name;
  const edge: Limit["edge"] = operator === "<" || operator === ">=" ? [bound - 1, bound] : [bound, bound + 1];
  return { line, parameter: name, ofLength: measured !== undefined, text: `${shown} ${operator} ${literal}`, edge };
}

/** Each distinct limit of a function, where it first stands. */
export function limitsOf(graph: Graph, symbol: CodeSymbol): Limit[] {
  const limits = new Map<string, Limit>();
  for (const limit of graph.mentionsOf(symbol, Use.Compare).map(limitOf)) {
    if (limit && !limits.has(limit.text)) limits.set(limit.text, limit);
  }
  return [...limits.values()];
}
