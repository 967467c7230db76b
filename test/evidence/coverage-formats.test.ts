import path from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readCoverage } from "../../src/evidence/coverage/formats.js";
import { ReportFile } from "../../src/evidence/report-file.js";
import { InputError } from "../../src/index.js";
import { makeFolder, writeFiles } from "../helpers/repo.js";
import { codesOf, lcov, measuredProject, readIn, run, statesOf, targetOf } from "./helpers.js";

const ran = { count: "executed", reserve: "partial", restock: "not_executed" };
const js = { ...ran, isEmpty: "not_executed", "Shelf.size": "executed", "Shelf.label": "not_executed" };
// A function on one line with its `def` is listed as run as soon as its module is imported.
const python = { ...ran, is_empty: "no_data", "Shelf.size": "executed", "Shelf.label": "not_executed" };
const go = {
  Count: "executed",
  Reserve: "partial",
  Restock: "not_executed",
  IsEmpty: "not_executed",
  "Shelf.Size": "executed",
  "Shelf.Label": "not_executed",
};
const JS = ["js", "src/stock.js", js];
const PYTHON = ["python", "src/depot/stock.py", python];
const REAL_REPORTS = [
  ["jest.lcov", ...JS, [10]],
  ["jest-final.json", ...JS, [10]],
  ["jest-cobertura.xml", ...JS, [10]],
  ["vitest-v8.lcov", ...JS, [10]],
  ["vitest-v8-final.json", ...JS, [10]],
  ["vitest-istanbul.lcov", ...JS, [10]],
  ["vitest-istanbul-final.json", ...JS, [10]],
  ["c8.lcov", ...JS, [10, 11]],
  ["c8-final.json", ...JS, [10, 11]],
  ["coverage6.lcov", ...PYTHON, [11]],
  ["coverage7.lcov", ...PYTHON, [11]],
  ["coverage7.xml", ...PYTHON, [11]],
  ["go.cover", "go", "stock/stock.go", go, [16, 17]],
];

describe.each(REAL_REPORTS)("%s", (name, language, file, states, missed) => {
  const coverage = [`reports/${name}`];

  test("gives each function its state, also when saved by Windows", async () => {
    const root = measuredProject(language);
    const report = await run(root, { coverage });
    expect(statesOf(report, file)).toEqual(states);
    expect(targetOf(report, language === "go" ? "Reserve" : "reserve").coverage.missed_lines).toEqual(missed);
    expect(codesOf(report)).toEqual([]);

    writeFiles(root, { [coverage[0]]: `\uFEFF\r\n${readIn(root, coverage[0]).replaceAll("\n", " \r\n")}\r\n` });
    expect((await run(root, { coverage })).targets).toEqual(report.targets);
  });

  test.each([
    ["added", (text) => `\n${text}`],
    ["removed", (text) => text.replace(/.*Never promise.*\n/, "")],
  ])("is stale once a line is %s", async (_how, edit) => {
    const root = measuredProject(language);
    writeFiles(root, { [file]: edit(readIn(root, file)) });
    const report = await run(root, { coverage });
    expect(new Set(Object.values(statesOf(report, file)))).toEqual(new Set(["no_data"]));
    expect(codesOf(report)).toEqual(["coverage_stale"]);
  });
});

test("a summary decides a file only at 0% or 100%", async () => {
  const root = measuredProject("js");
  const summary = JSON.parse(readIn(root, "reports/jest-summary.json"));
  const states = async () => {
    writeFiles(root, { "summary.json": JSON.stringify(summary) });
    return [...new Set(Object.values(statesOf(await run(root, { coverage: ["summary.json"] }), "src/stock.js")))];
  };
  expect(await states()).toEqual(["no_data"]);
  const { lines, functions } = summary["/builds/depot/src/stock.js"];
  functions.covered = 0;
  expect(await states()).toEqual(["not_executed"]);
  [lines.covered, functions.covered] = [lines.total, functions.total];
  expect(await states()).toEqual(["executed"]);
});

test.each([[["reports/c8.lcov", "more.info"]], [["more.info", "reports/c8.lcov"]]])("%j merge", async (coverage) => {
  const root = measuredProject("js");
  const more = readIn(root, "reports/jest.lcov")
    .replaceAll("DA:10,0", "DA:10,1")
    .replace("BRDA:8,0,0,0", "BRDA:8,0,0,1");
  writeFiles(root, { "more.info": more });
  expect(statesOf(await run(root, { coverage }), "src/stock.js")).toEqual({ ...js, reserve: "executed" });
});

