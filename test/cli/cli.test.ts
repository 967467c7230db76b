import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, it } from "vitest";
import { git, makeFolder, plainEnv, projectRoot, runCli, writeFiles } from "../helpers/repo.js";
import { makeShop, taxEdit } from "../helpers/shop.js";

const JSON_OUT = ["--format", "json", "--output", "-"];
const TAX_TESTS = ["test/checkout.test.ts", "test/tax.test.ts"];
const read = (...parts) => readFileSync(path.join(...parts), "utf8");
const reportOf = (cwd, ...args) => JSON.parse(runCli(cwd, [...args, ...JSON_OUT]).stdout);
const linesOf = ({ stdout }) => stdout.trim().split("\n").sort();

describe("outputs", () => {
  it("go to the current folder, with a summary, and are replaced only with --force", () => {
    const [shop, cwd] = [makeShop(), makeFolder()];
    expect(runCli(cwd, [shop])).toMatchObject({
      status: 0,
      stderr: "",
      stdout: expect.stringMatching(/refund.*Wrote TEST-PLAN.md/s),
    });
    expect(readdirSync(cwd).sort()).toEqual(["TEST-PLAN.md", "test-insight.json"]);
    expect(git(shop, "status", "--short")).toBe("");

    writeFiles(cwd, { "TEST-PLAN.md": "mine" });
    expect(runCli(cwd, [shop])).toMatchObject({ status: 3, stdout: "", stderr: expect.stringContaining("--force") });
    expect(read(cwd, "TEST-PLAN.md")).toBe("mine");
    expect(runCli(cwd, [shop, "--force"]).status).toBe(0);
    expect(read(cwd, "TEST-PLAN.md")).toContain("src/refund.ts");
  });

  it("keep standard output to the format that was asked for", () => {
    const shop = makeShop(taxEdit);
    const result = runCli(shop, ["--mode", "change", "--format", "tests", "--format", "json"]);
    expect(linesOf(result)).toEqual(TAX_TESTS);
    expect(result.stderr).toBe("Wrote test-insight.json\n");
  });

  it("never replace a draft, and are no part of the next change", () => {
    const shop = makeShop();
    const args = ["--target", "src/refund.ts", "--generate-drafts", "--force"];
    runCli(shop, args);
    const [draft] = JSON.parse(read(shop, "test-insight.json")).drafts;
    expect(read(shop, draft.path)).toBe(draft.content);
    expect(reportOf(shop, "--working-tree").scope.change.clean).toBe(true);

    writeFiles(shop, { [draft.path]: `${draft.content}// mine\n` });
    expect(runCli(shop, args).status).toBe(0);
    expect(read(shop, draft.path)).toContain("// mine");
  });

  it("add to GitHub's job summary", () => {
    const summary = path.join(makeFolder({ summary: "earlier\n" }), "summary");
    const { stdout } = runCli(makeShop(), ["--format", "github"], {
      env: { ...plainEnv, GITHUB_STEP_SUMMARY: summary },
    });
    expect(stdout).toMatch(/^::\w+ file=src\//m);
    expect(read(summary)).toMatch(/^earlier\n.*refund/s);
  });

  it("arrive whole through a slow pipe, and end quietly at a closed one", async () => {
    const source = Array.from({ length: 500 }, (_, n) => `export function f${n}(a) { return a + ${n}; }\n`).join("");
    const args = [path.join(projectRoot, "scripts/test-insight.mjs"), "--max-targets", "0", ...JSON_OUT];
    const start = () => spawn(process.execPath, args, { cwd: makeFolder({ "a.js": source }), env: plainEnv });

    const slow = start();
    await once(slow.stdout, "readable");
    await new Promise((resolve) => setTimeout(resolve, 300));
    expect(JSON.parse(await text(slow.stdout)).targets).toHaveLength(500);

    const closed = start();
    closed.stdout.destroy();
    expect(await Promise.all([text(closed.stderr), once(closed, "exit")])).toEqual(["", [0, null]]);
  });
});

describe("inputs", () => {
  it("may be a patch, from a file or standard input, without Git on PATH", () => {
    const shop = makeShop(taxEdit);
    const patch = git(shop, "diff");
    writeFiles(shop, { "change.patch": `\uFEFF${patch.replaceAll("\n", "\r\n")}` });
    const env = { ...plainEnv, PATH: makeFolder() };
    expect(linesOf(runCli(shop, ["--diff", "change.patch", "--format", "tests"], { env }))).toEqual(TAX_TESTS);
    expect(linesOf(runCli(shop, ["--diff", "-", "--format", "tests"], { env, input: patch }))).toEqual(TAX_TESTS);
    expect(runCli(shop, ["--working-tree"], { env })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/not on PATH/),
    });
  });

  it("are relative to a subfolder that is analysed", () => {
    const shop = makeShop();
    writeFiles(shop, { "stock/ledger.go": read(shop, "stock/ledger.go").replace("+= quantity", "+= 1") });
    expect(linesOf(runCli(shop, ["stock", "--base", "main", "--format", "tests"]))).toEqual(["ledger_test.go"]);
    for (const target of ["ledger.go:Pallets", "stock/ledger.go:Pallets"]) {
      expect(reportOf(shop, "stock", "--target", target).summary.ranking).toEqual(["ledger.go:Pallets"]);
    }
  });

  it("come from the config file, unless a flag says otherwise", () => {
    const shop = makeShop({ "test-insight.config.json": '{ "maxTargets": 2, "excludeDirs": ["stock"] }' });
    expect(reportOf(shop)).toMatchObject({ limits: { max_targets: 2 }, scope: { exclude_dirs: ["stock"] } });
    expect(reportOf(shop, "--max-targets", "3").targets).toHaveLength(3);
    expect(reportOf(shop, "--no-config").limits.max_targets).toBe(50);
  });

  it("choose where the cache is, and whether there is one", () => {
    const [shop, cwd] = [makeShop(), makeFolder()];
    reportOf(cwd, shop, "--cache-dir", "cache");
    expect(reportOf(cwd, shop, "--cache-dir", "cache").timing.files_parsed).toBe(0);
    expect(reportOf(cwd, shop, "--cache-dir", "cache", "--no-cache").timing.files_from_cache).toBe(0);
    expect(readdirSync(cwd)).toEqual(["cache"]);
  });
});

