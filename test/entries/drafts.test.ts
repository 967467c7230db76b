import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { lines } from "../design/designing.js";
import { assertingCases, draftedProject, manifest, python, runDrafts } from "../drafts/running.js";
import { plainEnv, projectRoot, writeFiles } from "../helpers/repo.js";
import { chromiumPath, hasTool } from "../helpers/tools.js";
import { goMod, pyproject } from "./helpers.js";

const node = (...names) =>
  manifest("node --test", { type: "module", dependencies: Object.fromEntries(names.map((name) => [name, "*"])) });

const EXPRESS = `import express from "express";
const orders = new Map();
function requireToken(req, res, next) {
  if (!req.headers.authorization) return res.sendStatus(401);
  next();
}
export const app = express();
app.use(express.json());
app.get("/orders", (req, res) => res.json([...orders.values()]));
app.post("/orders", (req, res) => {
  const { name, qty } = req.body;
  if (!name) return res.status(400).json({ error: "name" });
  if (qty > 10) return res.status(422).json({ error: "qty" });
  orders.set(name, { name, qty });
  res.status(201).json({ name });
});
app.get("/orders/:id", (req, res) => {
  const order = orders.get(req.params.id);
  if (!order) return res.sendStatus(404);
  res.json(order);
});
app.delete("/orders/:id", requireToken, (req, res) => res.sendStatus(204));
`;

const DJANGO = {
  "manage.py": `import os, sys
from django.core.management import execute_from_command_line
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "settings")
execute_from_command_line(sys.argv)
`,
  "settings.py": `SECRET_KEY = "test"
ROOT_URLCONF = "shop"
INSTALLED_APPS = ["django.contrib.auth", "django.contrib.contenttypes", "django.contrib.sessions"]
MIDDLEWARE = ["django.contrib.sessions.middleware.SessionMiddleware", "django.contrib.auth.middleware.AuthenticationMiddleware"]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}}
`,
  "shop.py": `from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import Group
from django.http import HttpResponseBadRequest, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import path

def add(request):
    if not request.POST.get("name"):
        return HttpResponseBadRequest()
    return JsonResponse({}, status=201)

def show(request, pk):
    return JsonResponse({"name": get_object_or_404(Group, pk=pk).name})

@login_required
def mine(request):
    return JsonResponse({})

urlpatterns = [path("add/", add), path("groups/<int:pk>/", show), path("mine/", mine)]
`,
};

/** Each with its statuses, and an edit that takes one refusal out. */
const PROJECTS = {
  "Express with supertest": [
    { "package.json": node("express", "supertest"), "app.js": EXPRESS },
    "200 201 400 401 404 422",
    "qty > 10",
  ],
  "Express without a client": [
    { "package.json": node("express"), "app.js": EXPRESS },
    "200 201 400 401 404 422",
    "!name",
  ],
  Fastify: [
    {
      "package.json": node("fastify"),
      "app.js": `import Fastify from "fastify";
async function search(request, reply) {
  if (!request.query.word) return reply.code(400).send();
  return { found: [] };
}
export async function build() {
  const app = Fastify();
  app.register(async (orders) => { orders.get("/search", search); }, { prefix: "/orders" });
  return app;
}`,
    },
    "200 400",
    "!request.query.word",
  ],
  Hono: [
    {
      "package.json": node("hono"),
      "app.js": `import { Hono } from "hono";
const app = new Hono();
app.put("/orders/:id", async (c) => {
  const body = await c.req.json();
  if (body.note.length > 5) return c.json({}, 413);
  return c.json(body);
});
export default app;`,
    },
    "200 413",
    "body.note.length > 5",
  ],
  Flask: [
    {
      "pyproject.toml": pyproject("flask"),
      "shop.py": `from flask import Flask, abort, request
app = Flask(__name__)
ORDERS = {}

@app.post("/orders")
def add():
    data = request.get_json()
    if "name" not in data:
        return {"error": "name"}, 400
    return {"name": data["name"]}, 201

@app.get("/orders/<int:number>")
def show(number):
    if number not in ORDERS:
        abort(404)
    return ORDERS[number]
`,
    },
    "201 400 404",
    "number not in ORDERS",
  ],
  FastAPI: [
    {
      "pyproject.toml": pyproject("fastapi"),
      "shop.py": `from fastapi import Depends, FastAPI, HTTPException, status
from fastapi.security import OAuth2PasswordBearer
from pydantic import BaseModel
app = FastAPI()
bearer = OAuth2PasswordBearer(tokenUrl="login")

class Order(BaseModel):
    name: str
    qty: int

@app.post("/orders", status_code=status.HTTP_201_CREATED)
def add(order: Order):
    if order.qty > 10:
        raise HTTPException(status_code=409)
    return order

@app.get("/me")
def me(token: str = Depends(bearer)):
    return {}
`,
    },
    "201 401 409 422",
    "order.qty > 10",
  ],
  Django: [DJANGO, "200 201 302 400 404", 'not request.POST.get("name")'],
  "net/http": [
    {
      "go.mod": goMod,
      "api.go": `package shop

import (
	"encoding/json"
	"net/http"
)

type order struct {
	Quantity int \`json:"qty"\`
}

func add(w http.ResponseWriter, r *http.Request) {
	var in order
	if err := json.NewDecoder(r.Body).Decode(&in); err != nil {
		http.Error(w, "bad", http.StatusBadRequest)
		return
	}
	if in.Quantity <= 0 {
		w.WriteHeader(http.StatusUnprocessableEntity)
		return
	}
	w.WriteHeader(http.StatusCreated)
}

func Routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /orders", add)
	return mux
}
`,
    },
    "201 400 422",
    "in.Quantity <= 0",
  ],
};