const root = () => makeFolder();
async function recordsOf(folder, text) {
  writeFiles(folder, { "report.dat": text });
  const records = [];
  await ReportFile.with(path.join(folder, "report.dat"), "coverage", { root: folder }, (report) =>
    readCoverage(report, (record) => records.push(record)),
  );
  return records;
}

test.each([
  ["", /report\.dat: it is empty/],
  ["Bad gateway\n", /report\.dat at line 1: its format is unknown/],
  ["TN:\nSF:a.js\nDA:one,1\nend_of_record\n", /at line 3: the DA entry is malformed/],
  ["SF:a.js\nDA:1,1\n", /at line 2: it ends without end_of_record/],
  ["mode: set\na.go:1.1,2.2 1\n", /at line 2: it is not of the form/],
  ['{\n "a.js": {,}}', /at line 2, column 11: it is not valid JSON/],
  ['{"meta": {"format": 3}}', /at key "meta": it is no entry of an Istanbul report/],
  ["<coverage>\n<packages></coverage>", /at line 2, column \d+: unexpected close tag/],
  ["<testsuites/>", /its root is <testsuites>, not <coverage>/],
  ["<coverage><project/></coverage>", /Clover/],
  [Buffer.from("\uFEFFTN:\n", "utf16le"), /not UTF-8/],
])("refuses %j with the place and the cause", async (text, message) => {
  const reading = recordsOf(root(), text);
  await expect(reading).rejects.toThrow(InputError);
  await expect(reading).rejects.toThrow(message);
});

test("expands no entity, from a file or from the document", async () => {
  const folder = makeFolder({ "name.txt": "a.js" });
  const doubling = Array.from({ length: 40 }, (_, n) => `<!ENTITY e${n + 1} "&e${n};&e${n};">`).join("");
  for (const first of ['<!ENTITY e0 "a">', '<!ENTITY e0 SYSTEM "name.txt">']) {
    const text = `<!DOCTYPE coverage [${first}${doubling}]><coverage><source>&e40;</source></coverage>`;
    await expect(recordsOf(folder, text)).rejects.toThrow(/uses an entity, and these are never expanded/);
  }
});

test("reads the function entries of lcov 2.2, and files that were joined without a newline", async () => {
  const text = `${lcov("a.js", "FNL:0,3,9 FNA:0,2,total").trim()}${lcov("b.js", "DA:1,0")}`;
  const [a, b] = await recordsOf(root(), text);
  expect(a.functions).toEqual([{ name: "total", line: 3, hit: true }]);
  expect([...b.lines]).toEqual([[1, false]]);
});

test("reads back any lines that lcov can hold, across chunks and with any line ending", async () => {
  const folder = root();
  const hits = fc.uniqueArray(fc.tuple(fc.integer({ min: 1, max: 9999 }), fc.nat(3)), { selector: ([line]) => line });
  const property = fc.property(hits, fc.constantFrom("\n", "\r\n", "\r"), fc.nat(40), async (lines, end, shift) => {
    const padding = `TN:${"x".repeat(2 ** 18 - 60 + shift)}`;
    const text = [padding, "SF:a.js", ...lines.map((line) => `DA:${line}`), "end_of_record"].join(end);
    const [record] = await recordsOf(folder, text);
    expect([...record.lines]).toEqual(lines.map(([line, count]) => [line, count > 0]));
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test("a damaged report is read or refused, and never crashes", async () => {
  const projects = Object.fromEntries(["js", "python", "go"].map((language) => [language, measuredProject(language)]));
  const damage = fc.tuple(
    fc.constantFrom(...REAL_REPORTS),
    fc.nat(),
    fc.nat(30),
    fc.constantFrom("", "null", "-1", '"'),
  );
  const property = fc.property(damage, async ([[name, language], at, length, filler]) => {
    const text = readIn(projects[language], `reports/${name}`);
    const start = at % text.length;
    const outcome = await recordsOf(projects.js, text.slice(0, start) + filler + text.slice(start + length)).catch(
      (e) => e,
    );
    expect(Array.isArray(outcome) || outcome instanceof InputError).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
