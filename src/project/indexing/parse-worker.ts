// Only parses, and leaves the indexing to the main thread. It is small, so that it starts quickly.
import { parentPort, workerData } from "node:worker_threads";
import { grammarOf } from "../../languages/grammars.js";
import { flattenTree } from "../../languages/tree-sitter.js";
import { type JobQueue, readJob, takeJob, textOf } from "./queue.js";

async function parseAll(queue: JobQueue): Promise<void> {
  const first = grammarOf(queue.paths[0]);
  // A job that is taken before the parser is ready would keep the main thread waiting.
  if (first) await flattenTree(first, "");
  for (let at = takeJob(queue); at !== null; at = takeJob(queue)) {
    const reading = readJob(queue.root, queue.paths[at]);
    const grammar = grammarOf(queue.paths[at]);
    const tree = grammar && "bytes" in reading ? await flattenTree(grammar, textOf(reading.bytes)) : undefined;
    parentPort?.postMessage({ at, reading: { ...reading, tree } }, tree ? [tree.nodes.buffer] : []);
  }
}

void parseAll(workerData);
