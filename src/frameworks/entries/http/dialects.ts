import type { Term } from "../../../graph/term.js";
import { Op } from "../../../languages/file-index.js";
import {
  type Dialect,
  type Mounting,
  pathFirst,
  prefixFirst,
  type Registration,
  VERBS,
  verbRoutes,
} from "./dialect.js";

const firstArgument = ({ args }: Term): Term | undefined => args[0];
const methodFirst = ({ args }: Term): Registration => pathFirst(args.slice(1), args.slice(0, 1));
const callbackLast = ({ args }: Term): Mounting => ({ prefix: args.at(-2), children: args.slice(-1) });

const express: Dialect = {
  name: "express",
  language: "javascript",
  packages: /^express(?:-promise-router)?$/,
  routers: /^express(?:-promise-router|\.(?:Router|Express|Application|IRouter))?\(\)/,
  applications: /^express(?:\.Express|\.Application)?\(\)/,
  routes: verbRoutes(VERBS, ["all"]),
  mounts: { use: prefixFirst },
  groups: { route: firstArgument },
};

const fastify: Dialect = {
  name: "fastify",
  language: "javascript",
  packages: /^fastify(?:-plugin|-cli)?$/,
  routers: /^fastify(?:\.fastify|\.FastifyInstance)?\(\)/,
  applications: /^fastify(?:\.fastify)?\(\)/,
  routes: {
    ...verbRoutes(VERBS, ["all"]),
    route: ({ args }) => {
      const [options] = args.flatMap((arg) => arg.sources()).filter(({ op }) => op === Op.Record);
      const method = options?.get("method");
      const path = options?.get("url") ?? options?.get("path");
      return { methods: method ? [method] : [], path, handlers: path ? [options] : [] };
    },
  },
  mounts: { register: ({ args }) => ({ prefix: args[1]?.get("prefix"), children: args.slice(0, 1) }) },
};

const hono: Dialect = {
  name: "hono",
  language: "javascript",
  packages: /^hono(?:\/(?:tiny|quick))?$/,
  routers: /^(?:hono(?:\/\w+)?\.Hono|@hono\/zod-openapi\.OpenAPIHono)\(\)/,
  applications: /./,
  routes: { ...verbRoutes(VERBS, ["all"]), on: methodFirst },
  mounts: { route: prefixFirst, use: prefixFirst },
  groups: { basePath: firstArgument },
};

const koa: Dialect = {
  name: "koa",
  language: "javascript",
  packages: /^(?:@koa\/router|koa-router)$/,
  routers: /^(?:koa|@koa\/router|koa-router)(?:\.Router)?\(\)/,
  applications: /^koa\(\)/,
  routes: Object.fromEntries(
    [...VERBS, "del", "all"].map((verb) => [
      verb,
      // A route may have a name before its path.
      ({ args }: Term) =>
        pathFirst(args.slice(args[1]?.text ? 1 : 0), verb === "all" ? [] : [verb === "del" ? "delete" : verb]),
    ]),
  ),
  mounts: { use: prefixFirst },
  prefixOf: ({ args }) => args[0]?.get("prefix"),
  prefixer: "prefix",
};

/** A Python route: a decorator, or a call that is also given the handler. */
function pythonRoute(verb: string, handler?: (call: Term) => Term | undefined): (call: Term) => Registration {
  return (call) => {
    const given = handler?.(call);
    return {
      methods: verb === "" ? [] : [call.get("methods") ?? verb],
      path: call.args[0] ?? call.get("rule") ?? call.get("path"),
      handlers: given ? [given] : [],
      name: call.get("endpoint") ?? call.get("name"),
    };
  };
}

const pythonVerbs = Object.fromEntries(VERBS.map((verb) => [verb, pythonRoute(verb)]));

