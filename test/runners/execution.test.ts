import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { analyze } from "../../src/analyze.js";
import { commandLine } from "../../src/report/view/shell.js";
import { git, makeFolder, plainEnv } from "../helpers/repo.js";
import { makeSample, python, SAMPLES } from "../helpers/runners.js";
import { hasTool } from "../helpers/tools.js";

/** Pastes the printed commands into a shell, and gives the test files that ran. */
async function executedBy(runner, env = {}) {
  const sample = SAMPLES[runner];
  const marks = path.join(makeFolder(), "marks");
  const marking = (file) => ({ before: sample.append(marks, `${file}\n`) });
  const unrelated = sample.testPath("other");
  // This one checks something else, and must stay out.
  const other = sample.test(unrelated, marking(unrelated)).replace(/(tax\.)?[tT]ax\(100\)/, "119");
  const root = makeSample(runner, "same", Object.fromEntries(sample.oddPaths.map((file) => [file, marking(file)])), {
    files: { [unrelated]: other.replace('"example.com/shop/tax"', "") },
  });
  const { run } = await analyze({ repoPath: root, diffText: git(root, "diff") });
  for (const command of run.commands.filter(({ kind }) => kind === "test")) {
    expect(command.runner).toBe(runner);
    const line = commandLine({ ...command, argv: command.argv.map((word) => (word === "python" ? python : word)) });
    const result = spawnSync("bash", ["-c", line], { cwd: root, env: { ...plainEnv, ...env }, encoding: "utf8" });
    expect(result.status, `${line}\n${result.stdout}${result.stderr}`).toBe(0);
  }
  return readFileSync(marks, "utf8").trim().split("\n").sort();
}

describe.runIf(hasTool("bash", "-c", "true"))("the printed command executes the selected tests, and no others", () => {
  for (const [runner, { isInstalled, oddPaths }] of Object.entries(SAMPLES)) {
    test.runIf(isInstalled())(runner, async () => {
      // pytest cannot name a path with `[`, so it runs the folder above.
      const bystanders = runner === "pytest" ? ["tests/test_other.py"] : [];
      expect(await executedBy(runner)).toEqual([...oddPaths, ...bystanders].sort());
    });
  }

  const node22 = process.env.DSH_NODE ?? "node22";
  test.runIf(hasTool(node22, "--version"))("node:test on Node 22, which reads paths as globs", async () => {
    const PATH = path.dirname(node22) + path.delimiter + process.env.PATH;
    expect(await executedBy("node:test", { PATH })).toEqual(SAMPLES["node:test"].oddPaths.toSorted());
  });
});
