// Breaks functions of a real repository one at a time, and compares `test-insight run` with the full suite.
//   node bench/breakages.mjs REPO SEED FULL SUITE COMMAND...
// REPO must be a clean checkout whose suite passes. Its files are edited, and put back.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { measure, testInsight } from "./measure.mjs";

const WANTED = 10;
const AS_JSON = ["--format", "json", "--output", "-"];
const [repo, seed, ...fullSuite] = process.argv.slice(2);

/** Each turns the condition of an `if` around, which compiles wherever the original did. */
const NEGATIONS = {
  javascript: [/^(\s*if )(\(.*\))( \{)$/, "$1(!$2)$3"],
  python: [/^(\s*if )([^#]*):$/, "$1not ($2):"],
  go: [/^(\s*if )([^;]*)( \{)$/, "$1!($2)$3"],
};

const timed = (command, goodExits) => measure(repo, [command], goodExits);

function breakageOf({ path: file, line, end_line, language }) {
  const lines = readFileSync(path.join(repo, file), "utf8").split("\n");
  const [pattern, replacement] = NEGATIONS[language];
  const at = lines.findIndex((text, index) => index >= line && index < end_line && pattern.test(text));
  return at < 0 ? null : lines.with(at, lines[at].replace(pattern, replacement)).join("\n");
}

// The first run fills the caches of compilers.
timed(fullSuite);
const baseline = timed(fullSuite);

// Every function of the product is a candidate, whether we take it to be tested or not.
const { targets, summary } = JSON.parse(timed(testInsight(...AS_JSON, "--max-targets", "0")).stdout);
const orderOf = ({ id }) => createHash("sha256").update(`${seed} ${id}`).digest("hex");
const candidates = targets
  .filter(({ risk }) => !risk.factors.some(({ name }) => name === "auxiliary"))
  .sort((a, b) => orderOf(a).localeCompare(orderOf(b)));

const rows = [];
for (const target of candidates) {
  const broken = rows.length < WANTED && breakageOf(target);
  if (!broken) continue;
  const file = path.join(repo, target.path);
  const original = readFileSync(file);
  try {
    writeFileSync(file, broken);
    const limit = `${Math.ceil(baseline.wall * 4) + 60}`;
    const { status } = timed(["timeout", limit, ...fullSuite], [0, 1, 2, 3, 4, 124]);
    // 124 is a suite that hangs, which names no failing test.
    if (status === 0 || status === 124) continue;
    const ours = timed(
      testInsight("run", "--working-tree", "--yes", "--time-limit", `${limit * 4}`, ...AS_JSON),
      [0, 1],
    );
    const { run } = JSON.parse(ours.stdout);
    const selected = run.commands.flatMap((command) => command.tests ?? []).length;
    rows.push({ id: target.id, outcome: run.outcome, selected, wall: ours.wall, cpu: ours.cpu });
    console.log(JSON.stringify(rows.at(-1)));
  } finally {
    writeFileSync(file, original);
  }
}

const mean = (key) => (rows.reduce((sum, row) => sum + row[key], 0) / rows.length).toFixed(1);
console.log(`caught ${rows.filter(({ outcome }) => outcome === "FAIL_PRODUCT").length} of ${rows.length}`);
console.log(`selected ${mean("selected")} of ${summary.test_files} test files`);
console.log(`run: ${mean("wall")} s, processor ${mean("cpu")} s`);
console.log(`full suite, unbroken: ${baseline.wall.toFixed(1)} s, processor ${baseline.cpu.toFixed(1)} s`);
