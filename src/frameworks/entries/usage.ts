import type { Unit } from "../../graph/model.js";
import { type Program, unitsNamed } from "../../graph/program.js";
import type { Workspace } from "../../project/types.js";
import type { SourceLanguage } from "../../report/types/common.js";

export interface Framework {
  name: string;
  language: SourceLanguage;
  /** Matches the specifiers by which it is imported. */
  packages: RegExp;
}

/** Which projects use which frameworks. One look at the imports is all that a project without any pays. */
export class Usage {
  private readonly workspaces = new Map<Workspace, { units: Unit[]; specifiers: Set<string> }>();

  constructor(private readonly program: Program) {
    for (const unit of program.units) {
      const { units, specifiers } = this.workspaces.getOrInsertComputed(unit.file.workspace, ({ dependencies }) => ({
        units: [],
        specifiers: new Set(dependencies),
      }));
      if (unit.index.origin !== "draft") units.push(unit);
      for (const { specifier, guessed } of unit.index.imports) if (!guessed) specifiers.add(specifier);
    }
  }

  /** All the files of the projects that use it. In the framework's own repository, its code is followed instead. */
  unitsOf({ language, packages }: Framework): Unit[] {
    return [...this.workspaces].flatMap(([workspace, { units, specifiers }]) => {
      const specifier = workspace.language === language && [...specifiers].find((one) => packages.test(one));
      if (!specifier || units.length === 0 || packages.test(workspace.name ?? "")) return [];
      const isOwn = unitsNamed(units[0], specifier).length > 0;
      return isOwn ? [] : units.filter((unit) => unit.file.language === language);
    });
  }

  /** A package may ship fixtures, for its own tests and for those of its plugins. */
  testCodeIn(language: SourceLanguage): Unit[] {
    return this.program.units.filter(
      (unit) =>
        unit.file.language === language && unit.index.origin !== "draft" && (unit.isTest || imports(unit, /^pytest$/)),
    );
  }
}

export function imports(unit: Unit, packages: RegExp): boolean {
  return unit.index.imports.some(({ specifier, guessed }) => !guessed && packages.test(specifier));
}
