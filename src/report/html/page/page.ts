import type { Lang } from "../../types/common.js";
import type { Wording } from "../../wording/index.js";
import type { pageWording } from "../../wording/page.js";
import type { PageData, Row } from "../data.js";

export interface Filters {
  /** The folder or file chosen on the map; empty for all. */
  path: string;
  query: string;
  priority: string;
  gap: string;
  show: keyof Page["ui"]["shows"];
}

/** What the parts of the page share. */
export interface Page {
  data: PageData;
  say: Wording;
  ui: (typeof pageWording)[Lang];
  filters: Readonly<Filters>;
  filter(changes: Partial<Filters>): void;
  /** Calls the listener now, and whenever the filters change. */
  onFilter(listener: () => void): void;
  open(row: Row): void;
}

export const idOf = ({ path, name }: Row): string => (name ? `${path}:${name}` : path);
