import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyze } from "../../src/analyze.js";
import { parseScript } from "../../src/frameworks/runners/shell.js";
import { commandLine, quoteWord } from "../../src/report/view/shell.js";
import { asTexts } from "../helpers/discover.js";
import { makeFolder } from "../helpers/repo.js";

const CASE = 'test("works", () => {});\n';
const PY_CASE = "import unittest\n\nclass ATest(unittest.TestCase):\n    def test_works(self):\n        pass\n";
const goCase = (name, head = "") => `${head}package tax\n\nimport "testing"\n\nfunc ${name}(t *testing.T) {}\n`;

/** The report for a change to these test files. */
const reportFor = (files, changed) =>
  analyze({ repoPath: makeFolder(asTexts({ ...files, ...changed })), changedFiles: Object.keys(changed) });
const linesFor = async (files, changed) => (await reportFor(files, changed)).run.commands.map(commandLine);

test.each([
  ["vitest --watch --pool forks test", "npx --no vitest run --pool forks test/a.test.js"],
  ["tsc && cross-env TZ=UTC jest --watchAll -i", "TZ=UTC npx --no -- jest -i --runTestsByPath test/a.test.js"],
  ["nyc mocha --timeout 5000 'test/**/*.js' 2>&1", "npx --no -- mocha --timeout 5000 test/a.test.js"],
  ["node tools/wrap.js mocha", "npx --no -- mocha test/a.test.js"],
  ["node --import tsx --test test/*.test.js", "node --import tsx --test test/a.test.js"],
  ["npm run unit -- --bail", "npx --no -- jest --ci --bail --runTestsByPath test/a.test.js"],
  [
    "node --experimental-vm-modules node_modules/jest/bin/jest.js",
    "node --experimental-vm-modules node_modules/jest/bin/jest.js --runTestsByPath test/a.test.js",
  ],
])("the script `%s` keeps its own flags", async (script, line) => {
  const files = { "package.json": { scripts: { test: script, unit: "jest --ci" } } };
  expect(await linesFor(files, { "test/a.test.js": CASE })).toEqual([line]);
});

test.each([
  ["uv run pytest -x tests", "uv run --no-sync python -m pytest -x tests/test_a.py"],
  ["pytest tests --cov", "python -m pytest --cov -- tests/test_a.py"],
  ["coverage run -m unittest discover -v", "python -m unittest -v tests.test_a"],
  ["python -m unittest discover -s tests", "PYTHONPATH=tests python -m unittest test_a"],
  ["python manage.py test --parallel", "python manage.py test --parallel -- tests.test_a"],
])("the recipe `%s` keeps its own flags", async (recipe, line) => {
  expect(await linesFor({ Makefile: `test:\n\t${recipe}\n` }, { "tests/test_a.py": PY_CASE })).toEqual([line]);
});

test("a Django library runs with the settings that its own script names", async () => {
  const files = { "runtests.py": 'os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")' };
  const changed = { "tests/test_a.py": PY_CASE.replace("import unittest", "from django.test import TestCase") };
  expect(await linesFor(files, changed)).toEqual(["python -m django test --settings=tests.settings tests.test_a"]);
});

test("Go runs the named tests of a package, with the build tags that their file needs", async () => {
  const files = { "go.mod": "module example.com/shop\n", "tax/other_test.go": goCase("TestOther") };
  const changed = { "tax/a_test.go": goCase("TestA"), "db/b_test.go": goCase("TestB", "//go:build linux && slow\n\n") };
  expect(await linesFor(files, changed)).toEqual(["go test -tags=slow ./db", "go test -run '^(TestA)$' ./tax"]);
});

test("each package gets its own command, followed by the checks that the project declares", async () => {
  const files = {
    "package.json": { scripts: { lint: "eslint .", "lint:fix": "eslint --fix ." } },
    "pnpm-lock.yaml": "",
    "package-lock.json": "{}",
    "api/package.json": { scripts: { test: "jest", typecheck: "tsc" } },
    "web/package.json": { devDependencies: { vitest: "*" } },
  };
  expect(await linesFor(files, { "api/a.test.js": CASE, "web/b.test.js": CASE })).toEqual([
    "(cd api && npx --no -- jest --runTestsByPath a.test.js)",
    "(cd web && npx --no vitest run b.test.js)",
    "pnpm run lint",
    "(cd api && pnpm run typecheck)",
  ]);
});

test("no command is invented for a runner that we do not know", async () => {
  const { run, warnings } = await reportFor({ "package.json": { scripts: { test: "ava" } } }, { "a.test.js": CASE });
  expect([run.tests.length, run.commands, warnings.map((one) => one.code)]).toEqual([1, [], ["runner_unknown"]]);
});

test("a whole suite of many files is run by the bare command", async () => {
  const files = { "package.json": { scripts: { test: "jest --ci" } } };
  const changed = Object.fromEntries(Array.from({ length: 12 }, (_, at) => [`test/${at}.test.js`, CASE]));
  expect(await linesFor(files, changed)).toEqual(["npx --no -- jest --ci"]);
  expect((await linesFor({ ...files, "test/other.test.js": CASE }, changed))[0]).toContain("test/11.test.js");
});

test("a selection that is too long for one command line is split", async () => {
  const paths = Array.from({ length: 200 }, (_, at) => `test/${"long-name-".repeat(6)}${at}.test.js`);
  const { run } = await reportFor(
    { "package.json": { scripts: { test: "jest" } }, "other.test.js": CASE },
    Object.fromEntries(paths.map((one) => [one, CASE])),
  );
  expect(run.commands.flatMap(({ argv }) => argv.filter((word) => word.endsWith(".js"))).sort()).toEqual(paths.sort());
  for (const command of run.commands) expect(commandLine(command).length).toBeLessThan(8191);
});

describe("reading scripts", () => {
  test("quoted words come back as they were", async () => {
    const word = fc.string({ unit: fc.constantFrom(..."ab -*\"'&|;<>()[]#\\!"), minLength: 1 });
    await fc.assert(
      fc.property(fc.array(word), (words) => {
        const [command] = parseScript(["jest", ...words].map(quoteWord).join(" "), ".", "package.json");
        expect(command.words).toEqual(["jest", ...words]);
      }),
      { seed: 1 },
    );
  });

  test("no script leads out of the project", async () => {
    const piece = fc.constantFrom("cd", "..", "/etc", "~", "web", "$DIR", "&&", ";", "jest", "'", "${", "$(", "A=1");
    await fc.assert(
      fc.property(fc.array(piece), (pieces) =>
        parseScript(pieces.join(" "), "web", "package.json").every(({ cwd }) => !/^(\.\.|\/)/.test(cwd)),
      ),
      { seed: 1, numRuns: 1000 },
    );
  });
});
