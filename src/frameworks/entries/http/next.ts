import type { Def, Unit } from "../../../graph/model.js";
import { guessed, type Site, siteAt, Weight } from "../../../graph/site.js";
import { isWithin, parentOf, relativeTo } from "../../../project/paths.js";
import { type Entries, placeOf } from "../context.js";
import type { Framework } from "../usage.js";
import { VERBS } from "./dialect.js";

const next: Framework = { name: "nextjs", language: "javascript", packages: /^next(?:\/|$)/ };
const APP_FILE = /^(?:src\/)?app((?:\/.*)?)\/(route|page)\.[cm]?[jt]sx?$/;
const PAGES_FILE = /^(?:src\/)?pages(\/(?!_).*?)(?:\/?(?<=\/)index)?\.[cm]?[jt]sx?$/;
/** They wrap, or stand in for, the pages in and below their folder. */
const AROUND = /\/(?:layout|template|loading|error|not-found|default|global-error|_app|_document|_error)\.[jt]sx?$/;
const FOR_ALL = /^(?:src\/)?(?:middleware|proxy|instrumentation)\.[jt]s$/;

/** A file's place below `app` or `pages` is its address. */
export function readNext(entries: Entries): void {
  const units = entries.usage.unitsOf(next).filter((unit) => !unit.isTest);
  const around = units.filter(({ file }) => AROUND.test(file.path));
  for (const unit of units) {
    const { path, workspace } = unit.file;
    const own = relativeTo(workspace.dir, path);
    if (FOR_ALL.test(own)) runAll(entries, siteAt(entries.table("javascript").requested, unit.defs[0]), unit, true);
    const [, folder, kind] = APP_FILE.exec(own) ?? PAGES_FILE.exec(own) ?? [];
    if (folder === undefined) continue;
    // Groups and slots arrange files, and are no part of the address.
    const address = folder.replace(/\/(?:\([^/]*\)|@[^/]*)(?=\/|$)/g, "") || "/";
    const serve = (methods: string[]): Site =>
      entries.table("javascript").add({ methods, paths: [address], owner: unit.defs[0], setUp: [unit.defs[0].node] });
    if (kind === "route" || (kind === undefined && isWithin("/api", address))) {
      for (const name of kind ? VERBS.map((verb) => verb.toUpperCase()) : ["default"]) {
        const methods = kind ? [name] : [];
        if (entries.wiring.program.exported(unit.module, name).length === 0) continue;
        for (const fn of runExport(entries, serve(methods), unit, name))
          entries.markRoute([fn], next.name, methods, address, placeOf(fn));
      }
      continue;
    }
    const site = serve(["GET"]);
    for (const fn of runExport(entries, site, unit, "default"))
      entries.mark([fn], "page", next.name, address, placeOf(fn));
    const inner = { ...site, info: Weight.Step };
    runAll(entries, inner, unit, false);
    for (const outer of around.filter(({ file }) => isWithin(parentOf(file.path), path)))
      runAll(entries, inner, outer, !/\/(?:layout|template|_app)\./.test(outer.file.path));
  }
}

function runExport({ wiring, handlers }: Entries, site: Site, unit: Unit, name: string): Def[] {
  return unit.index.exports
    .filter((one) => one.name === name)
    .flatMap(({ value }) => handlers.run(site, wiring.term(unit, value)));
}

function runAll(entries: Entries, site: Site, unit: Unit, isGuess: boolean): void {
  const from = isGuess ? guessed(site) : site;
  entries.wiring.load(from, unit.file.path);
  for (const { name } of unit.index.exports) if (name !== "*") runExport(entries, from, unit, name);
}
