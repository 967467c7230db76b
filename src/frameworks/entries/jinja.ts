import { siteAt, Weight } from "../../graph/site.js";
import type { Entries } from "./context.js";
import { spelledIn } from "./spelled.js";
import { Templates } from "./templates.js";
import type { Framework } from "./usage.js";

const jinja: Framework = {
  name: "jinja",
  language: "python",
  packages: /^(?:flask|quart|jinja2|(?:fastapi|starlette)\.templating)$/,
};

/** Outside Django too, a template calls the methods and properties of what it is given. */
export function readJinja({ wiring, usage }: Entries): void {
  const units = usage.unitsOf(jinja);
  if (units.length === 0) return;
  const templates = new Templates(wiring, units);
  for (const { owner, texts } of units.flatMap((unit) => spelledIn(wiring, unit))) {
    for (const text of texts) templates.mention(siteAt(owner.node, owner, Weight.Step), text);
  }
  templates.finish(templates.rendered);
}
