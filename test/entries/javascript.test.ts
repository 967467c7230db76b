import { describe, expect, test } from "vitest";
import { analyze } from "../../src/index.js";
import { makeFolder } from "../helpers/repo.js";
import { packageJson, summaryOf } from "./helpers.js";

const functions = (...names) => names.map((name) => `function ${name}(req, res) {}\n`).join("");
const spec = (body, head = 'import request from "supertest";') =>
  `${head}\nimport { app } from "../src/app.js";\ntest("works", async () => { ${body} });`;

describe("Express", () => {
  const shop = {
    "package.json": packageJson("express", "supertest"),
    "src/orders.js": `import { Router } from "express";
      ${functions("list", "show", "mine", "drop", "guard")}
      const wrap = (fn) => (req, res, next) => fn(req, res).catch(next);
      const add = wrap(async (req, res) => res.redirect("/api/orders/mine"));
      export const orders = Router();
      orders.route("/").get(list).post(add);
      orders.get("/mine", mine);
      orders.get("/:id", show);
      orders.delete("/:id", [guard], drop);`,
    "src/app.js": `import express from "express";
      import { orders } from "./orders.js";
      function log(req, res, next) {}
      function fail(error, req, res, next) {}
      export const app = express();
      app.use(log);
      app.use("/api/orders", orders);
      app.use(fail);`,
  };

  test("a router may be mounted under each name of a list that is not known", async () => {
    const found = await summaryOf({
      "package.json": packageJson("express", "supertest"),
      "src/app.js": `import express from "express";
        ${functions("create", "show", "drop")}
        const resource = express.Router().post("/", create).get("/:id", show).delete("/:id", drop);
        export const app = express();
        for (const name of process.argv) app.use(\`/\${name}\`, resource);`,
      "test/create.test.js": spec('await request(app).post("/posts");'),
      "test/show.test.js": spec('await request(app).get("/posts/1");'),
    });
    expect(
      Object.values(found)
        .map((one) => one.replace(/\[.*\] ?/, ""))
        .sort(),
    ).toEqual(["", "create", "show"]);
  });

  test("a request runs its own route and the middleware, through mounted routers", async () => {
    const found = await summaryOf({
      ...shop,
      "test/list.test.js": spec('await request(app).get("/api/orders?page=2");'),
      "test/drop.test.js": spec("await request(app).delete(`/api/orders/${order.id}`);"),
      "test/mine.test.js": spec('await request(app).get("/api/orders/mine");'),
    });
    expect(found).toMatchObject({
      list: "[GET /api/orders/] list",
      add: "[POST /api/orders/]",
      mine: "[GET /api/orders/mine] mine",
      show: "[GET /api/orders/:id] ?mine",
      drop: "[DELETE /api/orders/:id] drop",
      guard: "drop",
      log: "drop list mine",
      fail: "?drop ?list ?mine",
    });
  });

  test.each([
    ["a path that is not known", "await request(app).delete(process.env.TARGET);"],
    ["a method that is not known", 'await request(app)[process.env.VERB]("/api/orders/7");'],
    [
      "a client that is not known",
      'await request(app).get("/"); await send(app, { method: "DELETE", url: "/api/orders/7" });',
    ],
    [
      "an address from a response",
      'const made = await request(app).post("/api/orders"); await request(app).delete(made.headers.location);',
    ],
    ["no request that is seen", "await drive(app);"],
    ["a prefix that a proxy strips", 'await request(app).delete("/v2/api/orders/7");'],
    ["an overridden method", 'await request(app).post("/api/orders/7?_method=DELETE");'],
  ])("a test is kept for %s", async (_, body) => {
    expect((await summaryOf({ ...shop, "test/a.test.js": spec(body) })).drop).toMatch(/\] \??a$/);
  });

  test("a redirect counts for the tests that follow it", async () => {
    const found = await summaryOf({
      ...shop,
      "test/stays.test.js": spec('await request(app).post("/api/orders");'),
      "test/follows.test.js": spec('await request(app).post("/api/orders").redirects(1);'),
    });
    expect(found).toMatchObject({ add: "[POST /api/orders/] follows stays", mine: "[GET /api/orders/mine] ?follows" });
  });

  test("requests are read through helpers and tables, row by row", async () => {
    const found = await summaryOf({
      ...shop,
      "test/helpers.js": `import request from "supertest"; import { app } from "../src/app.js";
        export const ask = (method, path) => request(app)[method](\`/api\${path}\`);`,
      "test/helper.test.js": 'import { ask } from "./helpers.js"; test("works", () => ask("delete", "/orders/7"));',
      "test/table.test.js": `import request from "supertest"; import { app } from "../src/app.js";
        test.each([["post", "/api/orders"], ["get", "/api/orders/7"]])("%s", (verb, path) => request(app)[verb](path));`,
    });
    expect(found).toMatchObject({
      list: "[GET /api/orders/]",
      add: "[POST /api/orders/] table",
      show: "[GET /api/orders/:id] table",
      drop: "[DELETE /api/orders/:id] helper",
    });
  });

  test("a request reaches only the application that the test has loaded", async () => {
    const app = (name) =>
      `import express from "express"; ${functions(name)} export const app = express(); app.get("/", ${name});`;
    const files = { "package.json": packageJson("express"), "src/app.js": app("home"), "src/admin.js": app("panel") };
    expect(await summaryOf({ ...files, "test/a.test.js": spec('await request(app).get("/");') })).toEqual({
      home: "[GET /] a",
      panel: "[GET /]",
    });
  });

  test("routers are followed through parameters and tables of prefixes", async () => {
    const found = await summaryOf({
      "package.json": packageJson("express"),
      "src/app.js": `import express from "express"; ${functions("users", "carts", "health")}
        const [one, other] = [express.Router(), express.Router()];
        one.get("/", users); other.get("/", carts);
        function addHealth(server) { server.get("/health", health); }
        export const app = express();
        addHealth(app);
        for (const { path, router } of [{ path: "/users", router: one }, { path: "/carts", router: other }]) app.use(path, router);`,
      "test/a.test.js": spec('await request(app).get("/carts"); await request(app).get("/health");'),
    });
    expect(found).toMatchObject({ users: "[GET /users/]", carts: "[GET /carts/] a", health: "[GET /health] a" });
  });
});

