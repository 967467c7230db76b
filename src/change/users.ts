import { posix } from "node:path";
import type { Codebase } from "../codebase.js";
import type { CodeSymbol } from "../graph/types.js";
import { type FileIndex, type Import, passesAllOn } from "../languages/file-index.js";
import { parentOf } from "../project/paths.js";
import type { Project } from "../project/types.js";
import { listsModule, type Mention, mentionsIn, ownersMentioning } from "./references.js";

/** The symbols of a file whose code has such a mention. */
export function symbolsMentioning({ graph }: Codebase, path: string, matches: (it: Mention) => boolean): CodeSymbol[] {
  const index = graph.indexOf(path);
  if (!index) return [];
  const owners = new Set([...ownersMentioning(index, matches)].map((owner) => index.definitions[owner]));
  return owners.size === 0 ? [] : graph.symbolsIn(path).filter((symbol) => owners.has(symbol.definition));
}

export interface Users {
  symbols: CodeSymbol[];
  /** The files that import one of the names, and so fail to load without it. */
  importers: string[];
}

/**
 * Who takes these names from a file, also through files that pass them on. The graph cannot say, since it has no
 * edges to types or to what is gone; so this goes by name, among the file's importers.
 */
export function usersOfExports(code: Codebase, path: string, names: ReadonlySet<string>): Users {
  const { graph, project } = code;
  const users: Users = { symbols: [], importers: [] };
  const pending = names.size > 0 ? [{ path, names }] : [];
  const seen = new Set<string>();
  for (const { path: source, names: wanted } of pending) {
    const has = (name: string): boolean => wanted.has(name) || wanted.has("*") || wanted.has("=");
    for (const importer of new Set([...graph.importersOf(source), ...graph.typeImportersOf(source)])) {
      const index = graph.indexOf(importer);
      if (!index) continue;
      const isPython = project.byPath.get(importer)?.language === "python";
      // A Python import spells out its module; any other may be an alias.
      const leadsHere = (specifier: string): boolean =>
        namesFile(specifier, source) ||
        (isPython ? specifier.endsWith(".") : !graph.importsOf(importer).some((other) => namesFile(specifier, other)));
      const holdsModule = !isPython || index.imports.some((imported) => bindsModule(imported, source));
      const matches = (it: Mention): boolean => {
        if (it.kind !== "import") return holdsModule && (it.kind === "member" || it.kind === "global") && has(it.name);
        const { name, specifier } = it.imported;
        return has(name) && leadsHere(specifier) && (name !== "default" || mayLeadTo(specifier, source));
      };
      const taken = index.imports.filter((imported) => matches({ kind: "import", imported }));
      if (taken.some((imported) => !imported.typeOnly)) users.importers.push(importer);
      for (const symbol of symbolsMentioning(code, importer, matches)) users.symbols.push(symbol);

      const passed = isPython ? pythonNames(index, matches, wanted) : reexported(index, matches, wanted);
      const fresh = passed.filter((name) => !seen.has(`${importer}\0${name}`));
      for (const name of fresh) seen.add(`${importer}\0${name}`);
      if (fresh.length > 0) pending.push({ path: importer, names: new Set(fresh) });
    }
  }
  return users;
}

/** Whether a Python import gives the file as a module, or a package that may hold it, or all of its names. */
function bindsModule({ specifier, name }: Import, path: string): boolean {
  return name === "*"
    ? specifier.startsWith(".") || `/${path}`.includes(`/${specifier.split(".")[0]}`)
    : namesFile(name, path);
}

/** The tests that hand a whole module to `Object.keys` or `dir`, as those of a package's public names do. */
export function testsListing({ graph, project }: Codebase, path: string): string[] {
  const barrels = graph.importersOf(path).filter((it) => passesAllOn(graph.indexOf(it)));
  return [path, ...barrels]
    .flatMap((module) => graph.importersOf(module))
    .filter((importer) => {
      const index = project.byPath.get(importer)?.kind === "test" ? graph.indexOf(importer) : undefined;
      return index && listsModule(index);
    });
}

function reexported(index: FileIndex, matches: (it: Mention) => boolean, wanted: ReadonlySet<string>): string[] {
  return index.exports.flatMap(({ name, value }) => {
    const mentions = [...mentionsIn(index, value)];
    const isWholeModule = mentions.some((it) => it.kind === "import" && it.imported.name === "*");
    return isWholeModule ? [...wanted] : mentions.some(matches) ? [name] : [];
  });
}

/** Whatever a Python module imports, others can import from it. */
function pythonNames(index: FileIndex, matches: (it: Mention) => boolean, wanted: ReadonlySet<string>): string[] {
  const hasStar = passesAllOn(index);
  return index.imports.flatMap((imported) => {
    if (imported.name === "*" && !imported.local) return hasStar ? [...wanted] : [];
    return matches({ kind: "import", imported }) ? [imported.local] : [];
  });
}

const stemOf = (name: string): string => posix.basename(name).replace(/\.[^.]*$/, "");

/** Whether an import's last part is this file's name or its folder's. Any package name may lead to any file. */
function mayLeadTo(specifier: string, path: string): boolean {
  return !specifier.startsWith(".") || /(?:^|\/)\.*$/.test(specifier) || namesFile(specifier, path);
}

export function namesFile(specifier: string, path: string): boolean {
  const stem = stemOf(path);
  const name = stem === "index" || stem === "__init__" ? posix.basename(posix.dirname(path)) : stem;
  const last = path.endsWith(".py") ? specifier.slice(specifier.lastIndexOf(".") + 1) : posix.basename(specifier);
  return [name, stem].some((it) => it === last || it === stemOf(last));
}

/** The symbols that name these types of a file, or types that are built from them. */
export function usersOfTypes(
  code: Codebase,
  path: string,
  names: string[],
  isType: (it: CodeSymbol) => boolean,
): CodeSymbol[] {
  const found = new Set<CodeSymbol>();
  const pending = new Map([[path, new Set(names)]]);
  for (const [source, wanted] of pending) {
    pending.delete(source);
    const isLocal = (it: Mention): boolean => (it.kind === "definition" || it.kind === "global") && wanted.has(it.name);
    const local = packageFiles(code, source).flatMap((file) => symbolsMentioning(code, file, isLocal));
    for (const user of [...local, ...usersOfExports(code, source, wanted).symbols]) {
      if (found.has(user)) continue;
      found.add(user);
      if (isType(user))
        pending.set(user.file.path, (pending.get(user.file.path) ?? new Set()).add(user.definition.name));
    }
  }
  return [...found].filter((user) => !isType(user));
}

const goPackages = new WeakMap<Project, Map<string, string[]>>();

/** The files that see a file's names without importing them: itself, and in Go the rest of its folder. */
export function packageFiles({ project }: Codebase, path: string): string[] {
  if (!path.endsWith(".go")) return [path];
  const packages =
    goPackages.get(project) ??
    Map.groupBy(
      [...project.byPath.keys()].filter((it) => it.endsWith(".go")),
      parentOf,
    );
  goPackages.set(project, packages);
  return packages.get(parentOf(path)) ?? [];
}
