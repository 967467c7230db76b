import { describe, expect, test } from "vitest";
import { manifests, reachIn, testsIn } from "../helpers/reach.js";

const functions = (...names) => names.map((name) => `export function ${name}() {}\n`).join("");
const defs = (...names) => names.map((name) => `def ${name}(): pass\n`).join("");

describe("JavaScript", () => {
  test("skipped cases are no evidence, but those that may run are", async () => {
    const spec = `import * as lib from "./lib.js";
      xit("a", () => lib.a()); test.skip.each([1])("b", () => lib.b()); test("c", { todo: true }, () => lib.c());
      test.skipIf(process.env.CI)("d", () => lib.d()); test("e", { skip: false }, () => lib.e());`;
    const files = { ...manifests.javascript, "lib.js": functions("a", "b", "c", "d", "e"), "lib.test.js": spec };
    expect(await reachIn(files)).toEqual({ direct: "d e", none: "a b c" });
  });

  test("a mock hides a module from its own test only, unless it keeps the original", async () => {
    const spec = (mock) => `import { place } from "./order.js";\n${mock}\ntest("works", () => place());`;
    const files = {
      ...manifests.javascript,
      "mail.js": functions("send"),
      "order.js": 'import { send } from "./mail.js"; export function place() { send(); }',
      "auto.test.js": spec('vi.mock("./mail.js");'),
      "factory.test.js": spec('vi.mock(import("./mail.js"), () => ({ send() {} }));'),
      "partial.test.js": spec('vi.mock("./mail.js", async (original) => ({ ...(await original()) }));'),
      "real.test.js": spec(""),
    };
    expect((await testsIn(files)).send).toBe("partial.test.js real.test.js");
  });

  test("a manual mock runs in the module's place", async () => {
    const files = {
      ...manifests.javascript,
      "src/mail.js": functions("send"),
      "text/format.js": functions("format"),
      "src/__mocks__/mail.js": 'import { format } from "../../text/format.js"; export const send = () => format();',
      "src/mail.test.js": 'import { send } from "./mail.js"; vi.mock("./mail.js"); test("works", () => send());',
    };
    expect(await reachIn(files)).toEqual({ possible: "format", none: "send" });
  });

  test("spying on one export uses no other", async () => {
    const spec = 'import * as lib from "./lib.js"; test("works", () => { vi.spyOn(lib, "a"); lib.a(); });';
    expect(await reachIn({ ...manifests.javascript, "lib.js": functions("a", "b"), "lib.test.js": spec })).toEqual({
      direct: "a",
      none: "b",
    });
  });

  test("a loader may load the folder that it names", async () => {
    const files = {
      ...manifests.javascript,
      "app.js": 'export async function boot() { for (const file of list("./plugins")) await import(file); }',
      "pages.js": 'export const pages = () => import.meta.glob("./pages/**/*.js");',
      "plugins/auth.js": functions("auth"),
      "pages/shop/cart.js": functions("cart"),
      "jobs/clean.js": functions("clean"),
      "app.test.js":
        'import { boot } from "./app.js"; import { pages } from "./pages.js"; test("works", () => boot(pages()));',
    };
    expect(await reachIn(files)).toEqual({ direct: "boot pages", possible: "auth cart", none: "clean" });
  });
});

