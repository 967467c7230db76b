import type { RouteFacts } from "../../frameworks/entries/route-facts.js";
import type { CodeSymbol } from "../../graph/types.js";
import { Use } from "../../languages/file-index.js";
import type { DesignCase } from "../../report/types/design.js";
import type { EntryPoint } from "../../report/types/target.js";
import { type Expr, type FunctionOutline, visitExprs } from "../outline.js";
import type { Program } from "../program.js";
import { statedAnswers, statusNamed } from "./answers.js";
import { isGuard, obstacleIn, refusalOf } from "./guards.js";
import { jsonFieldOf, type Supplied, suppliedTo } from "./parameters.js";
import type { Setting } from "./reader.js";
import { describeSent, type Sent } from "./request.js";
import { explore, type Outcome } from "./trial.js";

/** One request to make, and what it must be answered. */
export interface RouteCase {
  shown: DesignCase;
  sent: Sent;
  status: number;
  /** What a person must do before it can pass. */
  todo?: string;
  /** The handler makes calls that are not followed before it answers. */
  runsOtherCode?: boolean;
  /** It is made as Django's superuser. */
  signsIn?: boolean;
  /** A second request, whose answer must hold this text. */
  readBack?: { sent: Sent; text: string };
}

/** These send what a handler returns. */
const SEND_RESULTS = /^(?:flask|fastapi|fastify|nestjs)$/;

/** Works out the requests that test one route. */
export class RouteCases {
  private readonly path: string;
  private readonly settings: Setting[];
  private readonly supplied: Supplied;
  /** The status of a returned value, where the framework sends that. */
  private readonly plainStatus: number | undefined;
  /** What stands between any request and the handler. */
  private readonly obstacle: string | undefined;

  constructor(
    private readonly symbol: CodeSymbol,
    private readonly entry: EntryPoint,
    private readonly facts: RouteFacts,
    private readonly outline: FunctionOutline,
    private readonly program: Program,
  ) {
    const verbs = entry.name.slice(0, entry.name.indexOf(" "));
    this.path = entry.name.slice(verbs.length + 1);
    this.settings = (verbs === "ANY" ? methodsOf(outline) : verbs.split("|")).map((method) => ({
      method,
      path: this.path,
      language: program.dialect.language,
      fieldOf: (zero, name) => jsonFieldOf(zero, name, symbol, program),
    }));
    this.supplied = suppliedTo(symbol, outline, this.path, program);
    const declared = facts.options.find(({ name, inner }) => name === "status_code" || inner.name === "HttpCode");
    const given = declared?.isCall ? declared.args[0] : declared?.inner;
    const usual = entry.framework === "nestjs" && verbs === "POST" ? 201 : 200;
    if (SEND_RESULTS.test(entry.framework)) this.plainStatus = given ? statusNamed(given.literal ?? given.name) : usual;
    const guard = facts.gates.find(isGuard);
    if (facts.admitsSuperuser) this.obstacle = obstacleIn({ gates: [], options: [] }, this.path);
    else this.obstacle = guard ? `Send credentials that ${guard.name} accepts` : obstacleIn(facts, this.path);
  }

