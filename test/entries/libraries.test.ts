import { describe, expect, test } from "vitest";
import { indexFile } from "../../src/languages/index.js";
import { reachIn } from "../helpers/reach.js";
import { goMod, packageJson, pyproject, summaryOf } from "./helpers.js";

const untestedIn = async (files) => (await reachIn(files)).none;

describe("Python", () => {
  const client =
    'from fastapi.testclient import TestClient\nfrom shop import app\ndef test_it(): TestClient(app).post("/")\n';

  test("FastAPI creates the class before a bare Depends(), wherever that stands", async () => {
    const classes = ["Near", "Aliased", "Nested", "Typed", "Other"];
    const none = await untestedIn({
      "pyproject.toml": pyproject("fastapi"),
      "shop.py": `from typing import Annotated
from fastapi import Depends, FastAPI
${classes.map((name) => `class ${name}:\n    def __init__(self): pass`).join("\n")}
Alias = Annotated[Aliased, Depends()]
type Declared = Annotated[Typed, Depends()]
def outer(
    other: Other,
    nested: Nested = Depends(),
): pass
app = FastAPI()
@app.post("/")
def add(near: Annotated[Near, Depends()], a: Alias, d: Declared, o=Depends(outer)): pass
`,
      "test_it.py": client,
    });
    expect(none).toBe("Other.__init__");
  });

  test("pydantic validates the types of fields, also behind texts and aliases", async () => {
    const model = (name) => `class ${name}(BaseModel):\n    @model_validator(mode="after")\n    def check(self): pass`;
    const none = await untestedIn({
      "pyproject.toml": pyproject("fastapi"),
      "shop.py": `from dataclasses import dataclass
from fastapi import FastAPI
from pydantic import BaseModel, model_validator
${["Line", "Coupon", "Other"].map(model).join("\n")}
class Code:
    @classmethod
    def __get_pydantic_core_schema__(cls, source, handler): pass
@dataclass
class Address:
    def __post_init__(self): pass
type Discount = Coupon | None
class Order(BaseModel):
    lines: "list[Line] | None"
    discount: Discount
    code: Code
    address: Address
app = FastAPI()
@app.post("/")
def add(order: Order): pass
`,
      "test_it.py": client,
    });
    expect(none).toBe("Other.check");
  });

  test("an assignment to a member of type() is no alias", async () => {
    const found = await summaryOf({
      "pyproject.toml": pyproject(),
      "shop.py": "def total(): pass\n",
      "test_it.py": "from shop import total\ndef test_it(order):\n    type(order).total = total()\n",
    });
    expect(found).toEqual({ total: "it" });
  });

  test("an import from __future__ defines no name", async () => {
    const { definitions } = await indexFile("shop.py", "from __future__ import annotations\ntype Total = int\n");
    expect(definitions.map(({ symbol }) => symbol)).toEqual([null, "Total"]);
  });

  test("marshmallow creates a schema that a field names in a text", async () => {
    const schema = (name) => `class ${name}(Schema):\n    @post_load\n    def make(self, data): pass`;
    const none = await untestedIn({
      "pyproject.toml": pyproject("marshmallow"),
      "shop.py": `from marshmallow import Schema, fields, post_load
${["Line", "Other"].map(schema).join("\n")}
class Order(Schema):
    line = fields.Nested("Line")
`,
      "test_it.py": "from shop import Order\ndef test_it(): Order().load({})\n",
    });
    expect(none).toBe("Other.make");
  });

  test("Jinja reads the properties that a template quotes", async () => {
    const none = await untestedIn({
      "pyproject.toml": pyproject("flask"),
      "templates/order.html": `{{ orders[0]["total"] }} {{ orders|map(attribute='weight') }} {{ "age" }}`,
      "shop.py": `from flask import render_template
class Order:
${["total", "weight", "age"].map((name) => `    @property\n    def ${name}(self): pass`).join("\n")}
def show(): return render_template("order.html", orders=[Order()])
`,
      "test_it.py": "from shop import show\ndef test_it(): show()\n",
    });
    expect(none).toBe("Order.age");
  });

  test("Django runs a setter for a keyword of a model's constructor", async () => {
    const none = await untestedIn({
      "pyproject.toml": pyproject("django"),
      "shop.py": `from django.db import models
class User(models.Model):
    @secret.setter
    def secret(self, value): pass
    def other(self): pass
`,
      "test_it.py": "from shop import User\ndef test_it(): User(secret=1)\n",
    });
    expect(none).toBe("User.other");
  });

  test("Django's templates read the properties that they sort and group by", async () => {
    const none = await untestedIn({
      "pyproject.toml": pyproject("django"),
      "templates/orders.html": '{% regroup orders|dictsort:"total" by month as months %}',
      "shop.py": `from django.shortcuts import render
class Order:
${["total", "month", "age"].map((name) => `    @property\n    def ${name}(self): pass`).join("\n")}
def show(request): return render(request, "orders.html", {"orders": [Order()]})
`,
      "test_it.py": "from shop import show\ndef test_it(): show(None)\n",
    });
    expect(none).toBe("Order.age");
  });

  test("runpy runs a package's __main__, and pytest the fixtures that its config names", async () => {
    const none = await untestedIn({
      "pyproject.toml": `${pyproject()}usefixtures = ["tidy"]\n`,
      "shop/__init__.py": "def clean(): pass\ndef other(): pass\n",
      "shop/__main__.py": 'def start(): pass\nif __name__ == "__main__": start()\n',
      "conftest.py": "import pytest, shop\n@pytest.fixture\ndef tidy(): shop.clean()\n",
      "test_it.py": 'import runpy\ndef test_it(): runpy.run_module("shop", run_name="__main__")\n',
    });
    expect(none).toBe("other");
  });

  test("a serializer's declared field reads the model's property of that name", async () => {
    const none = await untestedIn({
      "pyproject.toml": pyproject("django", "djangorestframework"),
      "shop.py": `from django.db import models
from rest_framework import serializers
class Order(models.Model):
    @property
    def total(self): pass
    @property
    def age(self): pass
class OrderSerializer(serializers.Serializer):
    total = serializers.ReadOnlyField()
    age = serializers.SerializerMethodField()
`,
      "test_it.py": "from shop import Order, OrderSerializer\ndef test_it(): OrderSerializer(Order()).data\n",
    });
    expect(none).toBe("Order.age");
  });

  test("pytest runs a fixture that a call makes, and one whose name is a parameter's value", async () => {
    const none = await untestedIn({
      "pyproject.toml": pyproject(),
      "shop.py": "def connect(): pass\ndef fill(): pass\ndef other(): pass\n",
      "conftest.py": `import pytest, shop
from kit import fixture_for
database = fixture_for(shop.connect)
@pytest.fixture
def full(): shop.fill()
@pytest.fixture
def empty(): shop.other()
`,
      "test_it.py": `import pytest
@pytest.mark.parametrize("size, name", [pytest.param(1, "full")])
def test_it(database, request, size, name): request.getfixturevalue(name)
`,
    });
    expect(none).toBe("other");
  });
});

