import { append, groupBy, words } from "../../collections.js";
import type { Unit } from "../../graph/model.js";
import { guessed, type Site } from "../../graph/site.js";
import type { Mention } from "../../graph/term.js";
import { mentionsIn } from "../../graph/term.js";
import { HOLE, Op, Use } from "../../languages/file-index.js";
import { holePattern } from "../../languages/holes.js";
import { foldersUpFrom, isWithin, nameOf, parentOf, resolveIn } from "../../project/paths.js";
import type { Wiring } from "../wiring.js";

const GLOB_LOADERS = words("glob globEager context");
const FOLDER_LOADERS = /autoload|require-(?:dir|all)|auto-load/;
/** They are given the name of a file to run. */
const WORKERS = words("Worker SharedWorker fork Piscina Tinypool");

/** Code that loads whatever it finds in a folder. The folders that its file names bound the guess. */
export function wireLoaders(wiring: Wiring): void {
  let byFolderName: Map<string, Unit[]> | undefined;
  let imported: Set<string> | undefined;
  for (const unit of wiring.program.units) {
    const { imports } = unit.index;
    if (unit.file.language === "javascript") {
      for (const call of wiring.calls(unit, GLOB_LOADERS)) loadAll(wiring, call, globbed(wiring, call));
      for (const call of wiring.calls(unit, WORKERS)) loadAll(wiring, call, wiring.filesNamedIn(unit));
    }
    if (!imports.some(({ specifier }) => specifier === HOLE || FOLDER_LOADERS.test(specifier))) continue;
    byFolderName ??= groupBy(
      wiring.program.units.filter(({ file }) => file.kind !== "test"),
      ({ file }) => parentOf(file.path),
    );
    const loads = mentionsIn(wiring.evaluator, unit, Use.Load).filter(({ term }) => {
      const { specifier } = imports[unit.first(term.id)];
      return specifier === HOLE || FOLDER_LOADERS.test(specifier);
    });
    imported ??= importedBySource(wiring);
    const found = [
      ...wiring.filesNamedIn(unit).filter(({ file }) => !imported?.has(file.path)),
      ...inFoldersNamed(unit, byFolderName),
    ];
    for (const load of loads) loadAll(wiring, load, found);
  }
}

/** A test that names a folder of sample code, as a plugin's or a template's, may have that code loaded. */
export function wireSampleFolders(wiring: Wiring): void {
  const samples = new Map<string, Unit[]>();
  for (const unit of wiring.program.units) {
    if (unit.file.kind !== "support") continue;
    for (const folder of foldersUpFrom(parentOf(unit.file.path))) append(samples, folder, unit);
  }
  for (const test of samples.size > 0 ? wiring.tests : []) {
    const { path, workspace } = test.unit.file;
    const site = guessed(wiring.startOf(test));
    for (const text of test.unit.texts) {
      if (!/^[\w.-]+\/[\w./-]+$/.test(text) || test.unit.index.imports.some(({ specifier }) => specifier === text))
        continue;
      const folders = [workspace.dir, parentOf(path)].map((from) => resolveIn(from, text.replace(/\/$/, "")));
      const named = folders.filter((folder) => !isWithin(folder, path)).flatMap((folder) => samples.get(folder) ?? []);
      for (const unit of named.filter(({ semantics }) => semantics === test.unit.semantics && !semantics.isStatic)) {
        wiring.load(site, unit.file.path);
        wiring.linker.escapes.module(site, unit.module);
      }
    }
  }
}

function importedBySource({ program }: Wiring): Set<string> {
  const sources = program.units.filter((unit) => !unit.isTest);
  return new Set(
    sources.flatMap((unit) => unit.index.imports.flatMap((_, importId) => program.resolution(unit, importId).loads)),
  );
}

function loadAll(wiring: Wiring, mention: Mention, units: Unit[]): void {
  const site: Site = guessed(wiring.siteOf(mention));
  for (const unit of units) {
    wiring.load(site, unit.file.path);
    wiring.linker.escapes.module(site, unit.module);
  }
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
