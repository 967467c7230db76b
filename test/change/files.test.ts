import { expect, test } from "vitest";
import { analyzeEdits, go, js, needs, python, vitest, warningCodes } from "./scenario.js";

const TAX = { "test/tax.test.ts": "must" };
const ALL_JS = { "test/tax.test.ts": "should", "test/ship.test.ts": "should" };
const ALL_PYTHON = { "tests/test_tax.py": "should", "tests/test_ship.py": "should" };

const reading = (name) => ({ ...js, "test/tax.test.ts": vitest("", `readFileSync(${name});`) });
const embedding =
  'package shop\n\nimport _ "embed"\n\n//go:embed rates/*.txt\nvar rates string\n\nfunc Tax(int) string { return rates }\n';
const importing = { ...js, "src/tax.ts": 'import rates from "./rates.json";\nexport const tax = () => rates.de;\n' };

// Each file is edited, then deleted.
test.each([
  ["test/__snapshots__/tax.test.ts.snap", js, TAX],
  ["tests/__snapshots__/test_tax.ambr", python, { "tests/test_tax.py": "must" }],
  ["test/fixtures/rates.csv", reading('"test/fixtures/rates.csv"'), TAX],
  ["test/fixtures/de/rates.csv", reading("`fixtures/${name}`"), { "test/tax.test.ts": "should" }],
  ["docs/usage.md", reading('"docs/usage.md"'), TAX],
  ["src/rates.json", importing, TAX],
  ["rates/de.txt", { ...go, "tax.go": embedding }, { "tax_test.go": "must" }],
  ["testdata/case.txt", go, { "tax_test.go": "should", "ship_test.go": "should" }],
  ["README.md", js, {}],
  ["docs/guide.rst", python, {}],
  [".github/workflows/ci.yml", js, {}],
  [".prettierrc", js, {}],
  ["src/README.i18n.yaml", js, {}],
  ["other/NOTES.md", { ...reading('"../NOTES.md"'), "NOTES.md": "" }, {}],
  ["test/bun/a.test.ts", { ...js, "vitest.config.ts": 'export default { test: { exclude: ["test/bun/**"] } };' }, {}],
  ["test/types/tax.tst.ts", js, {}],
  ["test/fixtures/a.csv", { ...reading('"fixtures/a.csv"'), "test/ship.test.ts": vitest("", 'login("test");') }, TAX],
  ["docs/conf.py", python, {}],
  ["site/content/guide.md", go, {}],
])("%s selects just the tests that use it", async (name, files, expected) => {
  for (const edit of ["2\n", null]) {
    const report = await analyzeEdits({ ...files, [name]: "1\n" }, { [name]: edit });
    expect(needs(report)).toEqual(expected);
    expect(warningCodes(report)).not.toContain("selection_widened");
  }
});

test.each([
  ["pnpm-lock.yaml", ALL_JS],
  ["vitest.config.ts", ALL_JS],
  ["requirements/dev.txt", ALL_PYTHON],
  ["templates/mail.md", { ...ALL_JS, ...ALL_PYTHON }],
  [".env.test", { ...ALL_JS, ...ALL_PYTHON }],
])("%s cannot be traced, and widens to the tests that it can affect", async (name, expected) => {
  const report = await analyzeEdits({ ...js, ...python, [name]: "a\n" }, { [name]: "b\n" });
  expect(needs(report)).toEqual(expected);
  expect(report.warnings).toMatchObject([{ code: "selection_widened", path: name }]);
});

test("a manifest widens for its scripts, and not for its version", async () => {
  expect(needs(await analyzeEdits(js, { "package.json": ["vitest run", "vitest run --bail=1"] }))).toEqual(ALL_JS);
  expect(needs(await analyzeEdits(js, { "package.json": ["1.0.0", "1.0.1"] }))).toEqual({});
  const pyproject = async (edit) => needs(await analyzeEdits(python, { "pyproject.toml": edit }));
  expect(await pyproject(["[project]", '[project]\ndependencies = ["click"]'])).toEqual(ALL_PYTHON);
  expect(await pyproject(["[project]", '[tool.ruff]\nfix = true\n[project]\nversion = "2"'])).toEqual({});
});

