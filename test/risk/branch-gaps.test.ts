import { describe, expect, test } from "vitest";
import { factorsOf, gapsOf, goModule, pyproject, runOn, vitestManifest } from "../evidence/helpers.js";

const vitest = (body) => `import { expect, test, vi } from "vitest";\n${body}\n`;

describe("boundaries", () => {
  const project = (check) => ({
    "package.json": vitestManifest,
    "ship.js": `export function rate(kilos, code = "de") {
  if (code.length >= 3) return 0;
  return 10 < kilos ? 50 : 5;
}
export const parcel = (box) => rate(box.kilos, box.code);
`,
    "ship.test.js": vitest(
      `import { parcel, rate } from "./ship.js";\ntest("rates", () => expect(${check}).toBeDefined());`,
    ),
  });

  test.each([
    ['rate(1, "d") + rate(40, "d")', ["rate code.length >= 3", "rate kilos > 10"]],
    ['rate(10, "d")', ["rate code.length >= 3"]],
    ['rate(10.5, "deu")', []],
    ['rate(5 * 2, "de")', []],
    ['rate(1, "d") + parcel({})', []],
    ['rate(1, "d") + [10].map(rate)', []],
  ])("%s", async (check, open) => {
    expect(gapsOf(await runOn(project(check)), "boundary_case_unknown")).toEqual(open);
  });

  test("follow Python's receiver, keywords and defaults", async () => {
    const report = await runOn({
      "pyproject.toml": pyproject,
      "ship.py":
        "class Van:\n    def rate(self, kilos, miles=50, stops=9):\n        return kilos > 10 or miles >= 50 or 0 < stops < 4\n",
      "test_ship.py": "from ship import Van\n\ndef test_rate():\n    assert Van().rate(30, stops=1)\n",
    });
    expect(gapsOf(report, "boundary_case_unknown")).toEqual(["Van.rate kilos > 10", "Van.rate stops < 4"]);
  });
});

describe("a target that no assertion follows", () => {
  const silent = (report) =>
    report.targets
      .filter(({ symbol }) => factorsOf(report, symbol).includes("no_assertion"))
      .map(({ symbol }) => symbol);

  test("in JavaScript", async () => {
    const names = ["bare", "both", "helped", "chained", "hooked"];
    const report = await runOn({
      "package.json": vitestManifest,
      "a.js": names.map((name) => `export function ${name}() {}\n`).join(""),
      "a.test.js": vitest(`import { ${names} } from "./a.js";
describe("a", () => {
  const isFine = (value) => expect(value).toBeUndefined();
  beforeEach(() => hooked());
  test("runs", () => {
    bare();
    both();
  });
  test("checks", () => expect(both()).toBeUndefined());
  test("delegates", () => isFine(helped()));
  test("chains", () => {
    chained().should.be.empty;
  });
});`),
    });
    expect(silent(report)).toEqual(["bare"]);
  });

  test("in Python", async () => {
    const report = await runOn({
      "pyproject.toml": pyproject,
      "a.py": "def inner(): pass\ndef bare(): inner()\ndef checked(): pass\ndef helped(): pass\n",
      "tests/helpers.py": "def is_fine(value):\n    assert value is None\n",
      "tests/test_a.py": `from a import bare, checked, helped
from tests.helpers import is_fine
def test_runs():
    bare()
def test_checks():
    assert checked() is None
def test_delegates():
    is_fine(helped())
`,
    });
    expect(silent(report).sort()).toEqual(["bare", "inner"]);
  });

  test("in Go", async () => {
    const report = await runOn({
      "go.mod": goModule,
      "a.go": `package depot\n${["Bare", "Checked", "Shown"].map((name) => `func ${name}() int { return 1 }\n`).join("")}`,
      "a_test.go": `package depot
import ("fmt"; "testing")
func TestRuns(t *testing.T) { t.Log(Bare()) }
func TestChecks(t *testing.T) { if Checked() != 1 { t.Error("no") } }
func ExampleShown() {
	fmt.Println(Shown())
	// Output: 1
}
`,
    });
    expect(silent(report)).toEqual(["Bare"]);
  });
});

describe("the way from a route to its data", () => {
  const files = {
    "package.json": JSON.stringify({
      type: "module",
      dependencies: { express: "^5" },
      devDependencies: { vitest: "^4" },
    }),
    "app.js": `import express from "express";
import { saveOrder } from "./store.js";
export const app = express();
app.post("/orders", async (request, response) => response.json(await saveOrder(request.body)));
`,
    "store.js": `import { PrismaClient } from "@prisma/client";
const prisma = new PrismaClient();
export const saveOrder = (data) => prisma.order.create({ data });
`,
  };
  const request = `import request from "supertest";
import { app } from "./app.js";
test("posts", () => request(app).post("/orders").expect(200));`;
  const stores =
    'import { saveOrder } from "./store.js";\ntest("saves", () => expect(saveOrder({})).resolves.toBeDefined());';
  const gap = ["POST /orders POST /orders → saveOrder"];

  test.each([
    ["has no gap when a request runs it", request, []],
    ["has a gap when the request's test mocks the store", `vi.mock("./store.js");\n${request}`, gap],
    ["has a gap when only the store is tested", stores, gap],
    ["leaves it to the larger gaps when nothing is tested", "", []],
  ])("%s", async (_what, body, open) => {
    expect(gapsOf(await runOn({ ...files, "app.test.js": vitest(body) }), "integration_path_untested")).toEqual(open);
  });
});