describe("Python", () => {
  const conftest = `import pytest, lib
@pytest.fixture
def db(): lib.connect()
@pytest.fixture(name="cart")
def make_cart(db):
    yield lib.Cart()
@pytest.fixture(autouse=True)
def clock(): lib.freeze()
@pytest.fixture
def idle(): lib.unused()
`;

  test("fixtures run by name, by mark and by autouse, and give their values", async () => {
    const files = {
      ...manifests.python,
      "lib.py": `${defs("connect", "freeze", "unused", "fake")}class Cart:\n    def total(self): pass\n`,
      "tests/conftest.py": conftest,
      "tests/test_cart.py": "def test_it(cart): cart.total()\n",
      "tests/test_mark.py": 'import pytest\npytestmark = pytest.mark.usefixtures("db")\ndef test_it(): pass\n',
      "tests/test_own.py": "import pytest, lib\n@pytest.fixture\ndef db(): lib.fake()\ndef test_it(cart): pass\n",
    };
    expect(await testsIn(files)).toEqual({
      "Cart.total": "test_cart.py",
      connect: "test_cart.py test_mark.py",
      fake: "test_own.py",
      freeze: "test_cart.py test_mark.py test_own.py",
      unused: "",
    });
  });

  test("a plugin's fixtures wait for their names, and its steps for a file with scenarios", async () => {
    const files = {
      ...manifests.python,
      "lib.py": defs("fill", "connect", "freeze", "unused"),
      "tests/conftest.py": 'pytest_plugins = ["tests.steps"]\n',
      "tests/steps.py": `import lib
from pytest_bdd import given
pytest_plugins = ["tests.fixtures"]
@given("a cart")
def cart(db): lib.fill()
def helper(): lib.unused()
`,
      "tests/fixtures.py": `import pytest, lib
@pytest.fixture
def db(): lib.connect()
@pytest.fixture
def clock(): lib.freeze()
`,
      "tests/test_story.py": 'from pytest_bdd import scenarios\nscenarios("cart.feature")\n',
      "tests/test_unit.py": "def test_it(clock): pass\n",
    };
    expect(await testsIn(files)).toEqual({
      fill: "test_story.py",
      connect: "test_story.py",
      freeze: "test_unit.py",
      unused: "",
    });
  });

  test("plugins call steps, hooks and fixtures that no test names", async () => {
    const suite = `import pytest, lib
from kit import AppCase, given
@pytest.fixture
def app(): lib.create()
@given("a cart")
def cart(): lib.fill()
def test_page(client): pass
class Pages(AppCase):
    def get_app(self): lib.serve()
`;
    const files = { ...manifests.python, "lib.py": defs("create", "fill", "serve", "unused"), "test_lib.py": suite };
    expect(await testsIn(files)).toEqual({
      create: "test_lib.py",
      fill: "test_lib.py",
      serve: "test_lib.py",
      unused: "",
    });
  });

  test("a doctest counts where the runner collects it", async () => {
    const lib = 'def tax():\n    """\n    >>> tax()\n    """\ndef unused(): pass\n';
    const files = { "pytest.ini": "[pytest]\n", "lib.py": lib, "test_lib.py": "def test_it(): pass\n" };
    expect(await testsIn(files)).toEqual({ tax: "", unused: "" });
    expect(await testsIn({ ...files, "pytest.ini": "[pytest]\naddopts = --doctest-modules\n" })).toEqual({
      tax: "lib.py",
      unused: "",
    });
  });

  test("code in a text may call what it names", async () => {
    const files = {
      ...manifests.python,
      "lib.py": `${defs("version")}def render(name): exec(f"escape({name})", {"help": "see unused()"})\n`,
      "runtime.py": defs("escape", "unused"),
      "test_lib.py":
        'import subprocess, lib\ndef test_it():\n    lib.render("a")\n    subprocess.run(["python", "-c", "import lib; lib.version()"])\n',
    };
    expect(await reachIn(files)).toEqual({ direct: "render", possible: "escape version", none: "unused" });
  });

  test("classes run their hooks and inherited tests, but not skipped ones or helpers", async () => {
    const suite = `import unittest, lib
class Shared:
    def test_shared(self): lib.shared()
class Orders(Shared, unittest.TestCase):
    @classmethod
    def setUpClass(cls): lib.prepare()
    def helper(self): lib.unused()
    @unittest.skip("later")
    def test_later(self): lib.skipped()
    @unittest.skipIf(False, "never")
    def test_maybe(self): lib.maybe()
def teardown_module(): lib.clean()
`;
    const files = {
      ...manifests.python,
      "lib.py": defs("shared", "prepare", "unused", "skipped", "maybe", "clean"),
      "test_lib.py": suite,
    };
    expect(await reachIn(files)).toEqual({ direct: "clean maybe prepare shared", none: "skipped unused" });
  });
});

test("Go runs TestMain for every file, and neither benchmarks nor skipped tests", async () => {
  const file = (body) => `package shop\n\nimport "testing"\n\n${body}\n`;
  const files = {
    ...manifests.go,
    "shop.go": "package shop\n\nfunc Open() {}\nfunc Tax() {}\nfunc Slow() {}\nfunc Later() {}\n",
    "main_test.go": file(
      "func TestMain(m *testing.M) { Open() }\nfunc TestLater(t *testing.T) {\n\tt.Skip()\n\tLater()\n}",
    ),
    "tax_test.go": file("func TestTax(t *testing.T) { Tax() }\nfunc BenchmarkSlow(b *testing.B) { Slow() }"),
  };
  expect(await testsIn(files)).toEqual({ Open: "main_test.go tax_test.go", Tax: "tax_test.go", Slow: "", Later: "" });
});

test.each([
  [
    "Node",
    {
      ...manifests.javascript,
      "src/cli.js": "function main() {}\nfunction unused() {}\nmain();\n",
      "test/cli.test.js":
        'import { spawnSync } from "node:child_process"; test("works", () => spawnSync("node", [join("src", "cli.js")]));',
    },
  ],
  [
    "Python",
    {
      ...manifests.python,
      "shop/__init__.py": defs("main", "unused"),
      "shop/__main__.py": 'from . import main\nif __name__ == "__main__":\n    main()\n',
      "test_cli.py": 'import subprocess, sys\ndef test_it(): subprocess.run([sys.executable, "-m", "shop"])\n',
    },
  ],
  [
    "Go",
    {
      ...manifests.go,
      "cmd/shop/main.go": "package main\n\nfunc main() {}\nfunc unused() {}\n",
      "e2e/cli_test.go":
        'package e2e\n\nimport (\n"os/exec"\n"testing"\n)\n\nfunc TestIt(t *testing.T) { exec.Command("go", "run", "../cmd/shop") }\n',
    },
  ],
])("a test that starts the project's %s program reaches it", async (_, files) => {
  expect(await testsIn(files)).toEqual({ main: expect.stringContaining("cli"), unused: "" });
});

