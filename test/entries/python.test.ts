import { expect, test } from "vitest";
import { pyproject, summaryOf } from "./helpers.js";

test("Flask: blueprints, view classes, names of routes, redirects and templates", async () => {
  const found = await summaryOf({
    "pyproject.toml": pyproject("flask"),
    "shop/orders.py": `from flask import Blueprint, redirect, render_template, url_for
from flask.views import MethodView
bp = Blueprint("orders", __name__, url_prefix="/unused")
class Order:
    def total(self): pass
@bp.route("/<int:number>")
def show(number): return render_template("order.html", order=Order())
@bp.route("/", methods=("POST",))
def add(): return redirect(url_for("orders.show", number=1))
@bp.delete("/<int:number>")
def drop(number): pass
class Cart(MethodView):
    def get(self): pass
bp.add_url_rule("/cart", view_func=Cart.as_view("cart"))
`,
    "shop/templates/order.html": "{{ order.total() }}",
    "shop/__init__.py": `from flask import Flask
def create_app():
    app = Flask(__name__)
    from . import orders
    app.register_blueprint(orders.bp, url_prefix="/orders")
    return app
`,
    "tests/conftest.py": `import pytest
from shop import create_app
@pytest.fixture
def app(): return create_app()
@pytest.fixture
def browser(app): return app.test_client()
`,
    "tests/test_add.py": 'def test_adds(browser): browser.post("/orders/")\n',
    "tests/test_follow.py": 'def test_adds(browser): browser.post("/orders/", follow_redirects=True)\n',
    "tests/test_named.py":
      'from flask import url_for\ndef test_shows(browser): browser.get(url_for("orders.show", number=1))\n',
    "tests/test_table.py": `import pytest
@pytest.mark.parametrize("path", ["/orders/cart"])
def test_opens(browser, path): browser.get(path)
`,
    "tests/test_context.py": "def test_has_context(app): assert app\n",
    "tests/test_other.py": "def test_crawls(browser): crawl(browser)\n",
  });
  expect(found).toMatchObject({
    show: "[GET /orders/<int:number>] ?follow ?other named",
    add: "[POST /orders/] ?other add follow",
    drop: "[DELETE /orders/<int:number>] ?other",
    "Cart.get": "[GET /orders/cart] ?other table",
    "Order.total": "?follow ?named ?other",
  });
});

test("FastAPI: included routers, a prefix from settings, and dependencies", async () => {
  const found = await summaryOf({
    "pyproject.toml": pyproject("fastapi"),
    "shop.py": `from typing import Annotated
from fastapi import APIRouter, Depends, FastAPI
class Settings:
    API: str = "/api"
settings = Settings()
def session(): pass
def admin(): pass
class Paging:
    def __init__(self): pass
Session = Annotated[object, Depends(session)]
router = APIRouter(prefix="/orders")
@router.get("/")
def every(db: Session, paging: Paging = Depends()): pass
@router.delete("/{number}", dependencies=[Depends(admin)])
def drop(number: int): pass
app = FastAPI()
app.include_router(router, prefix=settings.API)
`,
    "test_list.py": `from fastapi.testclient import TestClient
from shop import app, settings
def address(path: str) -> str: return f"{settings.API}{path}"
def test_lists(): TestClient(app).get(address("/orders"))
`,
  });
  expect(found).toMatchObject({
    every: "[GET /api/orders/] list",
    drop: "[DELETE /api/orders/{number}]",
    session: "list",
    "Paging.__init__": "list",
    admin: "",
  });
});

test("click and argparse: a test runs the command that it names", async () => {
  const found = await summaryOf({
    "pyproject.toml": pyproject("click"),
    "tool.py": `import click
@click.group()
def cli(): pass
@cli.command()
def sync_all(): pass
@cli.command("rm")
def remove(): pass
`,
    "plain.py": `import argparse
def push(args): pass
def pull(args): pass
def main(argv):
    parser = argparse.ArgumentParser()
    commands = parser.add_subparsers()
    commands.add_parser("push").set_defaults(run=push)
    puller = commands.add_parser("pull")
    puller.set_defaults(run=pull)
    args = parser.parse_args(argv)
    args.run(args)
`,
    "test_tool.py":
      'from click.testing import CliRunner\nfrom tool import cli\ndef test_syncs(): CliRunner().invoke(cli, ["sync-all"])\n',
    "test_plain.py": 'from plain import main\ndef test_pulls(): main(["pull", "--all"])\n',
  });
  expect(found).toMatchObject({
    sync_all: "[sync-all] tool",
    remove: "[rm] ?tool",
    push: "[push] ?plain",
    pull: "[pull] plain",
  });
});

