import { words } from "../../../collections.js";
import { type Def, Kind } from "../../../graph/model.js";
import type { Site } from "../../../graph/site.js";
import type { Mention, Term } from "../../../graph/term.js";
import { Op, RefFlag } from "../../../languages/file-index.js";
import type { Wiring } from "../../wiring.js";
import { Callers } from "../callers.js";
import { fieldOf, methodsOf } from "../classes.js";
import type { Entries } from "../context.js";
import { clientCall } from "../http/clients.js";
import { isLocation } from "../http/requests.js";
import { type Gate, wrappersOfView } from "../route-facts.js";
import { textsOf } from "../spelling.js";

const GUARD = /^django\.contrib\.(?:auth\.(?:decorators|mixins)|admin\.views\.decorators)\./;
const LOGIN = /(?:log|sign)[_-]?in(?![a-z])/i;
/** With these a view may itself send a user to the login page, at once or by way of another page. */
const LEADS_TO_LOGIN = /(?:log|sign)[_-]?(?:in|out)|redirect|handle_no_permission/i;
const PAGE_CHECKS = words("assertRedirects assertTemplateUsed");
const LOCATION_CHECKS = words("assertEqual assertIn assertURLEqual assertRegex");
/** What a class-based view runs before its guard has answered. */
const AT_THE_DOOR =
  /^(?:__init__|setup|dispatch|(?:get_)?test_func|has_permission|handle_no_permission|get_(?:permission_\w+|login_url|redirect_field_name))$/;
const FINDS_OBJECT = /^get_(?:object|queryset|slug_field)$/;
/** The fields that say where a view leads, or what it shows. */
const DESTINATIONS = ["success_url", "url", "next_page", "pattern_name", "template_name"];
const MAX_CALLS_DEEP = 3;

/** A view with its wrappers, as a URL pattern has it. */
export interface GuardedView {
  view: Term;
  /** The functions and classes that serve it. */
  handlers: Def[];
  gates: Gate[];
}

/** A test which checks that its request ends at the login page has run the view's guard, and not the view. */
export class Refusals {
  private readonly wiring: Wiring;
  private readonly callers: Callers;
  private readonly requests = new Map<Def, Map<number, boolean>>();

  constructor(private readonly entries: Entries) {
    this.wiring = entries.wiring;
    this.callers = new Callers(this.wiring, []);
  }

  isRefused({ owner, term }: Mention): boolean {
    return this.requestsOf(owner).get(term.id) === true;
  }

  /** The function is a test that makes requests, and expects each to be refused. */
  refusesAll(fn: Def): boolean {
    const outcomes = fn.unit.isTest && fn.name.startsWith("test") ? [...this.requestsOf(fn).values()] : [];
    return outcomes.length > 0 && outcomes.every(Boolean);
  }

  /** Links what a refused request runs. False if Django does not guard the view, or the view can refuse by itself. */
  linkDoor(door: Site, { view, handlers, gates }: GuardedView): boolean {
    const { wiring } = this;
    const methods = handlers.flatMap((def) => (def.kind === Kind.Class ? methodsOf(wiring, def) : []));
    const functions = handlers.filter(({ kind }) => kind === Kind.Function);
    const inside = [...functions, ...methods.filter(({ name }) => !AT_THE_DOOR.test(name))];
    const isGuarded = gates.some(({ origin }) => GUARD.test(origin ?? ""));
    if (!isGuarded || inside.length === 0 || this.leadsToLogin(inside)) return false;
    const isSentToLogin = handlers
      .flatMap((def) =>
        def.kind === Kind.Class ? DESTINATIONS.flatMap((name) => fieldOf(wiring, def, name) ?? []) : [],
      )
      .concat(view.items)
      .some((field) => textsOf(wiring, field).some((text) => LOGIN.test(text)));
    if (isSentToLogin) return false;
    const decorators = [...handlers, ...methods].flatMap((def) => wiring.decoratorsOf(def));
    for (const wrapper of [...wrappersOfView(wiring, view), ...decorators]) this.entries.handlers.run(door, wrapper);
    for (const type of handlers.filter(({ kind }) => kind === Kind.Class)) {
      const own = methodsOf(wiring, type);
      // A test of its own may call what the view inherits, and that the view's overrides.
      const hasOwnTest = own.some(({ name }) => AT_THE_DOOR.test(name));
      const early = own.filter(({ name }) => AT_THE_DOOR.test(name) || (hasOwnTest && FINDS_OBJECT.test(name)));
      for (const node of early.length > 0 ? [type.node, wiring.linker.creation.exactNode(type)] : [type.node])
        wiring.linker.edges.add(door.from, node, door.info, door.line);
      for (const method of early) wiring.linker.run(door, method);
    }
    return true;
  }

  private leadsToLogin(functions: Def[]): boolean {
    const depths = new Map(functions.map((fn) => [fn, 0]));
    for (const [fn, depth] of depths) {
      for (const { term, line } of this.callers.in(fn)) {
        if (line < fn.definition.bodyLine) continue;
        if (
          LEADS_TO_LOGIN.test(term.dotted) ||
          term.items.some((item) => item.texts().some((text) => LOGIN.test(text)))
        )
          return true;
        for (const callee of depth < MAX_CALLS_DEEP ? term.inner.definitions() : [])
          if (!depths.has(callee)) depths.set(callee, depth + 1);
      }
    }
    return false;
  }

  /** By the call of each request. A check is of the last request before it. */
  private requestsOf(fn: Def): Map<number, boolean> {
    return this.requests.getOrInsertComputed(fn, () => {
      const outcomes = new Map<number, boolean>();
      let last: Mention | undefined;
      for (const call of this.callers.in(fn)) {
        if (clientCall(this.wiring, call.term)) {
          last = call;
          outcomes.set(call.term.id, false);
        } else if (last && !(call.flags & RefFlag.Conditional) && this.expectsLogin(call.term, last.term)) {
          outcomes.set(last.term.id, true);
        }
      }
      return outcomes;
    });
  }

  private expectsLogin({ inner: { name }, items, id, unit }: Term, request: Term): boolean {
    // Expressions are numbered in the order in which they are written.
    const heldBy = ({ inner }: Term): number => Math.max(...unit.options(inner.id).filter((option) => option < id));
    const isResponse = (term: Term): boolean => (term.op === Op.Local ? heldBy(term) : term.id) === request.id;
    const isOfResponse = (term: Term): boolean => isResponse(term.inner) || isResponse(term.inner.inner);
    const isChecked = PAGE_CHECKS.has(name)
      ? items.some(isResponse)
      : LOCATION_CHECKS.has(name) && items.some((item) => isLocation(item) && isOfResponse(item));
    const isLogin = (item: Term): boolean =>
      item.name === "LOGIN_URL" || textsOf(this.wiring, item).every((text) => LOGIN.test(text));
    return isChecked && items.slice(0, 2).some(isLogin);
  }
}
