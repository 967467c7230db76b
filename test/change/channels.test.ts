import path from "node:path";
import { describe, expect, test } from "vitest";
import { analyze } from "../../src/analyze.js";
import { git, writeFiles } from "../helpers/repo.js";
import { changes, go, js, needs, stage, vitest, warningCodes } from "./scenario.js";

const TAX = { "test/tax.test.ts": "must" };
const taxEdit = { "src/tax.ts": ["20", "21"] };
const below = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, it]) => [`${folder}/${name}`, it]));

describe.each([
  ["diffText", (root) => git(root, "diff", "--cached")],
  ["statusText", (root) => git(root, "status", "--porcelain")],
  ["changedFiles", (root) => git(root, "diff", "--cached", "--name-only", "--no-renames").trim().split("\n")],
])("%s", (channel, read) => {
  function analyzeBy(files, edits, folder = ".") {
    const root = stage(files, edits);
    return analyze({ repoPath: path.join(root, folder), [channel]: read(root), cache: false });
  }

  test("tells the edited function from its neighbours only with hunks", async () => {
    const report = await analyzeBy(js, taxEdit);
    const neighbour = channel === "diffText" ? "impacted" : "modified";
    expect(changes(report)).toEqual({ "src/tax.ts:rate": "modified", "src/tax.ts:tax": neighbour });
    expect([needs(report), report.scope.change.channel]).toEqual([TAX, channel]);
  });

  test.each([
    ["a deleted file", { "src/tax.ts": null }],
    ["a moved file", { "src/tax.ts": null, "src/vat.ts": js["src/tax.ts"] }],
    ["a renamed function", { "src/tax.ts": ["function tax", "function vat"] }],
  ])("selects the test that %s breaks", async (_, edits) => {
    expect(needs(await analyzeBy(js, edits))).toEqual(TAX);
  });

  test("selects a test that used a deleted function through its module", async () => {
    const files = { ...js, "test/tax.test.ts": vitest('import * as taxes from "../src/tax.js";', "taxes.tax(1);") };
    const report = await analyzeBy(files, { "src/tax.ts": ["function tax", "function vat"] });
    expect(Object.keys(needs(report))).toEqual(["test/tax.test.ts"]);
  });

  test("selects a Go test that calls a deleted function", async () => {
    const report = await analyzeBy(go, { "ship.go": "package shop\n" });
    expect(needs(report)["ship_test.go"]).toBe("must");
  });

  test("speaks from the top of the repository when a folder in it is analysed", async () => {
    const report = await analyzeBy(below("shop", js), below("shop", taxEdit), "shop");
    expect(needs(report)).toEqual(TAX);
  });

  test("widens for a package outside the folder only if it depends on that", async () => {
    const files = {
      ...below("shop", {
        ...js,
        "package.json": js["package.json"].replace("{", '{ "dependencies": { "money": "*" },'),
      }),
      ...below("money", { "package.json": '{ "name": "money" }', "index.js": "1;\n" }),
      ...below("site", { "package.json": '{ "name": "site" }', "index.js": "1;\n" }),
    };
    expect(warningCodes(await analyzeBy(files, { "money/index.js": "2;\n" }, "shop"))).toEqual(["selection_widened"]);
    expect(needs(await analyzeBy(files, { "site/index.js": "2;\n" }, "shop"))).toEqual({});
  });
});

test("a list wins over a status and a status over a diff, even when empty", async () => {
  const repoPath = stage(js, taxEdit);
  const diffText = git(repoPath, "diff", "--cached");
  const changeOf = async (options) => (await analyze({ repoPath, diffText, ...options })).scope.change;
  expect(await changeOf({ statusText: "" })).toEqual({ channel: "statusText", clean: true, files: [] });
  expect(await changeOf({ statusText: " M src/tax.ts", changedFiles: [] })).toMatchObject({
    channel: "changedFiles",
    clean: true,
  });
});

test("a series of commits is one change, in either order", async () => {
  const repoPath = stage(js, { ...taxEdit, "src/ship.ts": ["3", "4"] });
  git(repoPath, "commit", "--message=one");
  writeFiles(repoPath, { "src/ship.ts": js["src/ship.ts"], "src/tax.ts": js["src/tax.ts"].replace("20", "22") });
  git(repoPath, "commit", "--all", "--message=two");
  for (const diffText of [git(repoPath, "format-patch", "-2", "--stdout"), git(repoPath, "log", "-2", "-p")]) {
    expect(needs(await analyze({ repoPath, diffText }))).toEqual(TAX);
  }
});

test("a plain diff of two folders is read", async () => {
  const diffText =
    "--- old/src/tax.ts\t2026-01-01\n+++ new/src/tax.ts\t2026-01-02\n@@ -2 +2 @@\n-  return 20;\n+  return 21;\n";
  expect(needs(await analyze({ repoPath: stage(js, taxEdit), diffText }))).toEqual(TAX);
});

test("a diff that does not end at the files on disk is refused", async () => {
  const repoPath = stage(js, taxEdit);
  const diffText = git(repoPath, "diff", "--cached", "-R");
  await expect(analyze({ repoPath, diffText })).rejects.toThrow(/src\/tax\.ts differs at line 2/);
});

test("a path outside the repository is refused", async () => {
  await expect(analyze({ repoPath: stage(js, {}), changedFiles: ["../a.ts"] })).rejects.toThrow(
    /outside the repository/,
  );
});