test.each([
  ["huey", "from huey import RedisHuey\nqueue = RedisHuey()", "queue.task()", "mail.schedule(delay=5)"],
  ["dramatiq", "import dramatiq", "dramatiq.actor", "mail.send()"],
  ["rq", "from rq.decorators import job", 'job("low")', "mail.delay()"],
])("%s: only the task that is sent may run", async (library, head, decorator, sending) => {
  const found = await summaryOf({
    "pyproject.toml": pyproject(library),
    "tasks.py": `${head}\n@${decorator}\ndef mail(): pass\n@${decorator}\ndef sweep(): pass\ndef order(): ${sending}\n`,
    "test_order.py": "import tasks\ndef test_orders(): tasks.order()\n",
  });
  expect(found).toEqual({ mail: "[mail] ?order", sweep: "[sweep]", order: "order" });
});

test("Celery: a task runs when it is sent, not when it is loaded", async () => {
  const found = await summaryOf({
    "pyproject.toml": pyproject("celery"),
    "tasks.py": `from celery import Celery, shared_task
app = Celery()
@app.task
def mail(): pass
@shared_task(name="shop.bill")
def bill(): pass
@shared_task
def sweep(): pass
@app.task
def report(): pass
def order():
    mail.delay()
    app.send_task("shop.bill")
`,
    "test_order.py": "import tasks\ndef test_orders(): tasks.order()\n",
    "test_sweep.py": "from tasks import sweep\ndef test_sweeps(): sweep.apply()\n",
  });
  expect(found).toEqual({
    mail: "[mail] ?order",
    bill: "[shop.bill] ?order",
    sweep: "[sweep] sweep",
    report: "[report]",
    order: "order",
  });
});

test("APScheduler: being registered makes a function possible", async () => {
  const found = await summaryOf({
    "pyproject.toml": pyproject("apscheduler"),
    "jobs.py": `from apscheduler.schedulers.background import BackgroundScheduler
scheduler = BackgroundScheduler()
@scheduler.scheduled_job("cron", hour=3)
def sweep(): pass
def mail(): pass
def start(): scheduler.add_job(mail, "interval", minutes=5)
`,
    "test_start.py": "import jobs\ndef test_it(): jobs.start()\n",
    "test_load.py": "import jobs\ndef test_it(): assert jobs.start.__name__\n",
  });
  expect(found).toMatchObject({ sweep: "[sweep] ?start", mail: "[mail] ?start" });
});

test("Typer: a test runs the command that it names, also in an added application", async () => {
  const found = await summaryOf({
    "pyproject.toml": pyproject("typer"),
    "cli.py": `import typer
app = typer.Typer()
users = typer.Typer()
app.add_typer(users, name="users")
@app.command()
def sync_all(): pass
@users.command("add")
def add_user(name: str): pass
@users.command()
def drop(name: str): pass
`,
    "test_sync.py":
      'from typer.testing import CliRunner\nfrom cli import app\ndef test_it(): CliRunner().invoke(app, ["sync-all"])\n',
    "test_add.py":
      'from typer.testing import CliRunner\nfrom cli import app\ndef test_it(): CliRunner().invoke(app, ["users", "add", "x"])\n',
  });
  expect(found).toEqual({
    sync_all: "[sync-all] ?add sync",
    add_user: "[users add] ?sync add",
    drop: "[users drop] ?add ?sync",
  });
});

test("a Jinja template may call a private method", async () => {
  const found = await summaryOf({
    "pyproject.toml": pyproject("jinja2"),
    "views.py": `import jinja2
class View:
    def _url(self): pass
    def _other(self): pass
def show(): jinja2.Environment().get_template("list.html").render(view=View())
`,
    "templates/list.html": "{{ view._url() }}",
    "tests/test_show.py": "import views\ndef test_it(): views.show()\n",
  });
  expect(found).toEqual({ "View._url": "?show", "View._other": "", show: "show" });
});
