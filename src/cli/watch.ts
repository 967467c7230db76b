import { existsSync, type FSWatcher, lstatSync, watch } from "node:fs";
import path from "node:path";
import { InputError } from "../errors.js";
import { discoverProject } from "../project/discover.js";
import { findGitTop, isInside, resolveRoot } from "../request/paths.js";
import { resolveRequest } from "../request/resolve.js";
import type { AnalyzeOptions } from "../request/types.js";
import { analyzeWithProgress, deliver, prepareJob } from "./analyze-command.js";
import type { AnalysisFlags } from "./flags.js";
import { print, printError } from "./terminal.js";

/** An editor saves in several steps, and a checkout touches many files. */
const SETTLE_MS = 80;
const NOISE = /^(\.git|node_modules|__pycache__|\.pytest_cache|\.DS_Store|4913|\.#.*)$|(\.sw[a-p]|~|\.log)$/;
const CLEAR_SCREEN = "\u001b[2J\u001b[H";

/** Prints the text summary, and again after each save, until the process is stopped. */
export async function watchCommand(repo: string, given: AnalysisFlags): Promise<void> {
  refuseOutputs(given);
  const flags: AnalysisFlags = { ...given, format: ["text"] };
  const watcher = new Watcher(resolveRoot(repo));
  try {
    for (let isFirst = true; ; isFirst = false) {
      try {
        const job = await prepareJob(repo, flags);
        // Later runs print first: the folders that matter are watched by then.
        if (isFirst) await watcher.follow(job.options);
        const report = await analyzeWithProgress(job.options);
        if (process.stdout.isTTY && !isFirst) await print(CLEAR_SCREEN);
        await deliver(report, job);
        if (!isFirst) await watcher.follow(job.options);
      } catch (error) {
        // A later error may be a half-saved config file, which the next save mends.
        if (isFirst) throw error;
        await printError(error);
      }
      if (!(await print("\nWatching for changes. Ctrl-C stops.\n\n"))) return;
      await watcher.nextChange();
    }
  } finally {
    watcher.close();
  }
}

function refuseOutputs({ format, output, generateDrafts, diff, head }: AnalysisFlags): void {
  if (output || generateDrafts || format?.some((name) => name !== "text")) {
    const cure = "Leave out --format, --output and --generate-drafts.";
    throw new InputError("conflicting_inputs", `--watch prints the text summary and writes no file. ${cure}`);
  }
  if (diff || head) {
    const cure = "Use --working-tree, or --base alone.";
    throw new InputError(
      "conflicting_inputs",
      `--watch follows your edits, but --diff and --head fix the files. ${cure}`,
    );
  }
}

/** Watches the project's folders one by one: a recursive watch would, on Linux, walk all of node_modules. */
class Watcher {
  private readonly watchers = new Map<string, FSWatcher>();
  private cacheDir: string | null = null;
  private timer: NodeJS.Timeout | undefined;
  private changed = false;
  private wake = (): void => {};

  constructor(private readonly root: string) {}

  async follow(options: AnalyzeOptions): Promise<void> {
    const request = await resolveRequest(options);
    this.cacheDir = request.cacheDir;
    const { files } = await discoverProject(request, () => {});
    const folders = new Set([this.root, ...files.map((file) => path.join(this.root, path.dirname(file.path)))]);
    for (const folder of folders) if (folder !== this.root) folders.add(path.dirname(folder));
    for (const folder of folders) this.add(folder);

    const inputs = [...request.coverage, ...request.results, ...(request.baseline ? [request.baseline] : [])];
    for (const input of inputs) this.add(path.dirname(input));
    // A commit changes what the working tree differs from. Git notes each one in logs/HEAD.
    if (request.mode === "change") this.add(path.join(findGitTop(this.root) ?? this.root, ".git", "logs"));
  }

  /** Resolves at once if something was saved during the last run. */
  async nextChange(): Promise<void> {
    if (!this.changed) await new Promise<void>((resolve) => (this.wake = resolve));
    this.changed = false;
  }

  close(): void {
    clearTimeout(this.timer);
    for (const folder of this.watchers.keys()) this.remove(folder);
  }

  private add(folder: string): void {
    if (this.watchers.has(folder) || !existsSync(folder)) return;
    try {
      const watcher = watch(folder, (event, name) => this.notice(path.join(folder, name ?? ""), event === "rename"));
      this.watchers.set(folder, watcher);
      watcher.on("error", () => this.remove(folder));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code !== "ENOSPC" && code !== "EMFILE") return;
      const cure = "Raise the system's limit on watched files, or leave folders out with --exclude-dirs.";
      throw new InputError("watch_failed", `The system lets us watch no more folders. ${cure}`);
    }
  }

  private remove(folder: string): void {
    this.watchers.get(folder)?.close();
    this.watchers.delete(folder);
  }

  private notice(file: string, cameOrWent: boolean): void {
    if (NOISE.test(path.basename(file)) || (this.cacheDir && isInside(this.cacheDir, file))) return;
    if (cameOrWent) {
      // A folder made anew needs a new watch, and so does an empty one, which the next run would not find.
      for (const folder of this.watchers.keys())
        if (`${folder}${path.sep}`.startsWith(file + path.sep)) this.remove(folder);
      try {
        if (lstatSync(file).isDirectory()) this.add(file);
      } catch {
        // It went.
      }
    }
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.changed = true;
      this.wake();
    }, SETTLE_MS);
  }
}
