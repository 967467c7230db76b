import { Mark } from "../../../graph/edges.js";
import type { Unit } from "../../../graph/model.js";
import { type Site, siteAt, Weight } from "../../../graph/site.js";
import { MIGRATION } from "../../../project/names.js";
import type { Entries } from "../context.js";
import { implies } from "../handlers.js";
import { spelledIn } from "../spelled.js";
import { Templates } from "../templates.js";
import type { Framework } from "../usage.js";
import { readManagementCommands } from "./commands.js";
import { linkForms } from "./forms.js";
import { Models } from "./models.js";
import { followRedirects } from "./redirects.js";
import { Refusals } from "./refusals.js";
import { linkSignals } from "./signals.js";
import { startUp } from "./start-up.js";
import { readTemplateTags } from "./template-tags.js";
import { Urls } from "./urls.js";

const framework: Framework = { name: "django", language: "python", packages: /^(?:django|rest_framework)(?:\.|$)/ };

/** What the readers of Django's conventions share. */
export interface Django {
  entries: Entries;
  /** All the files of the projects that use it. */
  units: Unit[];
  /** Reached by each of their tests. */
  start: Site;
  /** Reached by any request. */
  requested: Site;
  models: Models;
  templates: Templates;
  refusals: Refusals;
}

/** Gives what is left to do once all routes are known. Undefined if no project uses Django. */
export function readDjango(entries: Entries): (() => void) | undefined {
  const { wiring } = entries;
  const units = entries.usage.unitsOf(framework);
  if (units.length === 0) return undefined;
  const [top] = units[0].defs;
  const django: Django = {
    entries,
    units,
    // What runs for every test says little about which test is about it.
    start: siteAt(wiring.linker.edges.addNode(), top, Mark.Silent | Weight.OnFailure),
    requested: siteAt(entries.table("python").requested, top, Weight.Step + Weight.Conditional),
    models: new Models(wiring, units),
    templates: new Templates(wiring, units),
    refusals: new Refusals(entries),
  };
  const { models, templates } = django;
  entries.table("python").followsAllAddresses = true;
  entries.table("python").isRefused = (call) => django.refusals.isRefused(call);
  const own = new Set(units);
  for (const test of wiring.tests) if (own.has(test.unit)) implies(wiring, test.root, django.start.from);
  templates.onAttribute = (site, receiver, name) => models.callInTemplate(site, receiver, name);

  readTemplateTags(django);
  new Urls(django).read();
  startUp(django);
  linkSignals(django);
  linkForms(django);
  const runCommand = readManagementCommands(django);
  // A migration is given models of its own, which have none of the methods.
  const spelled = units.filter(({ file }) => !MIGRATION.test(file.path)).flatMap((unit) => spelledIn(wiring, unit));
  for (const { owner, texts, members } of spelled) {
    const site = siteAt(owner.node, owner, owner.unit.isTest ? 0 : Weight.Step);
    for (const name of members) models.access(site, name);
    for (const text of texts) {
      templates.mention(site, text);
      models.mention(site, text);
      runCommand(site, text);
    }
  }
  models.link();
  templates.finish(django.requested.from);
  return () => followRedirects(django, spelled);
}
