import { mkdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { describe, expect, test, vi } from "vitest";
import { git, makeRepo, projectRoot, writeFiles } from "../helpers/repo.js";
import { makeSample, python, SAMPLES } from "../helpers/runners.js";
import { hasTool } from "../helpers/tools.js";
import { execute, run } from "./run.js";

const node = SAMPLES["node:test"];
const TEST = "test/a.test.js";
const sample = (edit, shape = {}, more = {}) => makeSample("node:test", edit, { [TEST]: shape }, more);

describe("go or no-go", () => {
  test("tests that pass and execute every changed line are a go", async () => {
    const report = await run(sample("same"), { commit: "abc123" });
    expect(report.run).toMatchObject({ outcome: "PASS", commit: "abc123", recommendation: { decision: "go" } });
    expect(report.run.recommendation.reasons.slice(0, 2)).toEqual([
      "1 test passed.",
      "Every changed line was executed.",
    ]);
    expect(report.targets[0]).toMatchObject({ evidence_level: "A", coverage: { state: "executed" } });
  });

  test("a change that needs no test is a go that ran nothing, and no pass", async () => {
    const root = sample("before", {}, { files: { "README.md": "Old" } });
    writeFiles(root, { "README.md": "New" });
    expect((await run(root)).run).toMatchObject({
      outcome: null,
      executions: [],
      recommendation: { decision: "go", reasons: ["No test is needed, so none was run."] },
    });
  });

  test("a new function that no test reaches is a no-go, unless it is waived", async () => {
    const root = sample("before", {}, { files: { "src/fee.js": "" } });
    writeFiles(root, { "src/fee.js": "exports.fee = (net) => net + 1;\n" });
    expect((await run(root)).run).toMatchObject({
      outcome: null,
      recommendation: { decision: "no_go", reasons: ["No test reaches 1 changed function, such as src/fee.js:fee."] },
    });
    const waivers = [{ target: "src/fee.js", reason: "removed next week", expires: "2999-01-01" }];
    expect((await run(root, {}, { waivers })).run.recommendation.decision).toBe("go");
  });

  test("with nothing to run, a named function without a test is a no-go", async () => {
    const root = sample("before", {}, { files: { "src/fee.js": "exports.fee = (net) => net + 1;\n" } });
    const { recommendation } = (await run(root, {}, { mode: "target", targets: ["src/fee.js"] })).run;
    expect(recommendation).toEqual({ decision: "no_go", reasons: ["No test was found to run for src/fee.js:fee."] });
  });

  test("removing a file that untested code imports is a no-go", async () => {
    const root = sample(
      "before",
      {},
      { files: { "src/rates.js": "exports.rate = 1;\n", "src/main.js": 'require("./rates.js");\n' } },
    );
    writeFiles(root, { "src/rates.js": null });
    expect((await run(root)).run.recommendation.reasons).toContain(
      "src/main.js:1 imports a file that this change removes.",
    );
  });

  test("a profile that leaves out every needed test is no go", async () => {
    const root = sample("before", {}, { files: { "data.bin": "1" } });
    writeFiles(root, { "data.bin": "2" });
    expect((await run(root, { profile: "smoke" })).run).toMatchObject({ outcome: "INCONCLUSIVE", executions: [] });
  });

  test("a project without tests is no go", async () => {
    const root = makeRepo({ "tax.js": "exports.tax = () => 1;\n" });
    expect((await run(root, {}, { mode: "all" })).run.outcome).toBe("FAIL_TEST_HARNESS");
  });

  test("the profile chooses the tests", async () => {
    const other = 'require("node:test")("other", () => {});\n';
    const root = sample("same", {}, { files: { "test/other.test.js": other, "data.bin": "1" } });
    const ran = async (profile) =>
      (await run(root, { profile, coverage: false })).evidence.results.map((one) => one.path);
    expect(await ran("regression")).toEqual([TEST]);
    expect(await ran("release")).toEqual([TEST, "test/other.test.js"]);
    // What cannot be traced makes every test a `should`.
    writeFiles(root, { "data.bin": "2" });
    expect(await ran("smoke")).toEqual([TEST]);
    expect(await ran("regression")).toEqual([TEST, "test/other.test.js"]);
  });

  test("a line is not called unexecuted while a test that reaches it has run without coverage", async () => {
    const browser = SAMPLES.playwright;
    const files = {
      "playwright.config.js": 'module.exports = { testDir: "e2e", workers: 1 };',
      "e2e/tax.spec.js": browser.test("e2e/tax.spec.js", { before: "tax(-1);" }),
    };
    const { run: section, gaps } = await run(sample("untested", {}, { files }));
    expect(section.executions.map((one) => one.runner).sort()).toEqual(["node:test", "playwright"]);
    expect(gaps.map((gap) => gap.gap_type)).not.toContain("coverage_below_threshold");
    expect(section.recommendation.reasons).toContain("Coverage does not tell whether all changed lines were executed.");
  });
});

describe("outcomes", () => {
  test("a missing runner is BLOCKED, and nothing is started to fetch it", async () => {
    const spy = vi.fn(execute);
    const root = makeSample("jest", "same", { [TEST]: {} }, { installed: false, files: { "yarn.lock": "" } });
    expect((await run(root, { execute: spy })).run).toMatchObject({
      outcome: "BLOCKED",
      recommendation: { reasons: ["jest is not installed in the project. Run `yarn install` first."] },
    });
    expect(spy).not.toHaveBeenCalled();
  });

  test.runIf(SAMPLES.pytest.isInstalled())(
    "the project's own Python is used, and one without pytest is BLOCKED",
    async () => {
      const root = makeSample("pytest", "same", { "tests/test_a.py": {} });
      const request = { cwd: root, env: {}, timeoutMs: 60_000, maxOutputBytes: 1000 };
      await execute({ ...request, argv: [python, "-m", "venv", "--without-pip", ".venv"] });
      const { run: section } = await run(root);
      expect(section.outcome).toBe("BLOCKED");
      expect(section.executions[0].argv[0]).toMatch(/^\.venv/);
      expect(section.recommendation.reasons[0]).toContain("pip install pytest");
    },
  );

  test.runIf(SAMPLES["go test"].isInstalled())("a Go module that is not downloaded is BLOCKED", async () => {
    const files = {
      "go.mod": "module example.com/shop\n\ngo 1.21\n\nrequire example.com/absent v1.0.0\n",
      "go.sum": ["", "/go.mod"].map((part) => `example.com/absent v1.0.0${part} h1:${"A".repeat(43)}=\n`).join(""),
      "tax/dependency.go": 'package tax\n\nimport _ "example.com/absent"\n',
    };
    const { run: section } = await run(makeSample("go test", "same", { "tax/a_test.go": {} }, { files }));
    expect(section.outcome, section.executions[0].log).toBe("BLOCKED");
  });

  test("a test whose runner we cannot drive is BLOCKED", async () => {
    const files = {
      "spec/ava.spec.js": 'const test = require("ava");\ntest("x", () => require("../src/tax.js").tax(1));\n',
    };
    expect((await run(sample("same", {}, { files }), { coverage: false })).run.outcome).toBe("BLOCKED");
  });

  test("a runner that exits 0 half way is INCONCLUSIVE", async () => {
    const root = makeSample("mocha", "broken", { [TEST]: { before: "process.exit(0);" } });
    expect((await run(root, { coverage: false })).run.outcome).toBe("INCONCLUSIVE");
  });

  test("an error outside any test, with every test passing, is INCONCLUSIVE", async () => {
    const root = makeSample("vitest", "same", { [TEST]: { before: 'Promise.reject(new Error("late"));' } });
    expect((await run(root, { coverage: false })).run.outcome).toBe("INCONCLUSIVE");
  });

  test("other tests passing is INCONCLUSIVE when those of the change were skipped at run time", async () => {
    const files = {
      [TEST]: node.test(TEST, { before: "context.skip();" }).replace("() => {", "(context) => {"),
      "test/other.test.js": 'require("node:test")("other", () => {});\n',
    };
    const { run: section } = await run(sample("same", {}, { files }), { profile: "release", coverage: false });
    expect(section.outcome).toBe("INCONCLUSIVE");
    expect(section.recommendation.reasons).toEqual(["None of the tests that reach src/tax.js:tax ran."]);
  });

  test("a file without a test is no pass, though node:test counts it as one", async () => {
    const root = sample("same", {}, { files: { [TEST]: 'require("node:test");\nrequire("../src/tax.js").tax(1);\n' } });
    expect((await run(root, { coverage: false })).run.outcome).toBe("FAIL_TEST_HARNESS");
  });

  test("of a great many failures, one file is retried", async () => {
    const top = "for (let at = 0; at < 25; at++) test(`case ${at}`, () => assert.strictEqual(tax(0), 19));";
    const root = makeSample("node:test", "broken", { [TEST]: { top }, "test/b.test.js": {} });
    const { run: section } = await run(root, { coverage: false });
    expect([section.outcome, section.failures.length]).toEqual(["FAIL_PRODUCT", 27]);
    expect(section.executions[1].argv.filter((word) => word.endsWith(".test.js"))).toEqual(["test/b.test.js"]);
  });

  test.runIf(SAMPLES.unittest.isInstalled())(
    "unittest: a subtest's failure counts, and that of a test within a test does not",
    async () => {
      const inner = "unittest.TextTestRunner().run(unittest.FunctionTestCase(lambda: 1 / 0))";
      const tests = {
        "tests/test_a.py": { before: inner },
        "tests/test_b.py": { before: 'with self.subTest(n=1): self.fail("odd")' },
      };
      const { failures } = (await run(makeSample("unittest", "same", tests))).run;
      expect(failures).toMatchObject([{ path: "tests/test_b.py", message: "AssertionError: odd" }]);
    },
  );

  test("a failing test is not made flaky by a passing namesake", async () => {
    const root = sample("broken", { top: 'test("adds the tax", () => {});' });
    expect((await run(root, { coverage: false })).run.outcome).toBe("FAIL_PRODUCT");
  });

  test.runIf(SAMPLES["go test"].isInstalled())(
    "changed code that does not compile is the product's fault",
    async () => {
      const { run: section } = await run(makeSample("go test", "return absent", { "tax/a_test.go": {} }));
      expect(section.outcome).toBe("FAIL_PRODUCT");
      expect(section.failures[0].message).toBe("tax/tax.go:4:9: undefined: absent");
    },
  );

  test.each(["vitest", "jest", "mocha", "node:test"])(
    "%s: changed code that throws on import is the product's fault",
    async (runner) => {
      const root = makeSample(runner, "return net + 19;\n}\nabsent();\n{", { [TEST]: {} });
      expect((await run(root, { coverage: false })).run.outcome).toBe("FAIL_PRODUCT");
    },
  );
});

describe("the project's settings", () => {
  test("a missing coverage tool is said, with the command that adds it", async () => {
    const root = makeSample("mocha", "same", { [TEST]: {} }, { installed: false });
    mkdirSync(path.join(root, "node_modules/.bin"), { recursive: true });
    symlinkSync(path.join(projectRoot, "node_modules/.bin/mocha"), path.join(root, "node_modules/.bin/mocha"));
    const { run: section, warnings } = await run(root);
    expect(section).toMatchObject({ outcome: "PASS", recommendation: { decision: "go" } });
    expect(warnings).toEqual([
      { code: "coverage_unavailable", message: expect.stringContaining("`npm install -D c8`") },
    ]);
  });

  test.runIf(SAMPLES.unittest.isInstalled())("Python modules of one name keep their own coverage", async () => {
    const { source, bodies } = SAMPLES.unittest;
    const files = { "other/tax.py": source(bodies.before), ".coveragerc": "[run]\nparallel = true\n" };
    const root = makeSample("unittest", "same", { "tests/test_a.py": {} }, { files });
    writeFiles(root, { "other/tax.py": source(bodies.same) });
    const states = (await run(root)).targets.map(({ id, coverage }) => [id, coverage.state]);
    expect(states).toEqual([
      ["other/tax.py:tax", "not_executed"],
      ["shop/tax.py:tax", "executed"],
    ]);
  });

  test("a coverage tool that breaks does not take the tests with it", async () => {
    const report = await run(sample("same", {}, { files: { ".c8rc.json": "{ broken" } }));
    expect(report.run.outcome).toBe("PASS");
    expect(report.run.executions.map((one) => one.outcome)).toEqual(["FAIL_TEST_HARNESS", "PASS"]);
    expect(report.warnings).toMatchObject([{ code: "coverage_unavailable" }]);
  });

  const node22 = process.env.NODE_22 ?? "node22";
  test.runIf(hasTool(node22, "--version")).each([process.execPath, node22])(
    "without c8, %s measures for itself",
    async (program) => {
      const onThatNode = (request) => execute({ ...request, argv: [program, ...request.argv.slice(1)] });
      const report = await run(sample("untested", {}, { installed: false }), { execute: onThatNode });
      expect(report.run.outcome).toBe("PASS");
      expect(report.targets[0].coverage.missed_changed_lines).toEqual([3]);
    },
  );

  const thresholds = {
    vitest: {
      "vitest.config.js": "export default { test: { coverage: { enabled: true, thresholds: { lines: 100 } } } };",
    },
    jest: {
      "jest.config.js": "module.exports = { collectCoverage: true, coverageThreshold: { global: { lines: 100 } } };",
    },
    pytest: {
      "pytest.ini": "[pytest]\naddopts = --cov=shop --cov-fail-under=100\nfilterwarnings = error\n",
      ".coveragerc": "[report]\nnewer_option = 1\n",
    },
  };
  for (const [runner, files] of Object.entries(thresholds)) {
    test.runIf(SAMPLES[runner].isInstalled())(
      `${runner}'s threshold for the whole suite fails no part of it`,
      async () => {
        const root = makeSample(runner, "untested", { [SAMPLES[runner].testPath("a")]: {} }, { files });
        const report = await run(root);
        expect(report.run.outcome).toBe("PASS");
        expect(report.targets[0].coverage.missed_changed_lines).toEqual([3]);
      },
    );
  }

  test.each(["vitest", "jest"])("%s writes no snapshot into a test file", async (runner) => {
    const top = runner === "vitest" ? 'import { expect } from "vitest";' : "";
    const root = makeSample(runner, "same", { [TEST]: { top, before: "expect(tax(1)).toMatchInlineSnapshot();" } });
    await run(root, { coverage: false });
    expect(git(root, "status", "--porcelain")).toBe(" M src/tax.js\n");
  });

  test("a test that rewrites a file of the project is warned of", async () => {
    const root = sample("same", { before: node.append("notes.txt", "more") }, { files: { "notes.txt": "" } });
    expect((await run(root, { coverage: false })).warnings).toMatchObject([
      { code: "files_changed_by_run", path: "notes.txt" },
    ]);
  });

  test("the log is capped, and has no secret and no colour", async () => {
    const secret = ["ghp", "a1B2c3D4e5".repeat(4).slice(0, 36)].join("_");
    const before = `console.log("x".repeat(200000)); console.log("\\u001b[31mlogin", "${secret}"); assert.fail("password=hunter2hunter2");`;
    const report = await run(sample("same", { before }), { coverage: false });
    const [{ log }] = report.run.executions;
    expect(log).toContain("login [REDACTED]");
    expect(log.length).toBeLessThan(8100);
    for (const hidden of [secret, "hunter2", "\\u001b"]) expect(JSON.stringify(report)).not.toContain(hidden);
  });
});
