import { posix } from "node:path";
import type { Codebase } from "../codebase.js";
import { packageVersion } from "../package.js";
import type { ProjectFile } from "../project/types.js";
import type { EntryPoint } from "../report/types/target.js";
import {
  type ChangeImpactFacts,
  type Envelope,
  MAX_IMPACT_DEPTH,
  type RepositoryScan,
  SCHEMA,
  type Scanner,
} from "./contract.js";
import { matchStems } from "./stems.js";

const ENTRY_TYPES: Record<EntryPoint["kind"], string> = {
  route: "web",
  page: "web",
  command: "cli",
  task: "worker",
  schedule: "scheduler",
};

/** Answers the scanner's calls from our own index, so that nothing is read or parsed twice. */
export function builtinScanner(code: Codebase): Scanner {
  const envelope: Envelope = {
    schema_version: SCHEMA.version,
    analysis_schema: SCHEMA,
    tool: { name: "builtin", version: packageVersion },
  };
  const sources = code.project.files.filter((file) => file.kind === "source");
  return {
    scanRepository: async () => ({
      ...envelope,
      limits: { truncated: false, warnings: [] },
      modules: modules(sources),
      entry_points: entryPoints(code, sources),
      run_methods: runMethods(code),
    }),
    getTestInsightFacts: async () => ({ ...envelope, test_files: matchStems(code.project.files) }),
    getChangeImpactFacts: async ({ git }) => ({
      ...envelope,
      impacted_files: impactedFiles(
        code,
        git.changedFiles.map((file) => file.new_path),
      ),
    }),
  };
}

/** In a monorepo each project is a module; in a single project, each of its top folders, looking through `src`. */
function modules(sources: ProjectFile[]): RepositoryScan["modules"] {
  const folderOf = ({ path, workspace }: ProjectFile): string => {
    if (workspace.dir !== ".") return workspace.dir;
    return path.match(/^(?:(?:src|lib|pkg|internal|cmd)\/)?[^/]+(?=\/)/)?.[0] ?? ".";
  };
  return [...Map.groupBy(sources, folderOf)].map(([path, files]) => {
    const { workspace } = files[0];
    const name = (workspace.dir === path && workspace.name) || (path === "." ? "root" : posix.basename(path));
    return { name, path, file_count: files.length };
  });
}

function entryPoints({ project, graph }: Codebase, sources: ProjectFile[]): RepositoryScan["entry_points"] {
  const found = new Map<string, { type: string; path: string }>();
  const add = (type: string, path: string): void => void found.set(`${type} ${path}`, { type, path });
  for (const workspace of project.workspaces) {
    for (const binary of Object.values(workspace.binaries)) {
      const module = binary.split(":")[0].replaceAll(".", "/");
      const modules = workspace.importRoots.flatMap((root) => [
        `${root}/${module}.py`,
        `${root}/${module}/__init__.py`,
      ]);
      const candidates = workspace.language === "python" ? modules : [posix.join(workspace.dir, binary), binary];
      const path = candidates.map((it) => posix.normalize(it)).find((it) => project.byPath.has(it));
      if (path) add("cli", path);
    }
  }
  for (const { path, auxiliary } of sources) {
    if (auxiliary) continue;
    const isMainPackage = graph.indexOf(path)?.packageName === "main";
    if (path.endsWith("__main__.py")) add("cli", path);
    for (const { entry, name } of graph.symbolsIn(path)) {
      if (entry) add(ENTRY_TYPES[entry.kind], path);
      else if (isMainPackage && name === "main") add("cli", path);
    }
  }
  return [...found.values()];
}

function runMethods({ project }: Codebase): RepositoryScan["run_methods"] {
  return project.workspaces.flatMap(({ packageJson, manifest }) =>
    Object.entries(packageJson?.scripts ?? {}).flatMap(([name, command]) =>
      typeof command === "string" && manifest ? [{ name, command, source: manifest, type: "script" }] : [],
    ),
  );
}

function impactedFiles({ graph }: Codebase, changed: string[]): ChangeImpactFacts["impacted_files"] {
  const seen = new Set(changed);
  const found = changed.map((path) => ({ path, via: path, depth: 0 }));
  for (const { path: via, depth } of found) {
    if (depth === MAX_IMPACT_DEPTH) break;
    for (const path of graph.importersOf(via)) {
      if (!seen.has(path)) found.push({ path, via, depth: depth + 1 });
      seen.add(path);
    }
  }
  return found.slice(changed.length);
}
