import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import Ajv from "ajv";
import { describe, expect, test } from "vitest";
import { analyze } from "../../src/index.js";
import { formats } from "../../src/report/formats.js";
import { makeFolder, projectRoot } from "../helpers/repo.js";
import { analyzeChange, analyzeEverything, analyzeSample, files, REFUND, TAX } from "./sample.js";

const readSchemaFile = (name) => JSON.parse(readFileSync(path.join(projectRoot, "schema", name), "utf8"));
const validate = new Ajv({ allErrors: true }).compile(readSchemaFile("test-insight.schema.json"));
const errorsIn = (report) => (validate(JSON.parse(JSON.stringify(report))) ? [] : validate.errors);

describe("the schema", () => {
  test("is the one that the types give", () => {
    expect(() => execFileSync(process.execPath, ["scripts/schema.mjs", "--check"], { cwd: projectRoot })).not.toThrow();
  });

  test.each([
    ["a whole repository", analyzeSample],
    ["a change", analyzeChange],
    ["a target", () => analyzeSample({ targets: [TAX] })],
    ["every optional part", analyzeEverything],
    ["an empty folder", () => analyze({ repoPath: makeFolder(), cache: false })],
    ["the published example", () => readSchemaFile("example.json")],
  ])("accepts the report of %s", async (_, make) => expect(errorsIn(await make())).toEqual([]));

  test.each([
    ["a missing field", (report) => delete report.limits],
    ["a wrong type", (report) => Object.assign(report.targets[0], { line: "1" })],
    ["an unknown priority", (report) => Object.assign(report.gaps[0], { priority: "P3" })],
    ["an unknown gap type", (report) => Object.assign(report.gaps[0], { gap_type: "other" })],
    ["an unknown confidence", (report) => Object.assign(report.gaps[0], { confidence: "sure" })],
    ["an unknown grade", (report) => Object.assign(report.targets[0], { evidence_level: "F" })],
  ])("refuses %s", async (_, spoil) => {
    const report = await analyzeSample();
    spoil(report);
    expect(errorsIn(report)).toHaveLength(1);
  });
});

test("short lists change no count and drop no gap", async () => {
  const [all, cut] = [await analyzeSample(), await analyzeSample({ maxTargets: 1 })];
  expect(all.summary).toMatchObject({ targets: 5, test_files: 2, reach: { direct: 2, none: 3 } });
  expect(all.summary.files.map(({ path, untested }) => [path, untested])).toEqual([
    ["src/billing/MARK.js", 1],
    ["src/billing/fee.js", 1],
    ["src/cart.js", 0],
    ["src/login.js", 1],
  ]);
  expect(cut.summary).toEqual({ ...all.summary, ranking: all.summary.ranking.slice(0, 1) });
  expect(cut.gaps).toEqual(all.gaps);
  expect([cut.targets.length, cut.limits.targets_omitted]).toEqual([1, 4]);
});

test("the nearest test has a chain, and in mode target every test", async () => {
  const taxIn = async (options) => (await analyzeSample(options)).targets.find((target) => target.id === TAX);
  const chains = ({ tests }) => tests.map((one) => [one.path, one.chain?.at(-1).symbol]);
  const nearest = ["test/MARK.test.js", "taxMARK"];
  expect(chains(await taxIn({}))).toEqual([nearest, ["test/cart.test.js", undefined]]);
  expect(chains(await taxIn({ targets: [TAX] }))).toEqual([nearest, ["test/cart.test.js", "taxMARK"]]);
  expect(await taxIn({ maxTests: 1 })).toMatchObject({ test_count: 2, tests: [{ path: "test/MARK.test.js" }] });
});

test("past the time budget nothing has high confidence", async () => {
  const confidences = ({ gaps, designs, evidence }) =>
    [...gaps, ...designs, ...evidence.mappings].map((one) => one.confidence);
  expect(confidences(await analyzeSample())).toContain("high");
  const late = await analyzeSample({ perfBudgetMs: 1 });
  expect(confidences(late)).not.toContain("high");
  expect(late.warnings.map((warning) => warning.code)).toContain("budget_exceeded");
});

test("every format gives the same bytes for the same input, and no secret", async () => {
  const edits = { "src/login.js": files["src/login.js"].replace("true", "1") };
  const renderAll = async () => {
    const report = await analyzeChange({ generateDrafts: true }, edits);
    const steady = { ...report, timing: null, input: { ...report.input, repo: "shop" } };
    return Promise.all(Object.values(formats).map((format) => format.render(steady)));
  };
  const outputs = await renderAll();
  expect(await renderAll()).toEqual(outputs);
  expect(outputs.join("")).toContain("API_TOKEN");
  expect(outputs.join("")).not.toContain("hunter22");
});

test("the matrix sets each target against the kinds of case", async () => {
  const matrix = JSON.parse(await formats.matrix.render(await analyzeSample()));
  expect(new Ajv().validate(readSchemaFile("test-matrix.schema.json"), matrix)).toBe(true);
  const { cells } = matrix.rows.find((row) => row.target === REFUND);
  expect(Object.keys(cells)).toEqual(matrix.kinds);
  expect([cells.happy_path.status, cells.security.status]).toEqual(["no_test_found", "not_applicable"]);
  expect([...cells.error_path.cases, ...cells.boundary.cases].map((one) => one.expected).join()).toContain(
    "RangeError",
  );
});
