import { append } from "../../collections.js";
import type { Unit } from "../../graph/model.js";
import { unitsNamed } from "../../graph/program.js";
import { childOf, foldersUpFrom, isWithin, nameOf, parentOf, resolveIn } from "../../project/paths.js";
import type { Wiring } from "../wiring.js";

/** The files that code may load by a computed name, going by the texts in its own file. */
export class Loadables {
  private readonly sources: Unit[];
  private byFolder: Map<string, Unit[]> | undefined;
  private byPlace: Map<string, Unit[]> | undefined;
  private importers: Map<string, Unit[]> | undefined;

  constructor(private readonly wiring: Wiring) {
    this.sources = wiring.program.units.filter(({ file }) => file.kind !== "test");
  }

  /** The files whose paths it spells, and that no source imports. */
  strayFiles(unit: Unit): Unit[] {
    return this.wiring.filesNamedIn(unit).filter((one) => this.importersOf(one).length === 0);
  }

  /** The files whose specifiers it has as texts, as in a table, and not in its own imports. */
  listedFiles(unit: Unit): Unit[] {
    if (unit.file.language !== "javascript") return [];
    const imported = new Set(unit.index.imports.map(({ specifier }) => specifier));
    const listed = [...unit.texts].filter((text) => /^\.\.?\/[\w./-]*\w$/.test(text) && !imported.has(text));
    return listed.flatMap((text) => unitsNamed(unit, text));
  }

  /** The modules whose names it spells, in its own folder or in one there whose name it spells too. */
  plugins(unit: Unit): Unit[] {
    const own = parentOf(unit.file.path);
    const names = [...unit.texts].filter((text) => /^[\w-]+$/.test(text));
    const folders = new Set([...unit.texts].flatMap((text) => /([\w-]+)[./]\0?$/.exec(text)?.[1] ?? []));
    const named = [own, ...[...folders].map((folder) => childOf(own, folder))]
      .flatMap((folder) => names.flatMap((name) => this.modulesAt(childOf(folder, name))))
      .filter((one) => one !== unit && one.semantics === unit.semantics);
    // What the rest of a folder imports is a part of it, and no plugin.
    const isHost = (one: Unit): boolean => parentOf(one.file.path) === own && !named.includes(one);
    return named.filter((one) => !this.importersOf(one).some(isHost));
  }

  /** The code in the folders whose paths it spells, or whose names if they are beside or above it; else its own, if it is the index of that. */
  inFolders({ file, index, texts, semantics }: Unit): Unit[] {
    const own = parentOf(file.path);
    const above = new Set(foldersUpFrom(own).filter((folder) => isWithin(file.workspace.dir, folder)));
    const names = new Set(
      [...texts].flatMap((text) => (/\s/.test(text) ? [] : (text.match(/^[\w-]+(?=\/)|[\w-]+(?=\W*$)/g) ?? []))),
    );
    const paths = new Set(
      [...texts]
        .filter(
          (text) =>
            /^[\w./-]+$/.test(text) && text.includes("/") && !index.imports.some((one) => one.specifier === text),
        )
        .flatMap((text) => [resolveIn(own, text), resolveIn(file.workspace.dir, text)]),
    );
    const isNamed = (folder: string): boolean =>
      !above.has(folder) && (paths.has(folder) || (names.has(nameOf(folder)) && above.has(parentOf(folder))));
    this.byFolder ??= Map.groupBy(this.sources, (one) => parentOf(one.file.path));
    const folders = [...this.byFolder.keys()].filter((folder) => foldersUpFrom(folder).some(isNamed));
    const listsItself = /(?:^|\/)(?:index|__init__)\.\w+$/.test(file.path);
    const units = (folders.length === 0 && listsItself ? [own] : folders).flatMap(
      (folder) => this.byFolder?.get(folder) ?? [],
    );
    return units.filter((unit) => unit.semantics === semantics);
  }

  private modulesAt(place: string): Unit[] {
    this.byPlace ??= Map.groupBy(this.sources, ({ file }) => file.path.replace(/(?:\/(?:index|__init__))?\.\w+$/, ""));
    return this.byPlace.get(place) ?? [];
  }

  private importersOf({ file }: Unit): Unit[] {
    this.importers ??= sourceImporters(this.wiring);
    return this.importers.get(file.path) ?? [];
  }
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
