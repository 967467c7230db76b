import { existsSync } from "node:fs";
import path from "node:path";
import { append } from "../collections.js";
import type { Project, ProjectFile } from "../project/types.js";
import { findGitTop, isInside, relativeTo } from "../request/paths.js";

export type PathMatch =
  | { kind: "file"; file: ProjectFile }
  /** A file that exists but is not analysed: built, ignored, excluded or in a sibling folder. */
  | { kind: "elsewhere"; absolute: string }
  | { kind: "ambiguous"; files: ProjectFile[] }
  | { kind: "none" };

/** A match, and how many trailing segments of the report's path support it. */
type Scored = [match: PathMatch, segments: number];

const NO_MATCH: Scored = [{ kind: "none" }, 0];
const EXACT = Number.POSITIVE_INFINITY;

const isAbsolute = (name: string): boolean => /^(\/|[A-Za-z]:\/)/.test(name);
const portable = (name: string): string => path.posix.normalize(name.replace(/^file:\/\//, "").replaceAll("\\", "/"));

function oneOf(files: ProjectFile[]): PathMatch {
  const distinct = [...new Set(files)];
  if (distinct.length > 1) return { kind: "ambiguous", files: distinct };
  return distinct.length === 1 ? { kind: "file", file: distinct[0] } : { kind: "none" };
}

/** The names that a file has apart from the repository: in a container of its project, or as an installed module. */
function aliasesOf({ path: file, workspace, language }: ProjectFile): string[] {
  const below = (folder: string): string[] =>
    folder === "." ? [file] : file.startsWith(`${folder}/`) ? [file.slice(folder.length + 1)] : [];
  const inProject = below(workspace.dir);
  const byModule = language === "go" && workspace.name ? inProject.map((rest) => `${workspace.name}/${rest}`) : [];
  return [...new Set([...inProject, ...byModule, ...workspace.importRoots.flatMap(below)])];
}

/** Finds the project's files by the paths that reports give them, wherever those were written. */
export class PathMatcher {
  private readonly byAlias = new Map<string, ProjectFile[]>();
  private readonly byBaseName = new Map<string, ProjectFile[]>();
  private readonly matches = new Map<string, PathMatch>();
  private readonly existing = new Map<string, boolean>();
  /** The top of the repository, of which the analysed folder may be only a part. */
  private readonly top: string;

  constructor(private readonly project: Project) {
    this.top = findGitTop(project.root) ?? project.root;
    for (const file of project.files) {
      if (file.language === null) continue;
      append(this.byBaseName, path.posix.basename(file.path), file);
      for (const alias of aliasesOf(file)) append(this.byAlias, alias, file);
    }
  }

  /** `name` is an entry of the report at `reportFile`, below one of `roots` if the report names any. */
  match(name: string, reportFile: string, roots: string[] = []): PathMatch {
    const key = `${reportFile}\0${roots.join("\0")}\0${name}`;
    return this.matches.getOrInsertComputed(key, () => this.search(portable(name), reportFile, roots));
  }

  private search(entry: string, reportFile: string, roots: string[]): PathMatch {
    const rooted = isAbsolute(entry)
      ? []
      : roots.map((root) => this.find(portable(`${root || "."}/${entry}`), reportFile));
    const best = Math.max(0, ...rooted.map(([, segments]) => segments));
    if (best === 0) return this.find(entry, reportFile)[0];

    const matches = rooted.filter(([, segments]) => segments === best).map(([match]) => match);
    const files = matches.flatMap((one) =>
      one.kind === "file" ? [one.file] : one.kind === "ambiguous" ? one.files : [],
    );
    return files.length > 0 ? oneOf(files) : matches[0];
  }

  private find(entry: string, reportFile: string): Scored {
    const exact = isAbsolute(entry) ? this.at(path.resolve(entry)) : this.fromReport(entry, reportFile);
    if (exact) return [exact, EXACT];
    const segments = entry.split("/").filter((segment) => segment !== "" && segment !== "..");
    const ending = `/${segments.join("/")}`;
    const namesakes = this.byBaseName.get(segments.at(-1) ?? "") ?? [];
    if (!isAbsolute(entry) && !this.byAlias.has(entry)) {
      // Relative to a folder that the report does not name.
      const longer = namesakes.filter((file) => file.path.endsWith(ending));
      if (longer.length > 0) return [oneOf(longer), segments.length];
    }
    return segments.includes("node_modules") ? NO_MATCH : this.bySuffix(segments);
  }

  /** A relative path starts at the folder in which the tool ran, which is most often above its report. */
  private fromReport(entry: string, reportFile: string): PathMatch | undefined {
    for (let folder = path.dirname(reportFile); isInside(this.top, folder); folder = path.dirname(folder)) {
      const found = this.at(path.resolve(folder, entry));
      if (found) return found;
      if (folder === this.top) break;
    }
    return this.at(path.resolve(this.project.root, entry));
  }

  /** The longest ending that names anything wins, so `dist/index.js` is never taken for `index.js`. */
  private bySuffix(segments: string[]): Scored {
    for (let start = 0; start < segments.length; start++) {
      const suffix = segments.slice(start).join("/");
      const inPlace = [this.top, this.project.root]
        .filter((folder) => this.exists(path.join(folder, segments[start])))
        .map((folder) => this.at(path.join(folder, suffix)))
        .find(Boolean);
      const aliased = this.byAlias.get(suffix);
      const match = inPlace ?? (aliased && oneOf(aliased));
      if (match) return [match, segments.length - start];
    }
    return NO_MATCH;
  }

  private at(absolute: string): PathMatch | undefined {
    if (!isInside(this.top, absolute)) return undefined;
    const file = this.project.byPath.get(relativeTo(this.project.root, absolute));
    if (file) return { kind: "file", file };
    return existsSync(absolute) ? { kind: "elsewhere", absolute } : undefined;
  }

  private exists(absolute: string): boolean {
    return this.existing.getOrInsertComputed(absolute, existsSync);
  }
}
