import type { FileIndex } from "../languages/file-index.js";
import { indexFile } from "../languages/index.js";
import type { Warn } from "../report/types/common.js";
import type { Request } from "../request/types.js";
import type { Project, ProjectFile } from "./types.js";

export interface IndexedProject {
  indexes: Map<string, FileIndex>;
  parsed: number;
  cached: number;
}

export function isIndexable({ language, kind }: ProjectFile): boolean {
  const parsed = language === "javascript" || language === "python" || language === "go";
  return parsed && kind !== "vendored" && kind !== "docs" && kind !== "other";
}

export async function indexProject(project: Project, request: Request, warn: Warn): Promise<IndexedProject> {
  const indexes = new Map<string, FileIndex>();
  for (const { path } of project.files.filter(isIndexable)) {
    request.signal?.throwIfAborted();
    const text = project.readText(path);
    if (text === null) {
      warn({ code: "parse_failed", message: "The file cannot be read.", path });
      continue;
    }
    const index = await indexFile(path, text);
    if (index.failure) warn({ code: "parse_failed", message: index.failure, path });
    indexes.set(path, index);
  }
  return { indexes, parsed: indexes.size, cached: 0 };
}
