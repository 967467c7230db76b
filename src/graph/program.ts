import { append } from "../collections.js";
import { type ExprId, type FileIndex, Op, REF_SIZE, RefField, USE_MASK, Use } from "../languages/file-index.js";
import type { Resolution, Semantics } from "../languages/semantics.js";
import type { Project } from "../project/types.js";
import type { SourceLanguage } from "../report/types/common.js";
import {
  ANYTHING,
  ExprValue,
  External,
  Kind,
  type Language,
  MemberName,
  Module,
  NO_VALUES,
  PLAIN,
  union,
  unionOf,
  type Value,
  type Values,
} from "./model.js";
import { Unit } from "./unit.js";

/** Longer chains of re-exports would overflow the stack. */
const MAX_DEPTH = 400;
const NAMESPACE_GLOBAL = /^(?:[A-Z]|(?:console|process|document|vi|jest|expect|assert)$)/;

/** The indexed files of a project, and what their names mean across files. */
export class Program {
  readonly units: Unit[] = [];
  readonly byPath = new Map<string, Unit>();
  /** Definitions are the first nodes of the graph. */
  readonly definitionCount: number = 0;
  private readonly ownGlobals = new Map<Language, Set<string>>();
  private depth = 0;

  constructor(
    readonly project: Project,
    indexes: ReadonlyMap<string, FileIndex>,
    semanticsOf: ReadonlyMap<SourceLanguage | null, Semantics>,
  ) {
    const languages = new Map<Semantics, Language>();
    for (const file of project.files) {
      const index = indexes.get(file.path);
      const semantics = semanticsOf.get(file.language);
      if (!index || !semantics) continue;
      const language = languages.getOrInsertComputed(semantics, () => ({
        semantics,
        system: semantics.modules(project, indexes),
        modules: new Map(),
        externals: new Map(),
      }));
      const module = moduleAt(language, language.system.moduleOf(file.path));
      const unit = new Unit(file, index, module, this.definitionCount);
      this.definitionCount += unit.defs.length;
      module.units.push(unit);
      this.units.push(unit);
      this.byPath.set(file.path, unit);
    }
  }

  resolution(unit: Unit, importId: number): Resolution {
    unit.resolutions[importId] ??= unit.module.language.system.resolve(unit.file, unit.index.imports[importId]);
    return unit.resolutions[importId];
  }

  /** What a name denotes, through imports and re-exports. Any other expression stands for itself. */
  namesOf(unit: Unit, expr: ExprId): Values {
    switch (unit.op(expr)) {
      case Op.Definition:
        return unit.defs[unit.first(expr)].alone;
      case Op.Import:
        return this.imported(unit, unit.first(expr));
      case Op.Global:
        unit.globals[unit.first(expr)] ??= this.global(unit, unit.nameOf(expr));
        return unit.globals[unit.first(expr)] as Values;
      case Op.Either:
        return unionOf(unit.options(expr), (option) => this.namesOf(unit, option));
      case Op.Member:
        return this.memberOfNames(this.namesOf(unit, unit.first(expr)), unit.label(expr));
      default:
        return new ExprValue(Kind.Alias, unit, expr).alone;
    }
  }

  /** Empty if the module has no such name. */
  exported(module: Module, name: string): Values {
    let names = module.names.get(name);
    if (names) return names;
    if (this.depth > MAX_DEPTH) return ANYTHING;
    const key = module.language.system.submodule?.(module.key, name);
    const submodule = key === undefined ? NO_VALUES : moduleAt(module.language, key).alone;
    // A package may import its own submodule under that name.
    module.names.set(name, submodule);
    this.depth++;
    names = this.findExport(module, name, new Set());
    this.depth--;
    const isItself = (one: Value): boolean => one.kind === Kind.Member && one.holders.includes(module);
    if (names.every(isItself)) names = submodule;
    // A star import may bring a namesake of a submodule, or may not: `__all__` and the order of loading decide.
    else if (!exportsOf(module).has(name)) names = union(submodule, names);
    module.names.set(name, names);
    return names;
  }

  /** All the names that a module exports, its own or passed on. */
  exportedNames(module: Module): string[] {
    const names = new Set<string>();
    const modules = new Set([module]);
    for (const next of modules) {
      for (const name of exportsOf(next).keys()) if (name !== "*") names.add(name);
      for (const source of this.starSources(next)) if (source.kind === Kind.Module) modules.add(source);
    }
    return [...names];
  }

  /** What a call of the module itself calls: bundlers make a default export the whole of a CommonJS build. */
  calledAs(module: Module): Values {
    if (this.exported(module, "=").length > 0) return NO_VALUES;
    return this.exported(module, "default").filter(({ kind }) => kind !== Kind.Module);
  }

  /** What a name means at the top level of a file. */
  topLevel(unit: Unit, name: string): Values {
    const own = unit.defs.filter((def) => def.definition.parent === 0 && def.name === name && !def.isMethod);
    const importId = unit.index.imports.findIndex((entry) => entry.local === name);
    if (own.length > 0) return own.toReversed();
    return importId < 0 ? this.global(unit, name) : this.imported(unit, importId);
  }

