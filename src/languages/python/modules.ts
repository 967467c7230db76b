import { childOf, foldersUpFrom, nameOf, parentOf } from "../../project/paths.js";
import type { Project, ProjectFile } from "../../project/types.js";
import { HOLE, type Import } from "../file-index.js";
import { holePattern } from "../holes.js";
import { type ModuleSystem, OUTSIDE, type Resolution } from "../semantics.js";
import { OWN_MODULE } from "../specifiers.js";

/** A module's key is its path without `.py` or `/__init__.py`. A namespace package has a key and no file. */
export class PythonModules implements ModuleSystem {
  private readonly files = new Map<string, string>();
  private readonly folders = new Set<string>();
  private readonly sharedRoots: string[];
  /** Tests put the folders of their sample packages on the path as they run. */
  private readonly testRoots = new Set<string>();
  private readonly roots = new Map<string, string[]>();

  constructor(project: Project) {
    const outermost = new Set<string>();
    for (const { path, language } of project.files) {
      if (language !== "python") continue;
      const key = this.moduleOf(path);
      if (!this.files.has(key) || path.endsWith("__init__.py")) this.files.set(key, path);
      for (let dir = parentOf(path); !this.folders.has(dir); dir = parentOf(dir)) this.folders.add(dir);
    }
    for (const [key, path] of this.files) {
      const { kind, auxiliary } = project.byPath.get(path) as ProjectFile;
      if (!this.isPackage(key) || this.isPackage(parentOf(key)) || auxiliary) continue;
      (kind === "source" ? outermost : this.testRoots).add(parentOf(key));
    }
    this.sharedRoots = [...project.workspaces.flatMap((workspace) => workspace.importRoots), ...outermost];
  }

  moduleOf(path: string): string {
    return /(?:^|\/)__init__\.pyi?$/.test(path) ? parentOf(path) : path.replace(/\.py[iw]?$/, "");
  }

  submodule(module: string, name: string): string | undefined {
    const key = childOf(module, name);
    return this.files.has(key) || this.folders.has(key) ? key : undefined;
  }

  isPublic({ path }: ProjectFile): boolean {
    const key = this.moduleOf(path);
    return !/(?:^|\/)_/.test(key) && (this.isPackage(key) || this.isPackage(parentOf(key)));
  }

  offersImports(module: string): boolean {
    return this.isPackage(module);
  }

  resolve(from: ProjectFile, entry: Import): Resolution {
    const { specifier } = entry;
    if (specifier === OWN_MODULE) return { modules: [this.moduleOf(from.path)], loads: [] };
    if (specifier === HOLE) return OUTSIDE;
    const dots = specifier.length - specifier.replace(/^\.+/, "").length;
    const parts = specifier.slice(dots).split(".").filter(Boolean);
    const above = dots > 0 ? foldersUpFrom(parentOf(from.path)).slice(dots - 1, dots) : undefined;
    const roots = above ?? [...this.rootsOf(from), ...(from.kind === "source" ? [] : this.testRoots)];
    if (specifier.includes(HOLE)) return this.matching(roots, parts);
    let best: Resolution = OUTSIDE;
    for (const root of roots) {
      const found = this.walk(root, parts, entry, dots > 0);
      if (found.modules.length > 0 && !found.members?.length) return found;
      if (best === OUTSIDE) best = found;
    }
    return best === OUTSIDE && !above && from.kind !== "source" ? this.inOwnPackages(from, parts, entry) : best;
  }

  /** A package of tests may be on the path itself. Only a whole dotted name tells its modules from installed ones. */
  private inOwnPackages({ path }: ProjectFile, parts: string[], entry: Import): Resolution {
    if (parts.length < 2) return OUTSIDE;
    const root = foldersUpFrom(parentOf(path)).find((folder) => this.files.has(childOf(folder, parts.join("/"))));
    return root === undefined ? OUTSIDE : this.walk(root, parts, entry, false);
  }

  private isPackage(key: string): boolean {
    return this.files.get(key)?.includes("__init__.py") ?? false;
  }

  /** Runners and scripts put the first folder above a package on the path, so each such folder is tried. */
  private rootsOf({ path, workspace }: ProjectFile): string[] {
    return this.roots.getOrInsertComputed(parentOf(path), (dir) => {
      const above = foldersUpFrom(dir).filter((folder) => !this.isPackage(folder));
      const configured = workspace.runners.flatMap((runner) => runner.importRoots);
      return [
        ...new Set([...above.slice(0, 1), ...configured, ...workspace.importRoots, ...above, ...this.sharedRoots, "."]),
      ];
    });
  }

  private walk(root: string, parts: string[], entry: Import, isRelative: boolean): Resolution {
    const keys = isRelative ? [root] : [];
    let key = root;
    let depth = 0;
    for (; depth < parts.length && this.submodule(key, parts[depth]); depth++) {
      key = childOf(key, parts[depth]);
      keys.push(key);
    }
    const named = entry.name === "*" ? undefined : this.submodule(key, entry.name);
    const loads = [...keys, named ?? ""].flatMap((one) => this.files.get(one) ?? []);
    // A folder without an `__init__.py` does not hide an installed package of its name.
    const isBareFolder = loads.length === 0 && !isRelative && (depth < parts.length || entry.name !== "*");
    if (keys.length === 0 || isBareFolder) return OUTSIDE;
    if (depth === parts.length) return { modules: [key], loads };
    if (entry.guessed) return this.files.has(key) ? { modules: [key], loads, members: parts.slice(depth) } : OUTSIDE;
    if (!isRelative && !this.isPackage(key)) return OUTSIDE;
    const lost = childOf(key, parts.slice(depth).join("/"));
    return { modules: [], loads, missing: [`${lost}.py`, `${lost}/__init__.py`] };
  }

  /** A name put together at run time may be any module that fits it. */
  private matching(roots: string[], parts: string[]): Resolution {
    const patterns = roots.map((root) => holePattern(childOf(root, parts.join("/"))));
    const modules = [...this.files.keys()].filter(
      (key) => nameOf(key) !== "__main__" && patterns.some((pattern) => pattern.test(key)),
    );
    return { modules, loads: modules.map((key) => this.files.get(key) as string) };
  }
}
