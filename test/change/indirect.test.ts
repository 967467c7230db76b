// Edits that break a test although no reference leads from the test to them.
import { expect, test } from "vitest";
import { analyzeEdits, changes, go, goTest, js, needs, python, vitest } from "./scenario.js";

const migration = "class Migration(migrations.Migration):\n    operations = []\n";
const starImport = {
  ...python,
  "tax.py": `__all__ = ["tax"]\n${python["tax.py"]}`,
  "tests/test_tax.py": python["tests/test_tax.py"].replace("import tax", "import *"),
};
const listing = { ...js, "test/tax.test.ts": vitest('import * as all from "../src/tax.js";', "Object.keys(all);") };
const twice = { ...python, "ship.py": "A = 1\nA = 2\ndef ship(kilos):\n    return A\n" };
const counted = {
  ...go,
  "zone.go": "package shop\nconst (\n\tA = iota\n\tB\n)\n",
  "ship_test.go": goTest("Ship", "t.Log(B)"),
};
const started = { ...go, "start.go": "package shop\nfunc init() { println(1) }\n" };
const declared = {
  ...js,
  "fee.js": "export const fee = 1;\n",
  "fee.d.ts": "export declare const fee: 1;\n",
  "test/fee.test.ts": vitest('import { fee } from "../fee.js";', "fee;"),
  "test/plain.test.js": vitest('import { fee } from "../fee.js";', "fee;"),
};
const [own, any] = ['@app.get("/users/me")\ndef me(): pass\n', '@app.get("/users/{name}")\ndef user(name): pass\n'];
const routed = {
  ...python,
  "ship.py": `from fastapi import FastAPI\napp = FastAPI()\n${own}${any}`,
  "tests/test_ship.py":
    'from fastapi.testclient import TestClient\nfrom ship import app\ndef test_me():\n    TestClient(app).get("/users/me")\n',
};
const marked = {
  ...go,
  "zone.go": "package shop\ntype Closer interface{ Shut() }\ntype Zone struct{}\nfunc (Zone) Shut() {}\n",
  "ship_test.go": goTest("Ship", "var zone Closer = Zone{}\n\tt.Log(zone)"),
};
const PYTHON = ["tests/test_ship.py", "tests/test_tax.py"];

test.each([
  ["a new migration", python, { "shop/migrations/0002_due.py": migration }, PYTHON],
  ["__all__", starImport, { "tax.py": ['["tax"]', "[]"] }, ["tests/test_tax.py"]],
  ["a new export", listing, { "src/tax.ts": ["function rate", "export function rate"] }, ["test/tax.test.ts"]],
  ["the order of assignments", twice, { "ship.py": ["1\nA = 2", "2\nA = 1"] }, ["tests/test_ship.py"]],
  ["a new call on import", python, { "ship.py": `${python["ship.py"]}warm = ship(1)\n` }, ["tests/test_ship.py"]],
  ["a constant that shifts iota", counted, { "zone.go": ["\tB", "\tC\n\tB"] }, ["ship_test.go"]],
  ["a declaration file", declared, { "fee.d.ts": ["1", "2"] }, ["test/fee.test.ts"]],
  ["the order of routes", routed, { "ship.py": [own + any, any + own] }, ["tests/test_ship.py"]],
  ["a method that an interface asks for", marked, { "zone.go": ["func (Zone) Shut() {}", ""] }, ["ship_test.go"]],
  ["a deleted init", started, { "start.go": null }, ["ship_test.go", "tax_test.go"]],
  [
    "an import that moves into one of its users",
    {
      ...python,
      "ship.py": "import math\ndef round_up():\n    return math.ceil\ndef ship(kilos):\n    return math.pi\n",
    },
    { "ship.py": ["import math\ndef round_up():\n", "def round_up():\n    import math\n"] },
    ["tests/test_ship.py"],
  ],
])("%s", async (_, files, edits, expected) => {
  expect(Object.keys(needs(await analyzeEdits(files, edits))).sort()).toEqual(expected);
});

test("a doctest in Markdown that pytest collects is run", async () => {
  const pyproject = `${python["pyproject.toml"]}addopts = "--doctest-glob=*.md"\n`;
  const files = { ...python, "pyproject.toml": pyproject, "README.md": ">>> 1\n1\n" };
  const { run } = await analyzeEdits(files, { "README.md": ["\n1", "\n2"] });
  expect(run.commands).toMatchObject([{ runner: "pytest", tests: ["README.md"] }]);
});

test("changed Java is listed as a whole, and a changed Java test must run", async () => {
  const [source, testFile] = ["src/main/java/Tax.java", "src/test/java/TaxTest.java"];
  const files = {
    "pom.xml": "<project/>",
    [source]: "class Tax {}\n",
    [testFile]: "class TaxTest { @Test void a() {} }\n",
  };
  const report = await analyzeEdits(files, { [source]: ["{}", "{ int a; }"], [testFile]: ["a()", "b()"] });
  expect([changes(report), needs(report)]).toEqual([{ [source]: "modified" }, { [testFile]: "must" }]);
});
