import { parse } from "jsonc-parser";
import { isTable, tableAt, textsOf } from "../../../project/manifests/data.js";
import { childOf, parentOf, resolveIn } from "../../../project/paths.js";
import type { Project } from "../../../project/types.js";

/** What a `tsconfig.json` or `jsconfig.json` says about imports. Paths are relative to the analysed folder. */
export interface CompilerSettings {
  baseUrl?: string;
  /** The folder that `paths` are relative to, unless there is a `baseUrl`. */
  pathsFolder?: string;
  paths?: Record<string, unknown>;
  jsxImportSource?: string;
}

export class CompilerConfigs {
  private readonly byFile = new Map<string, { settings: CompilerSettings; references: string[] }>();
  private readonly byFolder = new Map<string, CompilerSettings[]>();

  /** `inPackage` finds a file of a workspace package by its specifier. */
  constructor(
    private readonly project: Project,
    private readonly inPackage: (specifier: string) => string | undefined,
  ) {}

  /** The settings that may hold in a folder, nearest first. Tests are often left to a config that is only referenced. */
  in(folder: string): CompilerSettings[] {
    return this.byFolder.getOrInsertComputed(folder, () => {
      const own = ["tsconfig.json", "jsconfig.json"]
        .map((name) => childOf(folder, name))
        .filter((path) => this.project.byPath.has(path))
        .flatMap((path) => [path, ...this.read(path).references.filter((one) => parentOf(one) === folder)])
        .map((path) => this.read(path).settings);
      const outer = folder === "." ? [] : this.in(parentOf(folder));
      // Folders that add nothing share one list, by which they share what their imports resolve to.
      const added = own.filter((settings) => !isSame(settings, outer[0]));
      return added.length === 0 ? outer : [...own, ...outer];
    });
  }

  private read(path: string): { settings: CompilerSettings; references: string[] } {
    const known = this.byFile.get(path);
    if (known) return known;
    const settings: CompilerSettings = {};
    const config = { settings, references: [] as string[] };
    // It is registered before its bases are read, since they may lead back to it.
    this.byFile.set(path, config);
    const folder = parentOf(path);
    const json = tableAt(parse(this.project.readText(path) ?? "", [], { allowTrailingComma: true }));
    for (const base of textsOf(json.extends)) {
      const found = this.find(base.startsWith(".") ? resolveIn(folder, base) : this.inPackage(base));
      if (found) Object.assign(settings, this.read(found).settings);
    }
    const { baseUrl, paths, jsxImportSource } = tableAt(json, "compilerOptions");
    if (typeof baseUrl === "string") settings.baseUrl = resolveIn(folder, baseUrl);
    if (isTable(paths)) Object.assign(settings, { paths, pathsFolder: folder });
    if (typeof jsxImportSource === "string") settings.jsxImportSource = jsxImportSource;
    config.references = [json.references]
      .flat()
      .flatMap((one) => textsOf(tableAt(one).path))
      .flatMap((one) => this.find(resolveIn(folder, one)) ?? []);
    return config;
  }

  private find(path: string | undefined): string | undefined {
    if (path === undefined) return undefined;
    return [path, `${path}.json`, childOf(path, "tsconfig.json")].find((one) => this.project.byPath.has(one));
  }
}

const isSame = (one: CompilerSettings, other: CompilerSettings = {}): boolean =>
  one.paths === other.paths && one.baseUrl === other.baseUrl && one.jsxImportSource === other.jsxImportSource;

/** Where `paths` sends a specifier: an exact key wins, then the pattern with the longest prefix. */
export function mappedPaths({ paths, baseUrl, pathsFolder }: CompilerSettings, specifier: string): string[] {
  if (!paths) return [];
  let key = Object.hasOwn(paths, specifier) ? specifier : undefined;
  let matched = "";
  let longest = key === undefined ? -1 : Number.POSITIVE_INFINITY;
  for (const pattern of key === undefined ? patternsOf(paths) : []) {
    const [prefix, suffix] = pattern;
    if (prefix.length <= longest || !specifier.startsWith(prefix) || !specifier.endsWith(suffix)) continue;
    key = pattern.join("*");
    longest = prefix.length;
    matched = specifier.slice(prefix.length, specifier.length - suffix.length);
  }
  const targets = key === undefined ? [] : textsOf(paths[key]);
  return targets.map((target) => resolveIn(baseUrl ?? pathsFolder ?? ".", target.split("*").join(matched)));
}

const patterns = new WeakMap<object, string[][]>();

function patternsOf(paths: object): string[][] {
  if (!patterns.has(paths))
    patterns.set(
      paths,
      Object.keys(paths)
        .map((key) => key.split("*"))
        .filter((parts) => parts.length === 2),
    );
  return patterns.get(paths) as string[][];
}
