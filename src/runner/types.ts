import type { TestCaseRecord } from "../evidence/results/junit.js";
import type { TestLaunch } from "../frameworks/runners/commands.js";
import type { Project } from "../project/types.js";

export const PROFILES = ["smoke", "regression", "release"] as const;
export type Profile = (typeof PROFILES)[number];

export const DEFAULT_TIME_LIMIT_MS = 30 * 60_000;

export interface ProcessRequest {
  /** Absolute. */
  cwd: string;
  argv: string[];
  /** Added to the caller's own variables; `undefined` removes one. */
  env: Record<string, string | undefined>;
  timeoutMs: number;
  /** Of longer output, the end is kept. */
  maxOutputBytes: number;
}

export interface ProcessResult {
  /** 127 if there is no such program; null if a signal ended it. */
  exitCode: number | null;
  stdout: string;
  stderr: string;
  stopped?: "time_limit" | "interrupt";
}

/** The only way in which a run starts a process. */
export type Executor = (request: ProcessRequest) => Promise<ProcessResult>;

export interface RunOptions {
  execute: Executor;
  /** Asked once, before anything starts, with the commands as shell lines. There may be none. */
  confirm(lines: string[]): Promise<boolean>;
  /** The commit that is checked out. It is only recorded. */
  commit: string | null;
  /** Default: `regression`. */
  profile?: Profile;
  /** For all commands together. */
  timeLimitMs?: number;
  /** False runs the tests without collecting coverage. */
  coverage?: boolean;
  /** Gives the drafts' unknown expected values the ones that are observed. */
  pin?: boolean;
  /** In a sandbox: where commands may write. The runners' records and Go's build cache go there for this run. */
  scratchParent?: string;
}

/** What a driver makes a command from. */
export interface Assignment {
  launch: TestLaunch;
  project: Project;
  /** The launch's folder, absolute. */
  cwd: string;
  /** An empty folder for its records. */
  scratch: string;
  /** The source files whose coverage is wanted, relative to `cwd`. With none, coverage is off. */
  measured: string[] | "all";
}

/** A test command, with what makes its runner keep records. */
export interface Step {
  argv: string[];
  env?: ProcessRequest["env"];
  /** A command that prints the runner's version, where its records do not tell it. */
  versionArgv?: string[];
  version?: string;
  /** Why it cannot run, and the cure. */
  blocked?: string;
  coverageFile?: string;
  /** Why it gives no coverage, and the cure. */
  noCoverage?: string;
  read(result: ProcessResult): Promise<Reading>;
}

/** What a finished command left behind. Its fields overrule those of the step. */
export interface Reading extends Pick<Step, "version" | "blocked" | "noCoverage"> {
  /** Null if the runner wrote none. `isError` marks a fault in loading or set-up, outside any test. */
  records: TestCaseRecord[] | null;
  /** A failing exit code is about something else, such as a coverage threshold meant for the whole suite. */
  exitExcused?: boolean;
  /** What to show for its standard output, if that is not meant for people. */
  text?: string;
}

export type Driver = (assignment: Assignment) => Step;
