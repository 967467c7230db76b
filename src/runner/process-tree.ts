import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** The time that a runner gets to close its browsers and servers. */
const GRACE_MS = 2000;
const POLL_MS = 50;

/** Ends the process group of `pid`, and if that process still runs, also its descendants in other groups. */
export async function endProcessTree(pid: number, isRunning: boolean): Promise<void> {
  if (process.platform === "win32") {
    if (isRunning) spawnSync("taskkill", ["/pid", `${pid}`, "/T", "/F"], { windowsHide: true });
    return;
  }
  if (!isRunning) return void send(-pid, "SIGKILL");
  // A descendant may lead a group of its own.
  const targets = descendantsOf(pid).flatMap((one) => [one, -one]);
  for (const target of targets) send(target, "SIGTERM");
  for (let waited = 0; waited < GRACE_MS && targets.some((target) => send(target, 0)); waited += POLL_MS) {
    await sleep(POLL_MS);
  }
  for (const target of targets) send(target, "SIGKILL");
}

/** False if there is no such process or group. */
function send(target: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(target, signal);
  } catch {
    return false;
  }
}

function descendantsOf(pid: number): number[] {
  const children = Map.groupBy(processTable(), ([, parent]) => parent);
  const found = new Set([pid]);
  for (const one of found) for (const [child] of children.get(one) ?? []) found.add(child);
  return [...found];
}

/** The id of each process, and of its parent. Linux containers often have no `ps`. */
function processTable(): number[][] {
  if (process.platform !== "linux") {
    const lines = spawnSync("ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" }).stdout?.split("\n") ?? [];
    return lines.map((line) => line.trim().split(/\s+/).map(Number));
  }
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .flatMap((name) => {
      try {
        return [[Number(name), Number(/^.*\) \S (\d+)/s.exec(readFileSync(`/proc/${name}/stat`, "utf8"))?.[1])]];
      } catch {
        // It has ended since the folder was listed.
        return [];
      }
    });
}