test("in a monorepo it widens to the package and those that depend on it", async () => {
  const member = (name, dependencies) => ({
    [`${name}/package.json`]: JSON.stringify({ name, dependencies, scripts: { test: "vitest run" } }),
    [`${name}/a.test.ts`]: vitest("", ""),
  });
  const files = {
    "package.json": '{ "workspaces": ["*"] }',
    ...member("core"),
    ...member("app", { core: "*" }),
    ...member("site"),
  };
  const report = await analyzeEdits(files, { "core/rates.yaml": "de: 19\n" });
  expect(needs(report)).toEqual({ "core/a.test.ts": "should", "app/a.test.ts": "should" });
});

test("an edited helper selects the tests that use the edited part", async () => {
  const files = {
    ...js,
    "test/helpers.ts": "export const net = () => 1;\nexport const kilos = () => 2;\n",
    "test/tax.test.ts": vitest('import { net } from "./helpers.js";', "net();"),
    "test/ship.test.ts": vitest('import { kilos } from "./helpers.js";', "kilos();"),
  };
  const report = await analyzeEdits(files, { "test/helpers.ts": ["1", "3"] });
  expect([needs(report), report.targets]).toEqual([TAX, []]);
});

test.each([
  ["an autouse fixture", "import pytest\n\n\n@pytest.fixture(autouse=True)\ndef clock():\n    yield 1\n"],
  ["a hook", "def pytest_collection_modifyitems(items):\n    del items[1:]\n"],
  ["a setting", 'collect_ignore = ["test_1.py"]\n'],
])("%s in conftest.py bears on every test below it", async (_, text) => {
  for (const [before, edit] of [
    [text, ["1", "2"]],
    [text, ""],
    ["", text],
  ]) {
    const report = await analyzeEdits({ ...python, "tests/conftest.py": before }, { "tests/conftest.py": edit });
    expect(Object.keys(needs(report)).sort()).toEqual(Object.keys(ALL_PYTHON).sort());
  }
});

test("a fixture that stops being one needs the tests that request it", async () => {
  const files = {
    ...python,
    "tests/conftest.py": "import pytest\n@pytest.fixture\ndef net():\n    return 1\n",
    "tests/test_tax.py": "def test_tax(net):\n    assert net\n",
  };
  const report = await analyzeEdits(files, { "tests/conftest.py": ["@pytest.fixture\n", ""] });
  expect(needs(report)).toEqual({ "tests/test_tax.py": "must" });
});

test("a doctest is no prose where pytest runs it", async () => {
  const files = {
    ...python,
    "pyproject.toml": `${python["pyproject.toml"]}addopts = "--doctest-modules"\n`,
    "ship.py": 'def ship(kilos):\n    """Ships.\n\n    >>> ship(2)\n    6\n    """\n    return kilos * 3\n',
  };
  expect(needs(await analyzeEdits(files, { "ship.py": ["6", "7"] }))).toMatchObject({ "ship.py": "must" });
});

test("a new waiver in our config is named first", async () => {
  const waivers = [{ target: "src/tax.ts:*", reason: "legacy", expires: "2999-01-01" }];
  const { scope } = await analyzeEdits(js, {
    "README.md": "a",
    "test-insight.config.json": JSON.stringify({ waivers }),
  });
  expect(scope.change.files[0]).toMatchObject({
    effect: "config",
    detail: expect.stringContaining("waiver added for src/tax.ts:*"),
  });
});

test("an earlier report of ours is no part of a change", async () => {
  const earlier = JSON.stringify(await analyzeEdits(js, {}), null, 2);
  expect((await analyzeEdits(js, { "old/plan.json": earlier })).scope.change.clean).toBe(true);
});
