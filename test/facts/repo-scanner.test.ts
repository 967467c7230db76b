import { cpSync, existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { analyze } from "../../src/analyze.js";
import { makeFolder, projectRoot, runCli, writeFiles } from "../helpers/repo.js";

const fixture = path.join(projectRoot, "fixtures/scanner");
const diffText = readFileSync(path.join(fixture, "change.patch"), "utf8");
const recorded = (name) => JSON.parse(readFileSync(path.join(fixture, `recorded/${name}.json`), "utf8"));

// The adapter gets what release 0.1.1 really answered for this fixture.
const replay = vi.hoisted(() => ({ answers: {}, calls: {} }));
vi.mock("dsh-repo-scanner/scanner", () => {
  const answer = (name) => async (options) => {
    replay.calls[name] = options;
    if (replay.answers[name] instanceof Error) throw replay.answers[name];
    return replay.answers[name];
  };
  return {
    scanRepository: answer("scan"),
    getTestInsightFacts: answer("tests"),
    getChangeImpactFacts: answer("impact"),
  };
});

async function report(alter = () => {}, options = {}, edits = {}) {
  replay.calls = {};
  replay.answers = {
    scan: recorded("scan-lifted").output,
    tests: recorded("test-insight-lifted").output,
    impact: recorded("impact-changed-files").output,
  };
  alter(replay.answers);
  const repoPath = makeFolder();
  cpSync(path.join(fixture, "repo"), repoPath, { recursive: true });
  writeFiles(repoPath, edits);
  return analyze({ repoPath, scanner: "dsh-repo-scanner", maxTargets: 0, ...options });
}

const target = ({ targets }, id) => targets.find((it) => it.id === id);
const needed = ({ run }) => run.tests.filter((it) => it.need !== "optional").map((it) => it.path);

test("the three calls get lifted limits, one passing cache folder and the changed files", async () => {
  const { tool, warnings } = await report(undefined, { diffText });
  expect([tool.scanner, warnings]).toEqual([{ name: "dsh-repo-scanner", version: "0.1.1" }, []]);
  const { scan, tests, impact } = replay.calls;
  const { maxDepth, maxFiles, maxFileBytes } = recorded("scan-lifted").input;
  for (const call of [scan, tests, impact]) {
    expect(call).toMatchObject({ maxDepth, maxFiles, maxFileBytes, cache: true, cacheDir: scan.cacheDir });
  }
  expect([tests.modes, impact.modes, existsSync(scan.cacheDir)]).toEqual([undefined, undefined, false]);
  const { changedFiles } = recorded("impact-changed-files").input.git;
  expect(new Set(impact.git.changedFiles)).toEqual(new Set(changedFiles));
});

test("a stem match gives grade D, and never reach", async () => {
  const id = "src/quote/label.ts:priceLabel";
  const match = ({ tests }) =>
    tests.test_files.push({ test_file: "test/rate.test.ts", target_file: "src/quote/label.ts" });
  expect(target(await report(), id)).toMatchObject({ evidence_level: "E", reach: "none" });
  expect(target(await report(match), id)).toMatchObject({ evidence_level: "D", reach: "none" });
});

test("modules are the scanner's", async () => {
  const names = ({ scope }) => scope.facts.modules.map((module) => module.name);
  expect(names(await report())).toEqual(["root", "core", "quote", "web"]);
  expect(names(await report(({ scan }) => scan.modules.pop()))).toEqual(["root", "core", "quote"]);
});

test("an entry point raises the risk of its file's functions", async () => {
  const id = "src/quote/label.ts:priceLabel";
  const altered = await report(({ scan }) => scan.entry_points.push({ type: "web", path: "src/quote/label.ts" }));
  expect(target(altered, id).risk.factors.length).toBeGreaterThan(target(await report(), id).risk.factors.length);
});

test("a run method becomes a command where the project states none", async () => {
  const lint = { name: "lint", command: "golangci-lint run", source: "README.md", type: "documented" };
  const commands = ({ run }) => run.commands.map((command) => command.argv.join(" "));
  expect(commands(await report(undefined, { diffText }))).not.toContain(lint.command);
  expect(commands(await report(({ scan }) => scan.run_methods.push(lint), { diffText }))).toContain(lint.command);
});

test("an impacted test that our index does not link becomes optional", async () => {
  const loose = { "test/loose.test.ts": 'import { test } from "vitest";\ntest("a", () => {});\n' };
  const link = ({ impact }) =>
    impact.impacted_files.push({ path: "test/loose.test.ts", via: "src/core/round.ts", depth: 1 });
  const need = ({ run }) => run.tests.find((it) => it.path === "test/loose.test.ts")?.need;
  expect(need(await report(undefined, { diffText }, loose))).toBeUndefined();
  expect(need(await report(link, { diffText }, loose))).toBe("optional");
});

test("what the scanner misses is not lost", async () => {
  const forget = ({ tests, impact }) => Object.assign(tests, { test_files: [] }) && impact.impacted_files.splice(0);
  const [blind, builtin] = [
    await report(forget, { diffText }),
    await report(undefined, { diffText, scanner: "builtin" }),
  ];
  expect(needed(blind).sort()).toEqual([
    "internal/depot/load_test.go",
    "test/checkout.test.ts",
    "test/rate.test.ts",
    "tests/test_codes.py",
  ]);
  const reach = ({ targets }) => targets.map((it) => [it.id, it.reach]);
  expect([reach(blind), replay.calls]).toEqual([reach(builtin), {}]);
});

test("its truncation and its warnings are passed on", async () => {
  const complain = ({ scan }) => {
    scan.limits = { truncated: true, warnings: [{ code: "E_READ_FAILED", message: "cannot read" }] };
  };
  expect((await report(complain)).warnings.map((it) => it.code)).toEqual(["scanner_truncated", "scanner_warning"]);
});

test.each([
  ["another schema", ({ scan }) => Object.assign(scan, { schema_version: "2.0" }), /schema_version is 2\.0/],
  ["a missing list", ({ tests }) => delete tests.test_files, /no list test_files/],
  ["a changed field", ({ scan }) => Object.assign(scan.modules[0], { path: 1 }), /modules\[\]\.path/],
  ["a failure", (answers) => Object.assign(answers, { scan: new Error("broke") }), /failed in scanRepository: broke/],
])("%s is an error with exit code 3", async (_, alter, message) => {
  await expect(report(alter)).rejects.toMatchObject({ exitCode: 3, message: expect.stringMatching(message) });
});

test("a copy in the analysed repository is never loaded", () => {
  const root = makeFolder({
    "node_modules/dsh-repo-scanner/package.json": '{ "exports": { "./scanner": "./index.js" } }',
    "node_modules/dsh-repo-scanner/index.js": "process.exit(42);",
  });
  const { status, stderr } = runCli(root, ["--scanner", "dsh-repo-scanner", "--format", "text"]);
  expect([status, stderr]).toEqual([3, expect.stringMatching(/not installed.*--scanner builtin/)]);
});
