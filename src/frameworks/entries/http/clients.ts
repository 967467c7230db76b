import { words } from "../../../collections.js";
import { Kind } from "../../../graph/model.js";
import type { Term } from "../../../graph/term.js";
import { NOTHING, Op } from "../../../languages/file-index.js";
import type { Wiring } from "../../wiring.js";
import { VERBS } from "./dialect.js";
import type { Range } from "./route-table.js";

/** What one call of an HTTP client asks for. */
export interface ClientCall {
  /** Undefined if it is not known. */
  method: string | Term | undefined;
  address: Term | undefined;
  range: Range;
  follows: boolean;
}

const NETWORK =
  /^(?:axios|got|ky|node-fetch|undici|superagent|fetch$|(?:node:)?https?\b|requests|httpx|urllib|net\/http\.)/;
const IN_PROCESS =
  /^(?:supertest|chai|light-my-request|django|rest_framework|flask|fastapi|starlette|webtest|hono|fastify)/;
const FOLLOWING = /^(?:fastapi|starlette|chai)/;
/** Receivers that are clients by their name, where nothing tells their type. */
const CLIENT_NAME = /(?:^|_|[a-z](?=C))[cC]lient(?:_|\d*$)|^(?:request|agent|supertest|ac)$/;
/** Methods that take the verb and then the address. */
const VERB_FIRST = words("generic request stream NewRequest NewRequestWithContext");
const GO_VERBS: Record<string, string> = { Get: "get", Head: "head", Post: "post", PostForm: "post" };

/** The call as a request, if it is one that a known kind of client makes. */
export function clientCall(wiring: Wiring, call: Term): ClientCall | undefined {
  const { inner: callee } = call;
  const { name } = callee;
  if (call.unit.second(call.id) === NOTHING) return undefined;
  const language = call.unit.file.language;
  if (language === "go") return goCall(call);
  const computed = callee.op === Op.Index || (callee.op === Op.Either && language === "python");
  const isKnownName = VERBS.includes(name) || /^(?:del|fetch|inject|open|websocket_connect|goto)$/.test(name);
  if (!isKnownName && !computed && !VERB_FIRST.has(name)) return undefined;
  if (callee.definitions().length > 0) return undefined;
  const { args } = call;
  if (args.length === 0 && language === "javascript") return undefined;
  if (name === "inject") return optionsCall(args[0], args[0], "local", false);
  if (name === "goto") return { method: "get", address: args[0], range: "remote", follows: true };
  if (name === "fetch" || (name === "request" && language === "javascript")) {
    // `request(app)` is supertest, and makes no request yet.
    if (name === "request" && callee.op !== Op.Member) return undefined;
    const isApplication = callee.op === Op.Member && !NETWORK.test(callee.origin() ?? "");
    if (isApplication && !IN_PROCESS.test(callee.origin() ?? "") && !/app$/i.test(callee.inner.name)) return undefined;
    const [request] = args[0].sources().filter(({ inner }) => inner.name === "Request");
    return optionsCall(
      args[0],
      args[1] ?? request?.args[1] ?? args[0],
      isApplication ? "local" : "network",
      !isApplication,
    );
  }

  const member = callee.op === Op.Either ? firstOption(callee) : callee;
  if (member.op !== Op.Member && member.op !== Op.Index) return undefined;
  const client = clientOf(member.inner);
  if (!client) return undefined;
  const takesVerb = VERB_FIRST.has(name);
  const address = call.get("path") ?? call.get("url") ?? args[Number(takesVerb)];
  const follow = call.get("follow") ?? call.get("follow_redirects") ?? call.get("allow_redirects");
  let method: ClientCall["method"] = { del: "delete", open: "get", websocket_connect: "get" }[name] ?? name;
  if (computed) method = member.op === Op.Index ? wiring.term(member.unit, member.unit.second(member.id)) : undefined;
  if (takesVerb || call.get("method")) method = call.get("method") ?? args[0];
  return { method, address, range: client.range, follows: follow ? follow.literal !== "False" : client.follows };
}

/** A call by which the project's own code makes a request. */
export function isOutgoing({ inner: callee }: Term): boolean {
  const origin = callee.origin() ?? "";
  return NETWORK.test(origin) && !/Header|Request\(\)|Mux/.test(origin);
}

function firstOption(term: Term): Term {
  return term.op === Op.Either ? firstOption(term.inner) : term;
}

function clientOf(receiver: Term): Pick<ClientCall, "range" | "follows"> | undefined {
  const origin = receiver.origin() ?? "";
  if (/RequestFactory|\.(?:headers|cookies|session|data|context|json|GET|POST|META)\b/.test(origin)) return undefined;
  if (origin.startsWith("@playwright/test")) return { range: "remote", follows: true };
  if (NETWORK.test(origin)) return /\(\)\.\w+\(\)/.test(origin) ? undefined : { range: "network", follows: true };
  if (/^(?:supertest|chai)/.test(origin)) {
    // A response has a `get` too, for its headers.
    if (/\.(?:get|post|put|patch|delete|del|head|options)\(\)/.test(origin)) return undefined;
    const hasAddress = receiver.sources().some(({ args }) => args.length > 0 && args[0].texts().length > 0);
    return { range: hasAddress ? "remote" : "local", follows: FOLLOWING.test(origin) };
  }
  const isClient = /(?:Client|test_client|TestApp)\(\)(?:\.__\w+\(\))?$/.test(origin) && IN_PROCESS.test(origin);
  const name = receiver.isCall ? receiver.inner.name : receiver.name;
  const isOwnKind = receiver.values().some(({ kind }) => kind === Kind.Literal);
  if (!isClient && (!CLIENT_NAME.test(name) || isOwnKind)) return undefined;
  // Playwright gives its tests a `request` of its own.
  if (receiver.unit.file.runner?.name === "playwright") return { range: "remote", follows: true };
  return { range: "local", follows: FOLLOWING.test(origin) };
}

/** `fetch(address, { method })`, or the same in one record. */
function optionsCall(address: Term, options: Term, range: Range, follows: boolean): ClientCall {
  const sources = options.sources();
  const records = sources.filter(({ op }) => op === Op.Record);
  const [record] = records;
  const isPlain = options === address ? records.length <= 1 : records.length === 1 && sources.length === 1;
  const hasSpread = record !== undefined && record.args.length > 0;
  return {
    method: isPlain ? (record?.get("method") ?? (hasSpread ? undefined : "get")) : undefined,
    address: options === address && record ? (record.get("url") ?? record.get("path")) : address,
    range,
    follows,
  };
}

function goCall(call: Term): ClientCall | undefined {
  const { inner: callee, args } = call;
  if (VERB_FIRST.has(callee.name) && callee.origin()?.startsWith("net/http")) {
    const [method, address] = args.slice(callee.name.endsWith("Context") ? 1 : 0);
    return { method, address, range: "local", follows: false };
  }
  if (!Object.hasOwn(GO_VERBS, callee.name)) return undefined;
  const isClient = /^net\/http(?:\.(?:Default)?Client(?:\(\))?|\/httptest\..*Client\(\))?\.\w+$/.test(
    callee.origin() ?? "",
  );
  return isClient ? { method: GO_VERBS[callee.name], address: args[0], range: "network", follows: true } : undefined;
}
