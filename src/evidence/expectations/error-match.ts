import { append, words } from "../../collections.js";
import type { Graph } from "../../graph/types.js";
import { HOLE } from "../../languages/file-index.js";
import type { ErrorShape } from "./raised-errors.js";

const ANY_ERROR = words("Error Exception BaseException");

// https://docs.python.org/3/library/exceptions.html#exception-hierarchy, and the errors of ECMAScript.
const BUILT_IN_SUBCLASSES = {
  Exception: `TypeError RangeError SyntaxError ReferenceError URIError AggregateError ValueError RuntimeError LookupError
    OSError ArithmeticError AttributeError ImportError NameError AssertionError EOFError`,
  LookupError: "KeyError IndexError",
  ArithmeticError: "ZeroDivisionError OverflowError",
  RuntimeError: "NotImplementedError RecursionError",
  ImportError: "ModuleNotFoundError",
  OSError: "FileNotFoundError FileExistsError PermissionError TimeoutError NotADirectoryError IsADirectoryError",
};

const BUILT_IN = words(`Error Exception ${Object.values(BUILT_IN_SUBCLASSES).join(" ")}`);

/** Any other class may build its message from what it is given. */
export const keepsMessage = ({ type = "" }: ErrorShape): boolean => BUILT_IN.has(type);

const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Whether a test that expects this text, or this pattern, could be satisfied by that message. */
function messagesFit(expected: string, message: string): boolean {
  const said = new Set(wordsIn(message));
  const isComputed = message.includes(HOLE);
  return expected.split("|").some((option) => {
    const wanted = new Set(wordsIn(option.replace(/\\[a-zA-Z]|\[[^\]]*\]|\{[\d,]*\}/g, " ")));
    // A pattern may stop in the middle of a word.
    const shared = [...wanted].filter((word) => said.has(word) || (word.length > 3 && message.includes(word))).length;
    const fewer = Math.min(wanted.size, said.size);
    return shared >= fewer || (isComputed && (shared * 2 >= fewer || (shared === 0 && wanted.size === 1)));
  });
}

/** The classes above each class, by name. Namesakes are merged, which can only make more errors fit. */
function basesByName(graph: Graph): Map<string, string[]> {
  const bases = new Map<string, string[]>([...ANY_ERROR].map((name) => [name, []]));
  for (const [base, names] of Object.entries(BUILT_IN_SUBCLASSES))
    for (const name of words(names)) append(bases, name, base);
  for (const symbol of graph.symbols) {
    const { name, bases: written = [] } = symbol.definition;
    for (const base of written) append(bases, name, graph.defOf(symbol)?.unit.nameOf(base) ?? "");
  }
  return bases;
}

/** Says whether an error could be the one that a test or a handler expects. What is unknown fits. */
export function errorMatcher(graph: Graph): (expected: ErrorShape, raised: ErrorShape, isGo: boolean) => boolean {
  let bases: Map<string, string[]> | undefined;
  const lineages = new Map<string, Set<string>>();
  const typesFit = (expected: string, raised: string): boolean => {
    if (expected === raised || ANY_ERROR.has(expected)) return true;
    bases ??= basesByName(graph);
    const known = bases;
    const lineage = lineages.getOrInsertComputed(raised, () => {
      const names = new Set([raised]);
      for (const name of names) for (const base of known.get(name) ?? []) names.add(base);
      return names;
    });
    // A library's class may descend from another of its classes, or from a built-in one.
    const isForeign = !known.has(expected) || known.get(expected)?.includes("Exception");
    return lineage.has(expected) || (Boolean(isForeign) && [...lineage].some((name) => !known.has(name)));
  };

  return (expected, raised, isGo) => {
    if (expected.type !== undefined && raised.type !== undefined) {
      if (!(isGo ? expected.type === raised.type : typesFit(expected.type, raised.type))) return false;
    }
    return (
      expected.message === undefined || raised.message === undefined || messagesFit(expected.message, raised.message)
    );
  };
}
