import { expect, test } from "vitest";
import { analyze } from "../../src/analyze.js";
import { makeFolder } from "../helpers/repo.js";
import { js, needs } from "./scenario.js";

const files = {
  ...js,
  "src/cart/cart.ts": "export class Cart {\n  add() {}\n  total() {}\n}\nexport const MAX = 3;\n",
};
const analyzeTarget = (target) => analyze({ repoPath: makeFolder(files), targets: [target], cache: false });

test.each([
  ["src/tax.ts", ["rate", "tax"]],
  ["src/tax.ts:2", ["rate"]],
  ["src/cart", ["Cart.add", "Cart.total"]],
  ["src/cart/cart.ts:Cart", ["Cart.add", "Cart.total"]],
  ["src/cart/cart.ts:total", ["Cart.total"]],
  ["src/cart/cart.ts::Cart::total", ["Cart.total"]],
])("the target %s names %j", async (target, symbols) => {
  expect((await analyzeTarget(target)).targets.map((it) => it.symbol)).toEqual(symbols);
});

test.each([
  ["src/tax.ts:rat", "Did you mean src/tax.ts:rate"],
  ["src/tx.ts", "Did you mean src/tax.ts"],
  ["ship", "Did you mean src/ship.ts:ship"],
  ["src/cart/cart.ts:MAX", "not a function"],
  ["test/tax.test.ts", "not source code"],
])("the target %s is refused", async (target, message) => {
  await expect(analyzeTarget(target)).rejects.toThrow(message);
});

test("a target selects the tests that reach it", async () => {
  expect(needs(await analyzeTarget("src/tax.ts:rate"))).toEqual({ "test/tax.test.ts": "must" });
});
