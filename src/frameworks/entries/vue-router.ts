import { Mark } from "../../graph/edges.js";
import { Kind, type Unit } from "../../graph/model.js";
import { guessed, siteAt } from "../../graph/site.js";
import type { Term } from "../../graph/term.js";
import { EXPR_SIZE, type ExprId, Op, Use } from "../../languages/file-index.js";
import type { Wiring } from "../wiring.js";
import type { Entries } from "./context.js";
import type { Framework } from "./usage.js";

const vueRouter: Framework = { name: "vue-router", language: "javascript", packages: /^vue-router$/ };
const VIEW = /router-?(?:view|outlet)/i;

/** A router loads a route's component by itself, but only a `<RouterView>` shows it. */
export function readVueRouter({ wiring, usage }: Entries): void {
  const units = usage.unitsOf(vueRouter);
  const spells = ({ index }: Unit, pattern: RegExp): boolean =>
    index.strings.some((text) => pattern.test(text)) || index.imports.some(({ name }) => pattern.test(name));
  const viewers = units.filter((unit) => spells(unit, VIEW));
  // Without one in sight, a library shows the pages. A component's own guard runs before it is shown.
  if (viewers.length === 0 || units.some((unit) => spells(unit, /^beforeRouteEnter$/))) return;
  const { edges } = wiring.linker;
  const shown = edges.addNode();
  for (const { defs } of viewers)
    edges.add((defs.findLast(({ name }) => name === "template") ?? defs[0]).node, shown, Mark.Silent);

  for (const unit of units.filter(({ isTest, index }) => !isTest && index.strings.includes("component"))) {
    const pages = pagesIn(wiring, unit);
    if (pages.size === 0) continue;
    wiring.references.takeOver(
      unit,
      (_site, expr, use) => pages.has(expr) && (use === Use.Value || use === Use.Return),
    );
    for (const page of pages) {
      const site = guessed(siteAt(edges.addNode(), unit.defs[0]));
      edges.add(shown, site.from, Mark.Silent, 0, unit.defs[0].node);
      wiring.references.use(site, page, Use.Value);
    }
  }
}

/** The imports that route records give as their component, at once or from a function. */
function pagesIn(wiring: Wiring, unit: Unit): Set<ExprId> {
  const pages = new Set<ExprId>();
  for (let expr = 0; expr < unit.exprs.length / EXPR_SIZE; expr++) {
    const record: Term | undefined = unit.op(expr) === Op.Record ? wiring.term(unit, expr) : undefined;
    const given = record?.get("path") && record.get("component");
    if (!given) continue;
    const lazy =
      given.op === Op.Definition ? given.definitions().find(({ kind }) => kind === Kind.Function) : undefined;
    const page = lazy?.definition.value ?? given.id;
    if (unit.op(page) === Op.Import) pages.add(page);
  }
  return pages;
}
