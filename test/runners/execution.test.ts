import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { analyze } from "../../src/analyze.js";
import { commandLine } from "../../src/report/view/shell.js";
import { git, makeFolder, makeRepo, plainEnv, projectRoot } from "../helpers/repo.js";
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

  test("Vitest's tests in source files", async () => {
    const marks = path.join(makeFolder(), "marks");
    const withTests = (name, source, call) => `${source}
      if (import.meta.vitest) {
        const { appendFileSync } = await import("node:fs");
        import.meta.vitest.test("works", () => { ${call}; appendFileSync(${JSON.stringify(marks)}, "${name}\\n"); });
      }`;
    const tax = (rate) =>
      withTests("tax", `export function tax() { return ${rate}; }\nexport function round() {}`, "round()");
    const root = makeRepo(
      {
        ".gitignore": "node_modules\n",
        "package.json": '{ "type": "module", "scripts": { "test": "vitest" } }',
        "vitest.config.js": 'export default { test: { includeSource: ["src/*.js"] } };',
        "src/tax.js": tax(19),
        "src/cart.js": withTests(
          "cart",
          'import { tax } from "./tax.js";\nexport const total = () => tax();',
          "total()",
        ),
        "tools/left-out.js": withTests(
          "left out",
          'import { tax } from "../src/tax.js";\nfunction show() { tax(); }',
          "show()",
        ),
      },
      { "src/tax.js": tax(20) },
    );
    symlinkSync(path.join(projectRoot, "node_modules"), path.join(root, "node_modules"), "junction");
    const all = await analyze({ repoPath: root });
    expect(Object.fromEntries(all.targets.map(({ symbol, tests }) => [symbol, tests.map((one) => one.path)]))).toEqual({
      tax: ["src/cart.js"],
      round: ["src/tax.js"],
      total: ["src/cart.js"],
      show: [],
    });
    expect([all.summary.test_files, all.warnings]).toEqual([2, []]);
    const { run } = await analyze({ repoPath: root, diffText: git(root, "diff") });
    const result = spawnSync("bash", ["-c", commandLine(run.commands[0])], { cwd: root, env: plainEnv });
    expect([result.status, readFileSync(marks, "utf8")]).toEqual([0, "cart\n"]);
    writeFileSync(path.join(root, "src/tax.js"), tax(19).replace("round();", "round(1);"));
    const edited = await analyze({ repoPath: root, diffText: git(root, "diff") });
    expect(edited.run.tests.filter(({ need }) => need !== "optional").map((one) => one.path)).toEqual(["src/tax.js"]);
  });

  const node22 = process.env.NODE_22 ?? "node22";
  test.runIf(hasTool(node22, "--version"))("node:test in a project that pins Node 22", async () => {
    const PATH = path.dirname(node22) + path.delimiter + process.env.PATH;
    expect(await executedBy("node:test", { PATH })).toEqual(SAMPLES["node:test"].oddPaths.toSorted());
  });
});
