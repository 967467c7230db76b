import { words } from "../../../collections.js";
import { guessed, type Site, siteAt } from "../../../graph/site.js";
import type { Term } from "../../../graph/term.js";
import { HOLE } from "../../../languages/file-index.js";
import { Callers } from "../callers.js";
import { isUnknown } from "../http/route-table.js";
import type { Spelled } from "../spelled.js";
import { NAMED, NAMERS, nameOfView, textsOf } from "../spelling.js";
import type { Django } from "./index.js";

const TARGET = /^(?:LOG(?:IN|OUT)_(?:REDIRECT_)?URL|success_url|next_page|login_url|pattern_name|url)$/;
const CONFIGURERS = words("as_view override_settings settings configure login_required user_passes_test");
const REDIRECTS = words("redirect HttpResponseRedirect HttpResponsePermanentRedirect resolve_url");
const DEFAULTS = ["login", "/accounts/login/", "/accounts/profile/"];

/**
 * Where a redirect leads is often not written beside it: a model, a setting or the request says so. Its address is made
 * somewhere, though, so a client that follows redirects may go to any that the code which ran has made.
 */
export function followRedirects({ entries, units, start, refusals }: Django, spelled: Spelled[]): void {
  const { wiring } = entries;
  const table = entries.table("python");
  const callers = new Callers(wiring, units);
  const follow = (site: Site, text: string): void => {
    const address = /^[\w:.-]+$/.test(text) ? NAMED + text + NAMED : text;
    if (address.includes(NAMED) || /^\/[^\0/]|^\/$/.test(address))
      table.send(
        guessed(site),
        { method: "GET", address, range: "local", isRefused: refusals.refusesAll(site.owner) },
        table.follows,
      );
  };
  const followAll = (site: Site, term: Term | undefined): void => {
    for (const text of [...textsOf(wiring, term), ...(term?.definitions().map(nameOfView) ?? [])]) follow(site, text);
  };
  for (const text of DEFAULTS) follow(start, text);
  for (const unit of units) {
    // A list and a query set have a `reverse` too.
    for (const call of wiring.calls(unit, NAMERS).filter(({ term }) => term.items.length > 0)) {
      for (const [caller, texts] of callers.trace(call, (spelling) => spelling.texts(call.term))) {
        // A test's own unknown name is no redirect; where it is requested, it may be any.
        // Nor is a link to the admin page of whichever model.
        for (const text of texts)
          if (!(unit.isTest && isUnknown(text)) && !text.includes(`admin:${HOLE}`)) follow(wiring.siteOf(caller), text);
      }
    }
    for (const call of wiring.calls(unit, REDIRECTS)) followAll(wiring.siteOf(call), call.term.args[0]);
    for (const def of unit.defs) {
      const value = wiring.term(unit, def.definition.value);
      if (def.name.endsWith("_URL") && TARGET.test(def.name)) followAll(start, value);
      for (const field of value.items) if (TARGET.test(field.name)) followAll(siteAt(def.node, def), field);
    }
    for (const call of wiring.calls(unit, CONFIGURERS)) {
      for (const option of call.term.items.filter(({ name }) => TARGET.test(name)))
        followAll(unit.file.kind === "test" ? wiring.siteOf(call) : start, option);
    }
  }
  // A path may be made in one place and redirected to in another; a test may name it in a query or a form.
  for (const { owner, texts } of spelled) {
    for (const text of texts) follow(siteAt(owner.node, owner), /(?:^|=)(\/[^&]*)/.exec(text)?.[1] ?? "");
  }
}
