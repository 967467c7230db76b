import { describe, expect, test } from "vitest";
import { analyzeEdits, changes, go, goTest, js, needs, python, vitest, warningCodes } from "./scenario.js";

const TAX = { "test/tax.test.ts": "must" };

describe.each([
  ["TypeScript", js, "src/tax.ts", "tax", "test/tax.test.ts", "// note"],
  ["Python", python, "tax.py", "tax", "tests/test_tax.py", "# note"],
  ["Go", go, "tax.go", "Tax", "tax_test.go", "// note"],
])("in %s", (_, files, source, caller, testFile, comment) => {
  test("an edit changes its function, impacts the caller and selects only their test", async () => {
    const report = await analyzeEdits(files, { [source]: ["20", "21"] });
    expect(changes(report)).toEqual({ [`${source}:rate`]: "modified", [`${source}:${caller}`]: "impacted" });
    expect(needs(report)).toEqual({ [testFile]: "must" });
  });

  test("a comment, layout and line ends select nothing", async () => {
    const text = files[source].replace("20", `(20) ${comment}`).replaceAll("\n", "\r\n");
    const report = await analyzeEdits(files, { [source]: text, [testFile]: `${comment}\n\n${files[testFile]}` });
    expect([report.run.tests, report.run.commands, report.gaps]).toEqual([[], [], []]);
  });

  test("a deleted file needs the tests that used it", async () => {
    const report = await analyzeEdits(files, { [source]: null });
    expect(changes(report)).toEqual({ [`${source}:rate`]: "deleted", [`${source}:${caller}`]: "deleted" });
    expect(needs(report)[testFile]).toBe("must");
  });

  test("a deleted test is not listed, and what only it reached is a gap of the change", async () => {
    const report = await analyzeEdits(files, { [testFile]: null }, { failOn: "P2" });
    const lost = report.gaps.filter((gap) => gap.gap_type === "no_test_found").map((gap) => gap.target);
    expect(new Set(lost)).toEqual(new Set([`${source}:rate`, `${source}:${caller}`]));
    expect([needs(report), report.summary.gate.passed]).toEqual([{}, false]);
  });

  test("a function whose last call is removed has lost its last test", async () => {
    const report = await analyzeEdits(files, { [source]: ["net * rate()", "net * 20"] });
    expect(report.gaps).toContainEqual(
      expect.objectContaining({ target: `${source}:rate`, gap_type: "no_test_found" }),
    );
  });

  test("a file that stops parsing needs the tests that load it", async () => {
    const report = await analyzeEdits(files, { [source]: ["return 20", "return ((("] });
    expect([needs(report)[testFile], warningCodes(report)]).toEqual(["must", ["parse_failed"]]);
  });
});

test("a skipped test is lost too", async () => {
  const report = await analyzeEdits(js, { "test/ship.test.ts": ['test("works"', 'test.skip("works"'] });
  expect(report.gaps).toContainEqual(
    expect.objectContaining({ target: "src/ship.ts:ship", gap_type: "no_test_found" }),
  );
});

test.each([
  [
    "its route",
    'from flask import Flask\napp = Flask(__name__)\n@app.get("/tax")\ndef tax():\n    return "1"\n',
    'from tax import app\ndef test_tax():\n    assert app.test_client().get("/tax").text\n',
    ["/tax", "/vat"],
  ],
  [
    "being a property",
    "class Bill:\n    @property\n    def tax(self):\n        return 1\n",
    "from tax import Bill\ndef test_tax():\n    assert Bill().tax == 1\n",
    ["    @property\n", ""],
  ],
])("a function that loses %s needs the test that came that way", async (_, source, testText, edit) => {
  const report = await analyzeEdits({ ...python, "tax.py": source, "tests/test_tax.py": testText }, { "tax.py": edit });
  expect(needs(report)).toEqual({ "tests/test_tax.py": "must" });
});

test.each([
  ["a new one", ["const fs", 'const os = require("os");\nconst fs'], ["fs.sep", "os.EOL"]],
  ["one that leads elsewhere", ['"fs")', '"path").posix'], ["", ""]],
])("a require is no top-level code: %s", async (_, ...edits) => {
  const text = 'const fs = require("fs");\nexports.ship = () => 1;\nexports.fee = () => fs.sep;\n';
  const edited = edits.reduce((all, edit) => all.replace(...edit), text);
  const files = { ...js, "src/ship.ts": text };
  expect(needs(await analyzeEdits(files, { "src/ship.ts": edited }))).toEqual({});
});

