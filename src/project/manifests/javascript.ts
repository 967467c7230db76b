import type { Warn } from "../../report/types/common.js";
import { childOf, nameOf, resolveIn } from "../paths.js";
import type { FileTree, Workspace } from "../types.js";
import { bareWorkspace, readData, tableAt, textEntries } from "./data.js";

const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];

export async function readJavaScriptWorkspace(tree: FileTree, dir: string, warn: Warn): Promise<Workspace | null> {
  const manifest = childOf(dir, "package.json");
  if (!tree.has(manifest)) return null;
  const packageJson = tableAt(await readData(tree, manifest, warn));
  // Such a file only tells Node which module system a folder uses.
  if (dir !== "." && Object.keys(packageJson).join() === "type") return null;
  const name = typeof packageJson.name === "string" ? packageJson.name : null;
  const { bin } = packageJson;
  const binaries = typeof bin === "string" ? [[nameOf(name ?? dir), bin]] : textEntries(tableAt(bin));
  return {
    ...bareWorkspace(dir, "javascript", manifest),
    name,
    packageJson,
    dependencies: new Set(DEPENDENCY_FIELDS.flatMap((field) => Object.keys(tableAt(packageJson, field)))),
    binaries: Object.fromEntries(binaries.map(([command, file]) => [command, resolveIn(dir, file)])),
  };
}
