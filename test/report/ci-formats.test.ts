import { createRequire } from "node:module";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import { describe, expect, test } from "vitest";
import { formats } from "../../src/report/formats.js";
import { renderAnnotations, renderJobSummary } from "../../src/report/github.js";
import { analyzeChange, analyzeEverything, analyzeSample, REFUND, withText } from "./sample.js";

/** Reads workflow commands as the runner does. */
function annotationsOf(report) {
  return renderAnnotations(report)
    .trimEnd()
    .split("\n")
    .map((line) => {
      const [, level, properties, message] = /^::(error|warning|notice) (.*?)::(.*)$/.exec(line);
      const pairs = properties.split(",").map((pair) => pair.split(/=(.*)/, 2).map(decodeURIComponent));
      return { level, ...Object.fromEntries(pairs), message: decodeURIComponent(message) };
    });
}

const manyGaps = (count) => ({
  "src/many.js": Array.from({ length: count }, (_, n) => `export function f${n}(a) {\n  return a + ${n};\n}\n`).join(
    "",
  ),
});

describe("github", () => {
  test("annotates the changed lines only, by their path in the Git repository", async () => {
    const report = await analyzeChange({ failOn: "P2" });
    report.input.git_prefix = "packages/shop/";
    const annotations = annotationsOf(report).filter((one) => one.file);
    expect(new Set(annotations.map((one) => `${one.file}:${one.line}`))).toEqual(
      new Set(["packages/shop/src/billing/MARK.js:2", "packages/shop/src/billing/MARK.js:7"]),
    );
    expect(annotations.find((one) => one.line === "7")).toMatchObject({
      level: "error",
      title: expect.stringContaining("No test found: refundMARK"),
      message: expect.stringContaining("RangeError"),
    });
  });

  test("is an error only where the gate fails", async () => {
    expect(annotationsOf(await analyzeChange()).map((one) => one.level)).not.toContain("error");
  });

  test("stays within ten of a level, and says what it left out", async () => {
    const annotations = annotationsOf(await analyzeChange({ failOn: "P2" }, manyGaps(30)));
    expect(annotations.filter((one) => one.level === "error")).toHaveLength(10);
    expect(annotations.at(-1).message).toContain("22 more findings did not fit");
  });

  test("keeps repository text inside its command", async () => {
    const report = await analyzeEverything();
    const annotations = annotationsOf(withText(report, "a,line=1::b%0A"));
    expect(annotations.map((one) => one.file)).toContain("src/billing/a,line=1::b%0A.js");
    expect(annotationsOf(withText(report, "\r\n::error::x"))).toHaveLength(annotations.length);
  });

  test("the job summary has the steps and gaps, within GitHub's size", async () => {
    const report = await analyzeChange();
    expect(renderJobSummary(report)).toMatch(new RegExp(`What to do next[^]*### Gaps[^]*${REFUND}`));
    const large = await analyzeSample({ maxTargets: 0 }, { "src/MARK.js": manyGaps(300)["src/many.js"] });
    const summary = renderJobSummary(withText(large, "价".repeat(2000)));
    expect(Buffer.byteLength(summary)).toBeLessThan(2 ** 20);
    expect(summary).toMatch(/\|\n\nThe rest does not fit/);
  });
});

describe("sarif", () => {
  const schema = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
  const sarifOf = async (report) => JSON.parse(await formats.sarif.render(report));

  test("is valid 2.1.0, whatever the names", async () => {
    const warned = await analyzeSample({}, { "src/MARK.js": "export function (( {", "src/b.js": "(( {" });
    for (const report of [warned, await analyzeEverything(), await analyzeSample({ mode: "change", statusText: "" })]) {
      validate(await sarifOf(withText(report, "价 [id]#?%{0}")));
      expect(validate.errors).toBeNull();
    }
    expect(validate({ version: "2.1.0", runs: [{}] })).toBe(false);
  });

  test("has every gap, with its place, its state and its waiver", async () => {
    const report = await analyzeEverything();
    report.input.git_prefix = "my shop/";
    const [{ results, tool }] = (await sarifOf(report)).runs;
    expect(results.map((result) => tool.driver.rules[result.ruleIndex].id)).toEqual(
      report.gaps.map((gap) => gap.gap_type),
    );
    expect(results.find((result) => result.suppressions.length > 0)).toMatchObject({
      locations: [
        { physicalLocation: { artifactLocation: { uri: "my%20shop/src/billing/fee.js" }, region: { startLine: 2 } } },
      ],
      suppressions: [{ justification: "MARK goes away (2999-01-01)" }],
    });
    expect(results.map((result) => result.baselineState)).toContain("new");
  });
});
