import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { codeBlocks } from "../helpers/markdown.js";
import { git, writeFiles } from "../helpers/repo.js";
import { hasTool } from "../helpers/tools.js";
import { makeReadersShop, paste } from "./reader.js";

const recipes = codeBlocks(["docs/ci.md"], "yaml").map((block) => ({ ...block, file: parse(block.code) }));
const workflows = recipes.filter(({ file }) => file.jobs);
const githubJobs = Object.assign({}, ...workflows.map(({ file }) => file.jobs));
const gitlabJobs = recipes.find(({ file }) => !file.jobs).file;

describe.runIf(hasTool("actionlint", "-version"))("actionlint", () => {
  it.each(workflows)("passes $file.name", ({ code }) => {
    expect(spawnSync("actionlint", ["-"], { input: code, encoding: "utf8" })).toMatchObject({ status: 0, stdout: "" });
  });
});

/** The commit that a forge makes to test a pull request, and a way to run a job's commands on it. */
function checkOutPullRequest(edits) {
  const { shop, env } = makeReadersShop();
  git(shop, "checkout", "--quiet", "-b", "topic");
  writeFiles(shop, edits);
  git(shop, "add", "--all");
  git(shop, "commit", "--quiet", "--message=edit");
  git(shop, "checkout", "--quiet", "--detach", "main");
  git(shop, "merge", "--quiet", "--no-ff", "--no-edit", "topic");
  const summary = path.join(shop, "../summary.md");
  const onGithub = { GITHUB_ACTIONS: "true", GITHUB_EVENT_NAME: "pull_request", GITHUB_STEP_SUMMARY: summary };
  const onGitlab = { GITLAB_CI: "true", CI_MERGE_REQUEST_DIFF_BASE_SHA: git(shop, "rev-parse", "main").trim() };
  // The shop's packages are linked already.
  const run = (lines, variables) =>
    paste(lines.filter((line) => line !== "npm ci").join("\n"), shop, { ...env, ...variables });
  return {
    shop,
    summary,
    github: (job, more) =>
      run(
        githubJobs[job].steps.flatMap((step) => step.run ?? []),
        { ...onGithub, ...more },
      ),
    gitlab: (job, more) => run(gitlabJobs[job].script, { ...onGitlab, ...more }),
  };
}

describe.runIf(process.platform === "linux")("on a pull request", () => {
  const payout = {
    "src/payout.ts":
      'export function chargePayment(amount: number) {\n  if (amount <= 0) throw new RangeError("no");\n  return amount;\n}\n',
  };

  it("the gate and the reports point at the new function", () => {
    const { shop, summary, github, gitlab } = checkOutPullRequest(payout);
    expect(github("gaps")).toMatch(/^::error file=src\/payout\.ts,line=\d/m);
    expect(readFileSync(summary, "utf8")).toContain("chargePayment");
    github("sarif");
    expect(readFileSync(path.join(shop, "test-insight.sarif"), "utf8")).toContain("src/payout.ts");
    gitlab("test-gaps");
    const { artifacts } = gitlabJobs["test-gaps"];
    const kept = [...artifacts.paths, ...gitlabJobs.default.cache.paths];
    expect(kept.filter((name) => !existsSync(path.join(shop, name)))).toEqual([]);
  });

  it.each([
    ["GitHub", ({ github }, shard) => github("test", { SHARD: `${shard}/3` })],
    ["GitLab", ({ gitlab }, shard) => gitlab("selected-tests", { CI_NODE_INDEX: `${shard}`, CI_NODE_TOTAL: "3" })],
  ])("the shards of %s run each selected test once, and no other", (_, runShard) => {
    const request = checkOutPullRequest({});
    const ran = [1, 2, 3].flatMap((shard) => runShard(request, shard).match(/(?<=✓ )test\/\w+\.test\.ts/g) ?? []);
    expect(ran.sort()).toEqual(["test/checkout.test.ts", "test/tax.test.ts"]);
  });
});