describe("exit codes", () => {
  it("are 1 for a failed gate, with the report and the reason, and 0 against a baseline", () => {
    const shop = makeShop();
    expect(runCli(shop, ["--fail-on", "P2"])).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/gaps fail the gate at P2/),
    });
    expect(runCli(shop, ["--fail-on", "P2", "--baseline", "test-insight.json", "--format", "text"]).status).toBe(0);
  });

  it("are 1 for a warning only under --strict", () => {
    const [shop, args] = [makeShop(), ["--perf-budget-ms", "1", "--format", "text"]];
    expect(runCli(shop, args).status).toBe(0);
    expect(runCli(shop, [...args, "--strict"])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("budget_exceeded"),
    });
  });

  it.each([
    [["--formt", "json"], /Did you mean --format/],
    [["--format", "json,html"], /repeat the flag/],
    [["--max-targets", "ten"], /whole number/],
    [["--format", "tests"], /for a change or a target/],
    [["--base", ""], /It is empty/],
    [["--mode", "all", "--base", "main"], /takes no change/],
    [["--diff", "a.patch", "--base", "main"], /cannot be used with/],
    [["--diff", "missing.patch"], /missing.patch does not exist/],
    [["--coverage", "missing.info"], /missing.info/],
    [["--target", "src/tax.ts:taxx"], /Did you mean src\/tax.ts:tax/],
    [["--watch", "--format", "json"], /writes no file/],
    [["one", "two"], /too many arguments/],
    [["--base", "https://me:FAKE-password-1@example.com/x"], /^(?!.*FAKE-password).*no commit named/s],
  ])("are 2 for %j, with one message and no file", (args, message) => {
    const shop = makeShop();
    const { status, stdout, stderr } = runCli(shop, args);
    expect({ status, stdout, stderr }).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(git(shop, "status", "--short")).toBe("");
  });

  it("are 0 for help and the version", () => {
    expect(runCli(projectRoot, ["--help"])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("Exit codes:"),
    });
    const { version } = JSON.parse(read(projectRoot, "package.json"));
    expect(runCli(projectRoot, ["--version"])).toMatchObject({ status: 0, stdout: `${version}\n` });
  });
});
