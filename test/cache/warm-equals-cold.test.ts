import { existsSync, renameSync, utimesSync } from "node:fs";
import path from "node:path";
import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { projectOf } from "../../bench/generate.mjs";
import { analyze } from "../../src/analyze.js";
import { git, makeFolder, makeRepo, runCli, writeFiles } from "../helpers/repo.js";

const withoutTiming = (report) => ({ ...report, timing: null });

test("after random edits, a warm report equals a cold one", async () => {
  const files = projectOf(24);
  const names = Object.keys(files);
  const name = fc.constantFrom(...names);
  const write = (root, file, text) => {
    writeFiles(root, { [file]: text });
    utimesSync(path.join(root, file), 1e9, 1e9);
  };
  const move = (root, from, to) =>
    existsSync(path.join(root, from)) && renameSync(path.join(root, from), path.join(root, to));
  const kinds = {
    "another digit": (root, file, _, n) => write(root, file, files[file].replace(/(?<=[a-z])\d(?=\()/g, n % 6)),
    "another's text": (root, file, other) => write(root, file, files[other]),
    cut: (root, file, _, n) => write(root, file, files[file].slice(0, n)),
    restore: (root, file) => write(root, file, files[file]),
    move,
    delete: (root, file) => move(root, file, "bin"),
  };
  const edit = fc.tuple(fc.constantFrom(...Object.keys(kinds)), name, name, fc.nat(200));

  // From a later time every stamp looks settled, so each one is trusted.
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 600_000 });
  onTestFinished(() => void vi.useRealTimers());
  const staysEqual = async (edits) => {
    const options = { repoPath: makeFolder(files), cacheDir: makeFolder(), maxTargets: 0 };
    await analyze(options);
    for (const [kind, file, ...rest] of edits) {
      await new Promise((resolve) => setTimeout(resolve, 20));
      kinds[kind](options.repoPath, file, ...rest);
      for (const mode of [{}, { changedFiles: [file] }]) {
        const warm = await analyze({ ...options, ...mode });
        expect(warm.timing.files_parsed).toBeLessThanOrEqual(1);
        expect(withoutTiming(warm)).toEqual(withoutTiming(await analyze({ ...options, ...mode, cache: false })));
      }
    }
  };
  await fc.assert(fc.property(fc.array(edit, { minLength: 5, maxLength: 5 }), staysEqual), {
    seed: 6,
    numRuns: 8,
  });
});

test("the built command's worker threads give the report of a single thread", async () => {
  const padded = Object.entries(projectOf(120)).map(([name, text]) => [
    name,
    /\d/.test(name) ? text + " ".repeat(60_000) : text,
  ]);
  // Deep enough to overflow the main thread's stack, and not a worker's.
  const deep = Array.from({ length: 20 }, (_, at) => [
    `deep${at}.${at % 2 ? "py" : "js"}`,
    `a = b${" + b".repeat(4000)}\n`,
  ]);
  const repoPath = makeFolder(Object.fromEntries([...padded, ...deep]));
  const { stdout } = runCli(repoPath, ["--format", "json", "--output", "-", "--no-cache"]);
  const single = await analyze({ repoPath, cache: false });
  expect(single.summary.targets).toBeGreaterThan(250);
  expect(withoutTiming(JSON.parse(stdout))).toEqual(withoutTiming(single));
});

test("so does the thread that only parses Python and Go", async () => {
  const body = (line) => line.repeat(12_000 / line.length);
  const files = Array.from({ length: 30 }, (_, at) => [
    [`m${at}.py`, `def f${at}(a):\n${body("    a = g(a, 'é')\n")}${at === 7 ? "def (:\n" : ""}`],
    [`m${at}.go`, `package shop\n\nfunc F${at}(a int) {\n${body("\ta = g(a, 1)\n")}}\n`],
  ]).flat();
  const others = { "deep.py": `a = b${" + b".repeat(4000)}\n`, "a.js": "export function a() {}\n" };
  const repoPath = makeFolder({ ...Object.fromEntries(files), ...others });
  const { stdout } = runCli(repoPath, ["--format", "json", "--output", "-", "--no-cache", "--max-targets", "3"]);
  const single = await analyze({ repoPath, cache: false, maxTargets: 3 });
  expect(single.summary.targets).toBeGreaterThan(60);
  expect(withoutTiming(JSON.parse(stdout))).toEqual(withoutTiming(single));
});

test("a change is compared with its own earlier version, whichever the cache has seen", async () => {
  const source = (tax, fee) => `export const tax = () => ${tax};\nexport const fee = () => ${fee};\n`;
  const repoPath = makeRepo({ "a.js": source(1, 1) });
  const cacheDir = makeFolder();
  const modifiedAfter = async (text) => {
    writeFiles(repoPath, { "a.js": text });
    const { targets } = await analyze({ repoPath, cacheDir, diffText: git(repoPath, "diff") });
    return targets.filter(({ change }) => change === "modified").map(({ symbol }) => symbol);
  };
  await analyze({ repoPath, cacheDir });
  expect(await modifiedAfter(source(2, 1))).toEqual(["tax"]);
  expect(await modifiedAfter(source(3, 1))).toEqual(["tax"]);
  git(repoPath, "commit", "--all", "--message=tax");
  expect(await modifiedAfter(source(3, 2))).toEqual(["fee"]);
});