  all(): RouteCase[] {
    const { outline, supplied, plainStatus = 200 } = this;
    const explored = this.settings.map((setting) => explore(outline.body, setting, supplied.prepare, this.plainStatus));
    const typical = this.withModel(explored[explored.length - 1].typical);
    const outcomes = explored
      .flatMap((one) => one.outcomes)
      .filter((one, at, all) => all.findIndex(({ stmt }) => stmt === one.stmt) === at);
    const cases = outcomes.map((outcome) => this.reached(outcome));
    for (const { stmt, status, isPlain, line, condition = "nothing before it refuses" } of statedAnswers(
      outline.body,
      this.program.secrets,
    )) {
      if (outcomes.some((one) => one.stmt === stmt)) continue;
      const asked = explored.find((one) => condition.includes(`== "${one.typical.method}"`))?.typical ?? typical;
      const one = this.caseOf(asked, isPlain ? plainStatus : status, line, `, such that ${condition}`);
      cases.push({ ...one, todo: `Arrange that ${condition.replaceAll("`", "")}` });
    }
    if (!cases.some(({ status }) => status < 400)) {
      const { shown, ...one } = this.caseOf(typical, plainStatus, this.symbol.definition.endLine);
      cases.push({
        ...one,
        shown: { ...shown, to_confirm: true },
        todo: "Arrange what the handler needs, and confirm the status",
      });
    }
    cases.sort((a, b) => a.shown.source.line - b.shown.source.line);
    // FastAPI checks a body against its model.
    const invalid =
      Object.keys(supplied.body ?? {}).length > 0 ? [this.caseOf({ ...typical, body: {} }, 422, outline.line)] : [];
    return [...cases, ...invalid, ...this.withoutCredentials(typical), ...this.readBack(cases)];
  }

  private withModel(sent: Sent): Sent {
    return this.supplied.body ? { ...sent, body: { ...this.supplied.body, ...sent.body } } : sent;
  }

  private caseOf(sent: Sent, status: number, line: number, condition = ""): RouteCase {
    const shown: DesignCase = {
      name: status < 400 ? "the request succeeds" : "the request is refused",
      kind: status < 400 ? "happy_path" : status === 401 || status === 403 ? "security" : "error_path",
      input: describeSent(sent) + (this.facts.gates.some(isGuard) ? ", with credentials" : "") + condition,
      expected: `answers ${status}`,
      to_confirm: false,
      source: { path: this.symbol.file.path, line },
    };
    return { shown, sent, status, todo: this.obstacle, signsIn: this.facts.admitsSuperuser };
  }

  private reached({ sent, status, line, calls }: Outcome): RouteCase {
    const doubt = this.mayThrow(calls) ? "Confirm that what the handler calls accepts this request" : undefined;
    return {
      ...this.caseOf(this.withModel(sent), status, line),
      todo: this.obstacle ?? doubt,
      runsOtherCode: calls.length > 0,
    };
  }

  private mayThrow(calls: Expr[]): boolean {
    const { graph } = this.program.code;
    const isCalled = ({ definition }: CodeSymbol): boolean =>
      calls.some(({ text }) => text.includes(`${definition.name}(`));
    const reached = new Set(graph.calleesOf(this.symbol).filter(isCalled));
    for (const one of reached) {
      if (graph.mentionsOf(one, Use.Raise).length > 0) return true;
      for (const callee of graph.calleesOf(one)) reached.add(callee);
    }
    return false;
  }

  private withoutCredentials(sent: Sent): RouteCase[] {
    const { gates } = this.facts;
    const guard = gates.find(isGuard);
    if (!guard) return [];
    const status = refusalOf(guard, this.settings[0], this.program);
    const shown: DesignCase = {
      name: "no credentials",
      kind: "security",
      input: `${describeSent(sent)}, without credentials`,
      expected: status ? `answers ${status}` : `\`${guard.name}\` answers 401 or 403, or redirects to sign in`,
      to_confirm: !status,
      source: this.entry.at,
    };
    const earlier = obstacleIn({ gates: gates.slice(0, gates.indexOf(guard)), options: [] }, this.path);
    return [{ shown, sent, status: status ?? 401, todo: status ? earlier : `Confirm how ${guard.name} refuses` }];
  }

  /** What is written to a path should show when that path is read. */
  private readBack(cases: RouteCase[]): RouteCase[] {
    const write = cases.find(({ sent, status }) => sent.method.startsWith("P") && status < 400);
    const text = Object.values(write?.sent.body ?? {}).find((value) => typeof value === "string");
    if (!write || typeof text !== "string") return [];
    const reader = [...this.program.code.routes.keys()].find(({ entry }) => entry?.name === `GET ${this.path}`)?.entry;
    if (!reader) return [];
    const sent = { method: "GET", address: write.sent.address };
    const shown: DesignCase = {
      name: "write, then read back",
      kind: "integration",
      input: `${describeSent(write.sent)}, then ${describeSent(sent)}`,
      expected: `the second answer holds \`${JSON.stringify(text)}\``,
      to_confirm: true,
      source: reader.at,
    };
    return [{ ...write, shown, todo: write.todo ?? "Confirm that what is written is shown", readBack: { sent, text } }];
  }
}

/** A handler for any method is tried with those that it tells apart. */
function methodsOf({ body }: FunctionOutline): string[] {
  const methods = new Set(["GET"]);
  visitExprs(body, ({ text }) => {
    const named = /^(?:["']|request\.|http\.Method)(POST|PUT|PATCH|DELETE)["']?$/i.exec(text)?.[1];
    if (named) methods.add(named.toUpperCase());
  });
  return [...methods];
}
