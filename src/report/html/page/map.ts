import { fill, h } from "./dom.js";
import { HEADING, layOut, sizeOf, type Tile } from "./layout.js";
import type { Page } from "./page.js";
import { type Area, trailTo, treeOf } from "./tree.js";
import { card } from "./widgets.js";

/** In pixels. */
const ROOM_FOR_NAME = { width: 48, height: 20 };
const ROOM_FOR_COUNT = { width: 104, height: 38 };
const ROOM_FOR_HEADING_COUNT = { width: 200, height: 0 };
const FEW_FILES = 6;
const KEY_STEPS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** An index into the legend. */
function shadeOf({ targets, untested, undecided }: Area): number {
  if (undecided > targets / 2) return 4;
  return untested < targets / 20 ? 0 : untested < targets / 4 ? 1 : untested < (targets * 2) / 3 ? 2 : 3;
}

function tileButton({ ui, say, filters, filter }: Page, tile: Tile): HTMLElement {
  const area = tile.data;
  const { width, height } = sizeOf(tile);
  const fits = (room: typeof ROOM_FOR_NAME): boolean => width >= room.width && height >= room.height;
  const name = area.parts.length > 0 ? `${area.name}/` : area.name;
  const counts = [ui.untestedOf(area.untested, area.targets), area.undecided > 0 && ui.undecidedOf(area.undecided)];
  const facts = [...counts, area.urgent > 0 && `${area.urgent} P0`, ui.lines(area.lines)].filter(Boolean);
  const description = area.path + say.colon + facts.join(say.comma);
  const button = h(
    "button",
    {
      class: tile.children ? "tile group" : `tile shade-${shadeOf(area)}`,
      tabindex: -1,
      title: description,
      "aria-label": description,
      "aria-current": filters.path === area.path && "true",
      "data-depth": tile.depth,
      click: () => filter({ path: area.path }),
    },
    fits(ROOM_FOR_NAME) && h("b", {}, area.urgent > 0 && h("span", { class: "badge P0" }, "P0"), name),
    fits(tile.children ? ROOM_FOR_HEADING_COUNT : ROOM_FOR_COUNT) &&
      h("span", {}, area.untested > 0 && shadeOf(area) < 4 ? counts[0] : counts[1]),
  );
  return placed(button, tile, tile.children ? HEADING : height);
}

function placed(element: HTMLElement, tile: Tile, height = sizeOf(tile).height): HTMLElement {
  const box = { left: tile.x0, top: tile.y0, width: sizeOf(tile).width, height };
  for (const [side, pixels] of Object.entries(box)) element.style.setProperty(side, `${pixels}px`);
  return element;
}

export function mapCard(page: Page): HTMLElement {
  const { data, ui, filters } = page;
  const top = treeOf(data.input.repo, "", data.summary.files);
  const crumbs = h("nav", { class: "crumbs", "aria-label": ui.folders });
  const canvas = h("div", {
    class: data.summary.files.length < FEW_FILES ? "map small" : "map",
    role: "group",
    "aria-label": ui.map,
  });
  // The whole map is one stop for the Tab key.
  let stops: HTMLElement[] = [];

  const draw = (): void => {
    const hadFocus = [canvas, crumbs].some((part) => part.contains(document.activeElement));
    const trail = trailTo(top, filters.path);
    const folder = trail.findLast((area) => area.parts.length > 0) ?? top;
    fill(
      crumbs,
      trail.map(({ name, path }) =>
        h(
          "button",
          { class: "link", "aria-current": path === filters.path && "true", click: () => page.filter({ path }) },
          name,
        ),
      ),
    );
    const layout = layOut(folder, canvas.clientWidth, canvas.clientHeight);
    const frames = layout.filter((tile) => tile.children).map((tile) => placed(h("div", { class: "frame" }), tile));
    const tiles = layout.map((tile) => tileButton(page, tile));
    fill(canvas, frames, tiles);
    stops = tiles.filter((tile) => tile.dataset.depth === "1");
    const current = stops.find((tile) => tile.ariaCurrent) ?? stops[0];
    current?.setAttribute("tabindex", "0");
    if (hadFocus) current?.focus({ preventScroll: true });
  };

  canvas.addEventListener("keydown", (event) => {
    if (event.key === "Backspace") page.filter({ path: trailTo(top, filters.path).at(-2)?.path ?? "" });
    else if (event.key in KEY_STEPS) {
      const next = stops.indexOf(event.target as HTMLElement) + KEY_STEPS[event.key];
      stops.at(next % stops.length)?.focus();
    } else return;
    event.preventDefault();
  });
  new ResizeObserver(draw).observe(canvas);
  let drawn = filters.path;
  page.onFilter(() => {
    if (drawn !== filters.path) draw();
    drawn = filters.path;
  });

  const legend = ui.shades.map((meaning, shade) => h("li", {}, h("i", { class: `shade-${shade}` }), meaning));
  return card(
    "map",
    ui.map,
    h("div", { class: "toolbar" }, crumbs, h("ul", { class: "legend" }, h("li", {}, ui.legend), legend)),
    canvas,
    h("p", { class: "muted help" }, ui.mapHelp),
  );
}
