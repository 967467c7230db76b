import { utimesSync } from "node:fs";
import path from "node:path";
import { transformSync } from "esbuild";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { makeFolder, writeFiles } from "../helpers/repo.js";
import { codesOf, gapsOf, lcov, pyproject, run, runOn, runOnChange, targetOf, vitestManifest } from "./helpers.js";

const half = "export function half(n) {\n  return n / 2;\n}\n";
const executedIn = (report) => report.targets.filter((one) => one.coverage.state === "executed").map((one) => one.path);

describe("paths", () => {
  const files = {
    "package.json": JSON.stringify({ name: "all", workspaces: ["packages/*"] }),
    "index.js": half,
    "packages/api/package.json": JSON.stringify({ name: "api" }),
    "packages/api/src/math.js": half,
    "packages/api/src/only.js": half,
    "packages/web/package.json": JSON.stringify({ name: "web" }),
    "packages/web/src/math.js": half,
    ".gitignore": "dist/\n",
    "dist/index.js": half,
  };

  test.each([
    ["D:\\a\\all\\packages\\web\\src\\math.js", "lcov.info", ["packages/web/src/math.js"], []],
    ["file:///srv/all/packages/api/src/math.js", "lcov.info", ["packages/api/src/math.js"], []],
    ["/app/src/only.js", "lcov.info", ["packages/api/src/only.js"], []],
    ["./src/math.js", "packages/web/coverage/lcov.info", ["packages/web/src/math.js"], []],
    ["../api/src/math.js", "packages/web/coverage/lcov.info", ["packages/api/src/math.js"], []],
    ["src/math.js", "lcov.info", [], ["coverage_ambiguous", "coverage_unmatched"]],
    ["/srv/all/dist/index.js", "lcov.info", [], ["coverage_unmatched"]],
    ["/srv/all/node_modules/left/index.js", "lcov.info", [], ["coverage_unmatched"]],
    ["/srv/all/lib/only.js", "lcov.info", [], ["coverage_unmatched"]],
  ])("%s in %s", async (entry, name, executed, warnings) => {
    const report = await runOn({ ...files, [name]: lcov(entry, "DA:2,1") }, { coverage: [name] });
    expect(executedIn(report)).toEqual(executed);
    expect(codesOf(report)).toEqual(warnings);
    expect(JSON.stringify(report)).not.toContain("/srv/");
  });

  test("a sibling package's entry is not taken for the analysed package's namesake", async () => {
    const text =
      lcov("/ci/all/packages/web/src/math.js", "DA:2,1") + lcov("/ci/all/packages/api/src/only.js", "DA:2,1");
    const top = makeFolder({ ...files, ".git/HEAD": "", "lcov.info": text });
    const report = await run(path.join(top, "packages/api"), { coverage: [path.join(top, "lcov.info")] });
    expect(executedIn(report)).toEqual(["src/only.js"]);
  });

  test("an installed Python package matches its source", async () => {
    const report = await runOn(
      {
        "pyproject.toml": pyproject.replace('"."', '"src"'),
        "src/depot/__init__.py": "def half(n):\n    return n / 2\n",
        "lcov.info": lcov(".tox/py/lib/python3.12/site-packages/depot/__init__.py", "DA:1,1 DA:2,1"),
      },
      { coverage: ["lcov.info"] },
    );
    expect(executedIn(report)).toEqual(["src/depot/__init__.py"]);
  });
});

describe("source maps", () => {
  const source = `type N = number;\n\n// Maths.\n${half}\nexport function third(n: N) {\n  return n / 3;\n}\n`;
  const project = (sourcemap) => {
    const { code, map } = transformSync(source, { loader: "ts", sourcemap, sourcefile: "../src/math.ts" });
    const lineOf = (text) => code.split("\n").findIndex((line) => line.includes(text)) + 1;
    return {
      "package.json": vitestManifest,
      ".gitignore": "dist/\n",
      "src/math.ts": source,
      "dist/math.js": code,
      ...(map && { "dist/math.js.map": map }),
      "lcov.info": lcov("/ci/dist/math.js", `DA:${lineOf("/ 2")},1 DA:${lineOf("/ 3")},0`),
    };
  };

  test.each(["external", "inline"])("an %s map leads from the built file to the source", async (sourcemap) => {
    const report = await runOn(project(sourcemap), { coverage: ["lcov.info"] });
    expect(targetOf(report, "half").coverage.state).toBe("executed");
    expect(targetOf(report, "third").coverage).toMatchObject({ state: "not_executed", missed_lines: [9] });
    expect(codesOf(report)).toEqual([]);
  });

  test("a build of an older text is stale", async () => {
    const files = { ...project("inline"), "src/math.ts": source.replace("/ 2", "/ 4") };
    const report = await runOn(files, { coverage: ["lcov.info"] });
    expect([executedIn(report), codesOf(report)]).toEqual([[], ["coverage_stale"]]);
  });
});

