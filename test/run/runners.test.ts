import path from "node:path";
import { describe, expect, test } from "vitest";
import { git, makeFolder } from "../helpers/repo.js";
import { makeSample, SAMPLES } from "../helpers/runners.js";
import { run } from "./run.js";

for (const [runner, sample] of Object.entries(SAMPLES)) {
  const [first, second, third] = ["a", "b", "c"].map(sample.testPath);
  const target = `${sample.sourcePath}:${runner === "go test" ? "Tax" : "tax"}`;
  const outcomes = ({ evidence }) => Object.fromEntries(evidence.results.map(({ path, outcome }) => [path, outcome]));

  describe.runIf(sample.isInstalled())(runner, () => {
    test("passes on odd paths, measures the changed lines, and leaves nothing behind", async () => {
      const root = makeSample(runner, "untested", Object.fromEntries(sample.oddPaths.map((file) => [file, {}])));
      const report = await run(root);
      expect(report.run.outcome, report.run.executions[0].log).toBe("PASS");
      expect(report.run.executions[0]).toMatchObject({ runner, runner_version: expect.stringMatching(/^\d+\.\d/) });
      expect(outcomes(report)).toEqual(Object.fromEntries(sample.oddPaths.map((file) => [file, "passed"])));
      expect(git(root, "status", "--porcelain")).toBe(` M ${sample.sourcePath}\n`);
      expect(JSON.stringify(report)).not.toContain(root);
      expect(report.warnings).toEqual([]);
      // Playwright's code runs in browsers, where we measure nothing.
      if (runner === "playwright") return expect(report.run.recommendation.decision).toBe("go");
      const line = `${sample.sourcePath}:${runner === "go test" ? 5 : 3}`;
      expect(report.run.recommendation).toEqual({ decision: "no_go", reasons: [expect.stringContaining(line)] });
    });

    test("reports a failure with the changed function that its test reaches", async () => {
      const { run: section } = await run(makeSample(runner, "broken", { [first]: {} }), { coverage: false });
      expect(section.outcome).toBe("FAIL_PRODUCT");
      expect(section.executions.map((one) => one.outcome)).toEqual(["FAIL_PRODUCT", "FAIL_PRODUCT"]);
      expect(section.failures).toEqual([
        {
          name: expect.stringMatching(/adds/i),
          path: first,
          message: expect.stringMatching(/121/),
          reaches: [target],
        },
      ]);
    });

    test("calls a pass on the retry flaky, and retries only that file", async () => {
      const before = sample.failOnce(path.join(makeFolder(), "warm"));
      const tests = { [first]: {}, [second]: { before }, [third]: {} };
      const report = await run(makeSample(runner, "same", tests), { coverage: false });
      expect(report.run).toMatchObject({ outcome: "FLAKY", failures: [], recommendation: { decision: "no_go" } });
      expect(outcomes(report)).toEqual({ [first]: "passed", [second]: "flaky", [third]: "passed" });
      expect(report.run.executions[1].argv.join(" ")).not.toMatch(/\/a\\?\.test|test_a\b|taxa_test/);
    });

    test("blames the harness for a test file that does not load", async () => {
      const root = makeSample(runner, "same", { [first]: { top: sample.unloadable } });
      const { run: section } = await run(root, { coverage: false });
      expect(section.outcome).toBe("FAIL_TEST_HARNESS");
      expect(section.executions[0].log).toMatch(/missing_?name/i);
    });

    test("blames the harness when every test is skipped, though the runner exits 0", async () => {
      const root = makeSample(runner, "same", { [first]: { skip: true } });
      const { run: section } = await run(root, { coverage: false }, { mode: "all" });
      expect(section).toMatchObject({ outcome: "FAIL_TEST_HARNESS", executions: [{ exit_code: 0 }] });
      expect(section.recommendation.reasons[0]).toBe(`${runner} skipped every test.`);
    });
  });
}
