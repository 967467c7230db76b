import { words } from "../../collections.js";
import { type Def, Kind } from "../../graph/model.js";
import { guessed } from "../../graph/site.js";
import { type Mention, mentionsIn } from "../../graph/term.js";
import { Use } from "../../languages/file-index.js";
import type { Entries } from "./context.js";
import type { Framework } from "./usage.js";

const libraries: Framework = {
  name: "annotations",
  language: "python",
  packages: /^(?:fastapi|pydantic|sqlmodel|(?:flask_)?(?:sqlalchemy|marshmallow))(?:\.|$)/,
};
const DEPENDENCIES = words("Depends Security");
/** They may be given a class by its name. */
const RELATIONS = words("relationship Nested Pluck");
/** A class with one of these is made by pydantic for a field of its type. */
const VALIDATED = /^__(?:post_init|get_validators|get_pydantic_core_schema)__$/;

/** Classes that a library creates although the code only annotates with them, or spells their names. */
export function readAnnotatedClasses({ wiring, usage }: Entries): void {
  const { linker, evaluator } = wiring;
  const units = usage.unitsOf(libraries);
  if (units.length === 0) return;
  const { classes } = evaluator;
  const create = (mention: Mention, types: Def[]): void => {
    for (const type of types) linker.creation.construct(guessed(wiring.siteOf(mention)), type);
  };
  const byName = Map.groupBy(classes.all, ({ name }) => name);
  const isValidated = (type: Def): boolean => classes.methodsOf(type).some(({ name }) => VALIDATED.test(name));
  const validated = new Set(classes.all.filter((type) => classes.lineageOf(type).some(isValidated)));
  for (const unit of units) {
    const bare = wiring.calls(unit, DEPENDENCIES).filter(({ term }) => term.args.length === 0);
    const named = bare.length > 0 ? [Use.Type, Use.Read].flatMap((use) => mentionsIn(evaluator, unit, use)) : [];
    const byOwner = Map.groupBy(named, ({ owner }) => owner);
    for (const call of bare) create(call, classesBefore(call, byOwner.get(call.owner) ?? []));
    for (const call of wiring.calls(unit, RELATIONS))
      create(call, byName.get(call.term.args[0]?.text?.split(".").at(-1) ?? "") ?? []);
    for (const mention of validated.size > 0 ? mentionsIn(evaluator, unit, Use.Type) : []) {
      if (linker.isReadByFramework(mention.owner))
        create(
          mention,
          mention.term.definitions().filter((type) => validated.has(type)),
        );
    }
  }
}

/** A bare `Depends()` stands for the class that is written just before it, as a parameter's type or in `Annotated`. */
function classesBefore(call: Mention, mentions: Mention[]): Def[] {
  const named = mentions
    .filter(({ line }) => line <= call.line)
    .flatMap(({ term, line }) =>
      term.definitions().flatMap((type) => (type.kind === Kind.Class ? { type, line } : [])),
    );
  const nearest = Math.max(...named.map(({ line }) => line));
  return named.flatMap(({ type, line }) => (line === nearest ? type : []));
}
