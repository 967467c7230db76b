import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { analyze, render } from "../../src/index.js";
import { git, projectRoot, runCli } from "../helpers/repo.js";
import { makeShop, taxEdit } from "../helpers/shop.js";

it("gives the same tests for each of the three channels as the command does", async () => {
  const repoPath = makeShop(taxEdit);
  const expected = runCli(repoPath, ["--working-tree", "--format", "tests"]).stdout.split("\n").sort();
  expect(expected).toContain("test/tax.test.ts");
  const channels = [
    { diffText: git(repoPath, "diff") },
    { statusText: git(repoPath, "status", "--porcelain") },
    { changedFiles: ["src/tax.ts"] },
  ];
  for (const channel of channels) {
    const list = await render(await analyze({ repoPath, ...channel }), "tests");
    expect(list.split("\n").sort()).toEqual(expected);
  }
});

it("tells of its stages, and stops when it is cancelled", async () => {
  const [controller, stages] = [new AbortController(), new Set()];
  const onProgress = (stage) => stages.add(stage).has("link") && controller.abort();
  await expect(analyze({ repoPath: makeShop(), signal: controller.signal, onProgress })).rejects.toMatchObject({
    name: "AbortError",
  });
  expect([...stages]).toEqual(["discover", "index", "link"]);
});

it("prints nothing, starts no process, and leaves the repository as it was", () => {
  const shop = makeShop(taxEdit);
  const script = `import { ChildProcess } from "node:child_process";
    process.binding("spawn_sync").spawn = ChildProcess.prototype.spawn = () => process.exit(9);
    const { analyze } = await import("test-insight/core");
    await analyze({ repoPath: process.argv[1], changedFiles: ["src/refund.ts"], generateDrafts: true });`;
  expect(
    execFileSync(process.execPath, ["--input-type=module", "--eval", script, shop], { cwd: projectRoot }),
  ).toHaveLength(0);
  expect(git(shop, "status", "--short", "--ignored")).toBe(" M src/tax.ts\n!! node_modules\n");
});
