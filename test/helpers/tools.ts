import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";

const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
export const chromiumPath = process.env.CHROMIUM ?? onPath.find(existsSync) ?? "chromium";

/** Whether this command succeeds here. A missing tool skips tests loudly on a user's machine, and fails in CI. */
export function hasTool(command, ...args) {
  if (spawnSync(command, args, { stdio: "ignore" }).status === 0) return true;
  const message = `\`${[command, ...args].join(" ")}\` does not work on this machine`;
  if (process.env.CI) throw new Error(`${message}, and CI must not skip tests`);
  console.warn(`SKIPPING tests: ${message}`);
  return false;
}
