import { append, groupBy, words } from "../../collections.js";
import type { Unit } from "../../graph/model.js";
import { guessed } from "../../graph/site.js";
import type { Mention } from "../../graph/term.js";
import { mentionsIn } from "../../graph/term.js";
import { HOLE, type Import, Op, Use } from "../../languages/file-index.js";
import { holePattern } from "../../languages/holes.js";
import { childOf, foldersUpFrom, isWithin, nameOf, parentOf, resolveIn, stemOf } from "../../project/paths.js";
import type { Wiring } from "../wiring.js";

const GLOB_LOADERS = words("glob globEager context");
const FOLDER_LOADERS = /autoload|require-(?:dir|all)|auto-load/;
const LIBRARY_LOADERS = words("import_string import_object load_object resolve_name spec_from_file_location run_path");
const PATH_MAKERS = words("join resolve URL");
/** They are given the name of a file to run. */
const WORKERS = words("Worker SharedWorker fork Piscina Tinypool");

/** Code that loads whatever it finds in a folder. The folders and modules that its file names bound the guess. */
export function wireLoaders(wiring: Wiring): void {
  const { units } = wiring.program;
  const loads = units.flatMap((unit) => computedLoadsIn(wiring, unit));
  const sources = units.filter(({ file }) => file.kind !== "test");
  const byFolder = groupBy(sources, ({ file }) => parentOf(file.path));
  const byPlace = groupBy(sources, ({ file }) => file.path.replace(/(?:\/(?:index|__init__))?\.\w+$/, ""));
  let importers: Map<string, Unit[]> | undefined;
  const importersOf = ({ file }: Unit): Unit[] => {
    importers ??= sourceImporters(wiring);
    return importers.get(file.path) ?? [];
  };
  const strayFilesIn = (unit: Unit): Unit[] => wiring.filesNamedIn(unit).filter((one) => importersOf(one).length === 0);
  // What the rest of a folder imports is a part of it, and no plugin.
  const pluginsNamedIn = (unit: Unit): Unit[] => {
    const named = besideAndNamed(unit, byPlace);
    const isHost = (one: Unit): boolean => parentOf(one.file.path) === parentOf(unit.file.path) && !named.includes(one);
    return named.filter((one) => !importersOf(one).some(isHost));
  };
  for (const [unit, own] of groupBy(loads, ({ owner }) => owner.unit)) {
    const found = [...strayFilesIn(unit), ...inFoldersNamed(unit, byFolder), ...pluginsNamedIn(unit)];
    for (const load of own) loadAll(wiring, load, found);
  }
  for (const [unit, calls] of groupBy(callsOfLoaders(wiring, loads), ({ owner }) => owner.unit)) {
    const found = pluginsNamedIn(unit);
    for (const call of calls) loadAll(wiring, call, found);
  }
  for (const unit of units.filter(({ file }) => file.language === "javascript")) {
    for (const call of wiring.calls(unit, GLOB_LOADERS)) loadAll(wiring, call, globbed(wiring, call));
    for (const call of wiring.calls(unit, WORKERS)) loadAll(wiring, call, wiring.filesNamedIn(unit));
    // A library may be given the path of a file, and load it.
    for (const call of unit.isTest ? [] : wiring.calls(unit, PATH_MAKERS)) {
      const last = call.term.args.findLast(({ text }) => text !== undefined)?.text ?? "";
      const given = /\.[cm]?[jt]s$/.test(last) ? strayFilesIn(unit) : [];
      loadAll(
        wiring,
        call,
        given.filter(({ file }) => stemOf(file.path) === stemOf(last)),
      );
    }
  }
}

function computedLoadsIn({ evaluator }: Wiring, unit: Unit): Mention[] {
  const isComputed = ({ specifier }: Import): boolean => specifier === HOLE || FOLDER_LOADERS.test(specifier);
  const { imports } = unit.index;
  const loads = imports.some(isComputed) ? mentionsIn(evaluator, unit, Use.Load) : [];
  return loads.filter(({ term }) => isComputed(imports[unit.first(term.id)]));
}

