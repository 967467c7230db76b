// Times test-insight on generated projects of two sizes, and on hostile shapes under a cap on its heap.
import { readFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { HOSTILE_SHAPES, projectOf, writeProject } from "./generate.mjs";
import { COST_COLUMNS, costCells, measure, median, printHeader, printRow, scratch, testInsight } from "./measure.mjs";

const SIZES = [2000, 20_000];
const HEAP_CAP = "--max-old-space-size=512";

const { values } = parseArgs({ options: { runs: { type: "string", default: "3" } } });
const reports = path.join(scratch, "reports");
const coldRun = testInsight("--mode", "all", "--no-cache", "--output", reports, "--force");

function generate(name, files) {
  const root = path.join(scratch, name);
  writeProject(root, files);
  return root;
}

function time(name, root, command) {
  const cost = median(Array.from({ length: Number(values.runs) }, () => measure(root, [command])));
  const { summary, warnings } = JSON.parse(readFileSync(path.join(reports, "test-insight.json"), "utf8"));
  const reached = summary.reach.direct + summary.reach.indirect;
  const codes = new Set(warnings.map((warning) => warning.code));
  printRow([name, ...costCells(cost), [`${reached} of ${summary.targets} reached`, ...codes].join(", ")]);
  return cost;
}

printHeader(["Project", ...COST_COLUMNS, "Result"]);
const [small, large] = SIZES.map((size) => time(`${size} files`, generate(`${size}`, projectOf(size)), coldRun));
printRow(["Growth", ...["wall", "cpu", "megabytes"].map((key) => `${(large[key] / small[key]).toFixed(1)}×`), ""]);
for (const [name, make] of Object.entries(HOSTILE_SHAPES)) {
  time(name, generate(name, make()), coldRun.toSpliced(1, 0, HEAP_CAP));
}
