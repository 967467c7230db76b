import { ANYTHING } from "../../graph/model.js";
import { guessed, siteAt } from "../../graph/site.js";
import { Use } from "../../languages/file-index.js";
import type { Entries } from "./context.js";
import type { Framework } from "./usage.js";

const SERVERS: Framework[] = [
  {
    name: "graphql",
    language: "javascript",
    packages: /^(?:graphql(?:-yoga)?|@apollo\/server|apollo-server.*|mercurius)$/,
  },
  { name: "graphql", language: "python", packages: /^(?:graphql|graphene\w*|ariadne|strawberry)(?:\.|$)/ },
];
/** The index keeps only the start of a long text. */
const QUOTED = /`[^`]*`|"""[^"]*(?:"(?!"")[^"]*)*"""|'''[^']*'''|"[^"\n]*"|'[^'\n]*'/g;
const OPERATION = /^\W*(?:\{|(?:query|mutation|subscription|fragment)\b[^{]*\{)/;

/** A field without a resolver is read from its object, or called on it. A test's queries spell those that it asks for. */
export function readGraphQueries({ wiring, usage }: Entries): void {
  const { linker, evaluator, program } = wiring;
  for (const unit of SERVERS.flatMap((server) => usage.unitsOf(server))) {
    if (!unit.isTest || !unit.index.strings.some((text) => OPERATION.test(text))) continue;
    const queries = program.project.readText(unit.file.path)?.match(QUOTED) ?? [];
    const fields = queries.flatMap((text) => (OPERATION.test(text) && text.match(/\w+/g)) || []);
    const inSnakeCase = fields.map((name) => name.replace(/\B[A-Z]/g, "_$&").toLowerCase());
    const site = guessed(siteAt(unit.defs[0].node, unit.defs[0]));
    for (const name of new Set([...fields, ...inSnakeCase]))
      if (evaluator.classes.methodsNamed(name).length > 0)
        linker.dispatch.member(site, ANYTHING, name, Use.Call, false);
  }
}
