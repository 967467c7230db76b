import { effectsOf, READS_CLOCK } from "../design/categories.js";
import type { CodeSymbol, Graph } from "../graph/types.js";

const MAX_CALLEES = 200;
/** Calls that end the process, wait for a person, open files, or give another value another day. */
const UNRULY =
  /^(?:(?:os|sys|process)\.(?:[eE]xit|_exit|kill|[cC]hdir|[mM]kdir\w*|makedirs|OpenFile)|log\.Fatal\w*|input|open|getpass\..*|time\.[sS]leep|(?:node:)?fs\b.*\.(?!read|exists|stat)\w+|.*\.(?:listen|[lL]istenAndServe\w*|mkdir|unlink|rmdir|touch|send_mail|send|run|serve_forever)|syscall\..*|webbrowser\..*|shutil\..*)$/;

/** Whether calling it with made-up input touches nothing outside the process, as far as its calls show. */
export function isSafeToCall(symbol: CodeSymbol, graph: Graph): boolean {
  const reached = new Set([symbol]);
  for (const one of reached) {
    const calls = graph.externalCallsOf(one);
    const { security, concurrency, environment, ...outward } = effectsOf(calls);
    if (reached.size > MAX_CALLEES || Object.keys(outward).length > 0) return false;
    if (calls.some(({ name }) => UNRULY.test(name) || READS_CLOCK.test(name))) return false;
    for (const callee of graph.calleesOf(one)) reached.add(callee);
  }
  return true;
}
