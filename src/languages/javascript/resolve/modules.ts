import { childOf, isWithin, parentOf, resolveIn } from "../../../project/paths.js";
import type { Project, ProjectFile, Workspace } from "../../../project/types.js";
import { HOLE, type Import } from "../../file-index.js";
import { holePattern } from "../../holes.js";
import { type ModuleSystem, OUTSIDE, type Resolution } from "../../semantics.js";
import { CONFIGURED_JSX_RUNTIME, OWN_MODULE } from "../../specifiers.js";
import { candidatesFor, sourcesOfBuilt } from "./files.js";
import { compiledFrom, offeredSubpaths, packageTargets, splitSpecifier } from "./packages.js";
import { CompilerConfigs, type CompilerSettings, mappedPaths } from "./tsconfig.js";

/** Aliases for a package's sources that frameworks and bundlers set up in files that are built or executed. */
const USUAL_ALIAS = /^(?:[@~]|(\$lib))\//;

/**
 * A module's key is its path. Imports are resolved against the project's list of files and never the disk, so that
 * nothing need be installed or built, and so that the files as they were before a change resolve in the same way.
 */
export class JavaScriptModules implements ModuleSystem {
  private readonly packages: Map<string | null, Workspace[]>;
  private readonly configs: CompilerConfigs;
  private readonly byFolder = new Map<string, Map<string, Resolution>>();
  private readonly mapped = new Map<CompilerSettings["paths"], Map<string, string[]>>();
  private readonly bare = new Map<Workspace, Map<CompilerSettings[], Map<string, Resolution>>>();
  private readonly runners = new Map<Workspace, Workspace["runners"]>();
  private readonly folders: Set<string>;
  private readonly files = new Map<string, Resolution | null>();
  private readonly entries = new Map<Workspace, RegExp[]>();

  constructor(private readonly project: Project) {
    this.folders = new Set(project.files.map((file) => parentOf(file.path)));
    this.packages = Map.groupBy(
      project.workspaces.filter((workspace) => workspace.packageJson),
      (workspace) => workspace.name,
    );
    this.configs = new CompilerConfigs(project, (specifier) => {
      const [name, subpath] = splitSpecifier(specifier);
      const owner = this.packages.get(name)?.[0];
      return owner && resolveIn(owner.dir, subpath);
    });
  }

  moduleOf(path: string): string {
    return path;
  }

  resolve(from: ProjectFile, { specifier, required }: Import): Resolution {
    if (specifier === OWN_MODULE) return { modules: [from.path], loads: [] };
    if (specifier.startsWith("node:") || specifier === HOLE) return OUTSIDE;
    const known = this.byFolder.getOrInsertComputed(parentOf(from.path), () => new Map<string, Resolution>());
    return known.getOrInsertComputed(keyOf(specifier, required === true), () =>
      this.lookUp(from, specifier.replace(/\?.*/s, ""), required),
    );
  }

  isPublic({ path, workspace }: ProjectFile): boolean {
    const manifest = workspace.packageJson;
    if (!manifest || manifest.private || !(manifest.exports || manifest.main || manifest.module || manifest.version))
      return false;
    const patterns = this.entries.getOrInsertComputed(workspace, () =>
      offeredSubpaths(workspace).flatMap((subpath) => {
        const targets = packageTargets(workspace, subpath.replace("*", HOLE));
        if (subpath.includes("*"))
          return targets.slice(0, 1).map((target) => holePattern(target, String.raw`(?:\.\w+)?`));
        return (this.first(targets)?.loads ?? []).map((file) => holePattern(file));
      }),
    );
    return patterns.some((pattern) => pattern.test(path));
  }

  private lookUp(from: ProjectFile, specifier: string, isRequired = false): Resolution {
    const folder = parentOf(from.path);
    if (specifier.startsWith(CONFIGURED_JSX_RUNTIME)) {
      const source = this.configs.in(folder).find((settings) => settings.jsxImportSource)?.jsxImportSource;
      return source ? this.lookUp(from, source + specifier.slice(CONFIGURED_JSX_RUNTIME.length)) : OUTSIDE;
    }
    if (!/^\.\.?(?:\/|$)/.test(specifier)) {
      const settings = this.configs.in(folder);
      const known = this.bare
        .getOrInsertComputed(from.workspace, () => new Map())
        .getOrInsertComputed(settings, () => new Map());
      return known.getOrInsertComputed(
        keyOf(specifier, isRequired),
        () => this.lookUpBare(from.workspace, settings, specifier, isRequired) ?? OUTSIDE,
      );
    }
    const path = resolveIn(folder, specifier);
    if (path.startsWith("..")) return OUTSIDE;
    const { dir } = from.workspace;
    const sources = (): string[] =>
      /(?:^|\/)(?:dist|build|lib|out)(?:\/|$)/.test(specifier) && isWithin(dir, path)
        ? sourcesOfBuilt(
            `${path.slice(dir === "." ? 0 : dir.length + 1)}${/\.\w+$|\/(?:dist|build|lib|out)\/./.test(`/${path}`) ? "" : "/index"}`,
          ).map((one) => childOf(dir, one))
        : [];
    const namesFolder = /(?:^|\/)\.{0,2}$/.test(specifier);
    return (
      (namesFolder ? this.folderAt(path, isRequired) : undefined) ??
      this.first([path]) ??
      this.folderAt(path, isRequired) ??
      this.first([...compiledFrom(from.workspace, path), ...sources()]) ?? {
        ...OUTSIDE,
        missing: path.includes(HOLE) ? [] : candidatesFor(path),
      }
    );
  }

