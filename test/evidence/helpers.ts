import { cpSync, readFileSync } from "node:fs";
import path from "node:path";
import { analyze } from "../../src/index.js";
import { git, makeFolder, makeRepo, projectRoot } from "../helpers/repo.js";

export const vitestManifest = JSON.stringify({ name: "depot", type: "module", devDependencies: { vitest: "^4.0.0" } });
export const pyproject =
  '[project]\nname = "depot"\nversion = "1.0"\n\n[tool.pytest.ini_options]\npythonpath = ["."]\n';
export const goModule = "module example.com/depot\n\ngo 1.22\n";

export function run(root, options = {}) {
  return analyze({ repoPath: root, cache: false, maxTargets: 0, ...options });
}

export function runOn(files, options = {}) {
  return run(makeFolder(files), options);
}

/** Analyses `edits` to the committed `files` as a patch. */
export function runOnChange(files, edits, options = {}) {
  const root = makeRepo(files, edits);
  git(root, "add", "--all");
  return run(root, { diffText: git(root, "diff", "--cached"), ...options });
}

/** A copy of a small project, with the reports that real tools wrote for it in `/builds/depot`. */
export function measuredProject(language) {
  const root = makeFolder();
  cpSync(path.join(projectRoot, "fixtures/measured", language), root, { recursive: true });
  return root;
}

export const readIn = (root, file) => readFileSync(path.join(root, file), "utf8");
export const lcov = (file, entries) => `SF:${file}\n${entries.replaceAll(" ", "\n")}\nend_of_record\n`;
export const targetOf = (report, symbol) => report.targets.find((one) => one.id === symbol || one.symbol === symbol);
export const codesOf = (report) => report.warnings.map(({ code }) => code).filter((code) => code !== "no_tests_found");
export const factorsOf = (report, symbol) => targetOf(report, symbol).risk.factors.map(({ name }) => name);

/** Each gap as `symbol type`, or as `symbol branch` when only one type is asked for. */
export function gapsOf(report, type = undefined) {
  return report.gaps
    .filter((gap) => type === undefined || gap.gap_type === type)
    .map((gap) => `${gap.target.slice(gap.path.length + 1)} ${type ? (gap.branch ?? "") : gap.gap_type}`.trim())
    .sort();
}

export function statesOf(report, file) {
  const inFile = report.targets.filter((target) => target.path === file);
  return Object.fromEntries(inFile.map((target) => [target.symbol, target.coverage.state]));
}
