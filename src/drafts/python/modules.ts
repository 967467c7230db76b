import { childOf, isWithin, parentOf, relativeTo } from "../../project/paths.js";
import type { Project, ProjectFile } from "../../project/types.js";

/** The dotted name of a file's module, and the folder from which that is imported. */
export function moduleOf({ path, workspace }: ProjectFile, project: Project): { root: string; name: string } {
  const isPackage = (dir: string): boolean => project.byPath.has(childOf(dir, "__init__.py"));
  const nameFrom = (root: string): string =>
    relativeTo(root, path)
      .replace(/(?:\/__init__)?\.py$/, "")
      .replaceAll("/", ".");
  const declared = [...workspace.runners.flatMap(({ importRoots }) => importRoots), ...workspace.importRoots]
    .filter(
      (root) =>
        isWithin(root, path) &&
        !isPackage(root) &&
        /^[\p{L}_][\p{L}\d_]*(?:\.[\p{L}_][\p{L}\d_]*)*$/u.test(nameFrom(root)),
    )
    .sort((a, b) => b.length - a.length);
  let outermost = parentOf(path);
  while (outermost !== "." && isPackage(outermost)) outermost = parentOf(outermost);
  const root = declared[0] ?? outermost;
  return { root, name: nameFrom(root) };
}
