import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import path from "node:path";
import { userEnv } from "../helpers/package.js";
import { projectRoot, writeFiles } from "../helpers/repo.js";
import { hasTool } from "../helpers/tools.js";

// .ci/run installs the host and its pnpm.
const hostFolder = process.env.DSH_HOST ?? path.join(projectRoot, ".ci/tools/dsh");
const node = process.execPath;
const bin = path.join(hostFolder, "node_modules/@deepseek-ai/dsh/lib/bin.js");

export const hasHost = hasTool(node, bin, "--version");

/** Where it can be had, a turn runs in a network with nothing but loopback. */
const OFFLINE = ["unshare", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
const offline = spawnSync(OFFLINE[0], [...OFFLINE.slice(1), "true"]).status === 0 ? OFFLINE : [];

/** The real host, with all its state in `folder`. */
export function makeHost(folder) {
  for (const name of ["home", "tmp"]) mkdirSync(path.join(folder, name), { recursive: true });
  const env = {
    ...userEnv,
    PATH: [path.dirname(node), path.join(hostFolder, "pnpm/node_modules/.bin"), userEnv.PATH].join(path.delimiter),
    DSH_HOME: path.join(folder, "dsh"),
    DSH_AGENTS_HOME: path.join(folder, "agents"),
    DSH_TELEMETRY_DISABLED: "1",
    TMPDIR: path.join(folder, "tmp"),
  };
  const add = (spec) =>
    execFileSync(node, [bin, "plugin", "--profile", "headless", "add", spec], { cwd: folder, env, stdio: "pipe" });

  return {
    add,

    /** A plugin that plays the user: with ANSWER set, it notes each question in QUESTIONS and gives that answer. */
    addUser() {
      const manifest = { name: "scripted-user", version: "1.0.0", type: "module", main: "index.js" };
      writeFiles(path.join(folder, "user"), {
        "package.json": JSON.stringify({ ...manifest, dsh: { bundle: { patch: "./patch.yml" } } }),
        "patch.yml": "- insert:\n    - id: scripted-user\n      name: scripted-user\n",
        "index.js": `import { appendFileSync } from "node:fs";
          export function apply(ctx) {
            ctx.on("approval/request", async (request, next) => {
              if (!process.env.ANSWER) return next();
              appendFileSync(process.env.QUESTIONS, request.reason);
              return process.env.ANSWER;
            });
          }`,
      });
      add("file:./user");
    },

    /** The model makes these `[tool, arguments]` calls in turn. `results` has what it saw of each. */
    turn(workspace, calls, variables = {}) {
      const driver = path.join(projectRoot, "test/plugin/drive-turn.mjs");
      const [command, ...args] = [...offline, node, driver, bin, JSON.stringify(calls)];
      const options = {
        cwd: workspace,
        env: { ...env, HOME: path.join(folder, "home"), ...variables },
        maxBuffer: 2 ** 26,
      };
      const turn = JSON.parse(execFileSync(command, args, options));
      if (turn.exitCode !== 0 || turn.results.length !== calls.length)
        throw new Error(`The turn failed: ${turn.stderr}`);
      return turn;
    },
  };
}
