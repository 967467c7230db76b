import { Trait } from "../languages/file-index.js";
import type { Evaluator } from "./evaluator.js";
import { type Def, Kind, type Unit } from "./model.js";

/** The definitions that users of the package with these files can name. */
export function publicDefinitions({ program, classes }: Evaluator, units: Unit[]): Set<Def> {
  const found = new Set<Def>();
  const sources = units.filter(({ file }) => file.kind === "source" && !file.auxiliary);
  const modules = new Set(
    sources.filter(({ file, module }) => module.language.system.isPublic(file)).map((unit) => unit.module),
  );
  for (const module of modules) {
    const { isStatic } = module.language.semantics;
    const hasSubmodules = module.language.system.submodule !== undefined;
    for (const name of program.exportedNames(module)) {
      for (const value of name.startsWith("_") ? [] : program.exported(module, name)) {
        if (value.kind === Kind.Module && !hasSubmodules) modules.add(value);
        if (!("definition" in value) || (isStatic && value.has(Trait.Private))) continue;
        // A module that only imports a name for its own use does not offer it.
        if (value.unit.module !== module && module.language.system.offersImports?.(module.key) === false) continue;
        found.add(value);
        const methods =
          value.kind === Kind.Class ? classes.lineageOf(value).flatMap((type) => classes.methodsOf(type)) : [];
        for (const method of methods) if (!method.has(Trait.Private)) found.add(method);
      }
    }
  }
  return found;
}
