import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { findingsIn, SENTENCES } from "../../src/report/wording/findings.js";
import { projectRoot } from "../helpers/repo.js";

const toChinese = findingsIn("zh");

test.each([
  ["reaches a.js:f, which uses a changed export of b.js", "触达 a.js:f，它使用 b.js 中有改动的导出"],
  [
    "It is new, and none of the 3 test files that reach it did change.",
    "它是新增的，而触达它的 3 个测试文件都没有变化。",
  ],
  ["1,200 tests failed.", "1,200 个测试失败。"],
  ["`a = 1`, `b` is true, `f(x, y)` fails", "`a = 1`、`b` 为真、`f(x, y)` 失败"],
  ["`GET /a`, with credentials, such that `b` does not hold", "`GET /a`，带凭据，且 `b` 不成立"],
  ["calls `a, which uses b`", "调用 `a, which uses b`"],
  ["A sentence of another tool.", "A sentence of another tool."],
])("translates clause by clause: %s", (english, chinese) => expect(toChinese(english)).toBe(chinese));

test("every translation keeps what varies", () => {
  const lossy = Object.keys(SENTENCES).filter((english) => {
    const values = english.match(/\{\}/g)?.map((_, hole) => `X${hole}`) ?? [];
    const chinese = toChinese(english.split("{}").reduce((text, part, hole) => text + values[hole - 1] + part));
    return !values.every((value) => chinese.includes(value)) || !/\p{Script=Han}|[、；]/u.test(chinese);
  });
  expect(lossy).toEqual([]);
});

test("every translated sentence is one that the analysis still says", () => {
  const folder = path.join(projectRoot, "src");
  const source = readdirSync(folder, { recursive: true })
    .filter((name) => /\.(ts|py)$/.test(name) && !name.includes("wording"))
    .map((name) => readFileSync(path.join(folder, name), "utf8"))
    .join("");
  // The first and the last word of a part may come from a variable, as a plural does.
  const isSaid = (part) => source.includes(part.trim().split(" ").slice(1, -1).join(" "));
  expect(Object.keys(SENTENCES).filter((english) => !english.split("{}").every(isSaid))).toEqual([]);
});
