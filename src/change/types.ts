import type { CodeSymbol } from "../graph/types.js";
import type { ChangeKind, ChangeSummary } from "../report/types/change.js";

export interface SymbolChange {
  kind: ChangeKind;
  /** Its added or edited lines. Without hunks, all of them. Empty when it is only impacted. */
  lines: number[];
  /** A test reached it before the change, and none does now. */
  lostLastTest: boolean;
}

export interface Change {
  summary: ChangeSummary;
  /** The source symbols that the change touches or impacts. Deleted ones are not in the graph. */
  symbols: ReadonlyMap<CodeSymbol, SymbolChange>;
  /** The tests whose own code, helpers or fixtures changed in more than layout. */
  changedTests: ReadonlySet<string>;
}
