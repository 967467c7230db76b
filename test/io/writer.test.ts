import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { DiskWriter } from "../../src/io/disk-writer.js";
import { draftFiles } from "../../src/io/writer.js";
import { makeFolder } from "../helpers/repo.js";

const file = (root, name, kind = "report") => ({ path: path.join(root, name), content: "new", kind });
const read = (root, name) => readFileSync(path.join(root, name), "utf8");

describe("the disk writer", () => {
  it("makes folders, and leaves no temporary file", async () => {
    const root = makeFolder();
    await new DiskWriter(root, false).write([file(root, "a/b/plan.md")]);
    expect(readdirSync(path.join(root, "a/b"))).toEqual(["plan.md"]);
    expect(read(root, "a/b/plan.md")).toBe("new");
  });

  it("replaces a report only with force, and a draft never", async () => {
    const root = makeFolder({ "plan.md": "old", "a.test.ts": "old" });
    const files = [file(root, "b.test.ts", "draft"), file(root, "plan.md"), file(root, "a.test.ts", "draft")];
    const refusal = { code: "output_exists", exitCode: 3, message: expect.stringContaining("--force") };
    await expect(new DiskWriter(root, false).write(files)).rejects.toMatchObject(refusal);
    expect(readdirSync(root)).toEqual(["a.test.ts", "plan.md"]);

    expect((await new DiskWriter(root, true).write(files)).kept).toEqual([path.join(root, "a.test.ts")]);
    expect(["plan.md", "a.test.ts", "b.test.ts"].map((name) => read(root, name))).toEqual(["new", "old", "new"]);
  });

  it("takes back everything when one file fails", async () => {
    const root = makeFolder({ "plan.md": "old" });
    const files = [file(root, "plan.md"), file(root, "out/a.md"), file(root, `deep/${"x".repeat(300)}.md`, "draft")];
    await expect(new DiskWriter(root, true).write(files)).rejects.toMatchObject({ code: "write_failed" });
    expect(readdirSync(root)).toEqual(["plan.md"]);
    expect(read(root, "plan.md")).toBe("old");
  });

  it.each([
    ["link.md", /it is a symbolic link/],
    ["dangling.md", /it is a symbolic link/],
    ["away/plan.md", /symbolic link out of the analysed folder/],
    ["away/new/plan.md", /symbolic link out of the analysed folder/],
    ["hooks/pre-commit", /Git's own folder/],
    ["folder", /not a regular file/],
    ["file/plan.md", /is not a folder/],
  ])("refuses %s, even with force", async (name, message) => {
    const [root, elsewhere] = [makeFolder({ file: "", ".git/hooks/x": "" }), makeFolder({ "plan.md": "old" })];
    mkdirSync(path.join(root, "folder"));
    symlinkSync(path.join(elsewhere, "plan.md"), path.join(root, "link.md"));
    symlinkSync(path.join(elsewhere, "missing.md"), path.join(root, "dangling.md"));
    symlinkSync(elsewhere, path.join(root, "away"), "junction");
    symlinkSync(path.join(root, ".git/hooks"), path.join(root, "hooks"), "junction");
    await expect(new DiskWriter(root, true).write([file(root, name)])).rejects.toThrow(message);
    expect(readdirSync(elsewhere)).toEqual(["plan.md"]);
    expect(read(elsewhere, "plan.md")).toBe("old");
  });

  it("follows the user's own link, outside the repository", async () => {
    const [root, home, elsewhere] = [makeFolder(), makeFolder(), makeFolder()];
    symlinkSync(elsewhere, path.join(home, "reports"), "junction");
    await new DiskWriter(root, false).write([file(home, "reports/plan.md")]);
    expect(read(elsewhere, "plan.md")).toBe("new");
  });
});

it("refuses a draft whose path leaves the drafts folder", () => {
  const report = { drafts: [{ path: "tests/generated/../../src/tax.ts", content: "" }] };
  expect(() => draftFiles(report, makeFolder(), "tests/generated")).toThrow(/would be outside/);
});
