// Times test-insight beside its peers, cold and after a one-line edit, on clones of the given Git repositories.
import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import {
  COST_COLUMNS,
  cacheHome,
  costCells,
  measure,
  median,
  printHeader,
  printRow,
  remove,
  scratch,
  testInsight,
} from "./measure.mjs";

const { values, positionals: repositories } = parseArgs({
  allowPositionals: true,
  options: { peers: { type: "string" }, runs: { type: "string", default: "5" } },
});
if (repositories.length === 0) {
  console.error("Usage: node bench/compare.mjs [--peers FOLDER] [--runs N] REPOSITORY...");
  process.exit(2);
}

const peer = (name, ...args) => [process.execPath, path.resolve(values.peers, "node_modules/.bin", name), ...args];
const reports = ["--output", path.join(scratch, "reports"), "--force"];

/** `state` is what a tool remembers between runs. Ours comes first. */
const tools = [
  {
    name: "test-insight",
    state: path.join(cacheHome, "test-insight"),
    cold: () => [testInsight("--mode", "all", ...reports)],
    warm: () => [testInsight("--mode", "change", "--working-tree", ...reports)],
  },
  {
    name: "codegraph",
    state: ".codegraph",
    cold: () => [peer("codegraph", "init", ".")],
    warm: (file) => [peer("codegraph", "sync"), peer("codegraph", "affected", file)],
  },
  {
    name: "fallow",
    state: ".fallow",
    needs: "package.json",
    // Exit code 1 says that it has findings.
    goodExits: [0, 1],
    cold: () => [peer("fallow", "health", "--coverage-gaps")],
    warm: () => [peer("fallow", "health", "--coverage-gaps")],
  },
].slice(0, values.peers ? undefined : 1);

function clone(repository) {
  const root = path.join(scratch, path.basename(path.resolve(repository)));
  execFileSync("git", ["clone", "--quiet", "--shared", repository, root], { stdio: "pipe" });
  appendFileSync(path.join(root, ".git/info/exclude"), ".codegraph\n.fallow\n");
  return root;
}

/** Adds a statement before a `return` of the tested function that has the median number of tests. */
function chooseEdit(root) {
  const listAll = testInsight("--format", "json", "--output", "-", "--max-targets", "0", "--max-tests", "1");
  const { targets } = JSON.parse(measure(root, [listAll]).stdout);
  const tested = targets.filter((target) => target.test_count > 0).sort((a, b) => a.test_count - b.test_count);
  for (const { path: file, line, end_line, language } of tested.slice(tested.length >> 1)) {
    const lines = readFileSync(path.join(root, file), "utf8").split("\n");
    const at = lines.findIndex((text, index) => index >= line && index < end_line && /^\s+return\b/.test(text));
    if (at < 0) continue;
    const statement = lines[at].match(/^\s+/)[0] + (language === "javascript" ? "void " : "_ = ");
    const apply = (number) =>
      writeFileSync(path.join(root, file), lines.toSpliced(at, 0, statement + number).join("\n"));
    return { file, apply };
  }
  throw new Error(`${root} has no tested function to edit.`);
}

/** The tools take turns, so that a change in the machine's load hits them alike. */
function compare(root, phase, rivals, startRound, commandsOf) {
  const costs = rivals.map(() => []);
  for (let round = 0; round < Number(values.runs); round++) {
    startRound(round);
    for (const [at, tool] of rivals.entries()) costs[at].push(measure(root, commandsOf(tool), tool.goodExits));
  }
  const medians = costs.map(median);
  for (const [at, cost] of medians.entries()) {
    const share = at === 0 ? "" : (medians[0].wall / cost.wall).toFixed(2);
    printRow([path.basename(root), phase, rivals[at].name, ...costCells(cost), share]);
  }
}

printHeader(["Repository", "Run", "Tool", ...COST_COLUMNS, "Our time ÷ theirs"]);
for (const repository of repositories) {
  const root = clone(repository);
  const rivals = tools.filter(({ needs }) => !needs || existsSync(path.join(root, needs)));
  const edit = chooseEdit(root);
  // Neither Git nor a cache trusts the times of a file that has only just been written.
  await setTimeout(2000);
  execFileSync("git", ["status"], { cwd: root, stdio: "ignore" });
  const forget = () => rivals.map((tool) => path.resolve(root, tool.state)).forEach(remove);
  compare(root, "cold", rivals, forget, (tool) => tool.cold());
  compare(root, "warm", rivals, edit.apply, (tool) => tool.warm(edit.file));
  remove(root);
}