test("a Python import that is dropped does not concern those who have their own", async () => {
  const files = {
    ...python,
    "tax.py": `from os import path\n${python["tax.py"]}`,
    "tests/test_tax.py":
      "import os\nfrom os import path\nfrom tax import rate\ndef test_tax():\n    assert os.path is path\n",
  };
  expect(needs(await analyzeEdits(files, { "tax.py": python["tax.py"] }))).toEqual({});
});

test("a name that a package stops passing on needs only the tests that took it from there", async () => {
  const files = {
    ...python,
    "shop/__init__.py": "from .rates import RATE, BASE\n",
    "shop/rates.py": "RATE = 1\nBASE = 2\n",
    "tests/test_tax.py": "from shop import RATE\ndef test_tax():\n    assert RATE\n",
    "tests/test_ship.py": "from shop.rates import RATE\ndef test_ship():\n    assert RATE\n",
  };
  expect(needs(await analyzeEdits(files, { "shop/__init__.py": ["RATE, ", ""] }))).toEqual({
    "tests/test_tax.py": "must",
  });
});

test("a deleted function needs the test of the caller that it leaves behind", async () => {
  const report = await analyzeEdits(js, { "src/tax.ts": ["function rate() {\n  return 20;\n}\n", ""] });
  expect([changes(report), needs(report)]).toEqual([
    { "src/tax.ts:rate": "deleted", "src/tax.ts:tax": "impacted" },
    TAX,
  ]);
});

test("a function that goes to another file is moved, not added and deleted", async () => {
  const rate = "function rate() {\n  return 20;\n}\n";
  const edits = { "src/tax.ts": [rate, 'import { rate } from "./rate.js";\n'], "src/rate.ts": `export ${rate}` };
  const report = await analyzeEdits(js, edits);
  expect([changes(report), needs(report)]).toEqual([{ "src/rate.ts:rate": "moved" }, TAX]);
});

test("a moved file needs the test that still imports it from its old place", async () => {
  const report = await analyzeEdits(js, { "src/tax.ts": null, "src/vat.ts": js["src/tax.ts"] });
  expect([needs(report), warningCodes(report)]).toEqual([TAX, ["broken_import"]]);
  expect(changes(report)).toEqual({ "src/vat.ts:rate": "moved", "src/vat.ts:tax": "moved" });
});

