import { words } from "../../collections.js";
import type { Def, Unit } from "../../graph/model.js";
import { Trait } from "../../languages/file-index.js";
import type { Wiring } from "../wiring.js";
import { classesFrom } from "./classes.js";
import type { Entries } from "./context.js";
import type { Framework } from "./usage.js";

const libraries: Framework = {
  name: "data models",
  language: "python",
  packages: /^(?:(?:flask_)?sqlalchemy|sqlmodel|pydantic(?:_settings)?)(?:\.|$)/,
};
const MODEL_BASE =
  /^(?:pydantic|sqlmodel|sqlalchemy)\b.*\.(?:BaseModel|BaseSettings|RootModel|SQLModel|DeclarativeBase)$/;
/** What a base that is made by a call, such as `db.Model`, may be combined with. */
const TABLE_BASE = /^(?:\?|flask_login\.UserMixin|abc\.ABC|typing\.Generic)$/;
const TEMPLATE = /\.(?:html|jinja2?|j2|mako?|pt|tpl|graphql|gql)$|(?:^|\/)templates\/.*\.(?:txt|md|xml)$/;
const COLUMNS = words("Column mapped_column");
/** What these libraries call, and what the usual ones for signing in ask of a user's model. */
const CALLED_BY_LIBRARIES =
  /^(?:_\w*|model_\w+|parse_\w+|schema\w*|\w*customise_sources|dict|json|copy|construct|validate|from_orm|get_id|is_(?:active|anonymous|authenticated|valid)|identi(?:ty|fy)|lookup|rolenames|query)$/;

/** SQLAlchemy and pydantic call few methods of a model. A serializer reads another only if some code spells its name. */
export function readDataModels({ wiring, usage }: Entries): void {
  const units = usage.unitsOf(libraries);
  const { classes } = wiring.evaluator;
  const isModel = (type: Def): boolean => {
    const bases = classes.outsideBasesOf(type).filter((base) => !MODEL_BASE.test(base));
    return bases.length === 0 || (bases.every((base) => TABLE_BASE.test(base)) && hasColumns(wiring, type));
  };
  const models = classesFrom(wiring, units, /./).filter((type) => classes.familyOf(type).every(isModel));
  const methods = models
    .flatMap((type) => classes.methodsOf(type))
    .filter((one) => one.isMethod && !CALLED_BY_LIBRARIES.test(one.name) && !wiring.linker.decorators.isActive(one));
  if (methods.length === 0) return;
  const spelled = namesSpelledIn(wiring, units);
  // The constructor runs a setter for a keyword of its name.
  for (const method of methods)
    if (!spelled.has(method.name) && !method.has(Trait.Setter)) wiring.linker.hooks.exempt(method);
}

function hasColumns(wiring: Wiring, type: Def): boolean {
  return wiring.evaluator.classes
    .lineageOf(type)
    .flatMap(({ unit, definition }) => wiring.term(unit, definition.value).items)
    .some(({ name, inner: field }) => name === "__tablename__" || COLUMNS.has(field.inner.inner.name));
}

/** The words of texts and templates, and the fields of classes, as a schema has them. */
function namesSpelledIn({ evaluator: { classes }, program: { project } }: Wiring, units: Unit[]): Set<string> {
  const templates = project.files.flatMap(({ path }) => (TEMPLATE.test(path) && project.readText(path)) || []);
  const texts = [...units.flatMap((unit) => [...unit.texts]), ...templates];
  const names = new Set(texts.flatMap((text) => text.match(/\w+/g) ?? []));
  for (const type of classes.all)
    for (const [name, { field }] of classes.membersOf(type)) if (field !== undefined) names.add(name);
  return names;
}
