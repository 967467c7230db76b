import { expect, test } from "vitest";
import { manifests, reachIn, testsIn } from "../helpers/reach.js";

const backend = (method) => `class Auth:\n    def ${method}(self): pass\n`;

test.each([
  ["the project's own loader", "from shop.utils import load_plugin as load"],
  ["a library's", "from werkzeug.utils import import_string as load"],
])("a module that hands names to %s may have those modules beside it loaded", async (_, importLoader) => {
  const files = {
    ...manifests.python,
    "shop/__init__.py": "",
    "shop/utils.py": "from importlib import import_module\ndef load_plugin(name): return import_module(name)\n",
    "shop/auth/__init__.py": `${importLoader}
from shop.auth import hashes
KINDS = ("basic", "token", "hashes")
def check(kind):
    auth = load(kind).Auth()
    auth.by_password(); auth.by_token(); auth.by_ldap()
`,
    "shop/auth/basic.py": backend("by_password"),
    "shop/auth/token/__init__.py": backend("by_token"),
    "shop/auth/ldap.py": backend("by_ldap"),
    "shop/auth/hashes.py": "def unused(): pass\n",
    "test_auth.py": 'from shop import auth\ndef test_it(): auth.check("basic")\n',
  };
  const { possible, none } = await reachIn(files);
  expect(possible).toBe("Auth.by_password Auth.by_token");
  expect(none).toContain("Auth.by_ldap");
  expect(none).toContain("unused");
});

test("a library may load a file that nothing imports, if it is given its path", async () => {
  const files = {
    ...manifests.javascript,
    "lib/stream.js": `import { join } from "node:path"; import { thread } from "kit";
      export function open() { return thread(join(import.meta.dirname, "worker.js")); }
      export function spare() { return thread(join(import.meta.dirname, "spare.js")); }`,
    "lib/worker.js": "export default function work() {}",
    "lib/spare.js": "export default function rest() {}",
    "stream.test.js": 'import { open } from "./lib/stream.js"; test("works", () => open());',
  };
  expect(await reachIn(files)).toEqual({ direct: "open", possible: "work", none: "rest spare" });
});

test("a test may spell the path of a sample folder part by part", async () => {
  const sample = (name) => `import lib\nlib.${name}()\n`;
  const files = {
    ...manifests.python,
    "lib.py": "def shout(): pass\ndef unused(): pass\n",
    "tests/samples/loud/main.py": sample("shout"),
    "tests/samples/other/main.py": sample("unused"),
    "tests/test_lib.py": 'import kit, os\ndef test_it(): kit.run(os.path.join("tests", "samples", "loud"))\n',
  };
  expect(await reachIn(files)).toEqual({ possible: "shout", none: "unused" });
});

test("a setup file may make the library a global", async () => {
  const files = {
    ...manifests.javascript,
    "vitest.config.js": 'export default { test: { setupFiles: ["./test/setup.js"] } };',
    "lib.js": `function Safe() {} function Other() {}
      function create() { const shop = {}; shop.Safe = Safe; shop.Other = Other; return shop; }
      export default create();
      export const inner = (shop) => [shop.Other()];`,
    "test/setup.js": 'import shop from "../lib.js"; global.Shop = shop;',
    "test/lib.test.js": 'test("works", () => new Shop.Safe());',
  };
  expect(await reachIn(files)).toMatchObject({ possible: "Safe", none: "Other inner" });
});

test("source code may start a module of the project as a process", async () => {
  const script = (name) => `def ${name}(): pass\nif __name__ == "__main__":\n    ${name}()\n`;
  const files = {
    ...manifests.python,
    "shop/__init__.py": "",
    "shop/grep.py": script("search"),
    "shop/sort.py": script("order"),
    "shop/run.py": 'import subprocess, sys\ndef run(): subprocess.run(f"{sys.executable} -m shop.grep")\n',
    "test_run.py": "from shop.run import run\ndef test_it(): run()\n",
  };
  expect(await reachIn(files)).toMatchObject({ possible: expect.stringContaining("search"), none: "order" });
});

