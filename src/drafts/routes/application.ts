import type { RouteDesign } from "../../design/routes/index.js";
import { Kind } from "../../graph/model.js";
import type { CodeSymbol } from "../../graph/types.js";
import { Trait, Use } from "../../languages/file-index.js";
import { childOf, foldersUpFrom, parentOf } from "../../project/paths.js";
import type { DraftFile } from "../folder.js";
import {
  type Client,
  djangoClient,
  flaskClient,
  honoRequest,
  inject,
  listening,
  recorder,
  starletteClient,
  supertest,
} from "./clients.js";

/** How a draft gets at the application that serves a route. */
export interface Access {
  client: Client;
  /** The statements that make it. */
  setup: string[];
  app: string;
  fixtures?: string[];
  /** Set if it cannot be had. */
  todo?: string;
}

/** The application's own variable or factory, if a test can use that without arguments and without starting a server. */
export function applicationOf({ facts, program }: RouteDesign): CodeSymbol | undefined {
  const holder = facts?.application;
  if (!holder || holder.outermost !== holder || holder.kind === Kind.TopLevel || holder.isMethod) return undefined;
  const { graph } = program.code;
  const symbol = graph.symbolOf(holder);
  const outline = program.functionOf(symbol);
  if (
    outline &&
    (outline.parameters.some(({ optional, initial, rest }) => !optional && !initial && !rest) ||
      outline.results.length > 1)
  )
    return undefined;
  const starts = [symbol, graph.symbolsIn(symbol.file.path)[0]]
    .flatMap((one) => graph.mentionsOf(one, Use.Call))
    .some(({ term, flags }) => /^(?:listen|ListenAndServe|[rR]un|serve)$/.test(term.inner.name) && flags === 0);
  return !starts && program.dialect.canName(symbol, symbol.file.path, program) ? symbol : undefined;
}

export function accessTo(
  { entry: { framework } }: RouteDesign,
  application: CodeSymbol | undefined,
  file: DraftFile,
): Access {
  const { names, path, moveTo } = file.writer;
  const { code, source, setup: runner } = file.site;
  if (framework === "django")
    return {
      client: djangoClient,
      setup: [],
      ...(runner.name === "pytest" ? { app: "client", fixtures: ["client", "db"] } : { app: "self.client" }),
    };
  const app = names.variable(source.language === "python" ? "client" : "server");
  const isMade = application?.definition.kind === "function";
  const made =
    application &&
    `${application.definition.traits & Trait.Async ? "await " : ""}${names.symbol(application)}${isMade ? "()" : ""}`;
  const todo = made ? undefined : `Set ${app} to the application that serves this route`;
  if (source.language === "python") {
    const client = framework === "flask" ? flaskClient : starletteClient;
    const hasFixture = foldersUpFrom(parentOf(moveTo ?? path)).some(
      (folder) => code.graph.lookup(childOf(folder, "conftest.py"), ["client"])?.definition.kind === "function",
    );
    if (hasFixture && runner.name === "pytest") return { client, setup: [], app: "client", fixtures: ["client"] };
    const opened =
      framework === "flask"
        ? `${made}.test_client()`
        : `${names.external("fastapi.testclient", "TestClient")}(${made})`;
    return { client, setup: [`${app} = ${made ? opened : "None"}`], app, todo };
  }
  if (source.language === "go")
    return {
      client: recorder,
      setup: [made ? `${app} := ${made}` : `var ${app} ${names.external("net/http", "Handler")}`],
      app,
      todo,
    };
  const usual =
    source.workspace.dependencies.has("supertest") || file.site.style.text.includes("supertest")
      ? supertest
      : listening;
  const client = { fastify: inject, hono: honoRequest }[framework] ?? usual;
  return {
    client,
    setup: [`const ${app} = ${made ? made + (framework === "koa" ? ".callback()" : "") : "undefined"};`],
    app,
    todo,
  };
}
