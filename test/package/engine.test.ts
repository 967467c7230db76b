import { spawnSync } from "node:child_process";
import path from "node:path";
import { expect, test } from "vitest";
import { makeFolder, plainEnv, projectRoot } from "../helpers/repo.js";
import { hasTool } from "../helpers/tools.js";

const node22 = process.env.NODE_22 ?? "node22";

test.runIf(hasTool(node22, "--version"))("an older Node is named as the cause", () => {
  const cli = path.join(projectRoot, "scripts/test-insight.mjs");
  const options = { cwd: makeFolder({ "tax.js": "export function rate() {}" }), env: plainEnv, encoding: "utf8" };
  const { status, stderr } = spawnSync(node22, [cli, "--no-cache"], options);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/needs Node 26 or later, and this is v22\./)]);
});
