import { append } from "../collections.js";
import type { SourceLanguage, Warn } from "../report/types/common.js";
import { bareWorkspace } from "./manifests/data.js";
import { readGoWorkspace } from "./manifests/go.js";
import { readJavaScriptWorkspace } from "./manifests/javascript.js";
import { pythonImportRoots, readPythonWorkspace } from "./manifests/python.js";
import { isInFixtureFolder, languageOf } from "./names.js";
import { childOf, parentOf } from "./paths.js";
import type { FileTree, Workspace } from "./types.js";

const MANIFEST =
  /(?:^|\/)(?:package\.json|go\.mod|pyproject\.toml|setup\.(?:py|cfg)|manage\.py|Pipfile|pom\.xml|build\.gradle(?:\.kts)?|[^/]*requirements[^/]*)$/;

/** Finds the workspace of a folder. A language with no manifest above the folder gets one at the top. */
export class Workspaces {
  private readonly byFolder = new Map<string, Workspace[]>();
  private readonly nearest = new Map<string, Workspace>();

  private constructor(private readonly tree: FileTree) {}

  static async read(tree: FileTree, warn: Warn): Promise<Workspaces> {
    const workspaces = new Workspaces(tree);
    for (const dir of new Set(tree.paths.filter((path) => MANIFEST.test(path)).map(parentOf))) {
      if (isInFixtureFolder(`${dir}/`)) continue;
      const found = [
        await readJavaScriptWorkspace(tree, dir, warn),
        await readPythonWorkspace(tree, dir, warn),
        readGoWorkspace(tree, dir),
        readJvmWorkspace(tree, dir),
      ].filter((workspace) => workspace !== null);
      if (found.length > 0) workspaces.byFolder.set(dir, found);
    }
    return workspaces;
  }

  get all(): Workspace[] {
    return [...this.byFolder.keys()].sort().flatMap((dir) => this.byFolder.get(dir) ?? []);
  }

  startsAt(dir: string): boolean {
    return dir === "." || this.byFolder.has(dir);
  }

  /** Without a language, for a file that is not code: the nearest workspace of any. */
  of(dir: string, language: SourceLanguage | null): Workspace {
    const family = language === "kotlin" ? "java" : language;
    return this.nearest.getOrInsertComputed(`${family}:${dir}`, () => {
      const here = this.byFolder.get(dir) ?? [];
      const own = family ? here.find((one) => one.language === family) : this.largestOf(here);
      return own ?? (dir === "." ? this.addAtTop(family ?? "javascript") : this.of(parentOf(dir), family));
    });
  }

  /** The workspace and those of its language around it, nearest first. */
  chainOf(workspace: Workspace): Workspace[] {
    const chain = [workspace];
    for (let dir = workspace.dir; dir !== ".";) {
      dir = parentOf(dir);
      chain.push(...(this.byFolder.get(dir) ?? []).filter((one) => one.language === workspace.language));
    }
    return chain;
  }

  /** A Django project with a `package.json` for its assets is a Python project: the one with most code wins. */
  private largestOf(candidates: Workspace[]): Workspace | undefined {
    if (candidates.length < 2) return candidates[0];
    const paths = this.tree.below(candidates[0].dir).filter((path) => !/(^|\/)(static|vendor)\//.test(path));
    const sizes = candidates.map(({ language }) => paths.filter((path) => languageOf(path) === language).length);
    return candidates[sizes.indexOf(Math.max(...sizes))];
  }

  private addAtTop(language: SourceLanguage): Workspace {
    const workspace = bareWorkspace(".", language, null);
    if (language === "python") workspace.importRoots = pythonImportRoots(this.tree, ".");
    append(this.byFolder, ".", workspace);
    return workspace;
  }
}

function readJvmWorkspace(tree: FileTree, dir: string): Workspace | null {
  const manifest = ["pom.xml", "build.gradle", "build.gradle.kts"].map((name) => childOf(dir, name)).find(tree.has);
  return manifest ? bareWorkspace(dir, "java", manifest) : null;
}
