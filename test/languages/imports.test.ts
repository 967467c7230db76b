import { describe, expect, test } from "vitest";
import { analyzeFiles, manifests, reachIn, testsIn } from "../helpers/reach.js";

const json = JSON.stringify;
const TAX = "export function tax() {}\nexport function unused() {}\n";
const FOUND = { direct: "tax", none: "unused" };
const spec = (specifier) => `import { tax } from "${specifier}";\ntest("works", () => tax());\n`;
const manifest = (more) => json({ name: "shop", devDependencies: { vitest: "4" }, ...more });

describe("JavaScript", () => {
  test.each(["shop", ".."])("require and import each get their own entry of a dual package: %s", async (specifier) => {
    const found = await testsIn({
      "package.json": manifest({ main: "index.cjs", exports: { import: "./index.mjs", require: "./index.cjs" } }),
      "index.cjs": "exports.run = function run() { old(); }; function old() {}",
      "index.mjs": "export function run() { modern(); } function modern() {}",
      "test/a.test.cjs": `test("works", () => require("${specifier}").run());`,
      "test/b.test.mjs": 'import { run } from "shop";\ntest("works", () => run());',
    });
    expect(found).toMatchObject({ old: "a.test.cjs", modern: "b.test.mjs" });
  });

  test.each([
    ["a .js name for a .ts file", "../src/tax.js", {}],
    [
      "a barrel in a folder",
      "../src",
      { "src/index.ts": 'export * from "./all";', "src/all.ts": 'export * from "."; export * from "./tax";' },
    ],
    ["the package's folder", "..", { "package.json": manifest({ main: "dist/tax.js" }) }],
    ["a built file", "../dist/esm/tax.js", {}],
    [
      "a file that a script compiles to another folder",
      "../tax",
      { "package.json": manifest({ scripts: { build: "rimraf tax.js && babel src --copy-files --out-dir ." } }) },
    ],
    [
      "the package's own name",
      "shop/tax",
      { "package.json": manifest({ exports: { "./*": { import: "./dist/*.mjs" } } }) },
    ],
    ["the manifest's imports", "#lib/tax", { "package.json": manifest({ imports: { "#lib/*": "./src/*.ts" } }) }],
    ["baseUrl", "tax", { "tsconfig.json": '\uFEFF{ // short\r\n "compilerOptions": { "baseUrl": "src", }, }' }],
    [
      "inherited paths, longest prefix first",
      "@app/core/tax",
      {
        "tsconfig.json": json({ extends: ["./config/base"] }),
        "config/base.json": json({
          extends: "../tsconfig.json",
          compilerOptions: { paths: { "@app/*": ["../*"], "@app/core/*": ["../src/*"] } },
        }),
      },
    ],
    [
      "a referenced config",
      "!/tax",
      {
        "tsconfig.json": json({ references: [{ path: "./tsconfig.app.json" }] }),
        "tsconfig.app.json": json({ compilerOptions: { paths: { "!/*": ["./src/*"] } } }),
      },
    ],
    [
      "the runner's alias",
      "money/tax",
      { "vitest.config.ts": 'export default { resolve: { alias: { money: "./src" } } };' },
    ],
  ])("%s", async (_, specifier, more) => {
    const files = { "package.json": manifest(), "src/tax.ts": TAX, "test/tax.test.ts": spec(specifier), ...more };
    expect(await reachIn(files)).toEqual(FOUND);
  });

  test("a CommonJS build is its default export", async () => {
    const files = {
      "package.json": manifest({ main: "dist/shop.cjs" }),
      "src/index.ts": "export default function open() { return new Shop(); } class Shop { sell() {} shut() {} }",
      "test/build.test.cjs": 'test("works", () => require("..")().sell());',
    };
    expect(await reachIn(files)).toEqual({ direct: "open", possible: "Shop.sell", none: "Shop.shut" });
  });

  test("a workspace package that is neither installed nor built", async () => {
    const files = {
      "package.json": manifest({ workspaces: ["packages/*"] }),
      "packages/money/package.json": json({ name: "@shop/money", main: "lib/index.js" }),
      "packages/money/src/index.ts": TAX,
      "test/tax.test.ts": spec("@shop/money"),
    };
    expect(await reachIn(files)).toEqual(FOUND);
  });

  test("a path with a hole loads every file that fits", async () => {
    const files = {
      ...manifests.javascript,
      "locales/de.js": "export function greet() {}",
      "other/fr.js": "export function salut() {}",
      "it.test.js": 'test("works", async (name) => (await import("./locales/" + name + ".js")).greet());',
    };
    expect(await reachIn(files)).toEqual({ direct: "greet", none: "salut" });
  });

  test("only the project's own missing files are broken imports", async () => {
    const source =
      'import "./gone"; import "left-pad"; try { require("./optional"); } catch {}\nexport function tax() {}';
    const { warnings } = await analyzeFiles({
      ...manifests.javascript,
      "tax.js": source,
      "tax.test.js": spec("./tax"),
    });
    expect(warnings.map(({ code, message }) => [code, message.match(/"[^"]*"/g)])).toEqual([
      ["broken_import", ['"./gone"']],
    ]);
  });
});

describe("Python", () => {
  const base = {
    ...manifests.python,
    "src/shop/__init__.py": "",
    "src/shop/money/tax.py": "def tax(): pass\ndef unused(): pass\n",
  };
  test.each([
    ["a dotted import, through a namespace package", "import shop.money.tax", "shop.money.tax.tax()", {}],
    ["a submodule by name", "from shop.money import tax as module", "module.tax()", {}],
    ["a star", "from shop import *", "tax()", { "src/shop/__init__.py": "from .money.tax import *\n" }],
    [
      "a package that imports its own submodule",
      "import shop",
      "shop.money.tax.tax()",
      { "src/shop/__init__.py": "from . import money\n" },
    ],
    [
      "a name that hides its module",
      "from shop.money import tax",
      "tax()",
      { "src/shop/money/__init__.py": "from ..money.tax import tax\n" },
    ],
  ])("%s", async (_, imports, call, more) => {
    const files = { ...base, "tests/test_tax.py": `${imports}\n\ndef test_tax():\n    ${call}\n`, ...more };
    expect(await reachIn(files)).toEqual(FOUND);
  });
});

describe("Go", () => {
  const goTest = (imports, call) =>
    `package shop_test\n\nimport (\n"testing"\n${imports}\n)\n\nfunc TestTax(t *testing.T) { ${call} }\n`;
  const source = "package money\n\nfunc Tax() {}\nfunc Unused() {}\n";
  test.each([
    ["a package that is named otherwise than its folder", '"example.com/shop/cash"', "money.Tax()", {}],
    ["a dot import", '. "example.com/shop/cash"', "Tax()", {}],
    [
      "another module of the workspace",
      'm "example.com/cash/v2"',
      "m.Tax()",
      { "cash/go.mod": "module example.com/cash/v2\n", "go.work": "use (\n.\n./cash\n)\n" },
    ],
  ])("%s", async (_, imports, call, more) => {
    const files = { ...manifests.go, "cash/tax.go": source, "tax_test.go": goTest(imports, call), ...more };
    expect(await reachIn(files)).toEqual({ direct: "Tax", none: "Unused" });
  });
});
