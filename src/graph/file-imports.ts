import { append } from "../collections.js";
import type { Program } from "./program.js";
import type { BrokenImport } from "./types.js";

/** Which files import which. */
export class FileImports {
  readonly imports = new Map<string, string[]>();
  readonly importers = new Map<string, string[]>();
  readonly typeImporters = new Map<string, string[]>();
  readonly broken: BrokenImport[] = [];

  constructor(program: Program) {
    for (const unit of program.units) {
      const { path } = unit.file;
      const loaded = new Set<string>();
      const typesFrom = new Set<string>();
      unit.index.imports.forEach(({ specifier, line, typeOnly, optional, guessed }, importId) => {
        const { loads, missing } = program.resolution(unit, importId);
        for (const file of guessed ? [] : loads) (typeOnly ? typesFrom : loaded).add(file);
        const last = this.broken.at(-1);
        if (!missing?.length || optional || (last?.path === path && last.line === line)) return;
        this.broken.push({ path, line, specifier, candidates: missing });
      });
      loaded.delete(path);
      this.imports.set(path, [...loaded]);
      for (const file of loaded) append(this.importers, file, path);
      for (const file of typesFrom) if (!loaded.has(file)) append(this.typeImporters, file, path);
    }
  }
}
