// Drafts the top gaps of a repository whose tests can run, runs the drafts unedited, and counts what happens.
// Usage: node bench/drafts.mjs REPOSITORY [COUNT] [PATH...]. With paths it drafts their functions, tested or not.
// It writes into the repository and cleans up, so give it a copy.
import { spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { analyze } from "../dist/index.js";

const [repoPath, limit = "30", ...chosen] = process.argv.slice(2);
const python = process.env.PYTHON ?? "python3";

function run(command, ...args) {
  const { stdout, stderr } = spawnSync(command, args, { cwd: repoPath, encoding: "utf8", maxBuffer: 2 ** 28 });
  if (process.env.VERBOSE) console.error(stdout, stderr);
  return stdout;
}

const count = (text, pattern) => text.match(pattern)?.length ?? 0;

/** Each takes the paths of the drafts, and gives how many of them load and how many cases pass. */
const runners = {
  vitest(paths) {
    const output = run("npx", "--no", "--", "vitest", "run", "--coverage.enabled=false", "--reporter=json", ...paths);
    const files = JSON.parse(output.slice(output.indexOf('{"num'))).testResults;
    // Several projects of one config may each run a file.
    const results = [...new Map(files.map((file) => [file.name, file.assertionResults])).values()];
    const passed = results.flat().filter(({ status }) => status === "passed").length;
    return { loaded: results.filter((cases) => cases.length > 0).length, passed };
  },
  mocha(paths) {
    const outputs = paths.map((one) => run("npx", "--no", "--", "mocha", "--exit", "--reporter=tap", one));
    const passed = count(outputs.join("\n"), /^ok (?!.*# SKIP)/gm);
    return { loaded: outputs.filter((output) => /^# tests/m.test(output)).length, passed };
  },
  pytest(paths) {
    const output = run(
      python,
      "-m",
      "pytest",
      "-rA",
      "-p",
      "no:cacheprovider",
      "--continue-on-collection-errors",
      ...paths,
    );
    const hasRun = / (?:passed|skipped|failed)\b.* in \d/.test(output);
    return {
      loaded: hasRun ? paths.length - count(output, /^ERROR [^:\s]+\.py(?!::)/gm) : 0,
      passed: count(output, /^PASSED /gm),
    };
  },
  "go test"(paths) {
    const totals = { loaded: 0, passed: 0 };
    for (const dir of new Set(paths.map((one) => path.dirname(one)))) {
      const output = run("go", "test", "-C", dir, "-v", "-run", "Draft$", ".");
      // A draft for another system is not compiled, and so does not count as loaded.
      const hasRun = (one) => output.includes(`RUN   ${/^func (Test\w+)/m.exec(contents.get(one))[1]}\n`);
      totals.loaded += paths.filter((one) => path.dirname(one) === dir && hasRun(one)).length;
      totals.passed += count(output, /^ +--- PASS/gm);
    }
    return totals;
  },
};

const { designs, drafts } = await analyze({
  repoPath,
  maxTargets: Number(limit),
  ...(chosen.length > 0 && { targets: chosen }),
  generateDrafts: true,
});
const contents = new Map(drafts.map((draft) => [draft.move_to ?? draft.path, draft.content]));
const totals = { loaded: 0, passed: 0 };
try {
  for (const [place, content] of contents) {
    mkdirSync(path.join(repoPath, path.dirname(place)), { recursive: true });
    writeFileSync(path.join(repoPath, place), content, { flag: "wx" });
  }
  for (const name of new Set(drafts.map(({ framework }) => framework))) {
    const paths = drafts.filter(({ framework }) => framework === name).map((draft) => draft.move_to ?? draft.path);
    const { loaded, passed } = runners[name]?.(paths) ?? { loaded: 0, passed: 0 };
    totals.loaded += loaded;
    totals.passed += passed;
  }
} finally {
  for (const place of contents.keys()) rmSync(path.join(repoPath, place), { force: true });
}
const sum = (field) => drafts.reduce((total, draft) => total + draft[field], 0);
const asserted = new Set(drafts.flatMap((draft) => draft.asserted_targets));
console.log(
  `${path.basename(repoPath)}: ${totals.loaded} of ${drafts.length} files load, ${totals.passed} of ${sum("asserting_cases")} asserting cases pass,`,
  `${sum("todo_cases")} are skipped, ${asserted.size} of ${designs.length} targets have an asserting case`,
);
