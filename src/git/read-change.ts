import path from "node:path";
import { InputError } from "../errors.js";
import { isInside, relativeTo } from "../request/paths.js";
import type { CiJob } from "./ci.js";
import { filterNames } from "./filters.js";
import { Git, type GitExec } from "./git.js";
import { withUntracked } from "./untracked.js";

/** With none of `base`, `head` and `ci`, the change is the working tree against the last commit. */
export interface ChangeQuery {
  /** The analysed folder: absolute, with links resolved. */
  root: string;
  base?: string;
  head?: string;
  ci?: CiJob | null;
  /** Absolute paths of files and folders that we write or read, and that may differ from any commit. */
  ownPaths?: string[];
}

/** The options of `analyze` that describe the change. */
export interface GitChange {
  diffText: string;
  gitPrefix: string;
  base?: string;
  head?: string;
}

interface Checkout {
  git: Git;
  prefix: string;
  shallow: boolean;
}

const DEEPEN = "This clone is shallow: deepen it with git fetch --unshallow, or in CI set the fetch depth to 0.";

/** Asks Git what changed. Every path in the patch is relative to the top of the repository. */
export async function readGitChange(exec: GitExec, query: ChangeQuery): Promise<GitChange> {
  const { root, base, head, ci } = query;
  if (head !== undefined && base === undefined) {
    throw new InputError("head_without_base", "--head needs --base, as in --base main --head HEAD.");
  }
  const refs = new Git(exec, root);
  const [checkout, tip, baseCommit] = await Promise.all([
    openCheckout(exec, root),
    refs.commit(head ?? "HEAD"),
    base === undefined ? null : refs.commit(base),
  ]);
  const { git, prefix: gitPrefix } = checkout;
  const own = (query.ownPaths ?? []).filter((file) => file !== root && isInside(root, file));
  const ownPaths = own.map((file) => relativeTo(root, file));

  if (base === undefined) {
    if (!ci) return { diffText: await workingTree(checkout, tip, ownPaths), gitPrefix };
    // What earlier steps of a job leave lying around is no part of the pull request.
    const start = await ciBase(git, tip, ci);
    return { diffText: await git.diff([start.commit]), gitPrefix, base: start.name };
  }

  if (!baseCommit) throw await unknownRef(base, checkout);
  if (!tip) throw await unknownRef(head ?? "HEAD", checkout);
  const start = await git.mergeBase(baseCommit, tip);
  if (!start) {
    const cure = checkout.shallow ? DEEPEN : "Name a base that this branch was forked from.";
    throw new InputError("no_merge_base", `${base} and ${head ?? "HEAD"} have no commit in common here. ${cure}`);
  }
  if (head === undefined) return { diffText: await workingTree(checkout, start, ownPaths), gitPrefix, base };

  const excluded = ownPaths.map((file) => `:(exclude,literal)${file}`);
  const [diffText, drift] = await Promise.all([git.diff([start, tip]), git.diff([tip], [".", ...excluded])]);
  if (drift) {
    const file = /^diff --git .* "?b\/(.*?)"?$/m.exec(drift)?.[1];
    const cure = `Check out ${head} and commit or stash your edits, or leave out --head to analyse them too.`;
    throw new InputError("head_not_on_disk", `The files on disk do not match --head ${head}: ${file} differs. ${cure}`);
  }
  return { diffText, gitPrefix, base, head };
}

async function openCheckout(exec: GitExec, root: string): Promise<Checkout> {
  const { exitCode, stdout, stderr } = await new Git(exec, root).revParse(
    ...["--is-inside-work-tree", "--is-shallow-repository", "--show-prefix"],
    ...["--git-path", "config", "--git-path", "config.worktree"],
  );
  const [inside, shallow, prefix, ...configs] = stdout.split("\n").slice(0, -1);
  if (exitCode !== 0 && !stderr.includes("not a git repository")) {
    throw new InputError("git_failed", `Git cannot read this repository: ${stderr.trim().slice(0, 500)}`);
  }
  if (inside !== "true" || configs.length !== 2) {
    const cure = "Run it in a Git checkout, pass a patch with --diff, or use --mode all.";
    throw new InputError("not_a_git_repo", `${root} is not in a Git working tree, so it has no change. ${cure}`);
  }
  const filters = filterNames(configs.map((file) => path.resolve(root, file)));
  return { git: new Git(exec, root, filters), prefix, shallow: shallow === "true" };
}

/** From `start` to the files on disk. Before the first commit there is no `start`, and every file is new. */
async function workingTree({ git, prefix }: Checkout, start: string | null, ownPaths: string[]): Promise<string> {
  const [patch, status] = await Promise.all([
    start ? git.diff([start]) : "",
    prefix ? git.status("--ignored=matching") : git.status(),
  ]);
  if (status.some((entry) => entry.code === "!!" && entry.path.endsWith("/") && prefix.startsWith(entry.path))) {
    const cure = "Run git init in it, pass a patch with --diff, or use --mode all.";
    throw new InputError("not_a_git_repo", `The Git repository around ${git.folder} ignores that folder. ${cure}`);
  }
  const isOwn = (file: string): boolean => ownPaths.some((own) => `${file}/`.startsWith(`${prefix}${own}/`));
  const untracked = status
    .filter(({ code }) => code === "??" || (!start && /^A[^D]|^ A/.test(code)))
    .map((entry) => entry.path)
    // Git lists a nested repository as a folder.
    .filter((file) => !file.endsWith("/") && !isOwn(file));
  return withUntracked(patch, untracked);
}

async function ciBase(git: Git, tip: string | null, ci: CiJob): Promise<{ name: string; commit: string }> {
  const names = (tip ? await ci.bases(git, tip) : []).filter((name): name is string => Boolean(name));
  for (const name of names) {
    const named = await git.commit(name);
    const commit = named && tip && (await git.mergeBase(named, tip));
    if (commit) return { name, commit };
  }
  const cause =
    names.length > 0
      ? `The base of this CI job (${names.join(" or ")}) is not in the clone's history.`
      : "This CI job names no pull request or earlier push to compare with.";
  throw new InputError("ci_base_missing", `${cause} ${ci.depthAdvice} Or pass --base or --working-tree.`);
}

async function unknownRef(ref: string, { git, shallow }: Checkout): Promise<InputError> {
  // The start of a range, a branch that a CI clone has only as a remote one, or the other name of a default branch.
  const start = ref.split("..")[0];
  const names = [start, start.replace(/\b(main|master)$/, (name) => (name === "main" ? "master" : "main"))];
  const guesses = [...new Set(names.flatMap((name) => [name, `origin/${name}`]))].filter((name) => name !== ref);
  const commits = await Promise.all(guesses.map((name) => git.commit(name)));
  const meant = guesses.find((_, at) => commits[at]);
  const advice = shallow ? `Fetch it. ${DEEPEN}` : "Check its spelling, or fetch it.";
  return new InputError(
    "unknown_ref",
    `Git knows no commit named ${ref}. ${meant ? `Did you mean ${meant}?` : advice}`,
  );
}