test.each([
  ["of a class that declares none fits", 6, []],
  ["of a class that declares one elsewhere is stale", 1, ["coverage_stale"]],
])("a constructor at the head %s", async (_, line, codes) => {
  const files = {
    "package.json": vitestManifest,
    "box.ts":
      "export class Box {\n  constructor(size) {\n    this.size = size;\n  }\n}\nexport class Crate extends Box {\n  lid = true;\n}\n",
    "lcov.info": lcov("box.ts", `FN:${line},constructor_2 FNDA:1,constructor_2 DA:3,1 DA:7,1`),
  };
  expect(codesOf(await runOn(files, { coverage: ["lcov.info"] }))).toEqual(codes);
});

test("a file edited after the report is stale, unless the whole checkout is newer", async () => {
  vi.stubEnv("CI", "");
  onTestFinished(() => vi.unstubAllEnvs());
  const root = makeFolder({
    "package.json": vitestManifest,
    "math.js": half,
    "old.js": half,
    "lcov.info": lcov("math.js", "DA:2,1"),
  });
  const age = (file, seconds) =>
    utimesSync(path.join(root, file), Date.now() / 1000 - seconds, Date.now() / 1000 - seconds);
  age("lcov.info", 60);
  expect(codesOf(await run(root, { coverage: ["lcov.info"] }))).toEqual([]);
  age("old.js", 120);
  expect(codesOf(await run(root, { coverage: ["lcov.info"] }))).toEqual(["coverage_stale"]);
});

describe("gaps", () => {
  const text = `export function label(name, wide) {
  const short = name.trim();
  const lower = short.toLowerCase();
  if (wide) {
    return lower.padEnd(
      40,
    );
  }
  return lower;
}
`;
  const files = {
    "package.json": vitestManifest,
    "label.js": text,
    "lcov.info": lcov("label.js", "DA:2,1 DA:3,1 DA:4,1 DA:5,0 DA:9,1 BRDA:4,0,0,0 BRDA:4,0,1,1"),
  };
  const coverage = ["lcov.info"];

  test("follow the thresholds", async () => {
    const root = makeFolder(files);
    const linesOfGaps = async (thresholds) => (await run(root, { coverage, thresholds })).gaps.map((gap) => gap.line);
    expect(await linesOfGaps({ lines: 80, branches: 50 })).toEqual([]);
    expect(await linesOfGaps({ lines: 81, branches: 50 })).toEqual([5]);
    expect(await linesOfGaps({ lines: 80, branches: 51 })).toEqual([4]);
    writeFiles(root, { "lcov.info": lcov("label.js", "DA:2,0 DA:3,0 DA:4,0 DA:5,0 DA:9,0") });
    expect(await linesOfGaps({ lines: 0, branches: 0 })).toEqual([1]);
  });

  test("a change answers for a later line of a statement that never ran", async () => {
    const report = await runOnChange(files, { "label.js": text.replace("40", "60") }, { coverage });
    expect(report.gaps).toMatchObject([{ gap_type: "coverage_below_threshold", line: 6 }]);
    expect(report.evidence.coverage.changed_lines).toEqual({ total: 1, executed: 0 });
  });

  test("a change whose own lines ran has no gap", async () => {
    const options = { coverage, thresholds: { lines: 100, branches: 100 } };
    const report = await runOnChange(files, { "label.js": text.replace("trim", "trimEnd") }, options);
    expect(gapsOf(report)).toEqual([]);
    expect(targetOf(report, "label").coverage.disagreement).toBe("executed_but_not_reached");
  });
});

test("a change to top-level code answers for its own lines, and not for the functions among them", async () => {
  const text = `if (process.env.WIDE) {\n  console.log(40);\n}\n${half}console.log(1);\n`;
  const files = {
    "package.json": vitestManifest,
    "a.js": text,
    "lcov.info": lcov("a.js", "DA:1,1 DA:2,0 DA:5,0 DA:7,1"),
  };
  const gapsAfter = async (from, to) =>
    (await runOnChange(files, { "a.js": text.replace(from, to) }, { coverage: ["lcov.info"] })).gaps;
  expect(await gapsAfter("40", "60")).toMatchObject([
    { target: "a.js", line: 2, gap_type: "coverage_below_threshold" },
  ]);
  expect(await gapsAfter("log(1)", "log(2)")).toEqual([]);
});
