import type { Codebase } from "./codebase.js";
import { wireTests } from "./frameworks/conventions/index.js";
import { wireEntries } from "./frameworks/entries/index.js";
import { Wiring } from "./frameworks/wiring.js";
import { networkOf } from "./graph/arrivals.js";
import { CodeGraph } from "./graph/code-graph.js";
import { Evaluator } from "./graph/evaluator.js";
import { Linker } from "./graph/linker.js";
import { Program } from "./graph/program.js";
import { TestReaches } from "./graph/reach.js";
import { References } from "./graph/references.js";
import type { FileIndex } from "./languages/file-index.js";
import { semantics as go } from "./languages/go/semantics.js";
import { semantics as javascript } from "./languages/javascript/semantics.js";
import { semantics as python } from "./languages/python/semantics.js";
import type { Semantics } from "./languages/semantics.js";
import type { Project } from "./project/types.js";
import type { SourceLanguage } from "./report/types/common.js";

const SEMANTICS = new Map<SourceLanguage | null, Semantics>([
  ["javascript", javascript],
  ["python", python],
  ["go", go],
]);

/** Joins the indexes of a project's files into one graph, with what runners and frameworks add to it. */
export function linkProject(
  project: Project,
  indexes: ReadonlyMap<string, FileIndex>,
): Pick<Codebase, "graph" | "reach" | "routes"> {
  const program = new Program(project, indexes, SEMANTICS);
  const evaluator = new Evaluator(program);
  const linker = new Linker(evaluator);
  const references = new References(linker);
  const wiring = new Wiring(linker, references);
  wireTests(wiring);
  const routeFacts = wireEntries(wiring);
  for (const unit of program.units) references.link(unit);
  linker.finish();

  const network = networkOf(linker.edges);
  const graph = new CodeGraph(evaluator, network, wiring.testFunctions);
  for (const [def, entry] of wiring.entries) if (def.outermost === def) graph.symbolOf(def).entry = entry;
  const routes = new Map([...routeFacts].map(([def, facts]) => [graph.symbolOf(def), facts]));
  return { graph, routes, reach: new TestReaches(network, wiring.tests, graph) };
}
