import { readdirSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { git, makeFolder, projectRoot, runCli, writeFiles } from "../helpers/repo.js";
import { makeShop, taxEdit } from "../helpers/shop.js";

const reportOf = (cwd, flags) => JSON.parse(runCli(cwd, `${flags} --format json --output -`.split(" ")).stdout);
const idsOf = (report) => report.targets.map((target) => target.id);

it("--include-dirs and --exclude-dirs narrow the targets", () => {
  const report = reportOf(makeShop(), "--include-dirs stock --include-dirs reports --exclude-dirs reports/sales");
  expect([...new Set(report.targets.map((target) => target.path))]).toEqual(["stock/ledger.go"]);
});

it("--max-propagation and --max-tests shorten lists, and never the selection", () => {
  const shop = makeShop(taxEdit);
  const [full, short] = [
    reportOf(shop, "--base main"),
    reportOf(shop, "--base main --max-propagation 0 --max-tests 1"),
  ];
  expect(idsOf(full)).toContain("src/tax.ts:tax");
  expect(short.targets).toMatchObject([{ id: "src/tax.ts:rate", test_count: 2, tests: [expect.anything()] }]);
  expect(short.run.commands).toEqual(full.run.commands);
});

it("--head ends the change at a commit, and --target narrows it", () => {
  const shop = makeShop({ ...taxEdit, "src/fee.ts": "export const fee = (net: number) => net + 1;\n" });
  git(shop, "add", "--all");
  git(shop, "commit", "--quiet", "--message=edit");
  writeFiles(shop, { "src/later.ts": "export const later = () => 1;\n" });
  const changed = reportOf(shop, "--base HEAD~1 --head HEAD").scope.change.files.map((file) => file.path);
  expect(changed.sort()).toEqual(["src/fee.ts", "src/tax.ts"]);
  expect(idsOf(reportOf(shop, "--base HEAD~1 --target src/fee.ts"))).toEqual(["src/fee.ts:fee"]);
});

it("--coverage, --results and --config are found from the current folder", () => {
  const cwd = makeFolder({
    "lcov.info": "SF:src/refund.ts\nDA:5,1\nDA:6,0\nend_of_record\n",
    "junit.xml": '<testsuite><testcase classname="test/tax.test.ts" name="adds"><failure/></testcase></testsuite>',
    "team.json": '{ "lang": "zh" }',
  });
  makeShop({}, path.join(cwd, "shop"));
  const { input, evidence } = reportOf(cwd, "shop --coverage lcov.info --results junit.xml --config team.json");
  expect(input.lang).toBe("zh");
  expect(evidence).toMatchObject({ coverage: { reports: [{ format: "lcov" }] }, results: [{ outcome: "failed" }] });
});

it("--output takes every format that is a file", () => {
  const cwd = makeFolder();
  const formats = ["both", "html", "sarif", "matrix"].flatMap((format) => ["--format", format]);
  const { stdout } = runCli(cwd, [
    path.join(projectRoot, "fixtures/shop"),
    ...formats,
    "--output",
    "a/b",
    "--lang",
    "zh",
  ]);
  expect(stdout).toContain("缺口");
  expect(readdirSync(path.join(cwd, "a/b")).sort()).toEqual([
    "TEST-PLAN.md",
    "test-insight.html",
    "test-insight.json",
    "test-insight.sarif",
    "test-matrix.json",
  ]);
});

it("--scanner is exit 3 where that scanner is not installed", () => {
  const result = runCli(makeShop(), ["--scanner", "dsh-repo-scanner"]);
  expect(result).toMatchObject({ status: 3, stdout: "", stderr: expect.stringContaining("dsh-repo-scanner") });
});
