import type { Codebase } from "../codebase.js";
import { effectsOf } from "../design/categories.js";
import type { ProjectFile } from "../project/types.js";

const FOREIGN_HOST =
  /^(?:export )?(?:const|let|var) .*= (Bun|Deno)\b|^import (?!type ).*["'](bun|cloudflare|jsr|npm)(?::.*|(?<=bun))["']/m;
const MAX_LOADED = 20;
const MAX_RUNNING = 500;
const RUNS_ONLY_AS_MAIN = /\b__name__ ==|\brequire\.main\b|\bimport\.meta\.(?:main|url ===)|=== import\.meta\.url/;

/** The host other than Node that loading a file needs, as far as it and the files that it imports show. */
function foreignHostOf({ project, graph }: Codebase, source: ProjectFile): string | undefined {
  const loaded = new Set([source.path]);
  for (const path of loaded) {
    const [, global, module] = FOREIGN_HOST.exec(project.readText(path) ?? "") ?? [];
    if (global ?? module) return global ?? module;
    if (loaded.size < MAX_LOADED) for (const imported of graph.importsOf(path)) loaded.add(imported);
  }
  return undefined;
}

/** A call by which merely loading the file changes the machine, as a script does. */
function workOnLoad({ project, graph, reach }: Codebase, { path }: ProjectFile): string | undefined {
  if (reach.testsLoading(path).length > 0 || RUNS_ONLY_AS_MAIN.test(project.readText(path) ?? "")) return undefined;
  const running = new Set(
    graph.symbolsIn(path).filter(({ isTarget, definition }) => !isTarget && definition.kind !== "class"),
  );
  for (const symbol of running) {
    const { fileWrite, process, databaseWrite } = effectsOf(graph.externalCallsOf(symbol));
    const call = fileWrite ?? process ?? databaseWrite;
    if (call) return call.name.replace(/^\?/, "");
    const called = running.size > MAX_RUNNING ? [] : graph.calleesOf(symbol);
    for (const callee of called)
      if (graph.callSitesOf(callee).some(({ caller }) => caller === symbol)) running.add(callee);
  }
  return undefined;
}

/** What a person must see to before a test may load this file, if anything. */
export function obstacleToLoading(code: Codebase, source: ProjectFile): string | undefined {
  if (source.language === "go") return undefined;
  const host = source.language === "javascript" ? foreignHostOf(code, source) : undefined;
  const work = workOnLoad(code, source);
  return host ? `Run this under ${host}` : work && `Keep ${source.path} from calling ${work} when it is loaded`;
}
