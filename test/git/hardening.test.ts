import { appendFileSync, chmodSync, existsSync, rmSync, utimesSync } from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { execGit } from "../../src/cli/exec-git.js";
import { readGitChange } from "../../src/git/read-change.js";
import { git, makeFolder, makeRepo, writeFiles } from "../helpers/repo.js";
import { changedFiles } from "./history.js";

/** A repository with an edit, and a program that leaves a mark when it runs. */
function makeTrap() {
  const outside = makeFolder().replaceAll("\\", "/");
  const [program, mark] = [`${outside}/program`, `${outside}/mark`];
  writeFiles(outside, { program: `#!/bin/sh\ntouch "${mark}"\nexit 1\n` });
  chmodSync(program, 0o755);
  const files = { "a.js": "a\n", "b.js": "b\n", ".gitattributes": "*.js filter=trap diff=trap\n" };
  const root = makeRepo(files, { "a.js": "1\n" });
  utimesSync(path.join(root, "b.js"), 1e9, 1e9);
  return { root, program, mark, outside };
}

describe("the repository's own Git config", () => {
  it.each([
    ["fsmonitor", "[core]\nfsmonitor = PROGRAM"],
    ["an external diff", "[diff]\nexternal = PROGRAM"],
    ["a diff driver", '[diff "trap"]\ncommand = PROGRAM'],
    ["textconv", '[diff "trap"]\ntextconv = PROGRAM'],
    ["a clean filter", '[filter "trap"]\nclean = PROGRAM\nrequired = true'],
    ["a filter process", '[filter "trap"]\nprocess = PROGRAM'],
    ["a filter in the old syntax", "[Filter.TRAP]\nclean = PROGRAM"],
    ["a filter with an escape, after another header", '[a][FILTER \t"tr\\ap"] clean = PROGRAM'],
    ["an included filter", "[include]\npath = ../.git/more # ours"],
    ["a conditionally included filter", '[includeIf "onbranch:main"] PATH="more"'],
    ["a worktree's filter", "[extensions]\nworktreeConfig = true"],
    ["a hook", "[core]\nhooksPath = OUTSIDE"],
  ])("does not get to run %s", async (name, config) => {
    const { root, program, mark, outside } = makeTrap();
    const filter = `[include]\npath = more\n[filter "trap"]\nclean = ${program}\n`;
    if (name.includes("included")) writeFiles(root, { ".git/more": filter.replace("path = more", "") });
    if (name.includes("worktree")) writeFiles(root, { ".git/config.worktree": filter });
    if (name === "a hook") writeFiles(outside, { "post-index-change": `#!/bin/sh\n${program}\n` });
    if (name === "a hook") chmodSync(path.join(outside, "post-index-change"), 0o755);
    appendFileSync(
      path.join(root, ".git/config"),
      `${config.replace("PROGRAM", program).replace("OUTSIDE", outside)}\n`,
    );

    expect(await changedFiles({ root })).toEqual(["modified a.js"]);
    expect(existsSync(mark)).toBe(false);

    // The trap is real: plain Git falls into it.
    await execGit(["-C", root, "diff"], {});
    expect(existsSync(mark)).toBe(true);
  });

  it("does not get to run a submodule's filter", async () => {
    const { root: inner, program, mark } = makeTrap();
    const root = makeRepo({});
    git(root, "-c", "protocol.file.allow=always", "submodule", "--quiet", "add", inner, "inner");
    git(root, "commit", "--quiet", "--message=add");
    git(path.join(root, "inner"), "config", "filter.trap.clean", program);
    writeFiles(root, { "inner/a.js": "2\n" });
    expect(await changedFiles({ root })).toEqual([]);
    expect(existsSync(mark)).toBe(false);
  });

  it("does not get to fetch in a partial clone", async () => {
    const { root, program, mark } = makeTrap();
    const blob = git(root, "rev-parse", "HEAD:a.js").trim();
    rmSync(path.join(root, ".git/objects", blob.slice(0, 2), blob.slice(2)), { force: true });
    appendFileSync(
      path.join(root, ".git/config"),
      `[remote "origin"]\nurl = .\npromisor = true\nuploadpack = ${program}\n`,
    );
    await expect(changedFiles({ root })).rejects.toThrow(/partial clone/);
    expect(existsSync(mark)).toBe(false);
  });

  it.each(['[filter "a=b"]\nclean = x', "[include]\npath = mo\\\nre"])(
    "is refused when it is not plain: %j",
    async (config) => {
      const { root } = makeTrap();
      appendFileSync(path.join(root, ".git/config"), `${config}\n`);
      await expect(changedFiles({ root })).rejects.toMatchObject({ code: "unsafe_git_config" });
    },
  );
});

it("asks Git for nothing but status, diff and rev-parse", async () => {
  const { root } = makeTrap();
  const asked = new Set();
  const exec = (args, env) => {
    asked.add(args[args.lastIndexOf("-c") + 2]);
    return execGit(args, env);
  };
  await readGitChange(exec, { root, base: "main" });
  expect(asked).toEqual(new Set(["rev-parse", "diff", "status"]));
});
