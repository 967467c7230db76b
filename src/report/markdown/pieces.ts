import type { Location } from "../types/common.js";
import { place } from "../view/phrases.js";
import type { Wording } from "../wording/index.js";
import type { Label } from "../wording/terms.js";
import { type Block, type Column, code, table, text } from "./syntax.js";

export function tag(say: Wording, label: Label): string {
  return `[${say.term.label(label)}]`;
}

export function labelled(say: Wording, label: Label, sentence: string): string {
  return `${tag(say, label)} ${text(sentence)}`;
}

/** A place, by its line alone where the row already names the file. */
export function at(say: Wording, location: Location, knownPath: string): string {
  return location.path === knownPath ? say.line(location.line) : code(place(location));
}

/** A table of the first rows, and how many are left. */
export function shortTable<Row>(say: Wording, rows: Row[], limit: number, columns: Column<Row>[]): Block[] {
  return [table(rows.slice(0, limit), columns), rows.length > limit && `… ${say.more(rows.length - limit)}`];
}
