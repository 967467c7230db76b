import { symlinkSync } from "node:fs";
import path from "node:path";
import { makeRepo, projectRoot } from "./repo.js";
import { hasTool } from "./tools.js";

// One tiny project for each runner: a function `tax`, and test files that each hold one test of it.

export const python = process.env.PYTHON ?? "python3";

const manifest = (test, dependency, more = {}) =>
  JSON.stringify({ name: "shop", scripts: { test }, devDependencies: dependency && { [dependency]: "*" }, ...more });

function javascript(files, header, isModule = false) {
  const load = (name, from) => (isModule ? `import ${name} from "${from}";` : `const ${name} = require("${from}");`);
  const declared = (body) => `function tax(net) {\n  ${body}\n}\n`;
  return {
    isInstalled: () => true,
    files,
    sourcePath: "src/tax.js",
    testPath: (name) => `test/${name}.test.js`,
    oddPaths: ["app/[id]/page.test.js", "app/(shop)/a b+$c.test.js", "app/{a,b}/ünï.test.js", "-dash.test.js"],
    source: (body) => (isModule ? `export ${declared(body)}` : `${declared(body)}module.exports = { tax };\n`),
    bodies: {
      before: "return net + 19;",
      same: "return 19 + net;",
      broken: "return net + 21;",
      untested: "if (net < 0) {\n    return 0;\n  }\n  return net + 19;",
    },
    test(file, { skip = false, before = "", top = "" } = {}) {
      const source = `./${path.posix.relative(path.posix.dirname(file), "src/tax.js")}`;
      const imports = [load("fs", "node:fs"), load("assert", "node:assert"), load("{ tax }", source), header(load)];
      const body = `${before}\n  assert.strictEqual(tax(100), 119);`;
      return `${imports.join("\n")}\n${top}\ntest${skip ? ".skip" : ""}("adds the tax", () => {\n  ${body}\n});\n`;
    },
    append: (file, text) => `fs.appendFileSync(${JSON.stringify(file)}, ${JSON.stringify(text)});`,
    failOnce: (file) =>
      `if (!fs.existsSync(${JSON.stringify(file)})) { fs.writeFileSync(${JSON.stringify(file)}, ""); assert.fail("cold"); }`,
    unloadable: "missingName();",
  };
}

function pythonWith(module, files, base) {
  return {
    isInstalled: () => hasTool(python, "-c", `import ${module}, coverage`),
    files: { ...files, "shop/__init__.py": "", "tests/__init__.py": "" },
    sourcePath: "shop/tax.py",
    testPath: (name) => `tests/test_${name}.py`,
    oddPaths: [
      "tests/test_plain.py",
      "tests/[id]/test_page.py",
      "tests/a b/test_spaced.py",
      "tests/v1.2/test_dotted.py",
    ],
    source: (body) => `def tax(net):\n    ${body}\n`,
    bodies: {
      before: "return net + 19",
      same: "return 19 + net",
      broken: "return net + 21",
      untested: "if net < 0:\n        return 0\n    return net + 19",
    },
    test: (_file, { skip = false, before = "", top = "" } = {}) =>
      `import os, unittest\n${base}\nfrom shop.tax import tax\n${top}\n\nclass TaxTest(Base):\n` +
      `${skip ? '    @unittest.skip("later")\n' : ""}    def test_adds_the_tax(self):\n        ${before}\n` +
      "        self.assertEqual(tax(100), 119)\n",
    append: (file, text) => `with open(${JSON.stringify(file)}, "a") as marks: marks.write(${JSON.stringify(text)})`,
    failOnce: (file) =>
      `if not os.path.exists(${JSON.stringify(file)}): os.mkdir(${JSON.stringify(file)}); self.fail("cold")`,
    unloadable: "missing_name()",
  };
}

