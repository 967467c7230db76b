import { describe, expect, test } from "vitest";
import { pyproject, summaryOf } from "./helpers.js";

describe("the verbs of a Flask view", () => {
  const project = (registration) => ({
    "pyproject.toml": pyproject("flask"),
    "shop.py": `from flask import Flask
from flask.views import MethodView
class Cart(MethodView):
    def get(self): pass
    def post(self): pass
def register(app, paths, view):
    for path in paths: app.add_url_rule(path, view_func=view)
def create_app(settings):
    app = Flask(settings["name"])
    ${registration}
    return app
`,
    "test_setup.py": "from shop import create_app\ndef test_it(): create_app({})\n",
    "test_get.py": 'from shop import create_app\ndef test_it(): create_app({}).test_client().get("/cart")\n',
    "test_direct.py": 'from shop import Cart\ndef test_it(): Cart.as_view("cart")()\n',
  });

  test("each wait for their own request", async () => {
    const found = await summaryOf(project('app.add_url_rule("/cart", view_func=Cart.as_view("cart"))'));
    expect(found).toMatchObject({ "Cart.get": "[GET /cart] ?direct get", "Cart.post": "[POST /cart] ?direct" });
  });

  test("wait for any request with that verb if the route cannot be read", async () => {
    const found = await summaryOf(project('register(app, ["/cart"], Cart.as_view("cart"))'));
    expect(found).toMatchObject({ "Cart.get": "?direct ?get", "Cart.post": "?direct" });
  });
});

test("a class that Django code names in a text waits for calls of its methods, whatever class they declare", async () => {
  const found = await summaryOf({
    "pyproject.toml": pyproject("django"),
    "shop/__init__.py": "",
    "shop/mail.py": "class Mail:\n    def notify(self): pass\n    def close(self): pass\n",
    "shop/channels.py": `from django.utils.module_loading import import_string
KINDS = {"mail": "shop.mail.Mail"}
class Transport:
    def notify(self): pass
def kinds(): return list(KINDS)
def load(kind) -> Transport: return import_string(KINDS[kind])()
def send(kind): load(kind).notify()
`,
    "test_kinds.py": "from shop.channels import kinds\ndef test_it(): kinds()\n",
    "test_send.py": 'from shop.channels import send\ndef test_it(): send("mail")\n',
  });
  expect(found["Mail.notify"]).toBe("?send");
});

test("a library's decorator may keep a function that an object's decorator wraps", async () => {
  const found = await summaryOf({
    "pyproject.toml": pyproject("kit"),
    "shop.py": "from kit import Timer, method\ntimer = Timer()\n@method\n@timer.time()\ndef ping(): pass\n",
    "test_it.py": 'import kit, shop\ndef test_it(): kit.dispatch("ping")\n',
  });
  expect(found).toEqual({ ping: "?it" });
});

test("a command with options waits for its group, and does not run when its module is loaded", async () => {
  const found = await summaryOf({
    "pyproject.toml": pyproject("click"),
    "shop.py": `import click
def helper(): pass
@click.group()
def cli(): pass
@cli.command()
@click.option("--all")
def purge(all): pass
`,
    "test_helper.py": "from shop import helper\ndef test_it(): helper()\n",
    "test_cli.py": "from shop import cli\ndef test_it(runner, words): runner.invoke(cli, words)\n",
  });
  expect(found.purge).toBe("[purge] ?cli");
});

test("a fixture that the package ships makes its requests for the tests that use it", async () => {
  const found = await summaryOf({
    "pyproject.toml": pyproject("fastapi"),
    "shop/__init__.py": "",
    "shop/main.py": `from fastapi import FastAPI
app = FastAPI()
@app.get("/login")
def login(): pass
@app.get("/orders")
def orders(): pass
`,
    "shop/plugin.py": `import pytest
from fastapi.testclient import TestClient
from shop.main import app
@pytest.fixture
def member():
    client = TestClient(app)
    client.get("/login")
    return client
`,
    "tests/conftest.py": 'pytest_plugins = "shop.plugin"\n',
    "tests/test_orders.py": 'def test_it(member): member.get("/orders")\n',
  });
  expect(found.login).toBe("[GET /login] orders");
});
