import type { RouteFacts } from "./frameworks/entries/route-facts.js";
import type { CodeSymbol, Graph, Reach } from "./graph/types.js";
import type { IndexedProject } from "./project/index-project.js";
import type { Project } from "./project/types.js";
import type { Warn } from "./report/types/common.js";
import type { Request } from "./request/types.js";

/** What every stage after linking reads. */
export interface Codebase {
  request: Request;
  project: Project;
  graph: Graph;
  reach: Reach;
  /** For the handler of each route: what it takes to request it. */
  routes: ReadonlyMap<CodeSymbol, () => RouteFacts>;
  indexEarlier: IndexedProject["indexEarlier"];
  warn: Warn;
}
