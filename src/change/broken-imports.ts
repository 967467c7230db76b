import { existsSync } from "node:fs";
import path from "node:path";
import type { Codebase } from "../codebase.js";
import type { BrokenImport } from "../graph/types.js";
import type { ChangedFile } from "./types.js";

/** What a build or a generator writes is missing from a fresh checkout, and no fault of the importer. */
const BUILT =
  /(?:^|[/._-])(?:dist|build|out|target|gen|generated|codegen|node_modules|_?version|pb2|pb2_grpc|\+types|\$types)(?:$|[/._-])|(?:^|\/)\.\w[^/]*\//;

export function removedPaths(files: ChangedFile[]): Set<string> {
  return new Set(files.filter((it) => it.status === "deleted" || it.status === "renamed").map((it) => it.oldPath));
}

/** Warns of imports that lead nowhere, once for each file that has some. */
export function warnOfBrokenImports(code: Codebase, changedFiles: ChangedFile[]): void {
  const removed = removedPaths(changedFiles);
  const lostTarget = (broken: BrokenImport): string | undefined => broken.candidates.find((it) => removed.has(it));
  const faults = code.graph.brokenImports.filter((broken) => lostTarget(broken) || isFault(code, broken));
  for (const [file, imports] of Map.groupBy(faults, (broken) => broken.path)) {
    const parts = imports.map((broken) => {
      const target = lostTarget(broken);
      const outcome = target ? `but this change removes ${target}` : "which leads to no file";
      return `Line ${broken.line} imports "${broken.specifier}", ${outcome}.`;
    });
    code.warn({ code: "broken_import", message: [...new Set(parts)].join(" "), path: file });
  }
}

function isFault({ project }: Codebase, { path: file, specifier, candidates }: BrokenImport): boolean {
  const importer = project.byPath.get(file);
  // Samples and fixtures are often fragments, or broken on purpose.
  if (!importer || importer.auxiliary || (importer.kind !== "source" && importer.kind !== "test")) return false;
  if (BUILT.test(specifier)) return false;
  const onDisk = (name: string): boolean => existsSync(path.join(project.root, name));
  // It is there, but ignored or excluded.
  if (candidates.some(onDisk)) return false;
  // A whole folder that is missing has not been built or fetched; a wrong name leaves its folder in place.
  return candidates.some((candidate) => onDisk(path.dirname(candidate)) && path.dirname(candidate) !== "");
}
