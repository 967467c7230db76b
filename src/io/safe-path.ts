import { existsSync, lstatSync, statSync } from "node:fs";
import path from "node:path";
import { OutputError } from "../errors.js";
import { isInside, realPath, relativeTo } from "../request/paths.js";

/**
 * Refuses a path at which a write would land elsewhere than it seems to. The user's own links are followed; a link
 * in the analysed folder `root` is untrusted, and may not lead out of it.
 */
export function assertSafePath(root: string, file: string): void {
  const refuse = (fault: string): never => {
    throw new OutputError(
      "unsafe_output",
      `Cannot write ${file}: ${fault}. Choose another --output; - is standard output.`,
    );
  };
  const folders: string[] = [];
  for (let folder = path.dirname(file); folder !== folders[0]; folder = path.dirname(folder)) folders.unshift(folder);

  for (const folder of folders) {
    if (!lstatSync(folder, { throwIfNoEntry: false })) break;
    if (!existsSync(folder) || !statSync(folder).isDirectory()) refuse(`${folder} is not a folder`);
    if (isInside(root, realPath(path.dirname(folder))) && !isInside(root, realPath(folder))) {
      refuse(`${folder} is a symbolic link out of the analysed folder`);
    }
  }
  if (/(^|\/)\.git(\/|$)/i.test(relativeTo(root, realPath(file)))) refuse("it is inside Git's own folder");

  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (stats?.isSymbolicLink()) refuse("it is a symbolic link");
  if (stats && !stats.isFile()) refuse("it is not a regular file");
}
