import { existsSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { asTexts, discover, kindsOf } from "../helpers/discover.js";

const CASE = 'test("works", () => {});\n';
const PY_CASE = "def test_works():\n    assert True\n\ndef check_works():\n    assert True\n";
const scripts = (test, more = {}) => ({ "package.json": { scripts: { test }, ...more } });
const setupOf = async (files, path) => (await discover(files)).byPath.get(path).runner;
const testsOf = async (files) =>
  (await discover(files)).files.filter((file) => file.kind === "test").map((file) => file.path);

describe("Vitest", () => {
  const files = {
    ...scripts("vitest"),
    "shared.ts": 'export const folders = ["unit", "api"];\nexport default { test: { setupFiles: ["./boot"] } };',
    "vitest.config.ts": `
      import base, { folders } from "./shared";
      export default defineConfig(() => mergeConfig(base, {
        resolve: { alias: { "@": fileURLToPath(new URL("./src", import.meta.url)) } },
        test: { include: folders.map((name) => \`\${name}/**/*.ts\`), exclude: [...configDefaults.exclude, "api/old"] },
      }));`,
    "boot.ts": "",
    "unit/tax.ts": CASE,
    "api/orders.ts": CASE,
    "api/old/orders.ts": CASE,
    "src/left-out.test.ts": CASE,
  };

  test("reads patterns, setup files and aliases through imports and calls", async () => {
    expect(await testsOf(files)).toEqual(["api/orders.ts", "unit/tax.ts"]);
    const { setupFiles, aliases } = await setupOf(files, "unit/tax.ts");
    expect(setupFiles).toEqual(["boot.ts"]);
    expect("@/tax".replace(aliases[0].find, aliases[0].replacement)).toBe("src/tax");
  });

  test("gives each project its own setup", async () => {
    const workspace = {
      ...scripts("vitest"),
      "vitest.config.js": 'export default { test: { projects: ["packages/*", { test: { include: ["e2e/*.js"] } }] } };',
      "packages/web/vitest.config.js": 'export default { test: { setupFiles: "./dom.js" } };',
      "packages/web/dom.js": "",
      "packages/web/a.test.js": CASE,
      "packages/core/b.test.js": CASE,
      "e2e/c.js": CASE,
    };
    const { files: all } = await discover(workspace);
    expect(all.filter((file) => file.runner).map((file) => [file.path, file.runner.setupFiles])).toEqual([
      ["e2e/c.js", []],
      ["packages/core/b.test.js", []],
      ["packages/web/a.test.js", ["packages/web/dom.js"]],
    ]);
  });

  test("an exclusion that holds only under a condition leaves the test in", async () => {
    const config = 'export default { test: { exclude: process.env.CI ? ["slow/**"] : [] } };';
    expect(await testsOf({ ...scripts("vitest"), "vitest.config.js": config, "slow/a.test.js": CASE })).toEqual([
      "slow/a.test.js",
    ]);
  });

  test("a config that seems to leave out every test is not believed", async () => {
    const names = ["a", "b", "c"].map((name) => `src/${name}.test.js`);
    const config = 'const test = { include: ["none/*"] };\ntest.include.push("src/*");\nexport default { test };';
    const tests = Object.fromEntries(names.map((name) => [name, CASE]));
    expect(await testsOf({ ...scripts("vitest"), "vitest.config.js": config, ...tests })).toEqual(names);
  });
});

describe("Jest", () => {
  test("reads rootDir, testRegex and moduleNameMapper from package.json", async () => {
    const jest = { rootDir: "src", testRegex: ".*\\.check\\.ts$", moduleNameMapper: { "^~/(.*)$": "<rootDir>/$1" } };
    const files = { ...scripts("jest", { jest }), "src/a.check.ts": CASE, "src/b.test.ts": CASE, "c.check.ts": CASE };
    expect(await testsOf(files)).toEqual(["src/a.check.ts"]);
    const [{ find, replacement }] = (await setupOf(files, "src/a.check.ts")).aliases;
    expect("~/tax".replace(find, replacement)).toBe("src/tax");
  });

  test("finds inline projects that a function returns on one of its branches", async () => {
    const config = `
      const web = { rootDir: ".", roots: ["<rootDir>/src"], setupFilesAfterEnv: ["<rootDir>/config/dom.js"] };
      function projects() { if (!process.env.ONLY) { return [web]; } switch (process.env.ONLY) { case "web": return [web]; } }
      module.exports = { projects: projects() };`;
    const files = {
      ...scripts("jest -c config/jest.js"),
      "config/jest.js": config,
      "config/dom.js": "",
      "src/a.test.js": CASE,
    };
    expect(await setupOf(files, "src/a.test.js")).toMatchObject({
      setupFiles: ["config/dom.js"],
      invocation: { flags: ["-c", "config/jest.js"] },
    });
  });
});

test("Playwright takes its own folder from Vitest", async () => {
  const kinds = await kindsOf({
    ...scripts("vitest"),
    "playwright.config.ts": 'export default defineConfig({ testDir: "./e2e" });',
    "e2e/buy.spec.ts": `import { test } from "@playwright/test";\n${CASE}`,
    "src/tax.spec.ts": CASE,
  });
  expect(kinds).toMatchObject({ "e2e/buy.spec.ts": "playwright", "src/tax.spec.ts": "vitest" });
});

describe("pytest", () => {
  test.each([
    ["pytest.ini", "[pytest]\npython_files = check_*.py\npythonpath = lib\naddopts =\n  --ignore=old\n"],
    ["setup.cfg", "[tool:pytest]\npython_files = check_*.py\npythonpath = lib\naddopts = --ignore old\n"],
    [
      "pyproject.toml",
      '[tool.pytest.ini_options]\npython_files = ["check_*.py"]\npythonpath = "lib"\naddopts = "--ignore=old"\n',
    ],
  ])("reads %s", async (name, text) => {
    const files = { [name]: text, "check_a.py": PY_CASE, "test_b.py": PY_CASE, "old/check_c.py": PY_CASE };
    expect(await testsOf(files)).toEqual(["check_a.py"]);
    expect((await setupOf(files, "check_a.py")).importRoots).toEqual(["lib"]);
  });

  test("a star in a pattern with a slash stands for folders too", async () => {
    const ini = "[pytest]\npython_files = test/*test_*.py\n";
    const files = { "pytest.ini": ini, "test/test_a.py": PY_CASE, "test/ext/test_b.py": PY_CASE, "test_c.py": PY_CASE };
    expect(await testsOf(files)).toEqual(["test/ext/test_b.py", "test/test_a.py"]);
  });

  test("what one command leaves out is still a test, and is run without that flag", async () => {
    const tox = "[testenv]\ncommands = pytest --ignore=tests/slow\n[pytest]\n";
    const files = { "tox.ini": tox, "tests/test_a.py": PY_CASE, "tests/slow/test_b.py": PY_CASE };
    expect(await testsOf(files)).toEqual(["tests/slow/test_b.py", "tests/test_a.py"]);
    expect((await setupOf(files, "tests/slow/test_b.py")).invocation.flags).toEqual([]);
  });
});

test("a config that does not parse is warned of", async () => {
  const { warnings } = await discover({ ...scripts("mocha"), ".mocharc.yml": "spec: [", "test/a.js": CASE });
  expect(warnings).toMatchObject([{ code: "parse_failed", path: ".mocharc.yml" }]);
});

test("a config is never run, and one that never ends does not hang us", async () => {
  const config = `
    require("node:fs").writeFileSync(__dirname + "/ran", "");
    const grow = (list) => grow([...list, ...list]);
    module.exports = { testMatch: grow(["**/*.test.js"]) };`;
  const project = await discover({ ...scripts("jest"), "jest.config.js": config, "a.test.js": CASE });
  expect(project.byPath.get("a.test.js").runner.name).toBe("jest");
  expect(existsSync(path.join(project.root, "ran"))).toBe(false);
});

test("manifests and configs with a byte order mark and CRLF read as clean ones", async () => {
  const clean = asTexts({
    "web/package.json": JSON.stringify({ name: "web", scripts: { test: "mocha --exit" } }, null, 2),
    "web/.mocharc.yml": "spec: checks/*.js\nrequire:\n  - boot.js\n",
    "web/boot.js": "",
    "web/checks/a.js": CASE,
    "api/pyproject.toml": '[project]\nname = "api"\n',
    "api/tox.ini": "[testenv]\ncommands =\n  pytest -q \\\n    {posargs}\n[pytest]\npython_files = check_*.py\n",
    "api/check_a.py": PY_CASE,
    "cli/go.mod": "module example.com/cli\n\nrequire example.com/flags v1.0.0\n",
    "cli/Makefile": "FLAGS = -short\ntest:\n\tgo test $(FLAGS) \\\n\t  ./...\n",
    "cli/a_test.go": "package cli\n\nfunc TestA(t *testing.T) {}\n",
  });
  const saved = Object.fromEntries(
    Object.entries(clean).map(([name, text]) => [name, `\uFEFF${text.replaceAll("\n", "\r\n")}`]),
  );
  const summary = async (files) =>
    (await discover(files)).files
      .filter((file) => file.runner)
      .map(({ workspace, runner }) => [
        workspace.name,
        [...workspace.dependencies],
        runner.invocation.flags,
        runner.setupFiles,
      ]);
  expect(await summary(saved)).toEqual([
    ["api", [], ["-q"], []],
    ["example.com/cli", ["example.com/flags"], ["-short"], []],
    ["web", [], ["--no-config", "--no-package", "--require=boot.js", "--exit"], ["web/boot.js"]],
  ]);
  expect(await summary(clean)).toEqual(await summary(saved));
});
