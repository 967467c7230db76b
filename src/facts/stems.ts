import { posix } from "node:path";
import { words } from "../collections.js";
import type { ProjectFile } from "../project/types.js";
import type { TestInsightFacts } from "./contract.js";

const TEST_AFFIX = /^tests?_|[._-](?:e2e-spec|tests?|spec|e2e|cy)$|(?<=[a-z\d])(?:Tests?|IT|Spec)$/;
/** Folders that tell tests from source, and so say nothing of which source a test mirrors. */
const LAYOUT_FOLDERS = words("src lib source main test tests __tests__ spec specs unit");

function stemOf({ path, language }: ProjectFile): string {
  const name = path.slice(path.lastIndexOf("/") + 1, path.lastIndexOf("."));
  return `${language === "kotlin" ? "java" : language} ${name}`;
}

const foldersOf = (path: string): string[] =>
  path
    .split("/")
    .filter((it) => !LAYOUT_FOLDERS.has(it))
    .slice(0, -1);

/** Pairs each test with the source file of its name: of several, the one that it mirrors, and never by a guess. */
export function matchStems(files: ProjectFile[]): TestInsightFacts["test_files"] {
  const sources = files.filter((file) => file.language && (file.kind === "source" || file.kind === "generated"));
  const byStem = Map.groupBy(sources, stemOf);
  const byFolder = Map.groupBy(sources, (file) => `${posix.dirname(file.path)} ${stemOf(file)}`);
  const byMirror = Map.groupBy(sources, (file) => `${foldersOf(file.path).join("/")} ${stemOf(file)}`);
  const byParent = Map.groupBy(
    sources,
    (file) => `${file.workspace.dir} ${foldersOf(file.path).at(-1)} ${stemOf(file)}`,
  );
  const byProject = Map.groupBy(sources, (file) => `${file.workspace.dir} ${stemOf(file)}`);

  return files.flatMap((test) => {
    if (test.kind !== "test") return [];
    const stem = stemOf(test).replace(/(?<= ).*/, (name) => name.replace(TEST_AFFIX, ""));
    const folders = foldersOf(test.path);
    const choices = [byFolder.get(`${posix.dirname(test.path)} ${stem}`)];
    // A Go test belongs to its own folder.
    if (test.language !== "go") {
      choices.push(
        byMirror.get(`${folders.join("/")} ${stem}`),
        byParent.get(`${test.workspace.dir} ${folders.at(-1)} ${stem}`),
        byProject.get(`${test.workspace.dir} ${stem}`),
        byStem.get(stem),
      );
    }
    const match = choices.find((candidates) => candidates?.length === 1);
    return match ? [{ test_file: test.path, target_file: match[0].path }] : [];
  });
}