test("Fastify: plugins with prefixes, and inject", async () => {
  const found = await summaryOf({
    "package.json": packageJson("fastify"),
    "src/orders.js": `${functions("show", "add", "drop")}
      export default async function orders(server) {
        server.get("/:id", { schema: {} }, show);
        server.route({ method: ["POST"], url: "/", handler: add });
        server.route({ method: "DELETE", url: "/:id", handler: drop });
      }`,
    "src/app.js": `import Fastify from "fastify"; import orders from "./orders.js";
      export const app = Fastify(); app.register(orders, { prefix: "/orders" });`,
    "test/a.test.js": spec('await app.inject("/orders/7"); await app.inject({ method: "POST", url: "/orders" });', ""),
  });
  expect(found).toMatchObject({ show: "[GET /orders/:id] a", add: "[POST /orders/] a", drop: "[DELETE /orders/:id]" });
});

test("Hono: chains, base paths and inner applications", async () => {
  const found = await summaryOf({
    "package.json": packageJson("hono"),
    "src/app.js": `import { Hono } from "hono"; ${functions("list", "add", "show")}
      const books = new Hono().get("/", list).post(add).get("/:id{[0-9]+}", show);
      export const app = new Hono().basePath("/api");
      app.route("/books", books);`,
    "test/a.test.js": spec(
      'await app.request("/api/books", { method: "POST" }); await app.request("/api/books/1");',
      "",
    ),
  });
  expect(found).toEqual({
    list: "[GET /api/books/]",
    add: "[POST /api/books/] a",
    show: "[GET /api/books/:id{[0-9]+}] a",
  });
});

test("Koa: a router's prefix, and named routes", async () => {
  const found = await summaryOf({
    "package.json": packageJson("koa", "@koa/router"),
    "src/app.js": `import Koa from "koa"; import Router from "@koa/router"; ${functions("show", "drop")}
      const router = new Router({ prefix: "/orders" });
      router.get("order", "/:id", show).del("/:id", drop);
      export const app = new Koa(); app.use(router.routes());`,
    "test/a.test.js": spec('await request(app.callback()).get("/orders/7");'),
  });
  expect(found).toEqual({ show: "[GET /orders/:id] a", drop: "[DELETE /orders/:id]" });
});

test("NestJS: controllers, their providers, guards and bodies", async () => {
  const found = await summaryOf({
    "package.json": packageJson("@nestjs/common", "@nestjs/schedule"),
    "src/app.ts": `import { Body, Controller, Delete, Injectable, Module, Post, UseGuards } from "@nestjs/common";
      import { Cron } from "@nestjs/schedule";
      import { Transform } from "class-transformer";
      function trim() {}
      class Draft { @Transform(trim) name: string; }
      @Injectable() class Owner { canActivate() {} }
      @Injectable() class Orders { add() {} drop() {} @Cron("0 0 * * *") sweep() {} }
      @Controller("orders") class OrdersController {
        constructor(private orders: Orders) {}
        @Post() @UseGuards(Owner) add(@Body() draft: Draft) { this.orders.add(); }
        @Delete(":id") drop() { this.orders.drop(); }
      }
      @Module({ controllers: [OrdersController], providers: [Orders] }) export class AppModule {}`,
    "test/a.test.ts": `import request from "supertest"; import { Test } from "@nestjs/testing"; import { AppModule } from "../src/app.js";
      test("adds", async () => {
        const app = (await Test.createTestingModule({ imports: [AppModule] }).compile()).createNestApplication();
        await request(app.getHttpServer()).post("/orders");
      });`,
  });
  expect(found).toMatchObject({
    "OrdersController.add": "[POST /orders] a",
    "OrdersController.drop": "[DELETE /orders/:id]",
    "Orders.add": "a",
    "Orders.drop": "",
    "Orders.sweep": "[0 0 * * *] ?a",
    "Owner.canActivate": "a",
    trim: expect.stringMatching(/^\??a$/),
  });
});

