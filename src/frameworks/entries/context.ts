import type { Def } from "../../graph/model.js";
import { HOLE } from "../../languages/file-index.js";
import type { SourceLanguage } from "../../report/types/common.js";
import type { EntryPoint } from "../../report/types/target.js";
import type { Wiring } from "../wiring.js";
import { Handlers } from "./handlers.js";
import { RouteTable } from "./http/route-table.js";
import type { RouteFacts } from "./route-facts.js";
import { Usage } from "./usage.js";

/** Where something is registered. */
export interface Place {
  owner: Def;
  line: number;
}

/** What the readers of all frameworks share. */
export class Entries {
  readonly usage: Usage;
  readonly handlers: Handlers;
  readonly routes = new Map<Def, () => RouteFacts>();
  readonly tables = new Map<SourceLanguage, RouteTable>();

  constructor(readonly wiring: Wiring) {
    this.usage = new Usage(wiring.program);
    this.handlers = new Handlers(wiring);
  }

  table(language: SourceLanguage): RouteTable {
    return this.tables.getOrInsertComputed(language, () => new RouteTable(this.wiring));
  }

  /** The first registration of a function names it. */
  mark(functions: Def[], kind: EntryPoint["kind"], framework: string, name: string, { owner, line }: Place): void {
    const entry = { kind, framework, name: name.replaceAll(HOLE, "*"), at: { path: owner.unit.file.path, line } };
    for (const fn of functions) if (!this.wiring.entries.has(fn)) this.wiring.entries.set(fn, entry);
  }

  markRoute(
    functions: Def[],
    framework: string,
    methods: string[],
    path: string,
    place: Place,
    factsOf?: (fn: Def) => RouteFacts,
  ): void {
    for (const fn of functions) {
      if (factsOf && fn.outermost === fn && !this.wiring.entries.has(fn)) this.routes.set(fn, () => factsOf(fn));
    }
    const shown = `/${path}`.replace(/^\/+/, "/");
    this.mark(functions, "route", framework, `${methods.join("|") || "ANY"} ${shown}`, place);
  }
}

export function placeOf(def: Def): Place {
  return { owner: def, line: def.definition.line };
}
