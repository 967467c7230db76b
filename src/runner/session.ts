import { mkdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Codebase } from "../codebase.js";
import type { TestCaseRecord } from "../evidence/results/junit.js";
import { testLocator } from "../evidence/results/locate.js";
import type { TestLaunch } from "../frameworks/runners/commands.js";
import { redactArgv, redactText, redactVariable } from "../report/redact.js";
import { commandLine } from "../report/view/shell.js";
import { DRIVERS } from "./drivers/index.js";
import { HARNESS } from "./drivers/shared.js";
import type { Assignment, Executor, ProcessResult, Reading, Step } from "./types.js";

const MAX_OUTPUT_BYTES = 64 * 2 ** 20;
const MAX_LOG = 8000;
/** A log is redacted before it is cut, with this much to spare, so that no secret loses the name that marks it. */
const REDACTION_MARGIN = 16_000;

export interface PlannedStep extends Step {
  launch: TestLaunch;
  /** A time limit of its own, at which the session goes on. */
  limitMs?: number;
}

export interface LocatedRecord extends TestCaseRecord {
  /** Its test file in the project. */
  path: string | null;
}

/** One command, run or found unable to run. */
export interface Attempt extends Omit<Reading, "records">, Pick<ProcessResult, "exitCode" | "stopped"> {
  launch: TestLaunch;
  argv: string[];
  records: LocatedRecord[] | null;
  /** Set if it was written. */
  coverageFile?: string;
  log: string;
}

/** Runs test commands one after another, until the time is up or the user interrupts. */
export class Session {
  stopped: ProcessResult["stopped"];
  readonly locate: (record: TestCaseRecord) => string | null;
  private folders = 0;
  private readonly versions = new Map<string, string | undefined>();

  constructor(
    readonly code: Codebase,
    private readonly execute: Executor,
    private readonly scratch: string,
    private remainingMs: number,
  ) {
    this.locate = testLocator(code);
  }

  newFolder(): string {
    const folder = path.join(this.scratch, `${++this.folders}`);
    mkdirSync(folder);
    return folder;
  }

  plan(launch: TestLaunch, measured: Assignment["measured"] = []): PlannedStep {
    const { project } = this.code;
    const cwd = path.join(project.root, launch.setup.cwd);
    return { launch, ...DRIVERS[launch.setup.name]({ launch, project, cwd, measured, scratch: this.newFolder() }) };
  }

  /** Its commands as the user is shown them. */
  describe({ launch: { setup }, argv, versionArgv }: PlannedStep): string[] {
    const variables = Object.entries(setup.invocation.env).map(([name, value]) => [name, redactVariable(name, value)]);
    const line = commandLine({ cwd: setup.cwd, argv: redactArgv(argv), env: Object.fromEntries(variables) });
    return [...(versionArgv ? [commandLine({ cwd: setup.cwd, argv: versionArgv })] : []), line];
  }

  async attempt(step: PlannedStep): Promise<Attempt> {
    const { launch, blocked, noCoverage } = step;
    const unrun = { launch, argv: step.argv.map(this.portable), records: null, exitCode: null };
    if (blocked) return { ...unrun, blocked, log: blocked };
    const version = step.version ?? (await this.askVersion(step));
    const result = await this.start(step, step.argv);
    const { exitCode, stopped } = result;
    const reading = await step.read(result);
    if (exitCode === 127 && !reading.records?.length) {
      reading.blocked ??= `${step.argv[0]} was not found. Install it, or put it on PATH.`;
    }
    const log = this.logOf([reading.text ?? result.stdout, result.stderr, reading.blocked]);
    // A test that was cut short has not failed.
    const records =
      stopped || reading.blocked ? null : (reading.records?.map((one) => this.located(one, launch)) ?? null);
    const isWritten = step.coverageFile && statSync(step.coverageFile, { throwIfNoEntry: false })?.size;
    const coverageFile = isWritten ? step.coverageFile : undefined;
    return { ...unrun, version, noCoverage, ...reading, exitCode, stopped, records, coverageFile, log };
  }

  private async start(
    { launch: { setup }, env, limitMs = Infinity }: PlannedStep,
    argv: string[],
  ): Promise<ProcessResult> {
    if (this.remainingMs <= 0) this.stopped ??= "time_limit";
    if (this.stopped) return { exitCode: null, stdout: "", stderr: "", stopped: this.stopped };
    const started = performance.now();
    const hasOwnLimit = limitMs < this.remainingMs;
    const result = await this.execute({
      cwd: path.join(this.code.project.root, setup.cwd),
      argv,
      env: { ...setup.invocation.env, ...env },
      timeoutMs: Math.ceil(Math.min(limitMs, this.remainingMs)),
      maxOutputBytes: MAX_OUTPUT_BYTES,
    });
    this.remainingMs -= performance.now() - started;
    if (!hasOwnLimit || result.stopped === "interrupt") this.stopped = result.stopped;
    return result;
  }

  private async askVersion(step: PlannedStep): Promise<string | undefined> {
    const { cwd } = step.launch.setup;
    if (step.versionArgv && !this.versions.has(cwd)) {
      this.versions.set(cwd, /\d+\.\d\S*/.exec((await this.start(step, step.versionArgv)).stdout)?.[0]);
    }
    return step.versionArgv && this.versions.get(cwd);
  }

  private located(record: TestCaseRecord, { setup, tests }: TestLaunch): LocatedRecord {
    // The locator takes a relative name from the folder of its report, and the runner from its own.
    const report = path.join(this.code.project.root, setup.cwd, "records");
    const found = this.locate({ ...record, report }) ?? (tests.length === 1 ? tests[0] : null);
    return { ...record, path: found, message: this.portable(record.message), details: this.portable(record.details) };
  }

  private logOf(outputs: (string | undefined)[]): string {
    const ends = outputs.map((text = "") => {
      const end = stripVTControlCharacters(text.slice(-MAX_LOG - REDACTION_MARGIN));
      return redactText(this.portable(end)).trimEnd();
    });
    // Runners divide a failure between both streams, so a long one does not crowd out the other.
    const share = Math.max(MAX_LOG / 2, MAX_LOG - Math.min(ends[0].length, ends[1].length));
    return ends.flatMap((end) => (end.length > share ? `…${end.slice(-share)}` : end || [])).join("\n");
  }

  /** Without the paths of this machine. */
  private readonly portable = (text: string): string =>
    [
      [this.scratch, "<tmp>"],
      [HARNESS, "<test-insight>"],
      [`file://${this.code.project.root}/`, ""],
      [this.code.project.root + path.sep, ""],
      [this.code.project.root, "."],
      [homedir() + path.sep, `~${path.sep}`],
    ].reduce((result, [folder, name]) => (folder.length > 2 ? result.replaceAll(folder, name) : result), text);
}