test("Next.js: route and page files, which a browser may all request", async () => {
  const files = {
    "package.json": packageJson("next", "@playwright/test"),
    "playwright.config.js": 'export default { testDir: "e2e" };',
    "app/(shop)/orders/[id]/page.jsx": "export default function OrderPage() {}",
    "app/(shop)/layout.jsx": "export default function ShopLayout() {}",
    "app/api/orders/route.js": "export async function GET() {}\nexport const POST = async () => {};",
    "pages/about/index.jsx": "export default function About() {}",
    "pages/api/health.js": "export default function health() {}",
  };
  const visit =
    'import { test } from "@playwright/test"; test("opens", async ({ page }) => { await page.goto("/orders/7"); });';
  expect(await summaryOf({ ...files, "e2e/visit.spec.js": visit })).toEqual({
    OrderPage: "[/orders/[id]] visit",
    ShopLayout: "visit",
    GET: "[GET /api/orders] ?visit",
    POST: "[POST /api/orders] ?visit",
    About: "[/about] ?visit",
    health: "[ANY /api/health] ?visit",
  });
});

test("commander: a test runs the command that it names", async () => {
  const found = await summaryOf({
    "package.json": packageJson("commander"),
    "src/app.js": `import { Command } from "commander"; ${functions("add", "drop", "build")}
      export const app = new Command("shop");
      const remote = app.command("remote");
      remote.command("add <name>").option("-f").action(add);
      remote.command("drop").action(drop);
      app.command("build").action(build);`,
    "test/a.test.js": spec('await app.parseAsync(["node", "shop", "remote", "add", "x"]);', ""),
  });
  expect(found).toEqual({ add: "[remote add] a", drop: "[remote drop] ?a", build: "[build] ?a" });
});

test("commander: a command that another file adds keeps its name, whatever its variable is called", async () => {
  const found = await summaryOf({
    "package.json": packageJson("commander"),
    "src/edit.js": `import { Command } from "commander"; ${functions("edit")}
      const program = new Command("edit"); program.action(edit); export default program;`,
    "src/app.js": `import { Command } from "commander"; import edit from "./edit.js";
      export const app = new Command("shop"); app.addCommand(edit);`,
    "test/a.test.js": spec('await app.parseAsync(["node", "shop", "edit"]);', ""),
  });
  expect(found).toEqual({ edit: "[edit] a" });
});

test("queues and schedules: being registered makes a function possible", async () => {
  const found = await summaryOf({
    "package.json": packageJson("bullmq", "node-cron"),
    "src/app.js": `import { Worker } from "bullmq"; import cron from "node-cron"; ${functions("mail", "sweep")}
      export function app() { new Worker("mails", mail); cron.schedule("0 * * * *", sweep); }`,
    "test/a.test.js": spec("app();", ""),
  });
  expect(found).toEqual({ app: "a", mail: "[mails] ?a", sweep: "[0 * * * *] ?a" });
});

test("Fastify: plugins that are loaded from folders", async () => {
  const found = await summaryOf({
    "package.json": packageJson("fastify", "@fastify/autoload"),
    "src/plugins/own/database.js": "export default async function database() {}",
    "src/routes/orders/_id/index.js": `${functions("show", "drop")}
      export default async function routes(server) { server.get("/", show); server.delete("/", drop); }`,
    "src/app.js": `import Fastify from "fastify"; import autoload from "@fastify/autoload"; import { join } from "node:path";
      export const app = Fastify();
      app.register(autoload, { dir: join(import.meta.dirname, "plugins/own") });
      app.register(autoload, { dir: join(import.meta.dirname, "routes"), options: { prefix: "/api" } });`,
    "test/a.test.js": spec('await app.inject("/api/orders/7");', ""),
  });
  expect(found).toEqual({
    database: "a",
    routes: "a",
    show: "[GET /api/orders/:id/] a",
    drop: "[DELETE /api/orders/:id/]",
  });
});

test("a route is a target by its name", async () => {
  const repoPath = makeFolder({
    "package.json": packageJson("express"),
    "app.js": `import express from "express"; ${functions("show", "list")} express().get("/orders/:id/", show).get("/orders", list);`,
  });
  const { targets } = await analyze({ repoPath, targets: ["app.js:GET /orders/:id/"] });
  expect(targets.map(({ id }) => id)).toEqual(["app.js:show"]);
});

test.each([
  ["a public host", "https://api.example.org/v1/rates", "[GET /orders]"],
  ["this machine", "http://localhost:3000/orders", "[GET /orders] ?rates"],
])("a server that itself makes a request to %s", async (_, address, expected) => {
  const found = await summaryOf({
    "package.json": packageJson("express", "supertest"),
    "src/app.js": `import express from "express"; ${functions("orders")}
      export const app = express();
      app.get("/orders", orders);
      app.get("/rates", async (req, res) => res.json(await fetch("${address}")));
      app.listen(3000);`,
    "test/rates.test.js": spec('await request(app).get("/rates");'),
  });
  expect(found.orders).toBe(expected);
});