describe("JavaScript", () => {
  test("Nest calls hooks that declare no interface, and those for requests only in an application", async () => {
    const found = await summaryOf({
      "package.json": packageJson("@nestjs/common"),
      "app.ts": `import { type CanActivate, Injectable, Module } from "@nestjs/common";
@Injectable() class Guard implements CanActivate { canActivate() {} }
class Filter { catch() {} }
@Injectable() class Boot { onModuleInit() {} other() {} }
@Module({ providers: [Boot, { provide: "guard", useClass: Guard }, { provide: "filter", useClass: Filter }] })
export class AppModule { configure() {} }
`,
      "unit.test.ts":
        'import { AppModule } from "./app";\ntest("works", () => Test.createTestingModule({ imports: [AppModule] }).compile());',
      "whole.test.ts":
        'import { AppModule } from "./app";\ntest("works", () => Test.createTestingModule({ imports: [AppModule] }).createNestApplication());',
    });
    expect(found).toEqual({
      "Guard.canActivate": "?whole",
      "Filter.catch": "?whole",
      "Boot.onModuleInit": "?unit ?whole",
      "Boot.other": "",
      "AppModule.configure": "?unit ?whole",
    });
  });

  test("a provider that a test replaces with a value is not created", async () => {
    const using = (provider) => `import { Mailer, Orders } from "./shop";
test("works", () => Test.createTestingModule({ providers: [Orders, ${provider}] }).get(Orders).place());`;
    const found = await summaryOf({
      "package.json": packageJson("@nestjs/common"),
      "shop.ts": `import { Injectable } from "@nestjs/common";
@Injectable() export class Mailer { constructor() {} send() {} }
@Injectable() export class Orders { constructor(private mailer: Mailer) {} place() { this.mailer.send(); } }
`,
      "fake.test.ts": using("{ provide: Mailer, useValue: { send() {} } }"),
      "real.test.ts": using("Mailer"),
      "made.test.ts": using("{ provide: Mailer, useValue: plainToInstance(Mailer, {}) }"),
      "helped.test.ts": `import "./test/boot";\n${using("{ provide: Mailer, useValue: {} }")}`,
      "test/boot.ts": "export {};",
      "given.test.ts": using("{ provide: Mailer, useValue: new Mailer() }"),
    });
    expect(found["Mailer.send"].replaceAll("?", "").split(" ").sort()).toEqual(["given", "helped", "made", "real"]);
  });

  test("Angular calls hooks, and what templates spell", async () => {
    const none = await untestedIn({
      "package.json": packageJson("@angular/core"),
      "cart.html": '<b (click)="save()">{{ total | money }} {{ line.price() }}</b><app-badge />',
      "cart.ts": `import { Component, Pipe } from "@angular/core";
class Line { price() {} tax() {} }
@Pipe({ name: "money" }) class Money { transform() {} }
@Component({ selector: "app-badge", template: \`${"<br>".repeat(60)}{{ label() }}\`, host: { "(click)": "press()" } })
class Badge { label() {} press() {} }
@Component({ templateUrl: "./cart.html", imports: [Money, Badge] })
export class Cart { line = new Line(); ngOnInit() {} save() {} get total() { return 1; } clear() {} }
`,
      "cart.test.ts": 'import { Cart } from "./cart";\ntest("works", () => TestBed.createComponent(Cart));',
    });
    expect(none).toBe("Cart.clear Line.tax");
  });

  test("GraphQL reads the fields that a test's query asks for", async () => {
    const none = await untestedIn({
      "package.json": packageJson("graphql"),
      "books.js": `class Book { title() {} get pages() { return 1; } author() {} }
export const root = { book: () => new Book() };`,
      "books.test.js": `import { graphql } from "graphql";
import { root } from "./books.js";
test("works", () => graphql({ rootValue: root, source: \`query {${" ".repeat(200)}book { title pages } }\` }));`,
    });
    expect(none).toBe("Book.author");
  });

  test("rewire takes a function that is not exported", async () => {
    const none = await untestedIn({
      "package.json": packageJson("rewire"),
      "cart.js": "function round() {}\nfunction other() {}\n",
      "cart.test.js": 'const rewire = require("rewire");\ntest("works", () => rewire("./cart").__get__("round")());',
    });
    expect(none).toBe("other");
  });

  test("Jest calls the project's snapshot serializers", async () => {
    const found = await summaryOf({
      "package.json": '{ "devDependencies": { "jest": "*" }, "jest": { "snapshotSerializers": ["./src/print.js"] } }',
      "src/print.js": 'module.exports = { serialize: (value) => require("./cart").describe(value) };',
      "src/cart.js": "exports.describe = () => {};",
      "src/cart.test.js": 'test("works", () => expect(1).toMatchSnapshot());',
    });
    expect(found).toEqual({ describe: "?cart" });
  });
});