const TOOLS = {
  Flask: [python, "-c", "import flask, pytest"],
  FastAPI: [python, "-c", "import fastapi, httpx, pytest"],
  Django: [python, "-c", "import django"],
  "net/http": ["go", "version"],
};

function run(project) {
  if (project.drafts[0].framework !== "django") return runDrafts(project);
  const labels = project.drafts.map((draft) => draft.path.replace(/\.py$/, "").replaceAll("/", "."));
  const options = { cwd: project.root, env: plainEnv, encoding: "utf8" };
  const { status, stderr } = spawnSync(python, ["-B", "manage.py", "test", "-v2", ...labels], options);
  return { status, output: stderr, passed: stderr.match(/ \.\.\. ok$/gm)?.length };
}

describe.each(Object.entries(PROJECTS))("%s", (name, [files, statuses, condition]) => {
  test.skipIf(TOOLS[name] && !hasTool(...TOOLS[name]))("the drafts pass, and fail without a refusal", async () => {
    const whole = await draftedProject(files);
    const project = { ...whole, drafts: whole.drafts.filter((draft) => draft.path.includes("routes")) };
    const { status, output, passed } = run(project);
    expect({ status, passed }, output).toEqual({ status: 0, passed: assertingCases(project) });
    const asserted = project.drafts.flatMap(({ content }) =>
      content
        .split(/\n\n+/)
        .flatMap((block) => (/[sS]kip/.test(block) ? [] : (/answers[ _](\d+)/.exec(block)?.[1] ?? []))),
    );
    expect([...new Set(asserted)].sort().join(" ")).toBe(statuses);

    const [source, text] = Object.entries(files).find(([, one]) => one.includes(condition));
    writeFiles(project.root, { [source]: text.replace(condition, source.endsWith(".py") ? "False" : "false") });
    expect(run(project).status).not.toBe(0);
  });
});

test("a route's design gives requests, and says what the code does not state", async () => {
  const { designs } = await draftedProject({ "package.json": node("express"), "app.js": EXPRESS });
  const casesOf = (name) => lines(designs.find(({ target }) => target === `app.js:${name}`));
  expect(casesOf("POST /orders")).toEqual([
    '12: POST /orders with {"qty":3} -> answers 400',
    '13: POST /orders with {"name":"abc","qty":11} -> answers 422',
    '15: POST /orders with {"name":"abc","qty":3} -> answers 201',
    '9: POST /orders with {"name":"abc","qty":3}, then GET /orders -> ? the second answer holds "abc"',
  ]);
  expect(casesOf("GET /orders/:id")).toEqual([
    "19: GET /orders/999999 -> answers 404",
    "20: GET /orders/1, such that nothing before it refuses -> answers 200",
  ]);
  expect(casesOf("DELETE /orders/:id")).toEqual([
    "22: DELETE /orders/1, with credentials -> answers 204",
    "22: DELETE /orders/1, without credentials -> answers 401",
  ]);
});

test("an application that starts a server when it is loaded is not imported", async () => {
  const { drafts } = await draftedProject({ "package.json": node("express"), "app.js": `${EXPRESS}app.listen(3000);` });
  const routes = drafts.find((draft) => draft.path.includes("routes"));
  expect(routes.asserting_cases).toBe(0);
  expect(routes.content).not.toContain('app.js"');
});

test.skipIf(!hasTool(chromiumPath, "--version"))(
  "a page's draft opens it, and fails when its script does",
  async () => {
    const server = createServer((request, response) => {
      response.setHeader("content-type", "text/html");
      response.end(request.url === "/broken" ? "<script>missing()</script>" : "<p>Shop</p>");
    }).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const use = {
      baseURL: `http://127.0.0.1:${server.address().port}`,
      launchOptions: { executablePath: chromiumPath },
    };
    const { root, drafts } = await draftedProject({
      "package.json": manifest("playwright test", { dependencies: { next: "*", "@playwright/test": "*" } }),
      "playwright.config.js": `module.exports = { workers: 1, use: ${JSON.stringify(use)} };`,
      "app/about/page.jsx": "export default function About() {}",
      "app/broken/page.jsx": "export default function Broken() {}",
    });
    expect(drafts.map(({ framework }) => framework)).toEqual(["playwright", "playwright"]);
    const cli = path.join(projectRoot, "node_modules/@playwright/test/cli.js");
    const env = { ...plainEnv, PLAYWRIGHT_JSON_OUTPUT_NAME: "results.json" };
    await once(spawn(process.execPath, [cli, "test", "--reporter=json"], { cwd: root, env, stdio: "ignore" }), "exit");
    const { suites } = JSON.parse(readFileSync(path.join(root, "results.json"), "utf8"));
    expect(suites.map(({ suites: [{ title, specs }] }) => [title, specs[0].ok])).toEqual([
      ["About", true],
      ["Broken", false],
    ]);
  },
);

test("a case is skipped where the route's pattern may refuse a made-up value", async () => {
  const shop = DJANGO["shop.py"]
    .replace("<int:pk>", "<code:pk>")
    .replace(/path\("add.*?\), /, "")
    .replace(', path("mine/", mine)', "");
  const { drafts } = await draftedProject({ ...DJANGO, "shop.py": shop });
  expect(drafts.find((draft) => draft.path.includes("routes"))).toMatchObject({ asserting_cases: 0, todo_cases: 2 });
});
