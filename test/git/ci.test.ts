import path from "node:path";
import { describe, expect, it } from "vitest";
import { detectCi } from "../../src/git/ci.js";
import { git, makeFolder, writeFiles } from "../helpers/repo.js";
import { changedFiles, commit, idOf, makeForkedRepo, shallowClone } from "./history.js";

const TOPIC = ["modified topic.js"];
const ZEROS = "0".repeat(40);

function onGithub(root, name, event, env = {}) {
  const file = path.join(makeFolder({ "event.json": JSON.stringify(event) }), "event.json");
  const variables = { GITHUB_ACTIONS: "true", GITHUB_EVENT_NAME: name, GITHUB_EVENT_PATH: file, ...env };
  return changedFiles({ root, ci: detectCi({ GITHUB_SHA: idOf(root, "HEAD"), ...variables }) });
}

const onGitlab = (root, env) => changedFiles({ root, ci: detectCi({ GITLAB_CI: "true", ...env }) });

/** On the commit that a forge makes to test `topic` merged into `main`. */
function makeTestMerge() {
  const origin = makeForkedRepo();
  git(origin, "checkout", "--quiet", "-b", "merge", "main");
  git(origin, "merge", "--quiet", "--no-edit", "topic");
  return {
    origin,
    event: { pull_request: { head: { sha: idOf(origin, "topic") }, base: { sha: idOf(origin, "main") } } },
  };
}

describe("GitHub Actions", () => {
  it("compares a pull request's merge commit with its first parent, without the job's litter", async () => {
    const { origin, event } = makeTestMerge();
    const root = shallowClone(origin, 2);
    writeFiles(root, { "junit.xml": "" });
    expect(await onGithub(root, "pull_request", event)).toEqual(TOPIC);
  });

  it("names the fetch depth when the base is missing, and never calls the tree clean", async () => {
    const { origin, event } = makeTestMerge();
    const answer = onGithub(shallowClone(origin, 1), "pull_request", event, { GITHUB_BASE_REF: "main" });
    await expect(answer).rejects.toMatchObject({
      code: "ci_base_missing",
      message: expect.stringMatching(/fetch-depth/),
    });
  });

  it("is not misled by a checked-out tip that merges the base branch", async () => {
    const origin = makeForkedRepo();
    git(origin, "merge", "--quiet", "--no-edit", "main");
    const event = { pull_request: { head: { sha: idOf(origin, "topic") } } };
    const env = { GITHUB_BASE_REF: "main", GITHUB_SHA: ZEROS };
    expect(await onGithub(shallowClone(origin, 9), "pull_request", event, env)).toEqual(TOPIC);
  });

  it("refuses a job that has checked out the base branch", async () => {
    const answer = onGithub(makeForkedRepo(), "pull_request_target", { pull_request: {} });
    await expect(answer).rejects.toThrow(/checked out the base branch/);
  });

  it("takes every commit of a push, and a merge queue's base", async () => {
    const root = makeForkedRepo();
    const before = idOf(root, "HEAD");
    commit(root, { "one.js": "1\n" });
    commit(root, { "two.js": "2\n" });
    expect(await onGithub(root, "push", { before })).toEqual(["added one.js", "added two.js"]);
    expect(await onGithub(root, "merge_group", { merge_group: { base_sha: before } })).toHaveLength(2);
  });

  it.each([ZEROS, "1".repeat(40)])(
    "compares a new or force-pushed branch with the default one (%s)",
    async (before) => {
      const root = shallowClone(makeForkedRepo(), 9);
      const event = { before, repository: { default_branch: "main" } };
      expect(await onGithub(root, "push", event, { GITHUB_REF_NAME: "topic" })).toEqual(TOPIC);
      await expect(onGithub(root, "push", event, { GITHUB_REF_NAME: "main" })).rejects.toThrow(/fetch depth/);
    },
  );

  it("asks for a base in a scheduled job", async () => {
    await expect(onGithub(makeForkedRepo(), "schedule", {})).rejects.toThrow(/--base/);
  });
});

describe("GitLab CI", () => {
  it("takes a merge request, a merged result and a push", async () => {
    const root = makeForkedRepo();
    expect(await onGitlab(root, { CI_MERGE_REQUEST_DIFF_BASE_SHA: idOf(root, "HEAD^") })).toEqual(TOPIC);
    expect(await onGitlab(root, { CI_COMMIT_BEFORE_SHA: idOf(root, "HEAD^") })).toEqual(TOPIC);
    expect(await onGitlab(makeTestMerge().origin, { CI_MERGE_REQUEST_EVENT_TYPE: "merged_result" })).toEqual(TOPIC);
  });

  it("names GIT_DEPTH when the base is missing", async () => {
    const origin = makeForkedRepo();
    const answer = onGitlab(shallowClone(origin, 1), { CI_MERGE_REQUEST_DIFF_BASE_SHA: idOf(origin, "HEAD^") });
    await expect(answer).rejects.toThrow(/GIT_DEPTH/);
  });
});
