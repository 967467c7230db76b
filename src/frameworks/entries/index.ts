import type { Wiring } from "../wiring.js";
import { readAngular } from "./angular.js";
import { readAnnotatedClasses } from "./annotated-classes.js";
import { readCommands } from "./commands.js";
import { Entries } from "./context.js";
import { readDjango } from "./django/index.js";
import { readGoTemplates } from "./go-templates.js";
import { readGraphQueries } from "./graphql.js";
import { wireBrowsers } from "./http/browsers.js";
import { DIALECTS } from "./http/dialects.js";
import { readNest } from "./http/nest.js";
import { readNext } from "./http/next.js";
import { Registrations } from "./http/registrations.js";
import { Requests } from "./http/requests.js";
import { readVerbClasses } from "./http/verb-classes.js";
import { readJinja } from "./jinja.js";
import { readTasks } from "./tasks.js";
import { readVueRouter } from "./vue-router.js";

/** Finds the routes, commands and tasks that frameworks call, and tells the graph which tests make them do so. */
export function wireEntries(wiring: Wiring): Entries["routes"] {
  const entries = new Entries(wiring);
  // It goes first, since it teaches the evaluator what its models give.
  const finishDjango = readDjango(entries);
  for (const dialect of DIALECTS) new Registrations(entries, dialect, entries.usage.unitsOf(dialect)).read();
  readVerbClasses(entries);
  readAnnotatedClasses(entries);
  readAngular(entries);
  readGoTemplates(entries);
  readGraphQueries(entries);
  readNest(entries);
  readNext(entries);
  readCommands(entries);
  readTasks(entries);
  readVueRouter(entries);
  if (!finishDjango) readJinja(entries);

  for (const [language, table] of entries.tables) new Requests(entries, language, table).link();
  if (entries.tables.size > 0) wireBrowsers(entries);
  finishDjango?.();
  return entries.routes;
}
