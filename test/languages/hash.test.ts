import { expect, test } from "vitest";
import { indexFile } from "../../src/languages/index.js";

const hashOf = async (code) => (await indexFile("m.py", `def f(k):\n    return ${code}\n`)).definitions[1].hash;

test.each([
  ["k[1]", "k[1,]", false],
  ["(1)", "(1,)", false],
  ["k[1, 2]", "k[1, 2,]", true],
  ["k(1)", "k(1,)", true],
  ["(k, 1)", "k, 1", true],
  ["(k, 1)", "[k, 1]", false],
  ["(k, 1), 2", "k, 1, 2", false],
  ["()", "(\n)", true],
  ["()", "[]", false],
  ["k is not None", "k is  not None", true],
  ["k is not None", "k not in None", false],
  ["1\n    (a, b) = k", "1\n    a, b = k", true],
  ['f"{k:.2f}"', 'f"{k:.3f}"', false],
  ['f"{k:>{k}}"', 'f"{k:<{k}}"', false],
  ['f"{k=}"', 'f"{k = }"', false],
  ['f"{k}"', "f'{k}'", true],
  ["1\n    (a,) = k", "1\n    (a) = k", false],
  ["1\n    match k:\n        case (a,): pass", "1\n    match k:\n        case (a): pass", false],
  ["1\n    match k:\n        case a,: pass", "1\n    match k:\n        case a: pass", false],
])("in Python, whether %s is the same as %s", async (one, other, isSame) => {
  expect((await hashOf(one)) === (await hashOf(other))).toBe(isSame);
});

test("in Go, it counts which part of a loop's head is left out", async () => {
  const hashOfLoop = async (head) =>
    (await indexFile("m.go", `package m\nfunc f(i int) { for ${head} {} }\n`)).definitions[1].hash;
  expect(await hashOfLoop("i++; ;")).not.toBe(await hashOfLoop("; ; i++"));
});
