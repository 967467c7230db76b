import { describe, expect, test } from "vitest";
import { codesOf, gapsOf, run, runOn, runOnChange, targetOf, vitestManifest } from "../evidence/helpers.js";
import { makeFolder } from "../helpers/repo.js";

const fn = (name, body = `return "${name}" + n;`) => `export function ${name}(n) {\n  ${body}\n}\n`;
const testOf = (name, file) =>
  `import { expect, test } from "vitest";\nimport { ${name} } from "./${file}";\ntest("t", () => expect(${name}(1)).toBeDefined());\n`;
const files = {
  "package.json": vitestManifest,
  "old/[id]/a.js": fn("one") + fn("two"),
  "b.js": `${fn("three")}export class Box {\n  open() {\n    return 1;\n  }\n}\n`,
};
const symbolsOf = (gaps) => gaps.map((gap) => gap.target.split(":")[1]).sort();

describe("waivers", () => {
  const waive = (waiver) =>
    runOn(files, { failOn: "P2", waivers: [{ reason: "later", expires: "2999-01-01", ...waiver }] });

  test.each([
    [{ target: "old/[id]/a.js:one" }, ["one"]],
    [{ target: "old/**" }, ["one", "two"]],
    [{ target: "old" }, ["one", "two"]],
    [{ target: "**/*.js:t*" }, ["three", "two"]],
    [{ target: "b.js:Box" }, ["Box.open"]],
    [{ target: "b.js", gap_type: "error_path_untested" }, []],
  ])("%j", async (waiver, waived) => {
    const report = await waive(waiver);
    expect(symbolsOf(report.gaps.filter((gap) => gap.waived))).toEqual(waived);
    expect(report.summary.gate.failing).toBe(4 - waived.length);
  });

  test("hold through their last day, and are then warned of", async () => {
    const lastDay = await waive({ target: "**", expires: new Date(Date.now() + 60_000).toISOString().slice(0, 10) });
    expect([lastDay.summary.gate.passed, codesOf(lastDay)]).toEqual([true, []]);
    const expired = await waive({ target: "**", expires: "2001-01-01" });
    expect([expired.summary.gate.passed, codesOf(expired)]).toEqual([false, ["waiver_expired"]]);
  });
});

test("team rules and other tools' findings become factors", async () => {
  const report = await runOn(files, {
    riskRules: [{ path: "b.js", symbol: "open", impact: 3, likelihood: 2, reason: "opens the vault" }],
    externalRisks: ["low", "high"].map((level) => ({
      source: "sibling",
      path: "b.js",
      symbol: "three",
      level,
      reason: "hot",
    })),
  });
  expect(report.summary.ranking.slice(0, 2)).toEqual(["b.js:Box.open", "b.js:three"]);
  expect(targetOf(report, "Box.open").priority).toBe("P0");
  expect(targetOf(report, "three").risk.factors.filter(({ name }) => name === "external_risk")).toEqual([
    { name: "external_risk", axis: "impact", points: 2, detail: "sibling (high): hot", path: "b.js", line: 1 },
  ]);
});

describe("the gate", () => {
  test("passes gaps below its priority", async () => {
    expect((await runOn(files, { failOn: "P1" })).summary.gate).toEqual({ fail_on: "P1", passed: true, failing: 0 });
  });

  test("counts changed targets, and not those that a change only impacts", async () => {
    const before = { ...files, "c.js": `import { three } from "./b.js";\n${fn("four", "return three(n);")}` };
    const report = await runOnChange(before, { "b.js": files["b.js"].replace('"three"', '"3"') }, { failOn: "P2" });
    expect(symbolsOf(report.gaps)).toEqual(["four", "three"]);
    expect(symbolsOf(report.gaps.filter((gap) => gap.fails_gate))).toEqual(["three"]);
  });

  test("counts a target that lost its last test", async () => {
    const before = { ...files, "b.test.js": testOf("three", "b.js") };
    const report = await runOnChange(before, { "b.test.js": null }, { failOn: "P2" });
    expect(symbolsOf(report.gaps.filter((gap) => gap.fails_gate))).toEqual(["three"]);
  });
});

describe("a baseline", () => {
  const baselineOf = async (project, options = {}) => ({ "base.json": JSON.stringify(await runOn(project, options)) });
  const options = { baseline: "base.json", failOn: "P2" };
  const outcome = ({ gaps, summary }) => ({
    new: symbolsOf(gaps.filter((gap) => gap.new)),
    closed: summary.trend.closed.P2,
  });

  test.each([
    ["nothing changes", {}, [], 0],
    ["a function is added", { "c.js": fn("four") }, ["four"], 0],
    ["a function is edited", { "old/[id]/a.js": fn("one", "return 1;") + fn("two") }, [], 0],
    ["a function moves", { "old/[id]/a.js": fn("two"), "c.js": `// Moved.\n${fn("one")}` }, [], 0],
    ["a function moves and is edited", { "old/[id]/a.js": fn("two"), "c.js": fn("one", "return 1;") }, [], 0],
    ["a function is copied", { "c.js": fn("one") }, ["one"], 0],
    ["a function is deleted", { "old/[id]/a.js": fn("two") }, [], 1],
    ["a test is added", { "b.test.js": testOf("three", "b.js") }, [], 1],
  ])("when %s, in mode all and in mode change", async (_what, edits, added, closed) => {
    const before = { ...files, ...(await baselineOf(files)) };
    const whole = await runOn({ ...before, ...edits }, options);
    expect(outcome(whole)).toEqual({ new: added, closed });
    expect(whole.summary.gate.failing).toBe(added.length);
    expect(outcome(await runOnChange(before, edits, options))).toEqual({ new: added, closed });
  });

  test("does not punish a first test that leaves an error untested", async () => {
    const before = { ...files, "b.js": fn("three", 'if (!n) throw new Error("none");\n  return n;') };
    const report = await runOn(
      { ...before, ...(await baselineOf(before)), "b.test.js": testOf("three", "b.js") },
      options,
    );
    expect(gapsOf(report)).toContain("three error_path_untested");
    expect(report.summary.gate.passed).toBe(true);
  });

  test("excuses an old untested error after an edit, and not a new one", async () => {
    const guard = 'if (!n) throw new Error("none");\n  ';
    const before = { ...files, "b.js": fn("three", `${guard}return n;`), "b.test.js": testOf("three", "b.js") };
    const edited = fn("three", `${guard}if (n.wide) throw new Error("too wide");\n  return n;`);
    const { gaps } = await runOn({ ...before, ...(await baselineOf(before)), "b.js": edited }, options);
    expect(gaps.filter((gap) => gap.fails_gate).map((gap) => gap.branch)).toEqual(["Error: too wide"]);
  });

  test("does not keep excusing a gap whose waiver is gone", async () => {
    const waivers = [{ target: "b.js:three", reason: "later", expires: "2999-01-01" }];
    expect(outcome(await runOn({ ...files, ...(await baselineOf(files, { waivers })) }, options)).new).toEqual([
      "three",
    ]);
  });

  test("of a part of the project is warned of, and another file is refused", async () => {
    const partial = await baselineOf(files, { targets: ["b.js"] });
    expect(codesOf(await runOn({ ...files, ...partial }, options))).toEqual(["baseline_partial"]);
    await expect(run(makeFolder(files), { baseline: "package.json" })).rejects.toThrow(
      /not a JSON report of test-insight/,
    );
  });
});