test("a long program that a test pipes to Python may call what it names", async () => {
  const files = {
    ...manifests.python,
    "lib.py": "def echo(): pass\ndef unused(): pass\n",
    "test_lib.py": `import subprocess, sys
PROGRAM = """import lib\n${"x = 1\n".repeat(50)}lib.echo()"""
def test_it(): subprocess.run([sys.executable, "-"], input=PROGRAM)
`,
  };
  expect(await reachIn(files)).toEqual({ possible: "echo", none: "unused" });
});

test("a test may start a module by its __file__, also one that a fixture imports by a template", async () => {
  const script = (name) => `import lib\nif __name__ == "__main__":\n    lib.${name}()\n`;
  const files = {
    ...manifests.python,
    "lib.py": "def one(): pass\ndef two(): pass\ndef unused(): pass\n",
    "first.py": script("one"),
    "samples/__init__.py": "",
    "samples/second.py": script("two"),
    "third.py": script("unused"),
    "test_lib.py": `import importlib, subprocess, sys, pytest, first, third
from types import ModuleType
@pytest.fixture(name="sample", params=["second"])
def load(request) -> ModuleType:
    name = f"samples.{request.param}"
    return importlib.import_module(name)
def test_it(sample: ModuleType):
    subprocess.run([sys.executable, first.__file__])
    subprocess.run([sys.executable, sample.__file__])
`,
  };
  expect(await reachIn(files)).toEqual({ direct: "one two", none: "unused" });
});

test("a test may start a program through another name for spawn", async () => {
  const files = {
    ...manifests.javascript,
    "lib.js": "export function main() {}\nexport function unused() {}",
    "bin/tool.js": 'import { main } from "../lib.js";\nmain();',
    "bin/tool.test.js": `import { spawn } from "node:child_process"; import { wrapped } from "kit";
      test("works", () => { const start = slow ? wrapped : spawn; start("node", [join(here, "tool.js")]); });`,
  };
  expect(await reachIn(files)).toEqual({ indirect: "main", none: "unused" });
});

test("the code in a sample folder that a test names may be loaded", async () => {
  const plugin = (name) => `from lib import ${name}\n@${name}\ndef shout(text): pass\n`;
  const files = {
    ...manifests.python,
    "lib.py": "def as_filter(fn): pass\ndef unused(fn): pass\n",
    "tests/samples/one/plugins/main.py": plugin("as_filter"),
    "tests/samples/two/plugins/main.py": plugin("unused"),
    "tests/test_lib.py": 'import kit\ndef test_it(): kit.render("tests/samples/one/")\n',
  };
  expect(await reachIn(files)).toEqual({ possible: "as_filter", none: "unused" });
});

test.each([
  ["a program that it writes", 'os.WriteFile("main.go", []byte("package main"), 0)', { none: "main" }],
  ["what it does not name", "", { possible: "main" }],
])("a Go test that builds %s", async (_, before, expected) => {
  const files = {
    ...manifests.go,
    "main.go": "package main\n\nfunc main() {}\n",
    "e2e/cli_test.go": `package e2e\n\nimport (\n"os"\n"os/exec"\n"testing"\n)
func TestIt(t *testing.T) {\n${before}\nexec.Command("go", "build", os.Args[1])\n}\n`,
  };
  expect(await reachIn(files)).toEqual(expected);
});

test.each([
  [
    "pyproject.toml",
    '[project.scripts]\nshop = "cli:main"\n[project.entry-points."shop.report"]\nplain = "plain:Plain"',
  ],
  ["setup.cfg", "[options.entry_points]\nconsole_scripts =\n  shop = cli:main\nshop.report =\n  plain = plain:Plain"],
  ["setup.py", 'setup(entry_points={"console_scripts": ["shop = cli:main"], "shop.report": ["plain = plain:Plain"]})'],
])("loading an entry point may give any plugin of the project's %s", async (manifest, text) => {
  const files = {
    [manifest]: text,
    "cli.py": "def main(): pass\n",
    "plain.py": "class Plain:\n    def show(self): pass\n    def hide(self): pass\n",
    "lib.py": `from importlib.metadata import entry_points
def report():
    for entry in entry_points(group="shop.report"): entry.load()().show()
`,
    "test_lib.py": "import lib\ndef test_it(): lib.report()\n",
  };
  expect(await reachIn(files)).toEqual({ direct: "report", possible: "Plain.show", none: "Plain.hide main" });
});

test("a test may start a fixture script that has no extension", async () => {
  const files = {
    ...manifests.javascript,
    "lib.js": "export function main() {}\nexport function unused() {}",
    "tests/fixtures/tool": '#!/usr/bin/env node\nimport { main } from "../../lib.js";\nmain();',
    "tests/tool.test.js":
      'import { spawnSync } from "node:child_process"; test("works", () => spawnSync(join(here, "fixtures", "tool")));',
  };
  expect(await reachIn(files)).toEqual({ direct: "main", none: "unused" });
});
