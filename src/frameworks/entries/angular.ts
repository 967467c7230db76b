import { words } from "../../collections.js";
import { ANYTHING, type Def, Kind } from "../../graph/model.js";
import { BLIND, guessed, siteAt } from "../../graph/site.js";
import type { Term } from "../../graph/term.js";
import { Use } from "../../languages/file-index.js";
import { parentOf, resolveIn } from "../../project/paths.js";
import type { Wiring } from "../wiring.js";
import { methodsOf } from "./classes.js";
import type { Entries } from "./context.js";
import type { Framework } from "./usage.js";

const angular: Framework = { name: "angular", language: "javascript", packages: /^@angular\/core$/ };
const DECLARATIONS = words("Component Directive Pipe Injectable NgModule");
const HOOK = /^(?:ng[A-Z]\w+|transform|can(?:Activate\w*|Deactivate|Load|Match)|resolve|intercept)$/;
/** The index keeps only the start of a long text. */
const INLINE_TEMPLATE = /\btemplate\s*:\s*(?:`[^`]*`|'[^']*'|"[^"]*")/g;

/** Angular calls hooks by name, and a component's template calls whatever it spells. */
export function readAngular({ wiring, usage }: Entries): void {
  const { linker } = wiring;
  for (const type of usage.unitsOf(angular).flatMap(({ defs }) => defs.filter(({ kind }) => kind === Kind.Class))) {
    const declaration = wiring.decoratorsOf(type).find(({ inner }) => DECLARATIONS.has(inner.name));
    if (!declaration) continue;
    const site = siteAt(linker.creation.exactNode(type), type, BLIND);
    const template = templateOf(wiring, type, declaration.args[0]);
    const spelled = new Set(template.match(/[\w$]+/g));
    for (const method of methodsOf(wiring, type))
      if (HOOK.test(method.name) || spelled.has(method.name)) linker.run(site, method);
    // Other objects' members, and the functions that fields hold.
    for (const name of new Set(template.match(/(?<=\.)[\w$]+|(?<![\w$])[\w$]+(?=\()/g)))
      linker.dispatch.member(guessed(site), ANYTHING, name, Use.Call);
  }
}

/** With the bindings of its `host`. */
function templateOf({ program: { project } }: Wiring, { unit }: Def, options: Term | undefined): string {
  const url = options?.get("templateUrl")?.text;
  const inline = options?.get("template") ? project.readText(unit.file.path)?.match(INLINE_TEMPLATE) : undefined;
  const own = url === undefined ? inline?.join("\n") : project.readText(resolveIn(parentOf(unit.file.path), url));
  return [own, ...(options?.get("host")?.items ?? []).map(({ inner }) => inner.text)].join("\n");
}
