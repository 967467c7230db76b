import { words } from "../../../collections.js";
import { Mark, NO_NODE } from "../../../graph/edges.js";
import type { Def, Unit } from "../../../graph/model.js";
import { guessed, type Site } from "../../../graph/site.js";
import { type Mention, mentionsIn, type Term } from "../../../graph/term.js";
import { HOLE, Op, Use } from "../../../languages/file-index.js";
import type { Workspace } from "../../../project/types.js";
import type { SourceLanguage } from "../../../report/types/common.js";
import type { Wiring } from "../../wiring.js";
import { Callers } from "../callers.js";
import type { Entries } from "../context.js";
import { implies } from "../handlers.js";
import { NAMED, NAMERS, Spelling, textsOf } from "../spelling.js";
import { imports } from "../usage.js";
import { type ClientCall, clientCall, isOutgoing } from "./clients.js";
import { VERBS } from "./dialect.js";
import type { RouteTable } from "./route-table.js";

/** A test that starts a server may also reach it through the project's own client. */
const SERVERS = words("serve createServer NewServer NewTLSServer NewUnstartedServer ListenAndServe Serve make_server");
const OUTGOING = new Set([...VERBS, "fetch", "request", "urlopen", "Do", "Get", "Post", "axios"]);
const SCRIPT_SERVERS = new Set([...SERVERS, "listen"]);
const CLIENTS = /^(?:supertest|axios|got|@playwright\/test|requests|httpx|net\/http|\w+\.test(?:client)?$)/;
const PYTHON_CLIENTS = words("test_client TestClient AsyncClient ASGITransport TestApp");
const REDIRECTS = words("redirect Redirect RedirectResponse");
const PUBLIC_HOST = /^https?:\/\/[^/]*\w\.(?!local|test\b|internal\b)[a-z]{2,}(?:[/?]|$)/;
/** What they are given may look like an address, and is not requested. */
const NO_REQUEST =
  /^(?:assert|expect|to[A-Z]|describe$|it$|test$|Run$|Equal|Contains|Error|Fatal|Log|join$|resolve$|(?:starts|ends)[wW]ith$|split$|replace$|format$|Sprintf$|URL$|Request$|parametrize$|param$)/;

/** Links the requests of one language's tests to the routes that they may lead to. */
export class Requests {
  private readonly wiring: Wiring;
  private readonly callers: Callers;
  private readonly units: Unit[];
  private readonly workspaces: Set<Workspace>;
  private readonly helpers = new Map<Def, boolean>();
  private readonly servers: ReadonlySet<string>;
  private readonly requesting = new Set<Unit>();
  /** Reached by a test in whose file no request is seen. */
  private readonly unexplained: number;
  /** Reached by a test that starts a server. */
  private readonly serving: number;

  constructor(
    entries: Entries,
    private readonly language: SourceLanguage,
    private readonly table: RouteTable,
  ) {
    this.wiring = entries.wiring;
    this.workspaces = new Set(table.routes.map(({ owner }) => owner.unit.file.workspace));
    // A test of another project is read only if it has a client. If it is not, it may request whatever it loads.
    this.units = entries.usage
      .testCodeIn(language)
      .filter((unit) => this.workspaces.has(unit.file.workspace) || imports(unit, CLIENTS));
    this.callers = new Callers(this.wiring, this.units);
    this.servers = language === "javascript" ? SCRIPT_SERVERS : SERVERS;
    this.serving = this.wiring.linker.edges.addNode();
    this.unexplained = this.wiring.linker.edges.addNode();
  }

  link(): void {
    const { wiring, table } = this;
    for (const unit of this.units) {
      for (const call of mentionsIn(wiring.evaluator, unit, Use.Call)) {
        const request = clientCall(this.wiring, call.term);
        if (request) this.send(call, request);
        else this.lookAt(call);
      }
    }
    for (const test of wiring.tests) {
      if (test.unit.file.language !== this.language || this.requesting.has(test.unit)) continue;
      implies(wiring, test.root, this.unexplained);
      // Python's tests often have the application only for its context, and it takes a client to request anything.
      table.sendAny(wiring.startOf(test), "local", this.language === "python" ? this.serving : NO_NODE);
    }
    for (const unit of wiring.program.units) {
      if (unit.isTest || !this.workspaces.has(unit.file.workspace)) continue;
      for (const call of wiring.calls(unit, REDIRECTS)) this.redirect(call);
      for (const { owner } of wiring.calls(unit, this.servers)) implies(wiring, owner.node, this.serving);
      for (const call of wiring.calls(unit, OUTGOING))
        if (isOutgoing(call.term) && !leavesMachine(wiring, call.term))
          table.sendAny(wiring.siteOf(call), "local", this.serving);
    }
  }

