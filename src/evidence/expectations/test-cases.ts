import { words } from "../../collections.js";
import type { CodeSymbol, Graph } from "../../graph/types.js";
import { Op, Use } from "../../languages/file-index.js";
import { namesAlong, writtenText } from "./terms.js";

export interface Span {
  line: number;
  endLine: number;
}

export interface TestCase extends Span {
  path: string;
  /** Its title in JS, else the name of its function. */
  title: string;
  /** The symbol that it is, or lies in. */
  holder: CodeSymbol;
}

const CASE_MAKERS = words("it test specify fit xit xtest");
const MODIFIERS = words("only skip todo each for concurrent sequential serial fails failing fixme skipIf runIf");

export const holds = (span: Span, line: number): boolean => span.line <= line && line <= span.endLine;

function casesMadeBy(graph: Graph, symbol: CodeSymbol): TestCase[] {
  return graph.mentionsOf(symbol, Use.Call).flatMap(({ term, line, extra }) => {
    const { name } = term.inner;
    if (name !== "" && !CASE_MAKERS.has(name) && !MODIFIERS.has(name)) return [];
    const [maker, ...modifiers] = namesAlong(term);
    if (!CASE_MAKERS.has(maker) || !modifiers.every((one) => MODIFIERS.has(one))) return [];
    const [title, ...rest] = term.args;
    const [body] = rest.find(({ op }) => op === Op.Definition)?.definitions() ?? [];
    if (!body || body.definition.line < line) return [];
    return [{ path: symbol.file.path, title: writtenText(title), line, endLine: extra, holder: graph.symbolOf(body) }];
  });
}

/** The cases of a test file, each before those that it encloses. */
export function testCasesIn(graph: Graph, path: string): TestCase[] {
  const cases = graph.symbolsIn(path).flatMap((holder): TestCase[] => {
    const { language } = holder.file;
    if (language === "javascript") return casesMadeBy(graph, holder);
    const { kind, name, line, endLine } = holder.definition;
    const isCase = kind === "function" && (language === "go" ? /^(Test(?!Main$)|Example|Fuzz)/ : /^test/).test(name);
    return isCase ? [{ path, title: name, line, endLine, holder }] : [];
  });
  return cases.sort((a, b) => a.line - b.line || b.endLine - a.endLine);
}
