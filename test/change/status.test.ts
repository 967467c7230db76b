import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseFileList, parseStatus } from "../../src/change/status.js";
import { git, makeRepo, writeFiles } from "../helpers/repo.js";
import { fileName } from "./arbitraries.js";

const brief = (edits) => edits.map(({ status, oldPath, path }) => [status, oldPath, path]);

test.each([
  [" M a.ts", "modified"],
  ["M a.ts", "modified"],
  [" M a.ts \r", "modified"],
  ["MM a.ts", "modified"],
  ["UU a.ts", "modified"],
  ["UD a.ts", "modified"],
  [" T a.ts", "modified"],
  ["AM a.ts", "added"],
  [" D a.ts", "deleted"],
  ["?? a.ts", "untracked"],
  ["RD a.ts -> b.ts", "deleted"],
])("%j is %s", (line, status) => {
  expect(brief(parseStatus(`${line}\n`))).toEqual([[status, "a.ts", "a.ts"]]);
});

test("branch lines, ignored files and files that neither side has are no change", () => {
  expect(parseStatus("\uFEFF## main...origin/main\r\n!! dist/\r\nAD gone.ts\r\n\r\n")).toEqual([]);
});

test.each(["On branch main", "1 .M N... 100644 100644 100644 a b a.ts", "src/a.ts"])("%j is refused", (line) => {
  expect(() => parseStatus(` M a.ts\n${line}\n`)).toThrow(/Line 2 .*--porcelain/);
});

test("any text is either read or refused as bad input", async () => {
  const text = fc.string({ unit: fc.constantFrom(...' MRD?"\\\n\0a7', " -> ") });
  const isRead = (status) => {
    try {
      return parseStatus(status).every((edit) => edit.path?.length > 0 && edit.oldPath?.length > 0);
    } catch (error) {
      return error.code === "invalid_status";
    }
  };
  await fc.assert(fc.property(text, isRead), { seed: 1, numRuns: 5000 });
});

test("every form of Git's status gives back the names, however odd", async () => {
  const names = (await fc.sample(fileName, { seed: 2, numRuns: 60 })).map((name, at) => `${at}${name}`);
  const [edited, deleted, moved, created] = [0, 15, 30, 45].map((start) => names.slice(start, start + 15));
  const each = (list, text) => Object.fromEntries(list.map((name) => [name, text(name)]));
  const root = makeRepo(each([...edited, ...deleted, ...moved], (name) => `${name}\n`));
  writeFiles(root, { ...each(moved, () => null), ...Object.fromEntries(moved.map((it) => [`to ${it}`, `${it}\n`])) });
  git(root, "add", "--all");
  writeFiles(root, { ...each([...edited, ...created], () => "new\n"), ...each(deleted, () => null) });

  const expected = [
    ...edited.map((name) => ["modified", name, name]),
    ...deleted.map((name) => ["deleted", name, name]),
    ...moved.map((name) => ["renamed", name, `to ${name}`]),
    ...created.map((name) => ["untracked", name, name]),
  ];
  for (const quoting of ["core.quotePath=true", "core.quotePath=false"]) {
    for (const flags of [[], ["-z"], ["--branch"]]) {
      const text = git(root, "-c", quoting, "status", "--porcelain", "-uall", ...flags);
      expect(brief(parseStatus(text)).sort()).toEqual(expected.sort());
    }
  }
});

test("a list of files takes Git's letters and the forges' words", () => {
  const list = [
    { new_path: "src\\a.ts" },
    { status: "R087", old_path: "b.ts", new_path: "c.ts" },
    { status: "removed", old_path: "d.ts" },
    { status: "copied", old_path: "a.ts", new_path: "e.ts" },
  ];
  expect(brief(parseFileList(list))).toEqual([
    ["modified", "src/a.ts", "src/a.ts"],
    ["renamed", "b.ts", "c.ts"],
    ["deleted", "d.ts", "d.ts"],
    ["added", "e.ts", "e.ts"],
  ]);
  expect(() => parseFileList([{ status: "M" }])).toThrow("changedFiles[0] has no path");
});
