import { describe, expect, test } from "vitest";
import { discover, kindsOf } from "../helpers/discover.js";

const CASE = 'test("works", () => {});\n';
const PY_CASE = "def test_works():\n    assert True\n";
const GO_CASE = "package shop\n\nfunc TestWorks(t *testing.T) {}\n";

/** `files` maps each code file to its expected kind, or to that and its text. */
async function expectKinds(manifests, files, options = {}) {
  const entries = Object.entries(files).map(([path, value]) => [path, ...[value].flat()]);
  const texts = Object.fromEntries(entries.map(([path, , text = ""]) => [path, text]));
  const kinds = await kindsOf({ ...manifests, ...texts }, options);
  expect(kinds).toEqual(Object.fromEntries(entries.map(([path, kind]) => [path, kind])));
}

describe("JS and TS", () => {
  const vitest = { "package.json": { scripts: { test: "vitest" } } };

  test("tells tests, their support, tools' configs and other people's code from source", () =>
    expectKinds(vitest, {
      "src/tax.ts": "source",
      "src/Cart.vue": "source",
      "src/app.config.ts": "source",
      "src/tax.test.ts": "vitest",
      "src/__mocks__/tax.ts": "support",
      "src/test-utils.tsx": "support",
      "test/helpers.ts": ["support", "export function shared() {\n  test('works', () => {});\n}"],
      "test/fixtures/app/index.js": "support",
      "src/api.generated.ts": "generated",
      "dist/index.js": "generated",
      "public/jquery.min.js": "generated",
      "public/mockServiceWorker.js": "generated",
      "vendor/left-pad/index.js": "vendored",
      "eslint.config.js": "config",
      "examples/basic.ts": "auxiliary",
      "src/Button.stories.tsx": "auxiliary",
    }));

  test("keeps product code whose name only sounds like something else", () =>
    expectKinds(vitest, {
      "src/app/api/test/route.ts": "source",
      "src/commands/test.ts": ["source", "export const run = (name) => /x/.test(name) && test(name, 1);"],
      "src/openapi/spec.ts": "source",
      "src/vendor/vendor.service.ts": "source",
      "src/examples/list.ts": "source",
      "src/ab-test.ts": ["source", "export const variant = 1;"],
    }));

  test("finds the tests of a runner that we cannot drive, whatever their names", () =>
    expectKinds(
      { "package.json": { scripts: { test: "ava" }, devDependencies: { ava: "*" } } },
      {
        "source/index.ts": "source",
        "test/retry.ts": ["test", CASE],
        "test.js": ["test", CASE],
        "spec/retrySpec.js": ["test", CASE],
        "test/helpers/server.ts": "support",
      },
    ));

  test("does not give Karma's tests to Mocha", () =>
    expectKinds(
      { "package.json": { scripts: { test: "mocha test/unit" }, devDependencies: { karma: "*", mocha: "*" } } },
      { "test/unit/a.js": ["mocha", CASE], "test/browser/b.spec.js": ["test", CASE] },
    ));

  test("in a collection of scripts, they are the product", () => expectKinds({}, { "scripts/deploy.js": "source" }));
});

describe("Python", () => {
  test("tells tests from support and from generated code", () =>
    expectKinds(
      { "pytest.ini": "" },
      {
        "shop/tax.py": "source",
        "shop/tests.py": ["pytest", PY_CASE],
        "shop/migrations/0001_initial.py": "generated",
        "shop/migrations/0002_fill.py": ["auxiliary", "def forwards(apps, editor):\n    pass\n"],
        "extras/packaging/build.py": "auxiliary",
        "shop/extras/gifts.py": "source",
        "shop/api_pb2.py": "generated",
        "shop/test/tax_test.py": ["pytest", PY_CASE],
        "shop/test/util.py": "support",
        "tests/conftest.py": "support",
        "tests/test_tax.py": ["pytest", PY_CASE],
        "tests/test_data.py": ["support", "ROWS = []\n"],
        "tests/test_tools.py": ["support", "from unittest import TestCase\nfrom .test_data import ROWS\n"],
        "tests/test_made.py": ["pytest", "TestRates = make_case(RATES)\n"],
        "tests/test_named.py": ["pytest", "RateTests = make_case(RATES)\n"],
        "tests/test_looped.py": ["pytest", "for name in NAMES:\n    globals()[name] = make_case(name)\n"],
        "tests/test_filled.py": ["pytest", "add_cases(globals())\n"],
        "tests/test_again.py": ["pytest", "from .test_tax import *\n"],
        "tests/test_taken.py": ["pytest", "from tests.test_tax import (\n    TestTax,\n)\n"],
        "tests/test_loaded.py": ["pytest", "def load_tests(loader, tests, pattern):\n    return tests\n"],
        "tests/mixins.py": ["support", "class SharedTests:\n    def test_works(self): pass\n"],
        "tests/core/__init__.py": ["support", "from tests.core.api import *\nfrom .mocks import *\n"],
        "tests/core/api.py": ["pytest", "class ApiTest(TestCase):\n    def test_works(self): pass\n"],
        "tests/core/mocks.py": "support",
        "shop/tests_e2e/pages.py": "support",
        "setup.py": "config",
      },
    ));

  test.each([
    ["pytest", { "pytest.ini": "[pytest]\ntestpaths = tests\n" }],
    ["unittest", { Makefile: "test:\n\tpython -m unittest discover tests\n" }],
  ])("a library's own tools for testing are source under %s", (_runner, manifests) =>
    expectKinds(manifests, {
      "shop/test.py": ["source", "class TestResponse(Response):\n    pass\n"],
      "shop/test_tools.py": ["source", "class TestCase(Base):\n    def make(self):\n        def test(self): ...\n"],
      "shop/testapp.py": ["source", "def test_app(request):\n    return 1\n"],
      "shop/testing.py": [
        "source",
        'class AsyncTestCase(TestCase):\n    """\n    def test_fetch(self): ...\n    """\n',
      ],
    }),
  );
});

test("Go", () =>
  expectKinds(
    { "go.mod": "module example.com/shop\n" },
    {
      "setup.go": "source",
      "doc/man.go": "source",
      "tax_test.go": ["go test", GO_CASE],
      "export_test.go": "support",
      "main_test.go": ["support", "package shop\n\nfunc TestMain(m *testing.M) {}\n"],
      "testdata/input.go": "support",
      "api/shop.pb.go": "generated",
      "_examples/main.go": "auxiliary",
    },
  ));

test("Java and Kotlin are discovered", () =>
  expectKinds(
    { "pom.xml": "" },
    { "src/main/java/Tax.java": "source", "src/test/kotlin/TaxTest.kt": ["test", "@Test fun adds() {}"] },
  ));

test("a command without an extension is code", () =>
  expectKinds({ "package.json": { bin: "bin/shop" } }, { "bin/shop": ["source", "#!/usr/bin/env node\n"] }));

test("a project without tests is warned of", async () => {
  expect((await discover({ "tax.js": "" })).warnings).toMatchObject([{ code: "no_tests_found" }]);
});

test("a Go package named `test` is source if its files have tests of their own", () =>
  expectKinds(
    { "go.mod": "module shop\n" },
    {
      "hooks/test/hook.go": "source",
      "hooks/test/hook_test.go": ["go test", GO_CASE],
      "orders/test/server.go": "support",
      "orders/test/orders_test.go": ["go test", GO_CASE],
    },
  ));
