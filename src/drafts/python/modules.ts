import { childOf, isWithin, nameOf, parentOf, relativeTo } from "../../project/paths.js";
import type { Project, ProjectFile } from "../../project/types.js";

const IDENTIFIER = /^[\p{L}_][\p{L}\d_]*$/u;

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
        nameFrom(root)
          .split(".")
          .every((part) => IDENTIFIER.test(part)),
    )
    .sort((a, b) => b.length - a.length);
  let outermost = parentOf(path);
  // The name of a folder is written into an import statement.
  while (isPackage(outermost) && IDENTIFIER.test(nameOf(outermost))) outermost = parentOf(outermost);
  const root = declared[0] ?? outermost;
  return { root, name: nameFrom(root) };
}
