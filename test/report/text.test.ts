import { execFileSync } from "node:child_process";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { renderTestList, renderText } from "../../src/report/text.js";
import { commandLine } from "../../src/report/view/shell.js";
import { makeFolder } from "../helpers/repo.js";
import { analyzeChange, analyzeEverything, analyzeSample, REFUND, TAX, withText } from "./sample.js";

test("a change gets its command, then its gaps", async () => {
  const report = await analyzeChange();
  expect(renderText(report)).toMatch(new RegExp(`Run both test files[^]*node --test[^]*${REFUND}`));
  expect(renderTestList(report).split("\n").sort()).toEqual(["", "test/MARK.test.js", "test/cart.test.js"]);
});

test("what a change only affects, and what a guess reaches, is not listed as a test to add", async () => {
  const report = await analyzeChange();
  const [refund] = report.gaps.filter((gap) => gap.target === REFUND);
  const summaryWith = (changes) =>
    renderText({
      ...report,
      gaps: [{ ...refund, ...changes }],
      summary: { ...report.summary, gaps: { P0: 0, P1: 0, P2: 0, [refund.priority]: 1 } },
    });
  expect(summaryWith({})).toMatch(/edits 2 definitions: .*`refundMARK`.*Found 1 gap.*Add tests/s);
  expect(summaryWith({ impacted: true })).toContain("Found no gap. That leaves out 1 older gap");
  expect(summaryWith({ gap_type: "weak_test_association" })).toMatch(/Check whether tests really run 1 function/);
  expect(summaryWith({ impacted: true }) + summaryWith({ gap_type: "weak_test_association" })).not.toContain(
    "Add tests",
  );
});

test("the tests to add come with a refusal as example, and leave out example code", async () => {
  const text = renderText(
    await analyzeSample({}, { "examples/demo.js": "export function demo(a) {\n  return a;\n}\n" }),
  );
  expect(text).toContain("No test was found for 4 (1 in examples");
  expect(text).toContain("For example: `amount = 0` → throws `RangeError");
  expect(text).not.toContain("demo");
});

test("no change is one line and no test", async () => {
  const report = await analyzeSample({ mode: "change", statusText: "" });
  expect(renderText(report)).toBe("Nothing has changed, so there is nothing to test.\n");
  expect(renderTestList(report)).toBe("");
});

test("a target gets its chains", async () => {
  expect(renderText(await analyzeSample({ targets: [TAX] }))).toMatch(
    /cart.test.js:6.* → total \(src\/cart.js:4\) → taxMARK/,
  );
});

test("repository text drives neither the terminal nor a CI runner", async () => {
  for (const real of [await analyzeEverything(), await analyzeChange(), await analyzeSample({ targets: [TAX] })]) {
    const report = withText(real, "\x1b]0;x\x07\r\n::error::x ##[error]x \u009b\u202e");
    report.run.tests.push({ path: "::error::x.test.js", need: "must", reason: "", targets: [] });
    expect(renderText(report) + renderTestList(report)).not.toMatch(/(?!\n)\p{Cc}|\u202e|^\s*::|##\[/mu);
  }
});

test.skipIf(process.platform === "win32")("a shell reads back exactly the words of a command", async () => {
  const signs = fc.constantFrom(..."a 价'\"$`\\*?[]{}()<>|&;!#~=,:-\n\t\x1b");
  const words = await fc.sample(fc.string({ unit: signs, maxLength: 6 }), { seed: 1, numRuns: 400 });
  const script = "console.log(JSON.stringify([process.env.MODE, process.env.KEY, ...process.argv.slice(1)]))";
  const line = commandLine({
    cwd: "-a [b]",
    env: { MODE: "it's $HOME", KEY: "[REDACTED]" },
    argv: [process.execPath, "-e", script, "--", ...words],
  });
  const options = { cwd: makeFolder({ "-a [b]/a": "" }), env: { ...process.env, KEY: "mine" }, encoding: "utf8" };
  expect(JSON.parse(execFileSync("bash", ["-c", line], options))).toEqual(["it's $HOME", "mine", ...words]);
});