  private lookUpBare(
    workspace: Workspace,
    settings: CompilerSettings[],
    specifier: string,
    isRequired: boolean,
  ): Resolution | undefined {
    const runners = this.runners.getOrInsertComputed(workspace, () => this.runnersAround(workspace));
    const aliased = runners
      .flatMap((runner) => runner.aliases)
      .filter(({ find }) => find.test(specifier))
      .map(({ find, replacement }) => resolveIn(".", specifier.replace(find, replacement)));
    const mapped = settings.flatMap((one) => {
      // Many configs inherit one table of paths.
      const known = this.mapped.getOrInsertComputed(one.paths, () => new Map<string, string[]>());
      return known.getOrInsertComputed(`${one.baseUrl} ${specifier}`, () => mappedPaths(one, specifier));
    });
    const [name, subpath] = splitSpecifier(specifier);
    const namesakes = this.packages.get(name) ?? [];
    const owner = specifier.startsWith("#") || workspace.name === name ? workspace : namesakes[0];
    const roots = [...settings.flatMap((one) => one.baseUrl ?? []), ...runners.flatMap((runner) => runner.importRoots)];
    const alias = USUAL_ALIAS.exec(specifier);
    const usual = alias ? [alias[1] ? "src/lib" : "src", "app", "."].map((root) => resolveIn(workspace.dir, root)) : [];
    const found =
      this.first([...aliased, ...mapped]) ??
      (owner && this.first(packageTargets(owner, specifier.startsWith("#") ? specifier : subpath, isRequired))) ??
      (workspace.dependencies.has(name) ? undefined : this.first(roots.map((root) => resolveIn(root, specifier)))) ??
      this.first(usual.map((root) => resolveIn(root, specifier.slice(specifier.indexOf("/") + 1))));
    const isOwn = /^[@~#$]\//.test(specifier) && mapped.length > 0;
    return found ?? (isOwn ? { ...OUTSIDE, missing: mapped.flatMap(candidatesFor) } : undefined);
  }

  /** A package without a runner of its own is tested by one further up. */
  private runnersAround(workspace: Workspace): Workspace["runners"] {
    if (workspace.runners.length > 0) return workspace.runners;
    return this.project.workspaces.flatMap((outer) => (isWithin(outer.dir, workspace.dir) ? outer.runners : []));
  }

  private folderAt(path: string, isRequired: boolean): Resolution | undefined {
    const owner = this.project.byPath.get(childOf(path, "package.json"))?.workspace;
    return this.first(
      owner?.dir === path && owner.packageJson ? packageTargets(owner, ".", isRequired) : [childOf(path, "index")],
    );
  }

  private first(paths: string[]): Resolution | undefined {
    for (const path of paths) {
      const found = this.files.getOrInsertComputed(path, () => this.filesAt(path));
      if (found) return found;
    }
    return undefined;
  }

  private filesAt(path: string): Resolution | null {
    const { byPath, files } = this.project;
    let loads: string[];
    if (path.includes(HOLE)) {
      const pattern = holePattern(path.replace(/\.[cm]?js$/, ""), String.raw`(?:/index)?(?:\.\w+)?`);
      loads = files.filter((file) => file.kind !== "test" && pattern.test(file.path)).map((file) => file.path);
    } else if (!this.folders.has(parentOf(path)) && !this.folders.has(path)) {
      return null;
    } else {
      const found = byPath.has(path) ? path : candidatesFor(path).find((candidate) => byPath.has(candidate));
      loads = found === undefined ? [] : [found];
    }
    if (loads.length === 0) return null;
    return { modules: loads.filter((file) => byPath.get(file)?.language === "javascript"), loads };
  }
}

function keyOf(specifier: string, isRequired: boolean): string {
  return isRequired ? `require ${specifier}` : specifier;
}
