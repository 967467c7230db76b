import { devNull } from "node:os";
import { InputError } from "../errors.js";

export const GIT_TIMEOUT_MS = 120_000;
export const GIT_OUTPUT_LIMIT = 256 * 2 ** 20;

export interface GitResult {
  exitCode: number;
  stdout: string;
  stderr: string;
}

/**
 * Starts `git` with these arguments and variables, where `undefined` removes one. It throws an `InputError` when Git
 * is missing, takes too long or prints too much.
 */
export type GitExec = (args: string[], env: Record<string, string | undefined>) => Promise<GitResult>;

const ENVIRONMENT = {
  GIT_OPTIONAL_LOCKS: "0",
  // A partial clone would fetch what it lacks, by a command that its own config can choose.
  GIT_NO_LAZY_FETCH: "1",
  GIT_ALLOW_PROTOCOL: "none",
  LC_ALL: "C",
  // Git sets these for its hooks, where they describe the hook's folder and not the analysed one.
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_DIFF_OPTS: undefined,
  GIT_LITERAL_PATHSPECS: undefined,
};

const SETTINGS = [
  "core.fsmonitor=",
  `core.hooksPath=${devNull}`,
  "core.quotePath=false",
  // `git diff` would rewrite the index, optional locks or not.
  "diff.autoRefreshIndex=false",
  "diff.suppressBlankEmpty=false",
];

/** Looking into a submodule would run Git there, under that repository's config. */
const NO_SUBMODULES = "--ignore-submodules=dirty";

/** The same patch whatever the user or the repository has configured. */
const DIFF_FLAGS = [
  ...["--no-ext-diff", "--no-textconv", "--no-color", "--no-relative", "--src-prefix=a/", "--dst-prefix=b/"],
  ...["--find-renames", "--unified=3", "--diff-algorithm=myers", "--submodule=short", NO_SUBMODULES],
];

/** The three read-only queries, asked so that nothing in the repository's config is run. */
export class Git {
  constructor(
    private readonly exec: GitExec,
    readonly folder: string,
    private readonly disabledFilters: string[] = [],
  ) {}

  revParse(...args: string[]): Promise<GitResult> {
    return this.run(["rev-parse", ...args]);
  }

  /** The id of the commit that `ref` names, or null. */
  async commit(ref: string): Promise<string | null> {
    if (/^[-^]|[\0\n]/.test(ref)) {
      const cure = "Name a branch, tag or commit.";
      throw new InputError("invalid_ref", `${JSON.stringify(ref)} is not the name of a revision. ${cure}`);
    }
    const { exitCode, stdout } = await this.revParse("--verify", "--quiet", `${ref}^{commit}`);
    return exitCode === 0 ? stdout.trim() : null;
  }

  async mergeBase(one: string, other: string): Promise<string | null> {
    // A symmetric range expands to both ends and each merge base, negated.
    const { stdout } = await this.revParse(`${one}...${other}`);
    return /^\^(\w+)/m.exec(stdout)?.[1] ?? null;
  }

  diff(commits: string[], pathspecs: string[] = []): Promise<string> {
    return this.output(["diff", ...DIFF_FLAGS, ...commits, "--", ...pathspecs]);
  }

  async status(...flags: string[]): Promise<{ code: string; path: string }[]> {
    const text = await this.output(["status", "--porcelain", "-z", "-uall", "--no-renames", NO_SUBMODULES, ...flags]);
    const entries = text.split("\0").slice(0, -1);
    return entries.map((entry) => ({ code: entry.slice(0, 2), path: entry.slice(3) }));
  }

  private run(args: string[]): Promise<GitResult> {
    const filters = this.disabledFilters.flatMap((name) =>
      ["clean=", "smudge=", "process=", "required=false"].map((setting) => `filter.${name}.${setting}`),
    );
    const settings = [...SETTINGS, ...filters].flatMap((setting) => ["-c", setting]);
    return this.exec(["-C", this.folder, "--no-pager", ...settings, ...args], ENVIRONMENT);
  }

  private async output(args: string[]): Promise<string> {
    const { exitCode, stdout, stderr } = await this.run(args);
    if (exitCode === 0) return stdout;
    const cure = /promisor|lazy fetch/.test(stderr)
      ? "This is a partial clone, and test-insight fetches nothing. Run the same git diff once, or clone without --filter."
      : "Mend the repository, or pass the change as a patch with --diff.";
    throw new InputError("git_failed", `git ${args[0]} failed: ${stderr.trim().slice(0, 500)}\n${cure}`);
  }
}
