import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { allPages, codeBlocks, readPage } from "../helpers/markdown.js";
import { copyProject, userEnv } from "../helpers/package.js";
import { git, projectRoot, runCli, writeFiles } from "../helpers/repo.js";
import { hasTool } from "../helpers/tools.js";
import { makeReadersShop, paste } from "./reader.js";

const hasBash = process.platform !== "win32" && hasTool("bash", "--version");
const distinct = (blocks) => [...new Map(blocks.map((block) => [block.code, block])).values()];
const shellBlocks = distinct(codeBlocks(allPages, "sh"));
const isForAClone = ({ code }) => /^(npm|node scripts\/)/m.test(code);

describe.runIf(hasBash)("in a user's project", () => {
  const MEASURE = "npx --no vitest run --coverage --reporter=junit --outputFile=junit.xml --coverage.reporter=lcovonly";
  let reports: object | undefined;

  it.each(shellBlocks.filter((block) => !isForAClone(block)))("$page:$line runs", ({ code }) => {
    const { shop, env } = makeReadersShop();
    if (/lcov\.info|junit\.xml/.test(code)) {
      if (!reports) paste(MEASURE, shop, env);
      const read = (name) => [name, readFileSync(path.join(shop, name), "utf8").replaceAll(shop, ".")];
      reports ??= Object.fromEntries(["coverage/lcov.info", "junit.xml"].map(read));
      writeFiles(shop, reports);
    }
    if (code.includes("change.patch")) writeFiles(shop, { "change.patch": git(shop, "diff") });
    expect(() => paste(code, shop, env)).not.toThrow();
  });

  it.each(codeBlocks(["docs/library.md"], "js"))("$page:$line prints something of the shop", ({ code }) => {
    const { shop, env } = makeReadersShop();
    writeFiles(shop, { "../example.mjs": code });
    expect(paste("node ../example.mjs", shop, env)).toMatch(/(src|test)\/tax\./);
  });

  it.each(codeBlocks(["docs/configuration.md"], "jsonc"))("$page:$line takes effect", ({ code }) => {
    const { shop } = makeReadersShop();
    writeFiles(shop, { "test-insight.config.json": code });
    const report = JSON.parse(runCli(shop, ["--format", "json", "--output", "-"]).stdout);
    expect(report.summary.gate.fail_on).toBe("P1");
    expect(report.gaps.filter((gap) => gap.waived).map((gap) => gap.target)).toContain("src/cart.ts:Cart.remove");
    expect(JSON.stringify(report.targets)).toContain("Audited every year");
  });
});

describe.runIf(hasBash)("in a fresh clone", { timeout: 600_000 }, () => {
  const env = { ...userEnv, npm_config_prefer_offline: "true" };
  let clone: string;
  let demo: string;
  beforeAll(() => {
    clone = mkdtempSync(path.join(tmpdir(), "test-insight-clone-"));
    copyProject(clone);
    demo = paste("npm run demo", clone, env);
  }, 600_000);
  afterAll(() => rmSync(clone, { recursive: true, force: true }));

  it("npm run demo sets up, analyses the shop, and changes no tracked file", () => {
    expect(demo).toContain("src/refund.ts:refund");
    expect(readFileSync(path.join(clone, "TEST-PLAN.md"), "utf8")).toContain("src/refund.ts");
    expect(git(clone, "status", "--short")).toBe("");
  });

  it.each(shellBlocks.filter(isForAClone))("$page:$line runs", ({ code }) => {
    // The suite must not start itself, so one small file stands for it.
    const lines = code.replace(/^npm (run )?(verify|test)\b/gm, "$& -- test/io/output-plan.test.ts");
    expect(() => paste(lines, clone, env)).not.toThrow();
  });
});

it("docs/cli.md names every flag of --help, and no other", () => {
  const flagsIn = (text) => [...new Set(text.match(/(?<![\w-])--[a-z][a-z-]+/g))].sort();
  const documented = flagsIn(readPage("docs/cli.md").replace(/^npm .*/gm, ""));
  expect(documented).toEqual(flagsIn(runCli(projectRoot, ["--help"]).stdout));
});
