import path from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readJUnit } from "../../src/evidence/results/junit.js";
import { makeFolder, writeFiles } from "../helpers/repo.js";
import { measuredProject, readIn, run } from "./helpers.js";

const JS = ["js", "test/route.test.js", "test/stock.test.js"];
const outcomeOf = (report, word) => report.evidence.results.find(({ name }) => name.toLowerCase().includes(word));
const unreliable = (report) =>
  report.targets
    .filter((target) => target.risk.factors.some(({ name }) => name === "unreliable_tests"))
    .map((target) => target.symbol.toLowerCase())
    .sort();

// Vitest, Jest and Mocha write no trace of a retry that passed, and node:test has no retries.
describe.each([
  ["vitest-junit.xml", ...JS, "passed", /^-5 == 5$/],
  ["jest-junit.xml", ...JS, "passed", /^assert.equal/],
  ["mocha-junit.xml", ...JS, "passed", /^-5 == 5$/],
  ["node-junit.xml", ...JS, "failed", /^-5 == 5$/],
  ["pytest-junit.xml", "python", "tests/test_route.py", "tests/test_stock.py", "flaky", /^assert -5 == 5$/],
  ["gotestsum-junit.xml", "go", "stock/route_test.go", "stock/stock_test.go", "flaky", /^Failed$|distance is -5$/],
])("%s", (name, language, routeTest, stockTest, retried, message) => {
  const results = [`reports/${name}`];

  test("gives each test its outcome and its file, also when saved by Windows", async () => {
    const root = measuredProject(language);
    const report = await run(root, { results });
    expect(outcomeOf(report, "backwards")).toMatchObject({ outcome: "failed", path: routeTest });
    expect(outcomeOf(report, "backwards").message).toMatch(message);
    expect(outcomeOf(report, "second")).toMatchObject({ outcome: retried, path: routeTest });
    expect(outcomeOf(report, "roadblock")).toMatchObject({ outcome: "skipped", path: routeTest, runs: 0 });
    expect(outcomeOf(report, "shelf")).toMatchObject({ outcome: "passed", path: stockTest, runs: 1, failures: 0 });

    writeFiles(root, { [results[0]]: `\uFEFF\r\n${readIn(root, results[0]).replaceAll("\n", "\r\n")}` });
    expect((await run(root, { results })).evidence.results).toEqual(report.evidence.results);
  });

  test("raises the risk of what only its failing, flaky and skipped cases reach", async () => {
    const report = await run(measuredProject(language), { results });
    expect(unreliable(report)).toEqual([...(retried === "passed" ? [] : ["arrival"]), "detour", "distance"]);
  });
});

test("a test that fails in one run and passes in another is flaky", async () => {
  const root = measuredProject("js");
  const failing = readIn(root, "reports/vitest-junit.xml");
  writeFiles(root, { "again.xml": failing, "passing.xml": failing.replace(/<failure.*?<\/failure>/gs, "") });
  const report = await run(root, { results: ["reports/vitest-junit.xml", "passing.xml", "again.xml"] });
  expect(outcomeOf(report, "backwards")).toMatchObject({ outcome: "flaky", runs: 3, failures: 2 });
  expect(outcomeOf(report, "shelf")).toMatchObject({ outcome: "passed", runs: 3, failures: 0 });
});

test("terminal escapes in a message are dropped, though XML forbids them", async () => {
  const root = measuredProject("js");
  const failure = '<failure message="\u001b[31mred\u001b[0m"/>';
  writeFiles(root, { "junit.xml": `<testsuite><testcase name="paints">${failure}</testcase></testsuite>` });
  const { evidence } = await run(root, { results: ["junit.xml"] });
  expect(evidence.results).toEqual([
    { name: "paints", path: null, outcome: "failed", runs: 1, failures: 1, message: "red" },
  ]);
});

test.each([
  ["missing.xml", /missing\.xml: it does not exist/],
  ["reports", /reports: it is a folder/],
  ["reports/jest.lcov", /jest\.lcov at line 1: it is not XML/],
  ["reports/jest-cobertura.xml", /its root is <coverage>, not <testsuites>/],
])("refuses %s", async (file, message) => {
  await expect(run(measuredProject("js"), { results: [file] })).rejects.toThrow(message);
});

test("reads back any names and outcomes that JUnit can hold", async () => {
  const folder = makeFolder();
  const asXml = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const children = { passed: "", failed: "<failure>no</failure>", skipped: "<skipped/>" };
  const name = fc.string({ unit: "grapheme" }).map((text) => `a${text}z`);
  const cases = fc.array(fc.record({ name, status: fc.constantFrom(...Object.keys(children)) }));
  const property = fc.property(cases, async (written) => {
    const body = written.map((one) => `<testcase name="${asXml(one.name)}">${children[one.status]}</testcase>`);
    writeFiles(folder, { "junit.xml": `<testsuites><testsuite>${body.join("\r\n")}</testsuite></testsuites>` });
    expect(await readJUnit(path.join(folder, "junit.xml"), { root: folder })).toMatchObject(written);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});