const go = {
  isInstalled: () => hasTool("go", "version"),
  files: { "go.mod": "module example.com/shop\n\ngo 1.21\n" },
  sourcePath: "tax/tax.go",
  testPath: (name) => `tax/${name}_test.go`,
  oddPaths: ["tax/tax_test.go", "tax/a b_test.go", "api/v1.2/page_test.go", "top_test.go"],
  source: (body) => `package tax\n\nfunc Tax(net int) int {\n\t${body}\n}\n`,
  bodies: {
    before: "return net + 19",
    same: "return 19 + net",
    broken: "return net + 21",
    untested: "if net < 0 {\n\t\treturn 0\n\t}\n\treturn net + 19",
  },
  test: (file, { skip = false, before = "", top = "" } = {}) =>
    `package tax_test\n\nimport (\n\t"os"\n\t"testing"\n\n\t"example.com/shop/tax"\n)\n${top}\n` +
    `func TestAdds_${file.replace(/\W/g, "")}(t *testing.T) {\n\t_ = os.Args\n\t${skip ? "t.Skip()" : before}\n` +
    '\tif got := tax.Tax(100); got != 119 {\n\t\tt.Fatalf("got %d", got)\n\t}\n}\n',
  append: (file, text) =>
    `marks, _ := os.OpenFile(${JSON.stringify(file)}, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600); marks.WriteString(${JSON.stringify(text)})`,
  failOnce: (file) => `if os.Mkdir(${JSON.stringify(file)}, 0o700) == nil { t.Fatal("cold") }`,
  unloadable: "var broken = missingName()",
};

const MANAGE = `import os, sys
from django.core.management import execute_from_command_line
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "settings")
execute_from_command_line(sys.argv)
`;
const PLAIN_CASE = "from unittest import TestCase as Base";

export const SAMPLES = {
  vitest: javascript(
    { "package.json": manifest("vitest", "vitest", { type: "module" }) },
    (load) => load("{ test }", "vitest"),
    true,
  ),
  jest: javascript({ "package.json": manifest("jest --verbose", "jest") }, () => ""),
  mocha: javascript(
    {
      "package.json": manifest("mocha --ui tdd", "mocha"),
      ".mocharc.json": '{ "spec": "**/*.test.js", "ignore": "node_modules/**" }',
    },
    () => "",
  ),
  "node:test": javascript({ "package.json": manifest("node --test") }, (load) => load("{ test }", "node:test")),
  playwright: javascript(
    {
      "package.json": manifest("playwright test", "@playwright/test"),
      "playwright.config.js": "module.exports = { workers: 1 };",
    },
    (load) => load("{ test }", "@playwright/test"),
  ),
  pytest: pythonWith("pytest", { "pytest.ini": "[pytest]\n" }, PLAIN_CASE),
  unittest: pythonWith("unittest", { Makefile: "test:\n\tpython -m unittest discover -v\n" }, PLAIN_CASE),
  django: pythonWith(
    "django",
    { "manage.py": MANAGE, "settings.py": 'SECRET_KEY = "test"\n' },
    "from django.test import SimpleTestCase as Base",
  ),
  "go test": go,
};

/**
 * A repository for this runner whose `tax` was edited to one of the sample's `bodies`.
 * `tests` maps each test file to what sets it apart.
 */
export function makeSample(runner, edit, tests, { files = {}, installed = true } = {}) {
  const { sourcePath, source, bodies, ...sample } = SAMPLES[runner];
  const texts = Object.entries(tests).map(([file, shape]) => [file, sample.test(file, shape)]);
  const root = makeRepo(
    {
      ".gitignore": "node_modules\n",
      ...sample.files,
      [sourcePath]: source(bodies.before),
      ...Object.fromEntries(texts),
      ...files,
    },
    { [sourcePath]: source(bodies[edit] ?? edit) },
  );
  if (installed) symlinkSync(path.join(projectRoot, "node_modules"), path.join(root, "node_modules"), "junction");
  return root;
}