const flask: Dialect = {
  name: "flask",
  language: "python",
  packages: /^(?:flask|quart)$/,
  routers: /^(?:flask|quart|flask_restful|flask_restx|flask_smorest)\.(?:Flask|Quart|Blueprint|Api|Namespace)\(\)/,
  applications: /\.(?:Flask|Quart)\(\)/,
  routes: {
    ...pythonVerbs,
    route: pythonRoute("get"),
    add_url_rule: pythonRoute("get", (call) => call.get("view_func") ?? call.args[2]),
    add_resource: ({ args }) => ({ methods: [], path: args[1], handlers: args.slice(0, 1) }),
  },
  mounts: {
    register_blueprint: (call) => ({ prefix: call.get("url_prefix"), children: call.args, replacesPrefix: true }),
  },
  prefixOf: (creation) => creation.get("url_prefix") ?? creation.get("prefix"),
};

const fastapi: Dialect = {
  name: "fastapi",
  language: "python",
  packages: /^fastapi(?:\.|$)/,
  routers: /^fastapi(?:\.\w+)?\.(?:FastAPI|APIRouter)\(\)/,
  applications: /\.FastAPI\(\)/,
  routes: {
    ...pythonVerbs,
    api_route: pythonRoute("get"),
    websocket: pythonRoute("get"),
    add_api_route: pythonRoute("get", (call) => call.get("endpoint") ?? call.args[1]),
  },
  mounts: {
    include_router: (call) => ({ prefix: call.get("prefix"), children: [call.get("router") ?? call.args[0]] }),
    mount: prefixFirst,
  },
  prefixOf: (creation) => creation.get("prefix"),
};

/** `[METHOD ][host]/path`, as the standard mux and chi read it. */
function splitMethod(pattern: string): { path: string; methods: string[] } {
  const [, method, path] = /^(?:([A-Z]+)\s+)?(?:[\w.]+(?=\/))?(.*)$/s.exec(pattern) as RegExpExecArray;
  return { path, methods: method ? [method] : [] };
}

const netHttp: Dialect = {
  name: "net/http",
  language: "go",
  packages: /^net\/http$/,
  routers: /^net\/http(?:$|\.(?:NewServeMux|ServeMux|DefaultServeMux))/,
  applications: /./,
  routes: verbRoutes([], ["Handle", "HandleFunc"]),
  parse(pattern) {
    const { path, methods } = splitMethod(pattern);
    return { path: path.endsWith("/") ? `${path}*` : path, methods };
  },
};

const capitalised = VERBS.map((verb) => verb[0].toUpperCase() + verb.slice(1));

const chi: Dialect = {
  name: "chi",
  language: "go",
  packages: /^github\.com\/go-chi\/chi(?:\/v\d+)?$/,
  routers: /^github\.com\/go-chi\/chi(?:\/v\d+)?\.(?:NewRouter|NewMux|Router|Mux)\(\)/,
  applications: /\.New\w+\(\)/,
  routes: { ...verbRoutes(capitalised, ["Handle", "HandleFunc"]), Method: methodFirst, MethodFunc: methodFirst },
  mounts: { Mount: prefixFirst, Route: callbackLast, Group: callbackLast, Use: prefixFirst },
  groups: { Route: firstArgument },
  parse: splitMethod,
};

const gin: Dialect = {
  name: "gin",
  language: "go",
  packages: /^github\.com\/gin-gonic\/gin$/,
  routers: /^github\.com\/gin-gonic\/gin\.(?:New|Default|Engine|RouterGroup|IRouter|IRoutes)\(\)/,
  applications: /\.(?:New|Default|Engine)\(\)/,
  routes: {
    ...verbRoutes(
      VERBS.map((verb) => verb.toUpperCase()),
      ["Any"],
    ),
    Handle: methodFirst,
  },
  mounts: { Use: prefixFirst },
  groups: { Group: firstArgument },
};

export const DIALECTS = [express, fastify, hono, koa, flask, fastapi, netHttp, chi, gin];
