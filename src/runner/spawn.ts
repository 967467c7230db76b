import type { Readable } from "node:stream";
import { spawn } from "cross-spawn";
import { endProcessTree } from "./process-tree.js";
import type { Executor, ProcessResult } from "./types.js";

/** Something that left the process group may hold the pipes open for ever. */
const DRAIN_MS = 1000;

/** Starts processes on this machine, without a shell. `interrupt` stops the one that runs. */
export function localExecutor(interrupt: AbortSignal): Executor {
  return async ({ cwd, argv: [program, ...args], env, timeoutMs, maxOutputBytes }) => {
    if (interrupt.aborted) return { exitCode: null, stdout: "", stderr: "", stopped: "interrupt" };
    const child = spawn(program, args, {
      cwd,
      env: { ...process.env, PWD: cwd, ...env },
      stdio: ["ignore", "pipe", "pipe"],
      // A group of its own lets us end all that it starts. On Windows the flag would open a console.
      detached: process.platform !== "win32",
      windowsHide: true,
    });
    const [stdout, stderr] = [child.stdout, child.stderr].map((stream) => keepEnd(stream, maxOutputBytes));
    const closed = new Promise((resolve) => child.once("close", resolve));

    let release = (): void => {};
    const ending = await new Promise<Pick<ProcessResult, "exitCode" | "stopped">>((resolve) => {
      const onInterrupt = (): void => resolve({ exitCode: null, stopped: "interrupt" });
      const timer = setTimeout(() => resolve({ exitCode: null, stopped: "time_limit" }), timeoutMs);
      interrupt.addEventListener("abort", onInterrupt);
      child.on("error", () => resolve({ exitCode: 127 }));
      child.once("exit", (exitCode) => resolve({ exitCode }));
      release = () => {
        clearTimeout(timer);
        interrupt.removeEventListener("abort", onInterrupt);
      };
    });
    release();
    if (child.pid !== undefined) await endProcessTree(child.pid, ending.stopped !== undefined);

    const drain = setTimeout(() => {
      child.stdout?.destroy();
      child.stderr?.destroy();
    }, DRAIN_MS);
    await closed;
    clearTimeout(drain);
    return { ...ending, stdout: stdout(), stderr: stderr() };
  };
}

function keepEnd(stream: Readable | null, maxBytes: number): () => string {
  let [older, newer, size]: [Buffer[], Buffer[], number] = [[], [], 0];
  stream?.on("data", (chunk: Buffer) => {
    if (size >= maxBytes) [older, newer, size] = [newer, [], 0];
    newer.push(chunk);
    size += chunk.length;
  });
  return () => Buffer.concat(older.concat(newer)).subarray(-maxBytes).toString();
}
