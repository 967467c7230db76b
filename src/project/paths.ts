import { posix } from "node:path";

// Paths here are relative to the analysed folder, use `/`, and name that folder itself `.`.

export function parentOf(path: string): string {
  const slash = path.lastIndexOf("/");
  return slash < 0 ? "." : path.slice(0, slash);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function stemOf(path: string): string {
  return nameOf(path).replace(/\.\w+$/, "");
}

export function childOf(dir: string, name: string): string {
  return dir === "." ? name : `${dir}/${name}`;
}

/** Where a path written in a file of `dir` leads. */
export function resolveIn(dir: string, written: string): string {
  return posix.join(dir, written.replaceAll("\\", "/")).replace(/\/$/, "");
}

/** Whether `path` is `dir` or lies below it. */
export function isWithin(dir: string, path: string): boolean {
  return dir === "." || (path.startsWith(dir) && (path.length === dir.length || path[dir.length] === "/"));
}

export function relativeTo(dir: string, path: string): string {
  if (dir === ".") return path;
  return path.startsWith(`${dir}/`) ? path.slice(dir.length + 1) : posix.relative(`/${dir}`, `/${path}`) || ".";
}

/** The folder and those above it, nearest first. */
export function foldersUpFrom(dir: string): string[] {
  return dir === "." ? ["."] : [dir, ...foldersUpFrom(parentOf(dir))];
}
