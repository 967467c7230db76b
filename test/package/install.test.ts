import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { copyProject, npm, packInto, userEnv } from "../helpers/package.js";
import { makeFolder, projectRoot } from "../helpers/repo.js";
import { makeShop } from "../helpers/shop.js";

/** One untested function of each language, so that every parser must have been installed. */
const UNTESTED = ["src/refund.ts:refund", "reports/sales/totals.py:commission", "stock/ledger.go:Pallets"];

const sibling = {
  "package.json": JSON.stringify({ name: "sibling", private: true, type: "module" }),
  "tsconfig.json": JSON.stringify({
    compilerOptions: { module: "nodenext", target: "es2023", strict: true, types: [] },
    files: ["main.ts"],
  }),
  "main.ts": `import { analyze, type ExternalRisk, type Gap, InputError, render, renderMarkdown } from "test-insight/core";

const risk: ExternalRisk = { source: "sibling", path: "src/tax.ts", symbol: "tax", level: "high", reason: "often edited" };
const report = await analyze({ repoPath: "shop", externalRisks: [risk] });
const untested: Gap[] = report.gaps.filter((gap) => gap.gap_type === "no_test_found");
// @ts-expect-error: there is no such mode.
const refusal: unknown = await analyze({ mode: "some" }).catch((error) => error);
console.log(JSON.stringify({
  untested: untested.map((gap) => gap.target),
  factors: report.targets.find((target) => target.id === "src/tax.ts:tax")?.risk.factors,
  markdown: renderMarkdown(report),
  html: await render(report, "html"),
  code: refusal instanceof InputError && refusal.code,
}));
`,
};

function checkInstallation(spec) {
  const folder = makeFolder(sibling);
  const node = (...args) => execFileSync(process.execPath, args, { cwd: folder, env: userEnv, encoding: "utf8" });
  npm(folder, "install", "--prefer-offline", spec);
  makeShop({}, path.join(folder, "shop"));

  npm(folder, "exec", "--no", "--", "test-insight", "shop");
  const report = JSON.parse(readFileSync(path.join(folder, "test-insight.json"), "utf8"));
  expect(report.gaps.map((gap) => gap.target)).toEqual(expect.arrayContaining(UNTESTED));

  node(path.join(projectRoot, "node_modules/typescript/bin/tsc"));
  expect(JSON.parse(node("main.js"))).toEqual({
    untested: expect.arrayContaining(UNTESTED),
    factors: expect.arrayContaining([expect.objectContaining({ detail: expect.stringContaining("often edited") })]),
    markdown: expect.stringContaining("src/refund.ts"),
    html: expect.stringMatching(/^<!doctype html>/i),
    code: "invalid_option",
  });
  return folder;
}

describe("installed in an empty folder, the command and the library work", { timeout: 600_000 }, () => {
  it("from a tarball, which holds no source and needs no install script", () => {
    const folder = checkInstallation(packInto(makeFolder()));
    const shipped = readdirSync(path.join(folder, "node_modules/test-insight"));
    expect(shipped).toEqual(expect.arrayContaining(["plugin", "skills", "schema", "cordis.patch.yml", "LICENSE"]));
    expect(shipped.filter((name) => ["src", "test", "fixtures"].includes(name))).toEqual([]);
    // One such script anywhere in the tree makes `dsh plugin add` fail.
    expect(readFileSync(path.join(folder, "package-lock.json"), "utf8")).not.toContain("hasInstallScript");
  });

  it("from a Git URL", () => {
    const origin = makeFolder();
    copyProject(origin);
    checkInstallation(`git+${pathToFileURL(origin)}`);
  });
});