/** The calls of functions that may load what they are given the name of: the project's own, and those of libraries. */
function callsOfLoaders(wiring: Wiring, loads: Mention[]): Mention[] {
  const own = new Set(loads.map(({ owner }) => owner).filter(({ definition }) => definition.parameters?.length));
  const names = new Set([...own].map(({ name }) => name));
  return wiring.program.units.flatMap((unit) => [
    ...(unit.isTest ? [] : wiring.calls(unit, names)).filter(({ term }) =>
      term.inner.definitions().some((fn) => own.has(fn)),
    ),
    ...(unit.file.language === "python" ? wiring.calls(unit, LIBRARY_LOADERS) : []),
  ]);
}

/** The modules whose names a file spells, in its own folder or in one there whose name it spells too. */
function besideAndNamed(unit: Unit, byPlace: Map<string, Unit[]>): Unit[] {
  const own = parentOf(unit.file.path);
  const names = [...unit.texts].filter((text) => /^[\w-]+$/.test(text));
  const folders = new Set([...unit.texts].flatMap((text) => /([\w-]+)[./]\0?$/.exec(text)?.[1] ?? []));
  return [own, ...[...folders].map((folder) => childOf(own, folder))]
    .flatMap((folder) => names.flatMap((name) => byPlace.get(childOf(folder, name)) ?? []))
    .filter((one) => one !== unit && one.semantics === unit.semantics);
}

/** For each path, the source files that import it. */
function sourceImporters({ program }: Wiring): Map<string, Unit[]> {
  const importers = new Map<string, Unit[]>();
  for (const unit of program.units.filter(({ isTest }) => !isTest)) {
    for (const importId of unit.index.imports.keys())
      for (const path of program.resolution(unit, importId).loads) append(importers, path, unit);
  }
  return importers;
}

function loadAll(wiring: Wiring, mention: Mention, units: Unit[]): void {
  for (const unit of units) wiring.handOut(guessed(wiring.siteOf(mention)), unit);
}

/** `import.meta.glob("./pages/*.ts")` and `require.context("./pages")`. */
function globbed({ program }: Wiring, { term }: Mention): Unit[] {
  const { unit, args, inner } = term;
  const isMeta = inner.op === Op.Member && (inner.inner.op === Op.Unknown || inner.inner.name === "require");
  const written = isMeta && args[0] ? [args[0], ...args[0].items].flatMap((one) => one.text ?? []) : [];
  const patterns = written.map((glob) => {
    const path = glob.startsWith("/")
      ? resolveIn(unit.file.workspace.dir, `.${glob}`)
      : resolveIn(parentOf(unit.file.path), glob);
    return holePattern(path.replace(/\*\*\/?|\*|\{[^}]*\}/g, HOLE), inner.name === "context" ? "/.*" : "");
  });
  return patterns.length === 0
    ? []
    : program.units.filter(({ file }) => file.kind !== "test" && patterns.some((one) => one.test(file.path)));
}

/** The code in the folders whose paths a file spells, or whose names if they are beside or above it; else its own, if it is the index of that. */
function inFoldersNamed({ file, index, texts, semantics }: Unit, byFolder: Map<string, Unit[]>): Unit[] {
  const own = parentOf(file.path);
  const above = new Set(foldersUpFrom(own).filter((folder) => isWithin(file.workspace.dir, folder)));
  const names = new Set(
    [...texts].flatMap((text) => (/\s/.test(text) ? [] : (text.match(/^[\w-]+(?=\/)|[\w-]+(?=\W*$)/g) ?? []))),
  );
  const paths = new Set(
    [...texts]
      .filter(
        (text) => /^[\w./-]+$/.test(text) && text.includes("/") && !index.imports.some((one) => one.specifier === text),
      )
      .flatMap((text) => [resolveIn(own, text), resolveIn(file.workspace.dir, text)]),
  );
  const isNamed = (folder: string): boolean =>
    !above.has(folder) && (paths.has(folder) || (names.has(nameOf(folder)) && above.has(parentOf(folder))));
  const folders = [...byFolder.keys()].filter((folder) => foldersUpFrom(folder).some(isNamed));
  const listsItself = /(?:^|\/)(?:index|__init__)\.\w+$/.test(file.path);
  const units = (folders.length === 0 && listsItself ? [own] : folders).flatMap((folder) => byFolder.get(folder) ?? []);
  return units.filter((unit) => unit.semantics === semantics);
}