  memberOfNames(holders: Values, name: string): Values {
    const found = unionOf(holders, (holder) => {
      if (holder.kind === Kind.Module) return this.exported(holder, name);
      return holder.kind === Kind.External ? holder.member(name).alone : NO_VALUES;
    });
    return found.length > 0 ? found : new MemberName(holders, name).alone;
  }

  private findExport(module: Module, name: string, seen: Set<Module>): Values {
    const own = exportsOf(module).get(name);
    if (own) return unionOf(own, ({ unit, expr }) => this.namesOf(unit, expr));
    if (name === "default" || name === "=" || seen.size > MAX_DEPTH * 10) return NO_VALUES;
    seen.add(module);
    let found = NO_VALUES;
    for (const source of this.starSources(module)) {
      if (source.kind === Kind.Module && !seen.has(source)) found = union(found, this.findExport(source, name, seen));
    }
    return found;
  }

  private starSources(module: Module): Values {
    const stars = exportsOf(module).get("*");
    if (!stars) return NO_VALUES;
    return module.names.getOrInsertComputed("*", () => stars.flatMap(({ unit, expr }) => this.namesOf(unit, expr)));
  }

  private imported(unit: Unit, importId: number): Values {
    let names = unit.imported[importId];
    if (names) return names;
    const { name, specifier } = unit.index.imports[importId];
    const { modules, loads, members = [], missing } = this.resolution(unit, importId);
    const { language } = unit.module;
    if (modules.length > 0) {
      const path = name === "*" ? members : [name];
      names = modules.flatMap((key) => this.takenFrom(moduleAt(language, key), path));
    } else if (missing || loads.length > 0) {
      names = missing ? ANYTHING : PLAIN;
    } else {
      const external = language.externals.getOrInsertComputed(specifier, () => new External(specifier, true));
      names = (name === "*" || name === "default" ? external : external.member(name)).alone;
    }
    unit.imported[importId] = names;
    return names;
  }

  private takenFrom(module: Module, path: string[]): Values {
    const whole = union(this.exported(module, "="), module.alone);
    // A CommonJS module is its own default export.
    if (path[0] === "default" && this.exported(module, "default").length === 0) return whole;
    return path.reduce((holders, name) => this.memberOfNames(holders, name), whole);
  }

  private global(unit: Unit, name: string): Values {
    const { module } = unit;
    const { isStatic } = unit.semantics;
    let found = isStatic || exportsOf(module).has("*") ? this.exported(module, name) : NO_VALUES;
    if (found.length === 0 && isStatic) found = this.fromPackages(unit, name);
    if (found.length > 0) return found;
    return module.language.externals.getOrInsertComputed(` ${name}`, () => {
      const isNamespace = NAMESPACE_GLOBAL.test(name) && !this.assignedGlobals(module.language).has(name);
      return new External(name, isNamespace);
    }).alone;
  }

  /** The names that code gives to the global object, as a test's setup file may do with the project's own library. */
  private assignedGlobals(language: Language): Set<string> {
    return this.ownGlobals.getOrInsertComputed(language, ({ semantics: { globalObjects } }) => {
      const names = new Set<string>();
      for (const unit of globalObjects ? this.units : []) {
        const { refs, strings } = unit.index;
        if (!globalObjects?.some((one) => strings.includes(one))) continue;
        for (let at = 0; at < refs.length; at += REF_SIZE) {
          const target = refs[at + RefField.Expr];
          const isMemberSet = (refs[at + RefField.Use] & USE_MASK) === Use.Assign && unit.op(target) === Op.Member;
          if (isMemberSet && globalObjects.includes(unit.nameOf(unit.first(target)))) names.add(unit.label(target));
        }
      }
      return names;
    });
  }

  /** A package that calls itself otherwise than its path does, or one whose names are all imported. */
  private fromPackages(unit: Unit, name: string): Values {
    return unionOf([...unit.index.imports.keys()], (importId) =>
      unionOf(this.imported(unit, importId), (source) => {
        if (source.kind !== Kind.Module) return NO_VALUES;
        if (unit.index.imports[importId].local === ".") return this.exported(source, name);
        return source.units[0]?.index.packageName === name ? source.alone : NO_VALUES;
      }),
    );
  }
}

function moduleAt(language: Language, key: string): Module {
  return language.modules.getOrInsertComputed(key, () => new Module(key, language));
}

/** The files that a specifier would name if this file imported it. */
export function unitsNamed({ file, module: { language } }: Unit, specifier: string): Unit[] {
  const { modules } = language.system.resolve(file, { specifier, name: "*", local: "", line: 1 });
  return modules.flatMap((key) => language.modules.get(key)?.units ?? []);
}

function exportsOf(module: Module): Map<string, ExprValue[]> {
  if (!module.exports) {
    module.exports = new Map();
    for (const unit of module.units) {
      for (const { name, value } of unit.index.exports)
        append(module.exports, name, new ExprValue(Kind.Alias, unit, value));
    }
  }
  return module.exports;
}
