import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, test, vi } from "vitest";
import { git, makeFolder, plainEnv, projectRoot, runCli } from "../helpers/repo.js";
import { makeSample, python, SAMPLES } from "../helpers/runners.js";
import { hasTool } from "../helpers/tools.js";

const TEST = "test/a.test.js";
const cli = path.join(projectRoot, "scripts/test-insight.mjs");
const ARGS = ["run", "--mode", "change", "--format", "json", "--output", "-"];
const isPosix = process.platform !== "win32";

function marking(files = {}) {
  const mark = path.join(makeFolder(), "mark");
  const root = makeSample(
    "node:test",
    "same",
    { [TEST]: { before: SAMPLES["node:test"].append(mark, "ran") } },
    { files },
  );
  return { root, hasRun: () => existsSync(mark) };
}

describe("consent", () => {
  test("without a terminal or --yes it shows the commands, runs nothing and exits 2", () => {
    const { root, hasRun } = marking();
    const { status, stdout, stderr } = runCli(root, ARGS, { input: "y\n" });
    expect([status, stdout, hasRun()]).toEqual([2, "", false]);
    expect(stderr).toMatch(/\$ .*node --test .* test\/a\.test\.js\n.*Add --yes/);
  });

  test("the repository's config cannot give it", () => {
    const { root, hasRun } = marking({ "test-insight.config.json": '{ "yes": true }' });
    expect([runCli(root, ARGS).status, hasRun()]).toEqual([2, false]);
  });

  test.runIf(isPosix && hasTool(python, "-c", "import pty"))("on a terminal it asks, and only yes runs them", () => {
    const { root, hasRun } = marking();
    const onTerminal = "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))";
    const answering = (input) =>
      spawnSync(python, ["-c", onTerminal, process.execPath, cli, ...ARGS], { cwd: root, env: plainEnv, input }).status;
    expect([answering("\n"), hasRun()]).toEqual([2, false]);
    expect([answering("y\n"), hasRun()]).toEqual([0, true]);
  });
});

test("exit 0 is a go, and the report records the commit", () => {
  const { root } = marking();
  const { status, stdout } = runCli(root, [...ARGS, "--yes"]);
  expect(status).toBe(0);
  expect(JSON.parse(stdout).run).toMatchObject({ outcome: "PASS", commit: git(root, "rev-parse", "HEAD").trim() });
});

test("exit 1 is a no-go, and the summary names the failure", () => {
  const root = makeSample("node:test", "broken", { [TEST]: {} });
  const { status, stdout } = runCli(root, ["run", "--mode", "change", "--format", "text", "--yes"]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/FAIL_PRODUCT.*adds the tax.*src\/tax\.js:tax/s);
});

test.each([
  [["run", "--time-limit", "0"], "whole number of seconds"],
  [["run", "--profile", "all"], "smoke, regression, release"],
  [["--base", "main", "run"], "--base must come after the word run"],
])("%j is refused", (args, message) => {
  expect(runCli(makeFolder(), args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

describe.runIf(isPosix && hasTool("ps", "-p", `${process.pid}`))("no process is left", () => {
  /** A test that starts two servers that ignore SIGTERM, one in a process group of its own, and then hangs or ends. */
  function withServers(ending) {
    const file = path.join(makeFolder(), "pids");
    const before = `
      const code = "process.on('SIGTERM', () => {}); setTimeout(() => {}, 100000)";
      const start = (detached) => require("node:child_process").spawn(process.execPath, ["-e", code], { detached, stdio: "ignore" });
      const servers = [start(false), start(${ending === "hang"})];
      for (const server of servers) server.unref();
      fs.writeFileSync(${JSON.stringify(file)}, JSON.stringify([process.pid, ...servers.map((one) => one.pid)]));
      ${ending === "hang" ? "for (const end = Date.now() + 100000; Date.now() < end; ) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);" : ""}`;
    // A process that has ended stays listed until someone collects it.
    const isAlive = (pid) =>
      /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", `${pid}`], { encoding: "utf8" }).stdout);
    const alive = () => JSON.parse(readFileSync(file, "utf8")).filter(isAlive);
    return { root: makeSample("node:test", "same", { [TEST]: { before } }), alive };
  }

  test("after the time limit", async () => {
    const { root, alive } = withServers("hang");
    const { status, stdout } = runCli(root, [...ARGS, "--yes", "--skip-coverage", "--time-limit", "8"]);
    expect([status, JSON.parse(stdout).run.outcome]).toEqual([1, "ABORTED_SAFETY"]);
    await expect.poll(alive, { timeout: 10_000 }).toEqual([]);
  });

  test("after Ctrl-C, which still gives a report", async () => {
    const { root, alive } = withServers("hang");
    const child = spawn(process.execPath, [cli, ...ARGS, "--yes"], {
      cwd: root,
      env: plainEnv,
      stdio: ["ignore", "pipe", "ignore"],
    });
    await vi.waitFor(() => expect(alive()).toHaveLength(3), { timeout: 60_000, interval: 300 });
    child.kill("SIGINT");
    const [stdout, [status]] = await Promise.all([text(child.stdout), once(child, "exit")]);
    expect([status, JSON.parse(stdout).run.recommendation.reasons[0]]).toEqual([1, "The run was interrupted."]);
    await expect.poll(alive, { timeout: 10_000 }).toEqual([]);
  });

  test("after a run that passed", async () => {
    const { root, alive } = withServers("end");
    expect(runCli(root, [...ARGS, "--yes"]).status).toBe(0);
    await expect.poll(alive, { timeout: 10_000 }).toEqual([]);
  });
});