  private send(call: Mention, { method, address, range, follows }: ClientCall): void {
    const { wiring, table } = this;
    if (follows) implies(wiring, call.owner.node, table.follows);
    const isRefused = table.isRefused(call);
    const read = (spelling: Spelling): [string[], string[]] => [
      typeof method === "string" ? [method] : spelling.texts(method),
      (address ? spelling.options(address) : [undefined]).flatMap((one) =>
        table.followsAllAddresses && isLocation(one) ? [] : spelling.texts(one),
      ),
    ];
    for (const [caller, [methods, addresses]] of this.callers.trace(call, read)) {
      this.requesting.add(caller.owner.unit);
      const site = wiring.siteOf(caller);
      if (addresses.length === 0 || (address && new Spelling(wiring).options(address).some(isLocation)))
        implies(wiring, site.from, table.follows);
      // Which method goes with which address is not followed.
      const paired = methods.length > 1 && addresses.length > 1 ? guessed(site) : site;
      for (const verb of methods) {
        for (const one of addresses.filter((text) => !text.startsWith("?")))
          table.send(paired, {
            method: verb.includes(HOLE) ? HOLE : verb.toUpperCase(),
            address: one,
            range,
            isRefused,
          });
      }
    }
  }

  /** A call of no known client may still cause a request. */
  private lookAt(call: Mention): void {
    const { wiring, table } = this;
    const { term } = call;
    const { name } = term.inner;
    if (NO_REQUEST.test(name) && name !== "assertRedirects") return;
    const site = wiring.siteOf(call);
    if (this.servers.has(name)) implies(wiring, site.from, this.serving);
    if (PYTHON_CLIENTS.has(name)) table.sendAny(site, "local", this.unexplained);
    const { items } = term;
    if (name === "redirects" || name === "Do" || items.some((item) => item.name === "follow_redirects"))
      implies(wiring, site.from, table.follows);
    if (name === "assertRedirects") {
      const address = term.get("expected_url") ?? term.args[1];
      if (term.get("fetch_redirect_response")?.literal !== "False")
        this.send(call, { method: "get", address, range: "local", follows: false });
      return;
    }
    const given = items.slice(0, 4).flatMap((item) => (item.op === Op.Record ? item.items : [item]));
    const texts = given.flatMap((item) => (maySpellAddress(item) ? textsOf(wiring, item) : []));
    const addresses = texts.filter((text) => /^\0*\/[^/*]/.test(text) || text.includes(NAMED));
    if (addresses.length === 0 || NAMERS.has(name) || /[fF]actory/.test(term.inner.inner.name)) return;
    const callees = term.inner.definitions();
    // A helper's own request has been traced to here.
    if (callees.length > 0 && callees.every((fn) => this.requests(fn))) return;
    const verb = [name, ...texts].map((text) => text.toLowerCase()).find((text) => VERBS.includes(text));
    for (const address of addresses)
      table.send(guessed(site), { method: verb?.toUpperCase() ?? HOLE, address, range: "local" });
  }

  private requests(fn: Def): boolean {
    return this.helpers.getOrInsertComputed(
      fn,
      () => fn.unit.isTest && this.callers.in(fn).some(({ term }) => clientCall(this.wiring, term)),
    );
  }

  private redirect(call: Mention): void {
    const { term } = call;
    // Go's takes the response and the request first, and Express's may take a status.
    const given = term.get("url") ?? term.args.find((arg) => arg.texts().length > 0) ?? term.args[0];
    const site: Site = guessed({ ...this.wiring.siteOf(call), info: Mark.Blind });
    const method = term.inner.name === "RedirectResponse" || term.items.some(keepsMethod) ? HOLE : "GET";
    // Django's are followed wherever their address is made.
    if (term.inner.origin()?.startsWith("django")) return;
    for (const address of textsOf(this.wiring, given))
      this.table.send(site, { method, address, range: "local" }, this.table.follows);
  }
}

/** Its address is written with a public host, such as that of a payment service. */
function leavesMachine(wiring: Wiring, call: Term): boolean {
  const addresses = textsOf(wiring, clientCall(wiring, call)?.address);
  return addresses.length > 0 && addresses.every((address) => PUBLIC_HOST.test(address));
}

function keepsMethod(item: Term): boolean {
  const status = item.op === Op.Named ? item.inner : item;
  return /^30[78]$|(?:Temporary|Permanent)Redirect$/.test(status.literal ?? status.name);
}

/** `response.url`, `response["Location"]` or `response.headers["Location"]`. */
export function isLocation(term: Term | undefined): boolean {
  const isPicked =
    term?.op === Op.Element || (term?.op === Op.Member && term.name === "url" && term.sources().length === 0);
  return isPicked && /^(?:r|res|resp|\w*response\w*|headers)$/.test(term.inner.name);
}

function maySpellAddress(item: Term): boolean {
  const value = item.op === Op.Named ? item.inner : item;
  if (item.op === Op.Named && !/url|path|uri|method|endpoint|route/i.test(item.name)) return false;
  if (value.isCall) return NAMERS.has(value.inner.name);
  return value.op === Op.Text || value.op === Op.Concat || /url|path|uri|endpoint|route/i.test(value.name);
}
