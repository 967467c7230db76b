import path from "node:path";
import type { Codebase } from "../../codebase.js";
import { append } from "../../collections.js";
import { runsAsTest } from "../../project/test-code.js";
import type { ProjectFile } from "../../project/types.js";
import { PathMatcher } from "../path-matcher.js";
import type { TestCaseRecord } from "./junit.js";

const CODE_FILE = /\.([cm]?[jt]sx?|py|go)$/;
const MAX_TITLE_WORDS = 60;

/** A Go test is named by the import path of its package and by its function. */
function goTests({ graph }: Codebase, tests: ProjectFile[]): Map<string, string> {
  const byName = new Map<string, string>();
  for (const { path: file, language, workspace } of tests) {
    if (language !== "go") continue;
    const importPath = path.posix.join(
      workspace.name ?? "",
      path.posix.relative(workspace.dir, path.posix.dirname(file)),
    );
    for (const { name } of graph.symbolsIn(file)) byName.set(`${importPath} ${name}`, file);
  }
  return byName;
}

/** The JS test files that hold each text, of which some are the titles of suites and cases. */
function titleHolders({ project }: Codebase, tests: ProjectFile[]): Map<string, string[]> {
  const holders = new Map<string, string[]>();
  for (const file of tests) {
    if (file.language !== "javascript") continue;
    for (const title of new Set(titlesIn(project.readText(file.path) ?? ""))) {
      append(holders, title, file.path);
    }
  }
  return holders;
}

/** Each text that is the first argument of a call and is followed by another. */
function titlesIn(source: string): string[] {
  const calls = source.matchAll(/\(\s*(["'`])((?:\\.|(?!\1)[^\\\n]){1,400})\1\s*,/g);
  return [...calls].map((call) => call[2].replace(/\\(.)/g, "$1").trim());
}

/** Jest and node:test name no file, but a name ends in the title of its case and starts with that of its suite. */
function byTitle({ name, suites }: TestCaseRecord, holders: Map<string, string[]>): string | undefined {
  const words = name.split(" ").slice(-MAX_TITLE_WORDS);
  const ofSuites = suites.flatMap((suite) => (holders.has(suite) ? [holders.get(suite) ?? []] : []));
  const inSuites = (files: string[]): string[] => files.filter((file) => ofSuites.every((all) => all.includes(file)));
  for (let start = 0; start < words.length; start++) {
    const files = inSuites(holders.get(words.slice(start).join(" ")) ?? []);
    if (files.length > 0) return files.length === 1 ? files[0] : undefined;
  }
  const files = inSuites(ofSuites[0] ?? []);
  return files.length === 1 ? files[0] : undefined;
}

/** Finds the test file of a case by whatever its runner tells. Null unless exactly one fits. */
export function testLocator(code: Codebase): (record: TestCaseRecord) => string | null {
  const matcher = new PathMatcher(code.project);
  const tests = code.project.files.filter(runsAsTest);
  const byGoName = goTests(code, tests);
  let holders: Map<string, string[]> | undefined;

  const byPath = (name: string, report: string): string | undefined => {
    const match = matcher.match(name, report);
    return match.kind === "file" && runsAsTest(match.file) ? match.file.path : undefined;
  };
  /** pytest and unittest give the module, then the classes. A module that failed to load is in the name. */
  const byModule = ({ classname, name, report }: TestCaseRecord): string | undefined => {
    const parts = (classname || name).split(".");
    if (parts.some((part) => /[\s/]/.test(part))) return undefined;
    for (let end = parts.length; end > 0; end--) {
      const found = byPath(`${parts.slice(0, end).join("/")}.py`, report);
      if (found) return found;
    }
    return undefined;
  };

  return (record) => {
    const named = [record.file, record.classname, ...record.suites, record.name].filter(
      (one) => one && CODE_FILE.test(one),
    );
    const found =
      named.map((name) => byPath(name ?? "", record.report)).find(Boolean) ??
      byGoName.get(`${record.classname} ${record.name.split("/")[0]}`) ??
      byModule(record);
    if (found) return found;
    holders ??= titleHolders(code, tests);
    return byTitle(record, holders) ?? null;
  };
}
