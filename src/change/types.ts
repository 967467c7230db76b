import type { StructuredPatchHunk } from "diff";
import type { CodeSymbol } from "../graph/types.js";
import type { ChangedFileSummary, ChangeKind, ChangeSummary, Need } from "../report/types/change.js";

export interface SymbolChange {
  kind: ChangeKind;
  /** Its added or edited lines. Without hunks, all of them. Empty when it is only impacted. */
  lines: number[];
  /** A test reached it before the change, and none does now. */
  lostLastTest: boolean;
  /** For one that is impacted: the id of the nearest changed symbol that it depends on. */
  via?: string;
}

export interface Change {
  summary: ChangeSummary;
  /** The source symbols that the change touches or impacts. Deleted ones are not in the graph. */
  symbols: ReadonlyMap<CodeSymbol, SymbolChange>;
  /** The tests whose own code, helpers or fixtures changed in more than layout. */
  changedTests: ReadonlySet<string>;
  effects: Effect[];
}

/** One file of a change, whichever channel named it. */
export interface ChangedFile {
  /** Relative to the analysed folder; starts with `../` outside it. For a deleted file, where it was. */
  path: string;
  /** Differs from `path` only for a rename. */
  oldPath: string;
  status: ChangedFileSummary["status"];
  /** With `\n` line ends. Null when there was no such file, or the channel does not show its content. */
  oldText: string | null;
  /** The added or edited lines. Null without hunks. */
  lines: number[] | null;
  /** The lines that now stand where others were removed. */
  cuts: number[];
  modeChanged: boolean;
}

/** One way in which a change bears on tests. `need` is the most that it asks of any of them. */
export type Effect = { need: Need; reason: string } & (
  | { on: "reachers"; symbol: CodeSymbol }
  | { on: "loaders"; path: string }
  | { on: "tests"; paths: string[]; own?: true }
);

/** One entry of a change as its channel gives it. A series of commits may have several for one file. */
export interface FileEdit extends Pick<ChangedFile, "path" | "oldPath" | "status" | "modeChanged"> {
  /** Null when the content is not shown. */
  hunks: StructuredPatchHunk[] | null;
  /** The path may start with folders that are not the repository's, as `new/` in `diff -ru old new`. */
  prefixed?: true;
}
