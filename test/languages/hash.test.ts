import { expect, test } from "vitest";
import { indexFile } from "../../src/languages/index.js";

const hashOf = async (code) => (await indexFile("m.py", `def f(k):\n    return ${code}\n`)).definitions[1].hash;

test.each([
  ["k[1]", "k[1,]", false],
  ["(1)", "(1,)", false],
  ["k[1, 2]", "k[1, 2,]", true],
  ["k(1)", "k(1,)", true],
])("in Python, whether %s is the same as %s", async (one, other, isSame) => {
  expect((await hashOf(one)) === (await hashOf(other))).toBe(isSame);
});
