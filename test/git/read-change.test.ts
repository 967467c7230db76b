import { rmSync, statSync, utimesSync } from "node:fs";
import path from "node:path";
import * as fc from "fast-check";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { parseEdits } from "../../src/change/patch.js";
import { execGit } from "../../src/cli/exec-git.js";
import { readGitChange } from "../../src/git/read-change.js";
import { withUntracked } from "../../src/git/untracked.js";
import { git, makeFolder, makeRepo, writeFiles } from "../helpers/repo.js";
import { changedFiles, commit, makeForkedRepo, shallowClone } from "./history.js";

describe("the working tree", () => {
  it("holds staged, unstaged, renamed, deleted and untracked files, but not ignored or our own ones", async () => {
    const files = { "a.js": "a\n", "b.js": "b\n", "old.js": "old\n", "gone.js": "gone\n", ".gitignore": "out\n" };
    const edits = { "a.js": "1\n", "b.js": "2\n", "gone.js": null, "new/价 格.js": "", "out/x.js": "", "cache/x": "" };
    const root = makeRepo(files, edits);
    git(root, "add", "a.js");
    git(root, "mv", "old.js", "moved.js");
    expect(await changedFiles({ root, ownPaths: [path.join(root, "cache")] })).toEqual([
      "modified a.js",
      "modified b.js",
      "deleted gone.js",
      "renamed moved.js",
      "untracked new/价 格.js",
    ]);
  });

  it("is empty when files were only touched, and the index is left alone", async () => {
    const root = makeRepo({ "a.js": "a\n", "logo.bin": "\0\u0001" });
    for (const name of ["a.js", "logo.bin"]) utimesSync(path.join(root, name), 1e9, 1e9);
    const indexTime = () => statSync(path.join(root, ".git/index"), { bigint: true }).mtimeNs;
    const before = indexTime();
    expect((await readGitChange(execGit, { root })).diffText).toBe("");
    expect((await readGitChange(execGit, { root, base: "main", head: "HEAD" })).diffText).toBe("");
    expect(indexTime()).toBe(before);
  });

  it("is all new before the first commit", async () => {
    const root = makeFolder({ "a.js": "a\n", "b.js": "b\n" });
    git(root, "init", "--quiet");
    git(root, "add", "a.js");
    expect(await changedFiles({ root })).toEqual(["untracked a.js", "untracked b.js"]);
  });

  it("does not call a file deleted that was only removed from the index", async () => {
    const root = makeRepo({ "a.js": "a\n" });
    git(root, "rm", "--cached", "a.js");
    expect(await changedFiles({ root })).toEqual(["untracked a.js"]);
  });

  it("speaks from the top when a subfolder is analysed, whatever Git is configured to do", async () => {
    const top = makeRepo(
      { "shop/a.js": "a\n\nz\n", "lib/b.js": "b\n" },
      { "shop/a.js": "1\n\nz\n", "lib/b.js": "2\n", "shop/c.js": "" },
    );
    const settings = ["diff.relative", "diff.noprefix", "diff.mnemonicPrefix", "diff.suppressBlankEmpty"];
    for (const setting of settings) git(top, "config", setting, "true");
    git(top, "config", "color.ui", "always");
    git(top, "config", "status.showUntrackedFiles", "no");
    const root = path.join(top, "shop");
    expect((await readGitChange(execGit, { root })).gitPrefix).toBe("shop/");
    expect(await changedFiles({ root })).toEqual(["modified lib/b.js", "modified shop/a.js", "untracked shop/c.js"]);
  });

  it("is that of the analysed folder, also inside another repository's hook", async () => {
    const [root, other] = [makeRepo({ "a.js": "a\n" }, { "a.js": "1\n" }), makeRepo({ "b.js": "" })];
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv("GIT_DIR", path.join(other, ".git"));
    expect(await changedFiles({ root })).toEqual(["modified a.js"]);
  });

  it("is not called clean where Git ignores the folder, or there is no Git", async () => {
    const top = makeRepo({ ".gitignore": "vendor\n" }, { "vendor/shop/a.js": "" });
    await expect(changedFiles({ root: path.join(top, "vendor/shop") })).rejects.toThrow(/ignores that folder/);
    rmSync(path.join(top, ".git"), { recursive: true });
    await expect(changedFiles({ root: top })).rejects.toMatchObject({ code: "not_a_git_repo" });
  });

  it("passes on why Git cannot read a repository", async () => {
    const root = makeRepo({ "a.js": "" }, { ".git/config": "[core" });
    await expect(changedFiles({ root })).rejects.toMatchObject({
      code: "git_failed",
      message: expect.stringContaining("bad config"),
    });
  });

  it("names any untracked file so that it reads back", async () => {
    const name = fc
      .string({ unit: fc.constantFrom(...'ab /"\\\t\n\u0001价😀'), minLength: 1 })
      .map((text) => `x${text}x`);
    const readsBack = (file) =>
      void expect(parseEdits(withUntracked("", [file])).map((edit) => edit.path)).toEqual([file]);
    await fc.assert(fc.property(name, readsBack), { seed: 1, numRuns: 500 });
  });
});

describe("a base", () => {
  it("means the merge base, up to the files on disk", async () => {
    const root = makeForkedRepo();
    writeFiles(root, { "new.js": "" });
    expect(await changedFiles({ root, base: "main" })).toEqual(["modified topic.js", "untracked new.js"]);
    expect(await changedFiles({ root, base: "main", head: "topic" })).toEqual(["modified topic.js"]);
  });

  it("needs a head that matches the disk, our own outputs aside", async () => {
    const root = makeForkedRepo();
    await expect(changedFiles({ root, base: "topic", head: "main" })).rejects.toThrow(
      /do not match --head main: main.js/,
    );
    commit(root, { "TEST-PLAN.md": "old\n" });
    writeFiles(root, { "TEST-PLAN.md": "new\n" });
    const query = { root, base: "main", head: "HEAD" };
    await expect(changedFiles(query)).rejects.toMatchObject({ code: "head_not_on_disk" });
    expect(await changedFiles({ ...query, ownPaths: [path.join(root, "TEST-PLAN.md")] })).toContain(
      "modified topic.js",
    );
  });

  it.each([
    [{ base: "nope" }, "unknown_ref"],
    [{ base: "main..topic" }, "unknown_ref"],
    [{ base: "main", head: "nope" }, "unknown_ref"],
    [{ base: "--output=x" }, "invalid_ref"],
    [{ head: "HEAD" }, "head_without_base"],
  ])("is refused: %j", async (query, code) => {
    await expect(changedFiles({ root: makeForkedRepo(), ...query })).rejects.toMatchObject({ code });
  });

  it("gives advice in a shallow clone", async () => {
    const root = shallowClone(makeForkedRepo(), 1);
    await expect(changedFiles({ root, base: "origin/main" })).rejects.toThrow(/git fetch --unshallow/);
  });
});

it.each([
  ["main...HEAD", "origin/main"],
  ["main", "origin/main"],
  ["origin/master", "origin/main"],
  ["topic..", "topic"],
])("suggests for the base %s the revision %s", async (base, meant) => {
  const root = shallowClone(makeForkedRepo(), 2);
  await expect(changedFiles({ root, base })).rejects.toThrow(`Did you mean ${meant}?`);
});
