import type { Change } from "../../change/types.js";
import type { Codebase } from "../../codebase.js";
import type { CodeSymbol } from "../../graph/types.js";
import type { CoverageSummary, TargetCoverage } from "../../report/types/evidence.js";
import type { FileCoverage } from "./file-coverage.js";
import { loadCoverage } from "./load.js";
import { type Measurement, measure, noData } from "./measure.js";

export interface Coverage {
  summary: CoverageSummary;
  of(symbol: CodeSymbol): TargetCoverage;
  /** Whether the statement that throws or returns at this line ran. Undefined if the reports cannot tell. */
  exitRan(path: string, line: number): boolean | undefined;
}

function countLines(files: Iterable<FileCoverage>): CoverageSummary["lines"] {
  const sum = { total: 0, executed: 0 };
  for (const { lines, totals } of files) {
    const counted = lines.size === 0 && totals;
    sum.total += counted ? counted.lines : lines.size;
    sum.executed += counted ? counted.executed : [...lines.values()].filter(Boolean).length;
  }
  return sum;
}

export async function gatherCoverage(code: Codebase, change: Change | null): Promise<Coverage> {
  const { reports, files } = await loadCoverage(code);
  const known = new Map<CodeSymbol, Measurement>();
  const measured = (symbol: CodeSymbol): Measurement =>
    known.getOrInsertComputed(symbol, () => {
      const file = symbol.node < 0 ? undefined : files.get(symbol.file.path);
      if (!file) return noData();
      const { kind, lines } = change?.symbols.get(symbol) ?? {};
      const changed = kind === "added" || kind === "modified" ? lines : undefined;
      return measure(file, symbol, code.graph.symbolsIn(symbol.file.path), changed);
    });

  const changedLines = { total: 0, executed: 0 };
  for (const symbol of change?.symbols.keys() ?? []) {
    const { coverage, changedLines: total } = measured(symbol);
    changedLines.total += total;
    changedLines.executed += total - (coverage.missed_changed_lines?.length ?? 0);
  }

  return {
    summary: {
      reports,
      files_matched: files.size,
      lines: countLines(files.values()),
      changed_lines: change && changedLines,
    },
    of: (symbol) => measured(symbol).coverage,
    exitRan(path, line) {
      const file = files.get(path);
      const hit = file?.lines.get(line);
      if (!file || !hit || /^\s*(throw|raise|return|panic)\b/.test(file.source.text(line))) return hit;
      // In `if (wrong) throw error`, the line runs either way.
      const hasParts = file.branches.has(line) || file.source.language === "go";
      return hasParts && file.ranFully(line) ? true : undefined;
    },
  };
}