describe("Go", () => {
  const project = (path, source, more = {}) => ({
    "go.mod": goMod,
    "shop.go": `package shop\nimport kit "${path}"\n${source}\n`,
    "shop_test.go": 'package shop\nimport "testing"\nfunc TestIt(t *testing.T) { Run(nil) }\n',
    ...more,
  });

  test.each([
    [
      "GORM calls the hooks of rows that it reads, and of related ones",
      "gorm.io/gorm",
      `type Line struct{}
func (Line) TableName() string { return "" }
func (Line) Other() {}
type Order struct{ Lines []Line }
func (*Order) AfterFind(*kit.DB) error { return nil }
func Run(db *kit.DB) { var orders []Order; db.Find(&orders) }`,
      "Line.Other",
    ],
    [
      "a library finds the methods of a struct's exported fields",
      "github.com/alecthomas/kong",
      `type Remove struct{}
func (*Remove) Validate() error { return nil }
type state struct{}
func (state) Other() {}
type Commands struct{ Remove Remove; state state }
func Run(any) { kit.Parse(&Commands{}) }`,
      "state.Other",
    ],
    [
      "a library calls what is put in its field",
      "github.com/labstack/echo/v4",
      `type checks struct{}
func (checks) Validate(any) error { return nil }
type own struct{ Validator any }
type kept struct{}
func (kept) Other() {}
func Run(server *kit.Echo) { server.Validator = checks{}; mine := own{}; mine.Validator = kept{} }`,
      "kept.Other",
    ],
  ])("%s", async (_, path, source, none) => {
    expect(await untestedIn(project(path, source))).toBe(none);
  });

  test("a template in a file calls the methods that it names", async () => {
    const source = `type Line struct{}
func (Line) Label() string { return "" }
func (Line) Other() {}
func Run(page *kit.Template) { page.Execute(nil, map[string]any{"Lines": []Line{{}}}) }`;
    const template = { "page.tmpl": "{{ range .Lines }}{{ .Label }}{{ end }} .Other" };
    expect(await untestedIn(project("html/template", source, template))).toBe("Line.Other");
  });
});
