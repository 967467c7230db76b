import path from "node:path";
import { analyze } from "../../src/index.js";
import { git, makeFolder, makeRepo } from "../helpers/repo.js";

const testFile = (imports, body) =>
  `import assert from "node:assert";\nimport test from "node:test";\n${imports}\n\ntest("works", () => {\n  ${body}\n});\n`;

/** `MARK` stands wherever a repository can put its own text: see `withText`. */
export const files = {
  "package.json": JSON.stringify({ name: "shop", type: "module", scripts: { test: "API_TOKEN=hunter22 node --test" } }),
  "src/cart.js": `import { taxMARK } from "./billing/MARK.js";

export function total(net) {
  return net + taxMARK(net);
}
`,
  "src/billing/MARK.js": `export function taxMARK(net) {
  return net / 5;
}

export function refundMARK(amount) {
  if (amount <= 0) throw new RangeError("MARK is too little");
  return amount - 1;
}
`,
  "src/billing/fee.js": "export function fee(net) {\n  return net + 2;\n}\n",
  "src/login.js": `export function login(password) {
  if (password !== "hunter22") throw new Error("denied");
  return true;
}
`,
  "test/cart.test.js": testFile('import { total } from "../src/cart.js";', "assert.equal(total(5), 6);"),
  "test/MARK.test.js": testFile('import { taxMARK } from "../src/billing/MARK.js";', "assert.equal(taxMARK(5), 1);"),
};

export const TAX = "src/billing/MARK.js:taxMARK";
export const REFUND = "src/billing/MARK.js:refundMARK";

export function analyzeSample(options = {}, moreFiles = {}) {
  return analyze({ repoPath: makeFolder({ ...files, ...moreFiles }), cache: false, ...options });
}

/** Both functions of the billing file are edited. */
export function analyzeChange(options = {}, moreEdits = {}) {
  const edited = files["src/billing/MARK.js"].replace("/ 5", "/ 4").replace("- 1", "- 2");
  const root = makeRepo(files, { "src/billing/MARK.js": edited, ...moreEdits });
  git(root, "add", "--all");
  return analyze({ repoPath: root, cache: false, mode: "change", diffText: git(root, "diff", "HEAD"), ...options });
}

/** A change with every optional part: coverage, results, a baseline, a waiver, a gate, drafts and a run. */
export async function analyzeEverything(options = {}) {
  const waivers = [{ target: "src/billing/fee.js:fee", reason: "MARK goes away", expires: "2999-01-01" }];
  const inputs = makeFolder({
    "lcov.info":
      "SF:src/billing/MARK.js\nFN:1,taxMARK\nFN:5,refundMARK\nFNDA:0,taxMARK\nFNDA:0,refundMARK\nDA:2,0\nDA:6,0\nDA:7,0\nend_of_record\n",
    "junit.xml": `<testsuite name="shop"><testcase name="adds MARK" file="test/cart.test.js"><failure message="MARK is not 6"/></testcase><testcase name="taxes" file="test/MARK.test.js"/></testsuite>`,
    "baseline.json": JSON.stringify(await analyzeSample()),
  });
  const report = await analyzeChange(
    {
      coverage: [path.join(inputs, "lcov.info")],
      results: [path.join(inputs, "junit.xml")],
      baseline: path.join(inputs, "baseline.json"),
      failOn: "P2",
      generateDrafts: true,
      ...options,
    },
    {
      "test-insight.config.json": JSON.stringify({ waivers }),
      "src/billing/fee.js": files["src/billing/fee.js"].replace("+ 2", "+ 3"),
    },
  );
  const argv = ["node", "--test", "test/MARK.test.js"];
  const execution = { cwd: ".", argv, runner: "node:test", runner_version: "20.19.0", exit_code: 1, log: "MARK\n" };
  Object.assign(report.run, {
    outcome: "FAIL_PRODUCT",
    recommendation: { decision: "no_go", reasons: ["A test failed."] },
    executions: [{ ...execution, outcome: "FAIL_PRODUCT" }],
    failures: [{ name: "adds MARK", path: "test/cart.test.js", message: "MARK is not 6", reaches: [TAX] }],
  });
  return report;
}

/** Puts any text into the report's paths, names and messages, also text that no file name may hold on Windows. */
export function withText(report, text) {
  return JSON.parse(JSON.stringify(report).replaceAll("MARK", () => JSON.stringify(text).slice(1, -1)));
}
