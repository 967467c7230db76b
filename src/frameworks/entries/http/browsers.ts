import { type Def, Kind, type Unit } from "../../../graph/model.js";
import { siteAt } from "../../../graph/site.js";
import { nameOf } from "../../../project/paths.js";
import type { Entries } from "../context.js";
import { imports } from "../usage.js";

const BROWSERS = /^(?:@playwright\/test|playwright(?:\.|$)|puppeteer|cypress|selenium|splinter|webdriverio)/;
const LIVE_SERVER = /LiveServer|^live_server/;

/** A browser follows links, submits forms and runs scripts, so it may request anything of any of the servers. */
export function wireBrowsers({ wiring, tables }: Entries): void {
  for (const unit of wiring.program.units) {
    if (!unit.isTest || unit.index.origin === "draft") continue;
    for (const owner of driversIn(unit)) {
      for (const table of tables.values()) table.sendAny(siteAt(owner.node, owner), "remote");
    }
  }
}

function driversIn(unit: Unit): Def[] {
  const { file, index, defs } = unit;
  const takesServer = ({ definition }: Def): boolean =>
    definition.parameters?.some(({ name }) => /^(?:live_server|page|browser|selenium)/.test(name)) ?? false;
  // All tests load a `conftest.py`, and only some use its browser.
  const isShared = nameOf(file.path) === "conftest.py";
  const isLive =
    file.language === "python" &&
    [...index.imports.map(({ name }) => name), ...index.strings].some((name) => LIVE_SERVER.test(name));
  if (!isLive && !imports(unit, BROWSERS) && file.runner?.name !== "playwright") return [];
  if (!isShared) return defs.slice(0, 1);
  return defs.filter(
    (def) => def.kind === Kind.Function && (takesServer(def) || /page|browser|driver|live/.test(def.name)),
  );
}
