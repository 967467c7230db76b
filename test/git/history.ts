import { pathToFileURL } from "node:url";
import { parseEdits } from "../../src/change/patch.js";
import { execGit } from "../../src/cli/exec-git.js";
import { readGitChange } from "../../src/git/read-change.js";
import { git, makeFolder, makeRepo, writeFiles } from "../helpers/repo.js";

export async function changedFiles(query) {
  const { diffText } = await readGitChange(execGit, query);
  return parseEdits(diffText).map((edit) => `${edit.status} ${edit.path}`);
}

export const idOf = (root, ref) => git(root, "rev-parse", ref).trim();

export function commit(root, files) {
  writeFiles(root, files);
  git(root, "add", "--all");
  git(root, "commit", "--quiet", "--message=edit");
}

/** On branch `topic`, which has edited topic.js since the fork, while `main` has edited main.js. */
export function makeForkedRepo() {
  const root = makeRepo({ "main.js": "a\n", "topic.js": "b\n" });
  git(root, "branch", "topic");
  commit(root, { "main.js": "1\n" });
  git(root, "checkout", "--quiet", "topic");
  commit(root, { "topic.js": "2\n" });
  return root;
}

export function shallowClone(origin, depth) {
  const root = makeFolder();
  git(
    root,
    "clone",
    "--quiet",
    `--depth=${depth}`,
    "--no-single-branch",
    "-c",
    "core.autocrlf=false",
    pathToFileURL(origin).href,
    ".",
  );
  return root;
}
