import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseEdits } from "../../src/change/patch.js";
import { splitLines, touchedLines, undoHunks } from "../../src/change/reverse.js";
import { git, makeRepo } from "../helpers/repo.js";
import { fileName, fileText } from "./arbitraries.js";

const texts = (lines) => lines.map((line) => line.text);
const HEADER = "diff --git a/a.ts b/a.ts\nindex 1..2 100644\n--- a/a.ts\n+++ b/a.ts\n";
const PATCH = `${HEADER}@@ -1,3 +1,3 @@\n one\n-two\n+2\n three\n`;

describe("undoing Git's patch of random files gives their old text", async () => {
  const samples = await fc.sample(fc.tuple(fileName, fileText, fileText), { seed: 3, numRuns: 150 });
  const files = samples.map(([name, ...versions], at) => [`${at}${name}`, ...versions]).filter((it) => it[1] !== it[2]);
  const version = (at) => Object.fromEntries(files.map((file) => [file[0], file[at]]));

  function expectUndone(patch) {
    const edits = new Map(parseEdits(patch).map((edit) => [edit.path, edit]));
    expect([...edits.keys()].sort()).toEqual(files.map(([name]) => name).sort());
    for (const [name, before, after] of files) {
      expect(texts(undoHunks(splitLines(after), edits.get(name).hunks))).toEqual(texts(splitLines(before)));
    }
  }

  test("with any flags", () => {
    const root = makeRepo(version(1), version(2));
    for (const flags of [[], ["-U0"], ["-U1", "--patience"], ["--no-prefix"], ["--color"], ["--stat", "-p"]]) {
      expectUndone(git(root, "diff", ...flags));
    }
    expectUndone(git(root, "-c", "core.quotePath=false", "-c", "diff.mnemonicPrefix=true", "diff"));
    expectUndone(git(root, "-c", "diff.suppressBlankEmpty=true", "diff"));
  });

  test("as a mail, as a commit, or saved on Windows", () => {
    const root = makeRepo(version(1), version(2));
    git(root, "commit", "--all", "--message=Edit\n\n--- a/b\n+++ b/b\n- one");
    expectUndone(git(root, "format-patch", "-1", "--stdout"));
    expectUndone(git(root, "show"));
    expectUndone(git(root, "show", "--color"));
    expectUndone(`\uFEFF${git(root, "diff", "HEAD^").replaceAll("\n", "\r\n")}`);
  });
});

test("a damaged patch is either read or refused as bad input", async () => {
  const isRead = (at, length, inserted) => {
    try {
      const edits = parseEdits(PATCH.slice(0, at) + inserted + PATCH.slice(at + length));
      for (const { hunks } of edits) undoHunks(splitLines("one\n2\nthree\n"), hunks ?? []);
      return edits.every((edit) => edit.path.length > 0);
    } catch (error) {
      return error.code === "invalid_patch";
    }
  };
  await fc.assert(fc.property(fc.nat(PATCH.length), fc.nat(30), fileText, isRead), { seed: 4, numRuns: 3000 });
});

test.each([
  ["prose", "Sign in to continue.\n", /names no changed file/],
  ["an endless header", `diff --git ${"a ".repeat(1e6)}\n`, /names no one file/],
  ["a merge", "diff --cc a.ts\n", /combined diff/],
  ["a patch cut in its header", HEADER, /ends before/],
  ["a patch cut in a hunk", PATCH.slice(0, -10), /cannot be read/],
  ["a folder diff without -N", "Only in new: b.ts\n", /needs -N/],
])("%s is refused", (_, patch, message) => {
  expect(() => parseEdits(patch)).toThrow(message);
});

test.each([
  ["rename from a.ts\nrename to b.ts", { status: "renamed", oldPath: "a.ts", path: "b.ts", hunks: [] }],
  ["copy from a.ts\ncopy to b.ts", { status: "added", path: "b.ts", hunks: null }],
  ["old mode 100644\nnew mode 100755", { status: "modified", modeChanged: true, hunks: [] }],
  ["new file mode 100644", { status: "added", hunks: null }],
  ["Binary files a/a.ts and b/a.ts differ", { status: "modified", hunks: null }],
  ["index 1..2 160000\n@@ -1 +1 @@\n-Subproject commit 1\n+Subproject commit 2", { hunks: null }],
])("an entry with %j", (header, edit) => {
  expect(parseEdits(`diff --git a/a.ts b/a.ts\n${header}\n`)).toMatchObject([edit]);
});

test("spaces after the lines of a patch, or below it, change nothing", () => {
  const [{ path, hunks }] = parseEdits(`${PATCH.replaceAll("\n", " \n")}   \n`);
  expect([path, undoHunks(splitLines("one\n2\nthree\n"), hunks).length]).toEqual(["a.ts", 3]);
});

test("hunks that do not fit the text name the first line that differs", () => {
  expect(undoHunks(splitLines("one\ntwo\nthree\n"), parseEdits(PATCH)[0].hunks)).toBe(2);
});

test("the touched lines are the new ones, and those after a removal", () => {
  const [{ hunks }] = parseEdits(`${HEADER}@@ -1,4 +1,4 @@\n one\n+new\n two\n-gone\n three\n`);
  expect(touchedLines(undoHunks(splitLines("one\nnew\ntwo\nthree\n"), hunks), 4)).toEqual({ lines: [2], cuts: [4] });
});
