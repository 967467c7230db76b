import { words } from "../../collections.js";
import { ANYTHING } from "../../graph/model.js";
import { guessed } from "../../graph/site.js";
import { Use } from "../../languages/file-index.js";
import { membersInTemplate } from "../../languages/go/templates.js";
import type { Entries } from "./context.js";
import type { Framework } from "./usage.js";

const templates: Framework = { name: "templates", language: "go", packages: /^(?:text|html)\/template$|\/gin$/ };
const TEMPLATE_FILE = /\.(?:go)?(?:tmpl|tpl|html|txt)$/;
const RENDERERS = words("Execute ExecuteTemplate HTML");

/** A template in a file of its own may call the methods that its actions name, wherever one is executed. */
export function readGoTemplates({ wiring, usage }: Entries): void {
  const { project } = wiring.program;
  const calls = usage
    .unitsOf(templates)
    .flatMap((unit) => wiring.calls(unit, RENDERERS))
    .filter(({ term }) => term.args.length > 1);
  if (calls.length === 0) return;
  const site = guessed(wiring.afterAny(calls));
  const texts = project.files.flatMap(({ path }) => (TEMPLATE_FILE.test(path) && project.readText(path)) || []);
  for (const name of new Set(texts.flatMap(membersInTemplate)))
    wiring.linker.dispatch.member(site, ANYTHING, name, Use.Call);
}
