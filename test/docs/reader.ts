import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { userEnv } from "../helpers/package.js";
import { git, makeFolder, projectRoot, writeFiles } from "../helpers/repo.js";
import { makeShop } from "../helpers/shop.js";

// A verdict is no failure of the command that gave it.
const STOP_AT_A_FAULT = `set -o pipefail
trap 'code=$?; [[ $code = 1 && $BASH_COMMAND =~ --fail-on|--strict|test-insight\\ run ]] ||
  { echo "exit $code: $BASH_COMMAND" >&2; exit 1; }' ERR`;

/** Runs these lines as a reader would paste them, and gives what they print. */
export function paste(lines, cwd, env = userEnv) {
  const options = { cwd, env, encoding: "utf8", maxBuffer: 2 ** 28, stdio: ["ignore", "pipe", "pipe"] };
  const { status, stdout, stderr } = spawnSync("bash", ["-c", `${STOP_AT_A_FAULT}\n${lines}\ntrue`], options);
  if (status !== 0) throw new Error(`${stdout.slice(-2000)}\n${stderr.slice(-2000)}`);
  return stdout;
}

/** The sample shop with an edit that its tests reach and pass, where the package is installed and on PATH. */
export function makeReadersShop() {
  const top = makeFolder();
  const bin = path.join(top, "node_modules/.bin");
  mkdirSync(bin, { recursive: true });
  symlinkSync(projectRoot, path.join(top, "node_modules/test-insight"));
  symlinkSync(path.join(projectRoot, "scripts/test-insight.mjs"), path.join(bin, "test-insight"));

  const shop = makeShop({}, path.join(top, "shop"));
  git(shop, "update-ref", "refs/remotes/origin/main", "main");
  const tax = readFileSync(path.join(shop, "src/tax.ts"), "utf8");
  writeFiles(shop, { "src/tax.ts": tax.replace("return 0;", "return 8;") });
  return { shop, env: { ...userEnv, PATH: `${bin}:${userEnv.PATH}`, npm_config_offline: "true" } };
}
