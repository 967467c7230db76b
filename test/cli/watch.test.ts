import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it, onTestFinished } from "vitest";
import { git, plainEnv, projectRoot, writeFiles } from "../helpers/repo.js";
import { makeShop, taxEdit } from "../helpers/shop.js";

it("prints the summary again after a save, a new folder, a broken config and a commit, and is idle between", async () => {
  const shop = makeShop();
  const args = [path.join(projectRoot, "scripts/test-insight.mjs"), shop, "--watch", "--working-tree"];
  const child = spawn(process.execPath, [...args, "--cache-dir", path.join(shop, "node_cache")], { env: plainEnv });
  const exited = once(child, "exit");
  onTestFinished(async () => void (child.kill() && (await exited)));
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  async function after(act, pattern) {
    output = "";
    act();
    await expect.poll(() => output, { timeout: 30_000 }).toMatch(pattern);
  }

  await after(() => {}, /Nothing has changed.*Watching/s);
  await after(() => writeFiles(shop, taxEdit), /test\/tax\.test\.ts.*Watching/s);
  await after(() => mkdirSync(path.join(shop, "src/promo")), /Watching/);
  await after(() => writeFiles(shop, { "src/promo/gift.ts": "export const wrap = (n) => n + 1;\n" }), /gift\.ts:wrap/);
  await after(() => writeFiles(shop, { "test-insight.config.json": "{" }), /Invalid config file/);
  await after(() => writeFiles(shop, { "test-insight.config.json": null }), /gift\.ts:wrap/);
  await after(() => git(shop, "add", "src") + git(shop, "commit", "--message=done"), /Nothing has changed.*Watching/s);

  await sleep(1500);
  output = "";
  await sleep(1000);
  expect(output).toBe("");
});
