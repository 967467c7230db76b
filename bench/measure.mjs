// Runs commands under GNU time, and prints what they cost.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { availableParallelism, cpus, loadavg, tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

const GNU_TIME = process.platform === "darwin" ? "gtime" : "time";

export const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), "test-insight-bench-")));
process.on("exit", () => remove(scratch));

export const remove = (folder) => rmSync(folder, { recursive: true, force: true });

/** Where every tool's per-user cache goes, so that a cold run can start without one. */
export const cacheHome = path.join(scratch, "cache");

const env = {
  ...process.env,
  XDG_CACHE_HOME: cacheHome,
  // Node reads that file as it starts, and no tool here uses the network.
  NODE_EXTRA_CA_CERTS: undefined,
  DO_NOT_TRACK: "1",
  CODEGRAPH_TELEMETRY: "0",
  CODEGRAPH_NO_UPDATE_CHECK: "1",
  CODEGRAPH_NO_DAEMON: "1",
  CODEGRAPH_NO_DOWNLOAD: "1",
  FALLOW_TELEMETRY: "off",
  FALLOW_UPDATE_CHECK: "off",
};

const cli = fileURLToPath(new URL("../scripts/test-insight.mjs", import.meta.url));
export const testInsight = (...args) => [process.execPath, cli, ...args];

/** The cost of these commands, one after another. Memory is the peak of the largest process. */
export function measure(cwd, commands, goodExits = [0]) {
  const usageFile = path.join(scratch, "usage");
  const cost = { wall: 0, cpu: 0, megabytes: 0, stdout: "" };
  for (const command of commands) {
    const started = performance.now();
    const options = { cwd, env, encoding: "utf8", maxBuffer: 2 ** 30, stdio: ["ignore", "pipe", "pipe"] };
    const run = spawnSync(GNU_TIME, ["--quiet", "--format=%U %S %M", `--output=${usageFile}`, ...command], options);
    cost.wall += (performance.now() - started) / 1000;
    if (run.error) throw new Error(`The benchmark needs GNU time as \`${GNU_TIME}\`: ${run.error.message}`);
    if (!goodExits.includes(run.status))
      throw new Error(`${command.join(" ")} ended with ${run.status}:\n${run.stderr}`);
    const [user, system, kilobytes] = readFileSync(usageFile, "utf8").split(" ").map(Number);
    cost.cpu += user + system;
    cost.megabytes = Math.max(cost.megabytes, kilobytes / 1024);
    cost.stdout = run.stdout;
    cost.status = run.status;
  }
  return cost;
}

export function median(costs) {
  const middle = (key) => costs.map((cost) => cost[key]).sort((a, b) => a - b)[costs.length >> 1];
  return { wall: middle("wall"), cpu: middle("cpu"), megabytes: middle("megabytes") };
}

export const COST_COLUMNS = ["Wall", "CPU", "Memory"];
export const costCells = ({ wall, cpu, megabytes }) => [
  `${wall.toFixed(2)} s`,
  `${cpu.toFixed(2)} s`,
  `${megabytes.toFixed(0)} MB`,
];

export const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);

export function printHeader(columns) {
  const machine = `${availableParallelism()} cores of ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}`;
  console.log(`Node ${process.versions.node} on ${process.platform}, ${machine}\n`);
  printRow(columns);
  printRow(columns.map(() => "---"));
}
