import type { Codebase } from "../codebase.js";
import type { Facts } from "../facts/types.js";
import { indexFile } from "../languages/index.js";
import { compareDefinitions } from "./compare.js";
import { Ledger } from "./ledger.js";
import type { Change, ChangedFile } from "./types.js";

export async function traceChange(code: Codebase, files: ChangedFile[], _facts: Facts): Promise<Change> {
  const ledger = new Ledger(code);
  const changedTests = new Set<string>();
  for (const { path, oldText, status, lines } of files) {
    const after = code.graph.indexOf(path);
    if (!after) continue;
    const diff = compareDefinitions(oldText === null ? null : await indexFile(path, oldText), after);
    for (const definition of [...diff.added, ...diff.modified]) {
      const symbol = ledger.symbolOf(path, definition);
      if (!symbol) continue;
      ledger.list(symbol, status === "modified" ? "modified" : "added", lines ?? []);
      ledger.reachers(symbol, "must", symbol.id);
      if (symbol.file.kind === "test") changedTests.add(path);
    }
  }
  const channel = code.request.change?.channel ?? "diffText";
  const summaries = files.map(({ path, status }) => ({ path, status, effect: "code" as const }));
  const summary = { channel, clean: files.length === 0, files: summaries };
  return { summary, symbols: ledger.symbols, changedTests, effects: ledger.effects };
}
