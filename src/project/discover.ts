import { RunnerFinder } from "../frameworks/runners/index.js";
import type { SourceLanguage, Warn } from "../report/types/common.js";
import type { Request } from "../request/types.js";
import { CodeClassifier, kindOfData } from "./classify.js";
import { folderRoles } from "./folders.js";
import { languageOf, languageOfShebang, MIGRATION } from "./names.js";
import { isWithin, nameOf, parentOf } from "./paths.js";
import { runsAsTest } from "./test-code.js";
import type { FileTree, Project, ProjectFile } from "./types.js";
import { walkTree } from "./walk.js";
import { Workspaces } from "./workspaces.js";

/** Finds the files of the analysed folder, and the kind, workspace and test runner of each. */
export async function discoverProject(request: Request, warn: Warn): Promise<Project> {
  const tree = walkTree(request, warn);
  const workspaces = await Workspaces.read(tree, warn);
  const roleOf = folderRoles(tree, workspaces);
  const binaries = new Set(workspaces.all.flatMap((workspace) => Object.values(workspace.binaries)));

  const languageAt = (path: string): SourceLanguage | null =>
    languageOf(path) ?? languageOfScript(tree, path, binaries);
  const paths = tree.paths.filter((path) => isIncluded(request, path));
  // Code that has no manifest adds a workspace, which must be there before runners are looked for.
  for (const path of paths) {
    const language = languageAt(path);
    if (language) workspaces.of(parentOf(path), language);
  }
  const runners = await RunnerFinder.detect(tree, workspaces, warn);
  const classifier = new CodeClassifier(request, tree, runners);

  function classify(path: string): ProjectFile {
    const language = languageAt(path);
    const role = roleOf(parentOf(path));
    const workspace = workspaces.of(parentOf(path), language);
    const file: ProjectFile = { path, kind: "other", language, workspace, runner: null, auxiliary: false };
    if (language) classifier.classify(file, language, role);
    else if (!request.ownPaths.includes(path)) file.kind = kindOfData(path, role);
    file.auxiliary = file.kind === "source" && !binaries.has(path) && (role.auxiliary || isAuxiliary(file));
    return file;
  }
  const files = paths.map(classify);
  classifier.reinstateRejected(files);
  runners.assignToWorkspaces(files);

  const sources = files.filter((file) => file.kind === "source");
  // In a collection of examples or scripts, they are the product.
  if (sources.every((file) => file.auxiliary)) for (const file of sources) file.auxiliary = false;
  if (!files.some(runsAsTest)) {
    const message = "No test file was found. If the tests have unusual names, list them in test-insight.config.json.";
    warn({ code: "no_tests_found", message });
  }
  const byPath = new Map(files.map((file) => [file.path, file]));
  const runnerFor: Project["runnerFor"] = (path, name) => runners.setupFor(path, name);
  return {
    root: request.root,
    files,
    byPath,
    workspaces: workspaces.all,
    classify,
    runnerFor,
    readText: tree.readText,
  };
}

function isIncluded({ includeDirs }: Request, path: string): boolean {
  if (includeDirs.length === 0) return true;
  // The files beside the folders on the way down stay: manifests, configs and `conftest.py` govern what is included.
  const governs = (dir: string): boolean =>
    isWithin(parentOf(path), dir) && (languageOf(path) === null || /(^|\/)(conftest|__init__)\.py$/.test(path));
  return includeDirs.some((dir) => isWithin(dir, path) || governs(dir));
}

/** A command without an extension is code if a manifest installs it, or if it lives among commands or fixtures. */
function languageOfScript(tree: FileTree, path: string, binaries: ReadonlySet<string>): SourceLanguage | null {
  if (
    nameOf(path).includes(".") ||
    !(binaries.has(path) || /(?:^|\/)(?:bin|scripts|(?:__)?fixtures?(?:__)?)\/[^/]+$/.test(path))
  )
    return null;
  return languageOfShebang(tree.readText(path) ?? "");
}

function isAuxiliary({ path, language }: ProjectFile): boolean {
  // The go tool passes over files and folders that start with `_`.
  if (language === "go") return /(?:^|\/)_/.test(path);
  return MIGRATION.test(path) || /\.(?:stories|story|bench|benchmark)\.\w+$|(?:^|\/)manage\.py$/.test(path);
}
