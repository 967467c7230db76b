import { exports, imports, type Package } from "resolve.exports";
import { isWithin, relativeTo, resolveIn } from "../../../project/paths.js";
import type { Workspace } from "../../../project/types.js";
import { sourcesOfBuilt } from "./files.js";

const FOLDER_BUILD = /\b(?:babel|swc) (?!-)([\w./-]+) (?:[^&|;,]*? )?(?:-d|--out-dir)[ =]([\w./-]+)/g;

/** Tried in turn. The conditions that name sources come first, since built files are seldom checked in. */
const conditionsFor = (own: string[], isRequired: boolean): string[][] => [
  [...own, "source", "development", "node", isRequired ? "require" : "import"],
  ["node", isRequired ? "import" : "require"],
  ["browser", "import", "types"],
];

/** `@scope/name` or `name`, and the rest as `.` or `./rest`. */
export function splitSpecifier(specifier: string): [name: string, subpath: string] {
  const [name] = /^(?:@[^/]*\/)?[^/]*/.exec(specifier) as RegExpExecArray;
  return [name, `.${specifier.slice(name.length)}`];
}

/** The paths at which to look for `.`, `./sub` or `#name` of a package, with the sources of built files before those. */
export function packageTargets({ dir, packageJson = {} }: Workspace, subpath: string, isRequired = false): string[] {
  // Monorepos make up conditions such as `@scope/source` for their own tools.
  const own =
    JSON.stringify([packageJson.exports, packageJson.imports]).match(/(?<=")[@\w/-]+(?:source|src|dev)(?=":)/g) ?? [];
  const declared = conditionsFor(own, isRequired).flatMap((conditions) => {
    try {
      const lookUp = subpath.startsWith("#") ? imports : exports;
      return lookUp({ name: "", ...packageJson } as Package, subpath, { conditions, unsafe: true }) ?? [];
    } catch {
      // The package does not offer it under these conditions.
      return [];
    }
  });
  const { source, module, main } = packageJson;
  const usual = subpath === "." ? [source, ...(isRequired ? [main, module] : [module, main]), "index"] : [subpath];
  const targets = [...new Set([...declared, ...usual])].filter((one): one is string => typeof one === "string");
  const spelledOut = (target: string): string[] =>
    /^(?:\.\/)?(?:dist|build|out)\//.test(target)
      ? [...sourcesOfBuilt(target), target]
      : [target, ...sourcesOfBuilt(target)];
  return targets.flatMap(spelledOut).map((target) => resolveIn(dir, target));
}

/** Where a file is written that one of the package's scripts compiles to this path, as `babel source -d .` does. */
export function compiledFrom({ dir, packageJson }: Workspace, path: string): string[] {
  return [...JSON.stringify(packageJson?.scripts ?? "").matchAll(FOLDER_BUILD)].flatMap(([, source, output]) => {
    const built = resolveIn(dir, output);
    return isWithin(built, path) ? resolveIn(resolveIn(dir, source), relativeTo(built, path)) : [];
  });
}

/** The subpaths that a package offers; they may hold a `*`. */
export function offeredSubpaths({ packageJson }: Workspace): string[] {
  const offered = packageJson?.exports;
  const keys = offered && typeof offered === "object" ? Object.keys(offered).filter((key) => key.startsWith(".")) : [];
  return keys.length > 0 ? keys : ["."];
}
