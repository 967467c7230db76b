import type { FileSummary } from "../../types/report.js";

/** A file, or a folder with the sums of its files. */
export interface Area {
  name: string;
  /** Empty for the top. */
  path: string;
  lines: number;
  targets: number;
  untested: number;
  undecided: number;
  urgent: number;
  /** Largest first; none for a file. */
  parts: Area[];
}

function areaOf(name: string, path: string, parts: Area[]): Area {
  const sum = (key: "lines" | "targets" | "untested" | "undecided" | "urgent"): number =>
    parts.reduce((total, part) => total + part[key], 0);
  return {
    name,
    path,
    lines: sum("lines"),
    targets: sum("targets"),
    untested: sum("untested"),
    undecided: sum("undecided"),
    urgent: sum("urgent"),
    parts: parts.sort((a, b) => b.lines - a.lines),
  };
}

/** A folder that holds only one thing is merged with it, which saves a click that would show nothing new. */
export function treeOf(name: string, path: string, files: FileSummary[]): Area {
  const start = path ? path.length + 1 : 0;
  const groups = Map.groupBy(files, (file) => file.path.slice(start).split("/", 1)[0]);
  const parts = [...groups].map(([part, inside]): Area => {
    const partPath = path ? `${path}/${part}` : part;
    if (inside[0].path !== partPath) return treeOf(part, partPath, inside);
    const { lines, reach, untested, undecided, gaps } = inside[0];
    const targets = Object.values(reach).reduce((total, count) => total + count);
    return { name: part, path: partPath, lines, targets, untested, undecided, urgent: gaps.P0, parts: [] };
  });
  if (parts.length > 1 || (!path && !parts[0]?.parts.length)) return areaOf(name, path, parts);
  return { ...parts[0], name: `${name}/${parts[0].name}`, path: path && parts[0].path };
}

export const isWithin = (path: string, area: string): boolean => !area || path === area || path.startsWith(`${area}/`);

/** From the top down to the area of this path. */
export function trailTo(top: Area, path: string): Area[] {
  const next = top.parts.find((part) => isWithin(path, part.path));
  return next ? [top, ...trailTo(next, path)] : [top];
}
