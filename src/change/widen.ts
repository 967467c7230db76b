import { posix } from "node:path";
import type { Codebase } from "../codebase.js";
import { append } from "../collections.js";
import { isWithin } from "../project/paths.js";
import { runsAsTest } from "../project/test-code.js";
import type { Workspace } from "../project/types.js";
import type { SourceLanguage } from "../report/types/common.js";
import type { Ledger } from "./ledger.js";

/** A changed file whose effect cannot be traced. */
export interface Untraceable {
  path: string;
  /** Null when code of any language may depend on it. */
  language: SourceLanguage | null;
  /** It bears only on its own project's tests, not on those who depend on the project. */
  isLocal: boolean;
}

const NAMED_FILES = 3;

/** Selects every test of the projects that these files can affect, and says so. */
export function widen(ledger: Ledger, files: Untraceable[]): void {
  if (files.length === 0) return;
  const { code } = ledger;
  const dependents = dependentsOf(code);
  const causes = new Map<Workspace, string[]>();
  for (const group of Map.groupBy(files, (it) => `${posix.dirname(it.path)} ${it.language} ${it.isLocal}`).values()) {
    const affected = new Set(projectsAround(code, group[0]));
    if (!group[0].isLocal)
      for (const project of affected) for (const it of dependents.get(project) ?? []) affected.add(it);
    for (const project of affected) for (const { path } of group) append(causes, project, path);
  }

  const tests = Map.groupBy(code.project.files.filter(runsAsTest), (file) => file.workspace);
  const widened = new Set<string>();
  let count = 0;
  for (const [project, paths] of causes) {
    const selected = tests.get(project)?.map((test) => test.path) ?? [];
    ledger.tests(selected, "should", `may depend on ${listOf(paths)}, whose effect cannot be traced`);
    if (selected.length > 0) for (const path of paths) widened.add(path);
    count += selected.length;
  }
  if (count === 0) return;
  const paths = [...widened];
  const outcome = count === 1 ? "the 1 test file that it can affect" : `all ${count} test files that it can affect`;
  const message = `The change to ${listOf(paths)} cannot be traced to functions, so ${outcome} should run.`;
  code.warn({ code: "selection_widened", message, ...(paths.length === 1 && { path: paths[0] }) });
}

function listOf(paths: string[]): string {
  const more = paths.length - NAMED_FILES;
  return paths.slice(0, NAMED_FILES).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** The nearest project above the file and those beside or below it, which a lockfile or shared config serves. */
function projectsAround({ project }: Codebase, { path, language }: Untraceable): Workspace[] {
  const isJvm = (it: string | null): boolean => it === "java" || it === "kotlin";
  const speaks = (it: Workspace): boolean =>
    !language || it.language === language || (isJvm(language) && isJvm(it.language));
  const all = project.workspaces.filter(speaks);
  if (path.startsWith("../")) return all;
  const depth = (it: Workspace): number => (it.dir === "." ? 0 : it.dir.length);
  const above = all.filter((it) => isWithin(it.dir, path));
  const withTests = new Set(project.files.flatMap((file) => (runsAsTest(file) ? [file.workspace] : [])));
  const nearest = above.toSorted((a, b) => depth(b) - depth(a));
  if (nearest.length === 0) return all;
  // A sample project inside a fixture folder has no tests of its own: those of the project around it use it.
  const isFixture = /(?:^|\/)(?:tests?|__tests__|_*fixtures?_*|testdata|e2e)\//.test(`${nearest[0].dir}/`);
  const home = (isFixture && nearest.find((it) => withTests.has(it))) || nearest[0];
  const folder = posix.dirname(path);
  const own = above.filter((it) => depth(it) >= depth(home));
  const below = all.filter((it) => isWithin(own.some((one) => withTests.has(one)) ? folder : home.dir, it.dir));
  return [...own, ...below];
}

/** Which projects declare each project as a dependency, or import from it. */
function dependentsOf({ project, graph }: Codebase): Map<Workspace, Set<Workspace>> {
  const dependents = new Map<Workspace, Set<Workspace>>();
  const link = (used: Workspace, user: Workspace): void =>
    void dependents.getOrInsertComputed(used, () => new Set()).add(user);
  const byName = Map.groupBy(project.workspaces, (it) => it.name?.toLowerCase());
  for (const user of project.workspaces) {
    for (const name of user.dependencies) for (const used of byName.get(name.toLowerCase()) ?? []) link(used, user);
  }
  for (const { path, workspace, kind } of project.files) {
    if (kind !== "source" && kind !== "generated") continue;
    for (const importer of graph.importersOf(path))
      link(workspace, project.byPath.get(importer)?.workspace ?? workspace);
  }
  return dependents;
}
