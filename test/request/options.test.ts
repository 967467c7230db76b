import path from "node:path";
import { describe, expect, it } from "vitest";
import { InputError } from "../../src/errors.js";
import { isInside } from "../../src/request/paths.js";
import { resolveRequest } from "../../src/request/resolve.js";
import { makeFolder, makeRepo } from "../helpers/repo.js";

const files = { "src/tax.ts": "" };
const resolve = (options) => resolveRequest({ repoPath: makeFolder(files), ...options });

describe("options", () => {
  it("has safe defaults", async () => {
    const request = await resolve({});
    expect(request).toMatchObject({ mode: "all", change: null, maxTargets: 50, maxTests: 10, generateDrafts: false });
    expect(isInside(request.root, request.cacheDir)).toBe(false);
  });

  it.each([
    [
      { changedFiles: [], statusText: " M a", diffText: "x" },
      { channel: "changedFiles", files: [] },
    ],
    [
      { statusText: "", diffText: "x" },
      { channel: "statusText", text: "" },
    ],
    [
      { changedFiles: undefined, diffText: "" },
      { channel: "diffText", text: "" },
    ],
    [{ changedFiles: ["a.ts"] }, { channel: "changedFiles", files: [{ new_path: "a.ts" }] }],
  ])("picks the channel by presence: %j", async (options, change) => {
    expect(await resolve(options)).toMatchObject({ mode: "change", change });
  });

  it("spells targets as the report does", async () => {
    const root = makeFolder(files);
    const targets = ["./src/tax.ts:tax", "src\\tax.ts:tax", path.join(root, "src"), "src/tax.ts:GET /orders/:id"];
    const request = await resolveRequest({ repoPath: root, targets });
    expect(request).toMatchObject({ mode: "target", targets: ["src/tax.ts:tax", "src", "src/tax.ts:GET /orders/:id"] });
  });

  it("finds the analysed folder's place in its repository", async () => {
    const top = makeRepo({ "packages/shop/a.ts": "" });
    expect((await resolveRequest({ repoPath: path.join(top, "packages/shop") })).gitPrefix).toBe("packages/shop/");
    expect((await resolveRequest({ repoPath: top })).gitPrefix).toBe("");
  });

  it("keeps inputs out of the change, and cannot widen propagation", async () => {
    const request = await resolve({ coverage: ["out/lcov.info"], baseline: "old.json", maxPropagation: 9 });
    expect(request.ownPaths).toEqual(expect.arrayContaining(["out/lcov.info", "old.json", "TEST-PLAN.md"]));
    expect(request.maxPropagation).toBe(3);
  });

  it.each([
    [{ mode: "target" }, "missing_target", /--target/],
    [{ mode: "change" }, "missing_change", /diffText/],
    [{ mode: "all", diffText: "" }, "conflicting_inputs", /takes no change/],
    [{ mode: "all", targets: ["src"] }, "conflicting_inputs", /takes no target/],
    [{ mode: "everything" }, "invalid_option", /mode must be one of all, change, target, not "everything"/],
    [{ maxTargets: -1 }, "invalid_option", /maxTargets must be a whole number/],
    [{ targets: "src/tax.ts" }, "invalid_option", /targets must be a list/],
    [{ repo_path: "." }, "invalid_option", /did you mean "repoPath"/],
    [{ changedFiles: [{ status: "M" }] }, "invalid_option", /changedFiles\[0\] needs old_path or new_path/],
    [{ externalRisks: [{ source: "a", path: "a", level: "grave", reason: "r" }] }, "invalid_option", /\[0\]\.level/],
    [{ targets: ["../other.ts"] }, "path_outside_repo", /outside/],
    [{ includeDirs: ["src,lib"] }, "path_not_found", /one folder at a time/],
    [{ repoPath: "no/such/folder" }, "repo_not_found", /does not exist/],
    [{ repoPath: "package.json" }, "repo_not_a_folder", /--target/],
  ])("refuses %j", async (options, code, message) => {
    const error = await resolve(options).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error).toMatchObject({ code, exitCode: 2, message: expect.stringMatching(message) });
  });
});
