// The part of DeepSeek Harness that the plugin uses. Its own packages are not imported: a second copy breaks the host.

export interface Agent {
  session: { header: { cwd?: string } };
}

/** One call of a tool. */
export interface ToolExecution {
  name: string;
  callId?: string;
  agent?: Agent;
  signal: AbortSignal;
}

export interface ToolDefinition {
  name: string;
  description: string;
  parameters: object;
  output: { schema: object; render(args: unknown, value: { text: string }): { type: "text"; text: string }[] };
  timeoutMs?: number;
  execute(args: unknown, exec: ToolExecution): Promise<{ text: string }>;
}

export interface SandboxPolicy {
  mode: "read-only" | "workspace-write" | "danger-full-access";
}

export interface FileTarget {
  displayPath: string;
}

export interface WriteIntent {
  kind: string;
}

export interface ShellRequest {
  command: string;
  workdir: string;
  timeoutMs: number;
  stdoutMaxBytes: number;
  signal: AbortSignal;
  env: Record<string, string>;
  sandboxPolicy?: SandboxPolicy;
}

export interface ShellResult {
  exitCode: number | null;
  timedOut: boolean;
  aborted: boolean;
  stdout: { text: string; truncated: boolean };
  stderr: { text: string };
}

/** Hosts from 0.1.7 have `execute` in place of `run`. */
export type Shell = { resolve(request: ShellRequest): unknown } & (
  | { run(spec: unknown): Promise<ShellResult> }
  | { execute(spec: unknown): Promise<{ result(): Promise<ShellResult> }> }
);

/** Services that a profile may lack. */
interface OptionalServices {
  shell: Shell;
  sandboxPolicy: { resolve(scope: { session?: Agent["session"] }): SandboxPolicy };
  workingDirectory: { ensure(agent: Agent, signal: AbortSignal): Promise<string | undefined> };
  approval: {
    request(ask: {
      agent: Agent;
      toolName: string;
      callId?: string;
      reason: string;
      signal: AbortSignal;
    }): Promise<string>;
  };
}

export interface Context {
  skills: {
    registerProvider(create: (control: unknown) => unknown): void;
    register(skill: object): void;
  };
  tools: { register(tool: ToolDefinition): void };
  fs: {
    resolve(path: string, options: { cwd: string; signal: AbortSignal }): Promise<FileTarget>;
    stat(target: FileTarget, signal: AbortSignal): Promise<object | undefined>;
    writeText(
      target: FileTarget,
      text: string,
      intent: WriteIntent | undefined,
      signal: AbortSignal,
      policy: SandboxPolicy | undefined,
    ): Promise<{ version: unknown }>;
  };
  logger?: { warn(message: string): void };
  get<Name extends keyof OptionalServices>(name: Name): OptionalServices[Name] | undefined;
  inject(services: string[], callback: (context: Context) => void): void;
  waterfall(
    event: "fs/write-intent",
    target: FileTarget,
    exec: ToolExecution,
    fallback: () => undefined,
  ): Promise<WriteIntent | undefined>;
  emit(
    event: "fs/observed",
    target: FileTarget,
    state: { kind: "present"; version: unknown },
    exec: ToolExecution,
  ): void;
}
