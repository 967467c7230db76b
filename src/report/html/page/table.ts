import { compareText } from "../../../collections.js";
import type { GapType } from "../../types/risk.js";
import type { Row } from "../data.js";
import { type Child, fill, h, muted } from "./dom.js";
import { type Filters, idOf, type Page } from "./page.js";
import { isWithin } from "./tree.js";
import { card, priorityBadge } from "./widgets.js";

const PAGE_SIZE = 50;

interface Column {
  title: string;
  class: string;
  cell(row: Row): Child;
  compare(a: Row, b: Row): number;
}

const byText = (key: (row: Row) => string | undefined) => (a: Row, b: Row) => compareText(key(a) ?? "~", key(b) ?? "~");

function columnsOf({ data, say, ui, open }: Page): Column[] {
  const chip = (text: string, kind = ""): Child => h("span", { class: `chip ${kind}` }, text);
  const columns: Column[] = [
    {
      title: say.column.priority,
      class: "narrow",
      cell: (row) => priorityBadge(row.priority),
      compare: byText((row) => row.priority),
    },
    {
      title: say.column.target,
      class: "target",
      cell: (row) => [
        h("button", { class: "link", click: () => open(row) }, row.name || row.path),
        row.name && muted(row.path),
      ],
      compare: (a, b) => compareText(a.path, b.path) || compareText(a.name, b.name),
    },
    {
      title: ui.gapType,
      class: "kinds",
      cell: (row) => [
        row.isNew && chip(say.isNew, "new"),
        row.open.map((type) => chip(say.term.gap(type))),
        row.open.length === 0 && !row.waived && muted(ui.noGap),
        row.waived?.map((type) => chip(say.waived + say.colon + say.term.gap(type), "waived")),
      ],
      compare: byText((row) => row.open[0]),
    },
    {
      title: say.column.change,
      class: "narrow change",
      cell: (row) => row.change && say.term.change(row.change),
      compare: byText((row) => row.change),
    },
    {
      title: say.column.grade,
      class: "narrow optional",
      cell: ({ grade }) => grade && h("abbr", { title: say.term.grade(grade) }, grade),
      compare: byText((row) => row.grade),
    },
    {
      title: say.column.risk,
      class: "narrow optional",
      cell: (row) => row.score?.toString(),
      compare: (a, b) => (b.score ?? 0) - (a.score ?? 0),
    },
  ];
  return columns.filter((column) => data.input.mode === "change" || column.title !== say.column.change);
}

function matcher({ path, query, priority, gap, show }: Filters): (row: Row) => boolean {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return (row) => {
    const gaps: string[] = show === "waived" ? (row.waived ?? []) : row.open;
    if ((show !== "all" && gaps.length === 0) || (show === "new" && !row.isNew)) return false;
    if ((priority && row.priority !== priority) || (gap && !gaps.includes(gap)) || !isWithin(row.path, path))
      return false;
    const id = words.length > 0 ? idOf(row).toLowerCase() : "";
    return words.every((word) => id.includes(word));
  };
}

function controls(page: Page): Child[] {
  const { data, say, ui, filters } = page;
  const bound = <T extends HTMLInputElement | HTMLSelectElement>(key: keyof Filters, control: T): T => {
    control.name = key;
    control.addEventListener("input", () => page.filter({ [key]: control.value }));
    page.onFilter(() => {
      control.value = filters[key];
    });
    return control;
  };
  const choice = (key: keyof Filters, title: string, options: string[][]): Child => {
    const select = h(
      "select",
      {},
      options.map(([value, name = value]) => h("option", { value }, name)),
    );
    return h("label", {}, muted(title), bound(key, select));
  };
  const types = new Set<GapType>(data.rows.flatMap((row) => [...row.open, ...(row.waived ?? [])]));
  const offered = { open: true, all: true, new: data.summary.trend !== null, waived: data.summary.waived_gaps > 0 };
  return [
    bound("query", h("input", { type: "search", placeholder: ui.search, "aria-label": ui.search })),
    choice("priority", say.column.priority, [["", ui.any], ["P0"], ["P1"], ["P2"]]),
    choice("gap", ui.gapType, [["", ui.any], ...[...types].sort().map((type) => [type, say.term.gap(type)])]),
    choice(
      "show",
      ui.show,
      Object.entries(ui.shows).filter(([key]) => offered[key as Filters["show"]]),
    ),
  ];
}

export function tableCard(page: Page): HTMLElement {
  const { data, say, ui, filters } = page;
  const columns = columnsOf(page);
  const body = h("tbody");
  const status = h("p", { class: "muted status", role: "status" });
  const more = h(
    "button",
    { class: "plain", click: () => showMore()[0]?.querySelector("button")?.focus() },
    ui.showMore,
  );
  let sorted = data.rows;
  let matching: Row[] = [];

  /** Only a page of rows is ever built, so a filter costs the same on any report. */
  const showMore = (): HTMLElement[] => {
    const rows = matching.slice(body.rows.length, body.rows.length + PAGE_SIZE).map((row) =>
      h(
        "tr",
        {},
        columns.map((column) => h("td", { class: column.class }, column.cell(row))),
      ),
    );
    body.append(...rows);
    more.hidden = body.rows.length === matching.length;
    const isNarrowed = filters.path || filters.query || filters.priority || filters.gap;
    const clear = (): void => page.filter({ path: "", query: "", priority: "", gap: "" });
    fill(
      status,
      matching.length > 0 ? ui.shown(body.rows.length, matching.length) : ui.noMatch,
      filters.path && ` · ${filters.path}`,
      isNarrowed && [" · ", h("button", { class: "link", click: clear }, ui.clear)],
    );
    return rows;
  };
  const refresh = (): void => {
    matching = sorted.filter(matcher(filters));
    body.replaceChildren();
    showMore();
  };

  const headings = columns.map((column) => {
    const sort = (): void => {
      const direction = heading.ariaSort === "ascending" ? -1 : 1;
      for (const other of headings) other.ariaSort = null;
      heading.ariaSort = direction > 0 ? "ascending" : "descending";
      sorted = data.rows.toSorted((a, b) => direction * column.compare(a, b));
      refresh();
    };
    const heading: HTMLElement = h(
      "th",
      { scope: "col", class: column.class },
      h("button", { click: sort }, column.title),
    );
    return heading;
  });
  page.onFilter(refresh);

  return card(
    "gaps",
    say.sections[4],
    h("div", { class: "toolbar filters" }, controls(page)),
    status,
    h("table", {}, h("thead", {}, h("tr", {}, headings)), body),
    more,
  );
}
