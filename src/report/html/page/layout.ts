import { type HierarchyRectangularNode, hierarchy, treemap } from "d3-hierarchy";
import type { Area } from "./tree.js";

export type Tile = HierarchyRectangularNode<Area>;

/** In pixels. */
export const HEADING = 20;
const ROOM_TO_OPEN = { width: 72, height: 64, areaPerPart: 320 };
const MAX_DEPTH = 5;

export const sizeOf = (tile: Tile): { width: number; height: number } => ({
  width: tile.x1 - tile.x0,
  height: tile.y1 - tile.y0,
});

function hasRoom(tile: Tile): boolean {
  const { width, height } = sizeOf(tile);
  const { length } = tile.data.parts;
  const isLarge = width >= ROOM_TO_OPEN.width && height >= ROOM_TO_OPEN.height;
  return length > 0 && isLarge && width * height >= length * ROOM_TO_OPEN.areaPerPart;
}

/** The parts of a folder, opened level by level for as long as they have room. So the screen bounds the work. */
export function layOut(folder: Area, width: number, height: number): Tile[] {
  const open = new Set([folder]);
  const arrange = (): Tile[] =>
    treemap<Area>()
      .size([width, height])
      .paddingInner((tile) => (tile.depth === 0 ? 4 : 2))
      .paddingOuter((tile) => (tile.depth === 0 ? 0 : 3))
      .paddingTop((tile) => (tile.depth === 0 ? 0 : HEADING))
      .round(true)(
        hierarchy(folder, (area) => (open.has(area) ? area.parts : null)).sum((area) =>
          open.has(area) ? 0 : area.lines,
        ),
      )
      .descendants();
  for (let depth = 1; depth < MAX_DEPTH; depth++) {
    for (const tile of arrange().filter(hasRoom)) open.add(tile.data);
  }
  return arrange().filter((tile) => tile.depth > 0 && tile.x1 > tile.x0 && tile.y1 > tile.y0);
}
