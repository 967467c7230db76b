import { attempt } from "../io/attempt.js";
import { assertSafePath } from "../io/safe-path.js";
import type { OutputFile, WriteResult, Writer } from "../io/writer.js";
import { relativeTo } from "../request/paths.js";
import type { Call } from "./call.js";
import type { FileTarget, WriteIntent } from "./host.js";

const CREATE: WriteIntent = { kind: "createIfAbsent" };

const CURES: Record<string, string> = {
  FS_NOT_OBSERVED: "It was not retried. Choose another output, or read the file first if the user wants it replaced.",
  FS_STALE_VERSION: "It was not retried. Read the file again, or choose another output.",
  FS_SANDBOX_DENIED: "This session may not write there. Tell the user, and go on without writing.",
};

interface PendingWrite {
  file: OutputFile;
  target: FileTarget;
  intent: WriteIntent;
  /** The file exists, and this write may only create one. */
  clashes: boolean;
}

/** Writes as the host's own `write` tool does, so that its sandbox and its read-before-replace rule both apply. */
export class ObservedWriter implements Writer {
  constructor(private readonly call: Call) {}

  async check(paths: string[]): Promise<void> {
    for (const file of paths) attempt(file, () => assertSafePath(this.call.workspace, file));
  }

  async write(files: OutputFile[]): Promise<WriteResult> {
    await this.check(files.map((file) => file.path));
    const pending = await Promise.all(files.map((file) => this.prepare(file)));
    const result: WriteResult = { written: [], kept: [] };
    // What the host will refuse goes first, so that its refusal leaves nothing half done.
    for (const write of pending.sort((a, b) => Number(b.clashes) - Number(a.clashes))) {
      const isKept = write.clashes && write.file.kind === "draft";
      if (!isKept) await this.commit(write, result.written);
      result[isKept ? "kept" : "written"].push(write.file.path);
    }
    return result;
  }

  private async prepare(file: OutputFile): Promise<PendingWrite> {
    const { ctx, exec, workspace } = this.call;
    const target = await ctx.fs.resolve(file.path, { cwd: workspace, signal: exec.signal });
    const observed =
      file.kind === "report" ? await ctx.waterfall("fs/write-intent", target, exec, () => undefined) : null;
    // With no intent the host replaces anything.
    const intent = observed ?? CREATE;
    const clashes = intent.kind === CREATE.kind && (await ctx.fs.stat(target, exec.signal)) !== undefined;
    return { file, target, intent, clashes };
  }

  private async commit({ file, target, intent }: PendingWrite, earlier: string[]): Promise<void> {
    const { ctx, exec, policy, workspace } = this.call;
    try {
      const { version } = await ctx.fs.writeText(target, file.content, intent, exec.signal, policy);
      ctx.emit("fs/observed", target, { kind: "present", version }, exec);
    } catch (cause) {
      if (!(cause instanceof Error) || cause.name !== "FsError" || !("code" in cause)) throw cause;
      // The model sees only the message, and the host keeps the code only from an error of its own class.
      const code = String(cause.code);
      const done = earlier.map((one) => relativeTo(workspace, one)).join(", ") || "nothing";
      const message = `${code}: ${target.displayPath}: ${cause.message}. Written so far: ${done}. ${CURES[code] ?? ""}`;
      const HostError = cause.constructor as new (message: string, code: string, options: ErrorOptions) => Error;
      throw new HostError(message.trim(), code, { cause });
    }
  }
}
