import { childOf } from "../paths.js";
import type { FileTree, Workspace } from "../types.js";
import { bareWorkspace } from "./data.js";

/** Every `go.mod` is a workspace, so the modules of a `go.work` file are found without reading it. */
export function readGoWorkspace(tree: FileTree, dir: string): Workspace | null {
  const manifest = childOf(dir, "go.mod");
  const text = tree.readText(manifest);
  if (text === null) return null;
  const required = text.matchAll(/^[ \t]*(?:require[ \t]+)?"?([\w.~/-]+)"?[ \t]+v\d\S*[ \t]*(?:\/\/.*)?\r?$/gm);
  return {
    ...bareWorkspace(dir, "go", manifest),
    name: /^[ \t]*module\b[\s("`]+([^\s"`)]+)/m.exec(text)?.[1] ?? null,
    dependencies: new Set(Array.from(required, (match) => match[1])),
  };
}