describe("what lies outside functions", () => {
  const constants = {
    ...js,
    "src/limits.ts": "const BASE = 2;\nexport const RATE = BASE * 10;\nexport enum Zone { Near = 1 }\n",
    "src/tax.ts": 'import { RATE } from "./limits.js";\nexport const tax = (net) => net * RATE;\n',
    "src/ship.ts": 'import { Zone } from "./limits.js";\nexport const ship = (kilos) => kilos * Zone.Near;\n',
  };
  const typed = {
    ...js,
    "src/types.ts": "export type Cents = number;\nexport interface Bill { net: Cents }\n",
    "src/tax.ts": 'import type { Bill } from "./types.js";\nexport const tax = (bill: Bill) => bill.net;\n',
  };
  const barrel = {
    ...js,
    "src/index.ts": 'export { tax } from "./tax.js";\nexport { ship } from "./ship.js";\n',
    "src/other.ts": "export const tax = () => 0;\n",
    "test/tax.test.ts": vitest('import { tax } from "../src/index.js";', "tax(1);"),
  };
  const polyfill = { ...js, "src/polyfill.ts": "globalThis.RATE = 1;\n" };
  const loaded = { ...polyfill, "src/tax.ts": `import "./polyfill.js";\n${js["src/tax.ts"]}` };
  const derived = {
    ...js,
    "src/tax.ts":
      "class A { of() {} }\nclass B { of() {} }\nclass C extends A {}\nexport const tax = () => new C().of();\n",
  };
  const override = {
    ...js,
    "src/tax.ts":
      "class A {\n  of() {}\n}\nclass C extends A {\n  of() { return 1; }\n}\nexport const tax = () => new C().of();\n",
  };

  test.each([
    ["a constant behind another", constants, { "src/limits.ts": ["= 2", "= 3"] }, TAX],
    ["an enum", constants, { "src/limits.ts": ["= 1", "= 2"] }, { "test/ship.test.ts": "must" }],
    ["a type behind another", typed, { "src/types.ts": ["number", "bigint"] }, { "test/tax.test.ts": "should" }],
    ["a re-export that is redirected", barrel, { "src/index.ts": ["./tax.js", "./other.js"] }, TAX],
    ["a re-export that is removed", barrel, { "src/index.ts": ['export { tax } from "./tax.js";\n', ""] }, TAX],
    ["a re-export that is added", barrel, { "src/index.ts": ["{ ship }", "{ ship, ship as post }"] }, {}],
    [
      "an import that is redirected",
      { ...constants, "src/other.ts": "export const RATE = 1;\n" },
      { "src/tax.ts": ["limits", "other"] },
      TAX,
    ],
    ["an export keyword", js, { "src/tax.ts": ["export ", ""] }, TAX],
    ["an import for its effect", polyfill, { "src/tax.ts": loaded["src/tax.ts"] }, TAX],
    ["top-level code", loaded, { "src/polyfill.ts": ["1", "2"] }, TAX],
    ["a base class", derived, { "src/tax.ts": ["extends A", "extends B"] }, TAX],
    ["an override that is deleted", override, { "src/tax.ts": ["  of() { return 1; }\n", ""] }, TAX],
    ["a test's directive", js, { "test/tax.test.ts": ["import", `// @${"vitest"}-environment jsdom\nimport`] }, TAX],
    [
      "a build tag",
      go,
      { "tax.go": ["package", "//go:build linux\n\npackage"] },
      { "tax_test.go": "must", "ship_test.go": "must" },
    ],
  ])("%s", async (_, files, edits, expected) => {
    expect(needs(await analyzeEdits(files, edits))).toEqual(expected);
  });

  test("a field of a Python data class", async () => {
    const model = "from dataclasses import asdict, dataclass\n\n\n@dataclass\nclass Bill:\n    net: int = 1\n";
    const files = { ...python, "tax.py": `${model}\n\ndef tax(net):\n    return asdict(Bill())\n` };
    for (const edit of [
      ["= 1", "= 2"],
      ["= 1\n", "= 1\n    due: int = 0\n"],
    ]) {
      expect(Object.keys(needs(await analyzeEdits(files, { "tax.py": edit })))).toEqual(["tests/test_tax.py"]);
    }
  });

  test("the tag of a Go field", async () => {
    const bill = 'package shop\n\ntype Bill struct {\n\tNet int `json:"net"`\n}\n';
    const files = { ...go, "bill.go": bill, "bill_test.go": goTest("Bill", "t.Log(Bill{})") };
    expect(Object.keys(needs(await analyzeEdits(files, { "bill.go": ['"net"', '"sum"'] })))).toEqual(["bill_test.go"]);
  });
});

test.each([
  ["TypeScript", js, "src/ship.ts", "export function fee(a: 1): 1;\nexport function fee(a) {}\n", ["a: 1", "a: 2"]],
  ["Python", python, "ship.py", "@overload\ndef fee(a: int): ...\ndef fee(a):\n    pass\n", ["a: int", "a: str"]],
  ["TYPE_CHECKING", python, "ship.py", "if TYPE_CHECKING:\n    import a\n", ["if TYPE_CHECKING:\n    import a\n", ""]],
])("a signature for the type checker is no top-level code: %s", async (_, files, source, text, edit) => {
  expect(needs(await analyzeEdits({ ...files, [source]: text + files[source] }, { [source]: edit }))).toEqual({});
});

test("an impacted target names the changed one that it depends on", async () => {
  const { targets } = await analyzeEdits(js, { "src/tax.ts": ["20", "21"] });
  expect(targets[1].risk.factors.find((it) => it.name === "impacted").detail).toContain("src/tax.ts:rate");
});

test("a test that only imports the changed file is optional, and is in no command", async () => {
  const files = { ...js, "src/ship.ts": `${js["src/ship.ts"]}export const fee = () => 1;\n` };
  const { run } = await analyzeEdits(files, { "src/ship.ts": ["=> 1", "=> 2"] });
  expect(run.tests).toMatchObject([{ path: "test/ship.test.ts", need: "optional" }]);
  expect(run.commands).toEqual([]);
});

test("the propagation limit narrows the list of targets, and not the tests", async () => {
  const report = await analyzeEdits(js, { "src/tax.ts": ["20", "21"] }, { maxPropagation: 0 });
  expect([changes(report), needs(report)]).toEqual([{ "src/tax.ts:rate": "modified" }, TAX]);
});

test("targets narrow a change", async () => {
  const edits = { "src/tax.ts": ["20", "21"], "src/ship.ts": ["3", "4"] };
  expect(needs(await analyzeEdits(js, edits, { mode: "change", targets: ["src/tax.ts"] }))).toEqual(TAX);
});
