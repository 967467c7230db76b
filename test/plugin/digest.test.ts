import { expect, it } from "vitest";
import { analyze } from "../../src/analyze.js";
import { digest } from "../../src/plugin/digest.js";
import { makeFolder } from "../helpers/repo.js";

const HOST_LIMIT = 8192;

/** A change that this many test files need. */
async function digestOfChange(testCount) {
  const tests = Array.from({ length: testCount }, (_, n) => `test/feature-${n}.test.js`);
  const test = 'import { it } from "vitest";\nimport { fee } from "../fee.js";\nit("works", () => fee(1));\n';
  const repoPath = makeFolder({
    "package.json": '{ "scripts": { "test": "vitest run" } }',
    "fee.js": "export const fee = (net) => net + 1;\n",
    "test/other.test.js": 'import { it } from "vitest";\nit("works", () => {});\n',
    ...Object.fromEntries(tests.map((name) => [name, test])),
  });
  return { tests, text: digest(await analyze({ repoPath, changedFiles: ["fee.js"] }), "plan") };
}

it("gives a long command whole", async () => {
  const { tests, text } = await digestOfChange(100);
  expect(/\$ npx --no vitest run (.*)/.exec(text)?.[1].split(" ").sort()).toEqual(tests.sort());
  expect(text.length).toBeLessThan(HOST_LIMIT);
});

it("gives no part of a command that does not fit, and says where it is", async () => {
  const { text } = await digestOfChange(400);
  expect(text).toMatch(/Run 400 of 401 test files.*test_insight_run/);
  expect(text).not.toContain("vitest run");
  expect(text.length).toBeLessThan(HOST_LIMIT);
});
