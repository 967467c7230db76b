import type { Term } from "../../../graph/term.js";
import { isWithin, parentOf, relativeTo, resolveIn } from "../../../project/paths.js";
import type { Wiring } from "../../wiring.js";
import { joinPaths } from "./paths.js";

/** The plugins that `register(autoload, { dir })` loads, each with the prefix that its folder gives it. */
export function autoloaded(
  wiring: Wiring,
  { unit, args: [plugin, options] }: Term,
): { plugin: Term; prefix: string }[] {
  const written = options?.get("dir")?.args.flatMap((arg) => arg.text ?? []) ?? [];
  if (written.length === 0 || !plugin.origin()?.includes("autoload")) return [];
  const folder = resolveIn(parentOf(unit.file.path), written.join("/"));
  const base = options.get("options")?.get("prefix")?.text ?? "";
  const usesFolders = options.get("dirNameRoutePrefix")?.literal !== "false";
  return wiring.program.units
    .filter(({ file, isTest }) => !isTest && isWithin(folder, file.path))
    .flatMap((found) => {
      const exported = (name: string): Term[] =>
        found.index.exports.filter((one) => one.name === name).map(({ value }) => wiring.term(found, value));
      // A folder whose name starts with `_` is a parameter.
      const below = parentOf(relativeTo(folder, found.file.path))
        .replace(/^\.$/, "")
        .replace(/(?<=^|\/)_/g, ":");
      const own = exported("autoPrefix")[0]?.texts()[0] ?? (usesFolders && below ? `/${below}` : "");
      return [...exported("default"), ...exported("=")].map((one) => ({ plugin: one, prefix: joinPaths(base, own) }));
    });
}
