import path from "node:path";
import type { Codebase } from "../codebase.js";
import { append } from "../collections.js";
import type { Facts } from "../facts/types.js";
import type { ProjectFile } from "../project/types.js";
import type { EvidenceLevel, ReachKind } from "../report/types/common.js";

/** A test that is related to a source file as a whole, whatever it reaches. */
export interface FileAssociation {
  test: string;
  by: "import" | "same_package" | "name_match";
}

/** Finds, once per file, the tests that import it, share its Go package, or are named after it. */
export function fileAssociations({ graph, project }: Codebase, facts: Facts): (file: ProjectFile) => FileAssociation[] {
  const goTests = new Map<string, string[]>();
  for (const file of project.files) {
    if (file.kind === "test" && file.language === "go") {
      append(goTests, path.posix.dirname(file.path), file.path);
    }
  }
  const isTest = (candidate: string): boolean =>
    project.byPath.get(candidate)?.kind === "test" && graph.indexOf(candidate)?.origin !== "draft";
  const by = (kind: FileAssociation["by"], tests: string[] = []): FileAssociation[] =>
    tests.filter(isTest).map((test) => ({ test, by: kind }));

  const known = new Map<string, FileAssociation[]>();
  return (file) =>
    known.getOrInsertComputed(file.path, () => [
      ...by("import", graph.importersOf(file.path)),
      ...by("same_package", file.language === "go" ? goTests.get(path.posix.dirname(file.path)) : []),
      ...by("name_match", facts.stemMatches.get(file.path)),
    ]);
}

/** The grade that static evidence earns. */
export function staticGrade(reach: ReachKind, associations: () => FileAssociation[]): EvidenceLevel {
  if (reach === "direct" || reach === "indirect") return "B";
  if (reach === "possible") return "C";
  const found = associations();
  if (reach === "none" && found.some(({ by }) => by !== "name_match")) return "C";
  return found.length > 0 ? "D" : "E";
}
