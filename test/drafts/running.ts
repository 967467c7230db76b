import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { analyze } from "../../src/index.js";
import { makeFolder, plainEnv, projectRoot, writeFiles } from "../helpers/repo.js";

export const python = process.env.PYTHON ?? "python3";

export const fixture = (name) => readFileSync(path.join(projectRoot, "fixtures/drafted", name), "utf8");

const bin = (name) => [process.execPath, path.join(projectRoot, "node_modules", name)];

/** How to start each runner on some files, and what it prints for a case that passes. */
const RUNNERS = {
  vitest: { argv: [...bin("vitest/vitest.mjs"), "run", "--reporter=tap-flat"], pass: /^ok (?!.*# SKIP)/gm },
  jest: { argv: [...bin("jest/bin/jest.js"), "--verbose", "--runTestsByPath"], pass: /^ +[✓√] /gm },
  mocha: { argv: [...bin("mocha/bin/mocha.js"), "--reporter=tap"], pass: /^ok (?!.*# SKIP)/gm },
  "node:test": { argv: [process.execPath, "--test", "--test-reporter=tap"], pass: /^ +ok (?!.*# SKIP)/gm },
  pytest: { argv: [python, "-B", "-m", "pytest", "-rA"], pass: /^PASSED /gm },
  unittest: { argv: [python, "-B", "-m", "unittest", "-v"], pass: / \.\.\. ok$/gm },
  "go test": { argv: ["go", "test", "-v"], pass: /^ +--- PASS/gm },
};

/** A project with its drafts written where they run. */
export async function draftedProject(files, options = {}) {
  const root = makeFolder(files);
  const report = await analyze({ repoPath: root, generateDrafts: true, maxTargets: 0, ...options });
  symlinkSync(path.join(projectRoot, "node_modules"), path.join(root, "node_modules"), "junction");
  writeFiles(root, Object.fromEntries(report.drafts.map((draft) => [draft.move_to ?? draft.path, draft.content])));
  return { root, ...report };
}

export function runDrafts({ root, drafts }, env = {}) {
  const [{ framework }] = drafts;
  const { argv, pass } = RUNNERS[framework];
  const paths = framework === "go test" ? ["./..."] : drafts.map((draft) => draft.move_to ?? draft.path);
  const options = { cwd: root, env: { ...plainEnv, NO_COLOR: "1", ...env }, encoding: "utf8" };
  const { status, stdout, stderr } = spawnSync(argv[0], [...argv.slice(1), ...paths], options);
  const output = stdout + stderr;
  return { status, output, passed: output.match(pass)?.length ?? 0 };
}

export const assertingCases = ({ drafts }) => drafts.reduce((sum, draft) => sum + draft.asserting_cases, 0);

export const manifest = (test, more = {}) => JSON.stringify({ name: "lending", scripts: { test }, ...more });
