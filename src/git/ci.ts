import { readFileSync } from "node:fs";
import { InputError } from "../errors.js";
import type { Git } from "./git.js";

type Environment = Record<string, string | undefined>;

/** What a CI job is about. */
export interface CiJob {
  /** Revisions to compare with, best first. None when the job is neither a pull request nor a push. */
  bases(git: Git, head: string): Promise<(string | undefined)[]>;
  /** How to get more history in this CI. */
  depthAdvice: string;
}

/** https://docs.github.com/en/webhooks/webhook-events-and-payloads */
interface GithubEvent {
  before?: string;
  pull_request?: { base?: { sha?: string }; head?: { sha?: string } };
  merge_group?: { base_sha?: string };
  repository?: { default_branch?: string };
}

export function detectCi(env: Environment): CiJob | null {
  if (env.GITHUB_ACTIONS === "true") {
    const depthAdvice = "Set the fetch depth of actions/checkout: fetch-depth: 0 (2 is enough for a pull request).";
    return { bases: (git, head) => githubBases(env, git, head), depthAdvice };
  }
  if (env.GITLAB_CI === "true") {
    return { bases: async () => gitlabBases(env), depthAdvice: 'Set the fetch depth of the job: GIT_DEPTH: "0".' };
  }
  return null;
}

async function githubBases(env: Environment, git: Git, head: string): Promise<(string | undefined)[]> {
  const event = readEvent(env.GITHUB_EVENT_PATH);
  if (event.merge_group) return [event.merge_group.base_sha];
  if (!event.pull_request && !env.GITHUB_BASE_REF && !env.GITHUB_EVENT_NAME?.startsWith("pull_request")) {
    const isPush = env.GITHUB_EVENT_NAME === "push" || event.before !== undefined;
    return isPush ? pushBases(event.before, env.GITHUB_REF_NAME, event.repository?.default_branch) : [];
  }

  const isEventCommit = head === env.GITHUB_SHA;
  if (env.GITHUB_EVENT_NAME === "pull_request_target" && isEventCommit) {
    const cure = "Run on the pull_request event, or check out the pull request.";
    throw new InputError("ci_base_missing", `This job has checked out the base branch, not the pull request. ${cure}`);
  }
  // A job may check out the pull request's own tip, which can be a merge too: of the base branch into it.
  const tip = event.pull_request?.head?.sha;
  const secondParent = head === tip ? null : await git.commit("HEAD^2");
  const isTestMerge = secondParent !== null && (secondParent === tip || isEventCommit || !env.GITHUB_SHA);
  return isTestMerge ? ["HEAD^1"] : [remote(env.GITHUB_BASE_REF), event.pull_request?.base?.sha];
}

/** https://docs.gitlab.com/ci/variables/predefined_variables/ */
function gitlabBases(env: Environment): (string | undefined)[] {
  if (/^(merged_result|merge_train)$/.test(env.CI_MERGE_REQUEST_EVENT_TYPE ?? "")) return ["HEAD^1"];
  const { CI_MERGE_REQUEST_DIFF_BASE_SHA: diffBase, CI_MERGE_REQUEST_TARGET_BRANCH_NAME: target } = env;
  if (diffBase || target) return [diffBase, remote(target)];
  return pushBases(
    env.CI_COMMIT_BEFORE_SHA,
    env.CI_COMMIT_TAG ? undefined : env.CI_COMMIT_BRANCH,
    env.CI_DEFAULT_BRANCH,
  );
}

/** A new branch has no earlier tip, and a forced push leaves it out of the clone. Then the default branch stands in. */
function pushBases(before?: string, branch?: string, defaultBranch?: string): (string | undefined)[] {
  return [/^0*$/.test(before ?? "") ? undefined : before, branch === defaultBranch ? undefined : remote(defaultBranch)];
}

function remote(branch: string | undefined): string | undefined {
  return branch ? `origin/${branch}` : undefined;
}

function readEvent(file: string | undefined): GithubEvent {
  try {
    return file ? (JSON.parse(readFileSync(file, "utf8")) ?? {}) : {};
  } catch {
    // A container step may not see the runner's file. The variables still describe a pull request.
    return {};
  }
}
