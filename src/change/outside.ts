import { readFileSync } from "node:fs";
import path, { posix } from "node:path";
import glob from "fast-glob";
import type { Codebase } from "../codebase.js";
import { repositoryTop } from "./anchor.js";
import { builtLanguage, isInert, isInTestFolder } from "./file-roles.js";

const MANIFESTS = "{package.json,pyproject.toml,setup.cfg,setup.py,go.mod}";
const TEST_NAME = /[._](?:test|spec)\.\w+$|\/test_[^/]*\.py$/;

interface Neighbour {
  /** Relative to the analysed folder, ending in `/`. */
  dir: string;
  name: string | undefined;
  text: string;
}

/** Tells, for changed files outside the analysed folder, whether its code can depend on them. */
export function outsideJudge(code: Codebase): (file: string) => boolean {
  const neighbours = findNeighbours(code);
  const used = usedNeighbours(code, neighbours);
  const imported = importedOutside(code);
  return (file) => {
    if (!builtLanguage(file) && isInert(file, code.project.classify(file).language !== null)) return false;
    // Lockfiles and shared settings lie in the folders above.
    if (isAbove(`${posix.dirname(file)}/`) || imported.some((folder) => file.startsWith(folder))) return true;
    if (isInTestFolder(file) || TEST_NAME.test(file)) return false;
    const around = neighbours.filter(({ dir }) => file.startsWith(dir) && !isAbove(dir));
    const [home] = around.sort((a, b) => b.dir.length - a.dir.length);
    if (home) return used.has(home);
    // It belongs to a project above. So does the analysed folder, unless that has a manifest of its own.
    return !code.project.workspaces.some(({ dir, manifest }) => dir === "." && manifest && !manifest.startsWith("../"));
  };
}

const isAbove = (dir: string): boolean => /^(?:\.\.\/)+$/.test(dir);

function findNeighbours(code: Codebase): Neighbour[] {
  const { request } = code;
  const top = repositoryTop(code);
  const ignore = ["**/{node_modules,vendor,venv,testdata,fixtures}/**"];
  const options = { cwd: top, ignore, absolute: true, followSymbolicLinks: false, suppressErrors: true };
  return glob
    .sync(`**/${MANIFESTS}`, options)
    .sort()
    .flatMap((manifest) => {
      const dir = `${path.relative(request.root, path.dirname(manifest)).replaceAll(path.sep, "/")}/`;
      if (!dir.startsWith("../")) return [];
      const text = readFileSync(manifest, "utf8");
      const name = /(?:"name"\s*:|\bname\s*=|^module\s)\s*["']?([^\s"',]+)/m.exec(text)?.[1];
      return [{ dir, name: name && normalName(name), text }];
    });
}

const normalName = (name: string): string => name.toLowerCase().replaceAll("_", "-");

/** Those that our projects depend on, directly or not. A manifest that names a package at all counts as using it. */
function usedNeighbours({ project }: Codebase, neighbours: Neighbour[]): Set<Neighbour> {
  const declared = new Set(project.workspaces.flatMap((workspace) => [...workspace.dependencies].map(normalName)));
  const used = new Set(neighbours.filter(({ name }) => name && declared.has(name)));
  for (const { text } of used) {
    const named = new Set(normalName(text).split(/[^\w@/.-]+/));
    for (const other of neighbours) if (other.name && named.has(other.name)) used.add(other);
  }
  return used;
}

/** The outside folders that relative imports and tsconfig aliases lead into. */
function importedOutside({ project, graph }: Codebase): string[] {
  const folders = new Set<string>();
  for (const { path: file } of project.files) {
    const isConfig = /(?:^|\/)[jt]sconfig[\w.-]*\.json$/.test(file);
    const specifiers = isConfig
      ? (project.readText(file)?.match(/(?<=")\.\.\/[^"*]+/g) ?? [])
      : (graph.indexOf(file)?.imports.map((it) => it.specifier) ?? []);
    for (const specifier of specifiers.filter((it) => it.startsWith("../"))) {
      const target = posix.join(posix.dirname(file), specifier);
      if (!target.startsWith("../")) continue;
      // What an imported file imports in turn is unknown, so its whole folder counts.
      const folder = target.endsWith("/") ? target : `${posix.dirname(target)}/`;
      folders.add(isAbove(folder) ? target.replace(/\.\w+$/, "") : folder);
    }
  }
  return [...folders];
}