test("a test may give a glob below its own folder", async () => {
  const sample = (name) => `import { ${name} } from "../../../lib.js"; ${name}();`;
  const files = {
    ...manifests.javascript,
    "lib.js": "export function shout() {} export function unused() {}",
    "test/fakes/loud/main.js": sample("shout"),
    "test/fakes/other/main.js": sample("unused"),
    "test/lib.test.js": 'import kit from "kit"; test("works", () => kit(__dirname + "/fakes/loud/**/*{.js,.ts}"));',
  };
  expect(await reachIn(files)).toEqual({ possible: "shout", none: "unused" });
});

test("a test that evaluates code may run what its text names, or all that its modules offer if it reads that code", async () => {
  const files = {
    ...manifests.python,
    "lib.py": "def shout(): pass\ndef whisper(): pass\n",
    "test_written.py": 'import lib\ndef test_it(): eval("lib.shout(1)")\n',
    "test_read.py": 'import lib\ndef test_it(): exec(open("example.txt").read(), lib.__dict__)\n',
  };
  expect(await testsIn(files)).toEqual({ shout: "test_read.py test_written.py", whisper: "test_read.py" });
});

test("a test class may be made by a call", async () => {
  const files = {
    ...manifests.python,
    "lib.py": "def rate(): pass\ndef unused(): pass\n",
    "tests/suite.py": `import lib, unittest
def make():
    def test_it(self): lib.rate()
    return type("Case", (unittest.TestCase,), {"test_it": test_it})
`,
    "tests/test_lib.py": "from suite import make\nRateTests = make()\n",
  };
  expect(await testsIn(files)).toEqual({ rate: "test_lib.py", unused: "" });
});

test("a table of specifiers may load a file that others import too", async () => {
  const files = {
    ...manifests.javascript,
    "report.js": `const FILES = new Map([["short", "./short.js"]]);
      export const reporter = async (kind) => (await import(FILES.get(kind))).default;`,
    "short.js": "export default function short() {}",
    "long.js": 'import short from "./short.js"; export default function long() { short(); }',
    "report.test.js": 'import { reporter } from "./report.js"; test("works", () => reporter("short"));',
  };
  expect(await reachIn(files)).toEqual({ direct: "reporter", possible: "short", none: "long" });
});

test("Django discovers the modules of one name", async () => {
  const plugin = (name) => `def ${name}(): pass\n${name}()\n`;
  const files = {
    ...manifests.python,
    "shop/__init__.py": "",
    "shop/loader.py":
      'from django.utils.module_loading import autodiscover_modules\ndef load(): autodiscover_modules("shop_plugin")\n',
    "shop/gifts/__init__.py": "",
    "shop/gifts/shop_plugin.py": plugin("wrap"),
    "shop/gifts/other.py": plugin("unused"),
    "test_loader.py": "from shop.loader import load\ndef test_it(): load()\n",
  };
  expect(await testsIn(files)).toEqual({ load: "test_loader.py", wrap: "test_loader.py", unused: "" });
});

test("a Python file that a test has loaded by its path may be called", async () => {
  const found = await testsIn({
    ...manifests.python,
    "shop/steps/001_add.py": "def forwards(): pass\n",
    "shop/steps/002_drop.py": "def other(): pass\n",
    "tests/paths.py": `import importlib.util
def load(*parts): return importlib.util.module_from_spec(importlib.util.spec_from_file_location("step", "/".join(parts)))
`,
    "tests/test_step.py": 'from paths import load\ndef test_it(): load("steps", "001_add.py").forwards()\n',
    "tests/test_text.py": 'def test_it(): open("shop/steps/001_add.py")\n',
  });
  expect(found).toEqual({ forwards: "test_step.py", other: "" });
});
