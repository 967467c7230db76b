import { cpSync, readdirSync, readFileSync, statSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import path from "node:path";
import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { indexFile } from "../../src/languages/index.js";
import { indexerVersion } from "../../src/project/cache/build-id.js";
import { packEntries, unpackEntries } from "../../src/project/cache/file-format.js";
import { decodeIndex, encodeIndex } from "../../src/project/cache/record.js";
import { discoverProject } from "../../src/project/discover.js";
import { indexProject } from "../../src/project/index-project.js";
import { resolveRequest } from "../../src/request/resolve.js";
import { makeFolder, projectRoot, writeFiles } from "../helpers/repo.js";

const FILES = {
  "src/tax.ts": "export const tax = (net: number, rate = 20) => net * rate;\n",
  "ship.py": "@cached\ndef ship(kilos):\n    return kilos * 3\n",
  "bay.go": "package bay\n\nfunc (b Bay) Fits(n int) bool { return n < 4 }\n",
};

async function index(repoPath, options) {
  const request = await resolveRequest({ repoPath, ...options });
  const indexed = await indexProject(await discoverProject(request, () => {}), request, () => {});
  await indexed.save();
  return indexed;
}

/** A project whose cache has been written, at a time when its files are old enough for their stamps to count. */
async function cachedProject() {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  onTestFinished(() => void vi.useRealTimers());
  const root = makeFolder(FILES);
  const cacheDir = path.join(makeFolder(), "cache");
  await index(root, { cacheDir });
  /** How many files a run parses. Its indexes must be those of a run without a cache. */
  const parsedBy = async (folder = root) => {
    const { indexes, parsed } = await index(folder, { cacheDir });
    expect(indexes).toEqual((await index(folder, { cache: false })).indexes);
    return parsed;
  };
  return { root, cacheDir, file: path.join(cacheDir, readdirSync(cacheDir)[0]), parsedBy };
}

test("a record gives back the whole index", async () => {
  const shop = path.join(projectRoot, "fixtures/shop");
  const names = readdirSync(shop, { recursive: true }).filter((name) => /\.(ts|py|go)$/.test(name));
  expect(names.length).toBeGreaterThan(5);
  for (const name of names) {
    const original = await indexFile(name, readFileSync(path.join(shop, name), "utf8"));
    expect(decodeIndex(encodeIndex(original))).toEqual(original);
  }
});

test("a warm run parses only what changed", async () => {
  const { root, parsedBy } = await cachedProject();
  expect(await parsedBy()).toBe(0);
  writeFiles(root, { "ship.py": "def ship():\n    pass\n", "bay.go": null, "src/tax.ts": FILES["src/tax.ts"] });
  expect([await parsedBy(), await parsedBy()]).toEqual([1, 0]);
});

test("an edit that keeps size and modification time is seen", async () => {
  const { root, parsedBy } = await cachedProject();
  const file = path.join(root, "ship.py");
  utimesSync(file, 1e9, 1e9);
  writeFiles(root, { "new.py": "" });
  expect(await parsedBy()).toBe(1);
  // The clock of some file systems moves only every few milliseconds.
  await new Promise((resolve) => setTimeout(resolve, 50));
  writeFileSync(file, FILES["ship.py"].replace("3", "4"));
  utimesSync(file, 1e9, 1e9);
  expect(await parsedBy()).toBe(1);
});

test("damage anywhere in the file changes no result, and is mended", async () => {
  const { file, parsedBy } = await cachedProject();
  const survives = async (place, mask, isCut) => {
    const bytes = readFileSync(file);
    const at = place % bytes.length;
    bytes[at] ^= mask;
    if (isCut) truncateSync(file, at);
    else writeFileSync(file, bytes);
    expect(await parsedBy()).toBeGreaterThan(0);
    expect(await parsedBy()).toBe(0);
  };
  const damage = fc.property(fc.nat(), fc.integer({ min: 1, max: 255 }), fc.boolean(), survives);
  await fc.assert(damage, { seed: 5, numRuns: 40 });
});

test("what a killed run left half written is ignored, and later removed", async () => {
  const { root, cacheDir, file, parsedBy } = await cachedProject();
  const leftover = `${file}.0a-1b.tmp`;
  writeFileSync(leftover, readFileSync(file).subarray(0, 100));
  expect(await parsedBy()).toBe(0);
  utimesSync(leftover, 1e9, 1e9);
  writeFiles(root, { "new.py": "" });
  await parsedBy();
  expect(readdirSync(cacheDir)).toEqual([path.basename(file)]);
});

test("runs at the same time leave one whole file", async () => {
  const { root, cacheDir, parsedBy } = await cachedProject();
  writeFiles(root, { "new.py": "" });
  const runs = await Promise.all([1, 2, 3, 4].map(() => index(root, { cacheDir })));
  for (const { indexes } of runs) expect(indexes).toEqual(runs[0].indexes);
  expect([await parsedBy(), readdirSync(cacheDir).length]).toEqual([0, 1]);
});

test("what another version wrote is not used", async () => {
  const { file, parsedBy } = await cachedProject();
  const entries = unpackEntries(indexerVersion(), readFileSync(file));
  expect(entries.size).toBe(3);
  writeFileSync(file, Buffer.concat(packEntries("another", entries)));
  expect(await parsedBy()).toBe(3);
});

test("a fresh checkout under another path reuses all that has the same content", async () => {
  const { root, parsedBy } = await cachedProject();
  const checkout = makeFolder();
  cpSync(root, checkout, { recursive: true });
  writeFiles(checkout, { "ship.py": FILES["ship.py"].replace("3", "4") });
  expect(await parsedBy(checkout)).toBe(1);
});

test("old and surplus projects are dropped, and the user's own files are not", async () => {
  const { root, cacheDir, file, parsedBy } = await cachedProject();
  const others = Array.from({ length: 100 }, (_, at) => [`other${at}.test-insight-index`, "x"]);
  writeFiles(cacheDir, { "notes.txt": "mine", "old.test-insight-index": "x" });
  for (const name of ["notes.txt", "old.test-insight-index"]) utimesSync(path.join(cacheDir, name), 1e9, 1e9);
  writeFiles(root, { "one.py": "" });
  await parsedBy();
  expect(readdirSync(cacheDir).sort()).toEqual(["notes.txt", path.basename(file)]);

  writeFiles(cacheDir, Object.fromEntries(others));
  writeFiles(root, { "two.py": "" });
  await parsedBy();
  expect(readdirSync(cacheDir).length).toBeLessThanOrEqual(66);
  expect(await parsedBy()).toBe(0);
});

test("a cache folder that cannot be made is no error", async () => {
  const root = makeFolder(FILES);
  const blocked = path.join(makeFolder({ file: "" }), "file/cache");
  expect((await index(root, { cacheDir: blocked })).parsed).toBe(3);
});

test.skipIf(process.platform === "win32")("only its user can read it", async () => {
  const { cacheDir, file } = await cachedProject();
  expect([statSync(cacheDir).mode & 0o777, statSync(file).mode & 0o777]).toEqual([0o700, 0o600]);
});
