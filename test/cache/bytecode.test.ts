import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { loadBytecode, saveBytecode } from "../../src/project/cache/bytecode.js";
import { makeFolder } from "../helpers/repo.js";

const source = Buffer.from("(() => 41)()");

function saved() {
  const file = path.join(makeFolder(), "cache/a.bytecode");
  saveBytecode("a.js", source, file);
  return file;
}

test("saved bytecode runs", () => {
  expect(loadBytecode("a.js", source, ["missing", saved()]).runInThisContext()).toBe(41);
});

test("it is not used for another source of the same length", () => {
  expect(loadBytecode("a.js", Buffer.from("(() => 42)()"), [saved()])).toBeUndefined();
});

test("it is not used when it is damaged or cut short", () => {
  const file = saved();
  const bytes = readFileSync(file);
  for (const damaged of [bytes.with(-20, ~bytes.at(-20)), bytes.subarray(0, -8), ""]) {
    writeFileSync(file, damaged);
    expect(loadBytecode("a.js", source, [file])).toBeUndefined();
  }
});
