import * as fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { renderMarkdown } from "../../src/index.js";
import { code, table, text } from "../../src/report/markdown/syntax.js";
import { analyzeChange, analyzeEverything, analyzeSample, REFUND, TAX, withText } from "./sample.js";

const markdown = new MarkdownIt({ html: true });
const headingsOf = (plan) => plan.match(/^## .*/gm).map((line) => line.slice(3));
const sectionOf = (plan, number) => plan.split(/^## .*\n/m)[number];
/** The elements of the rendered page, without their text. */
const structureOf = (plan) =>
  markdown
    .render(plan)
    .replace(/<\/?code>/g, "")
    .match(/<[^>]*>/g);

test("has nine sections and an appendix, and starts with what to do", async () => {
  const plan = renderMarkdown(await analyzeSample());
  expect(headingsOf(plan)).toHaveLength(10);
  expect(sectionOf(plan, 1)).toContain("Tests reach 2 of 5 functions");
  expect(sectionOf(plan, 1)).toMatch(new RegExp(`Add tests, riskiest first[^]*\`${REFUND}\`: No test found`));
  expect(
    sectionOf(plan, 5)
      .split("\n")
      .filter((line) => line.includes(REFUND)),
  ).toHaveLength(1);
  expect(sectionOf(plan, 6)).toContain("RangeError");
});

test("without coverage or a run, claims no percentage and no pass", async () => {
  for (const report of [await analyzeSample(), await analyzeChange()]) {
    expect(renderMarkdown(report)).not.toMatch(/\d%|\bcovered\b|\bpassed\b/);
  }
});

test("in Chinese has the fixed headings and labels, and no English sentence", async () => {
  const plan = renderMarkdown(await analyzeChange({ lang: "zh" }));
  expect(plan).toMatch(/^# 测试洞察与测试计划\n\n> 仓库：/);
  expect(headingsOf(plan).join(" ")).toBe(
    "1. 结论摘要 2. 分析范围与限制 3. 测试目标与风险 4. 测试证据 5. 测试缺口清单 6. 测试设计 7. 测试执行建议 8. 测试草稿 9. 文档与维护建议 附录",
  );
  for (const label of ["[事实]", "[推断]", "[建议]", "[待确认]"]) expect(plan).toContain(label);
  const prose = plan.replace(/```[^`]*```|`[^`\n]*`|"[^"\n]*"/g, "");
  expect(prose.match(/[a-z]+ [a-z]+ [a-z]+/gi)).toBeNull();
});

test("for a change gives the command, and a graph from functions to tests", async () => {
  const plan = renderMarkdown(await analyzeChange());
  expect(sectionOf(plan, 1)).toContain('API_TOKEN="$API_TOKEN" node --test');
  const nodeOf = (label) => new RegExp(`(n\\d+)\\W+${label}"`).exec(plan)[1];
  expect(plan).toContain(`${nodeOf("taxMARK")} --> ${nodeOf("test/cart.test.js")}`);
  expect(plan).toContain(`${nodeOf("refundMARK")} --x ${nodeOf("no test found")}`);
});

test("for a target gives each test's chain", async () => {
  const evidence = sectionOf(renderMarkdown(await analyzeSample({ targets: [TAX] })), 4);
  expect(evidence).toMatch(/direct: .*`test\/MARK.test.js:6` → `taxMARK`/);
  expect(evidence).toMatch(/indirect: .*`test\/cart.test.js:6` → `total` `src\/cart.js:4` → `taxMARK`/);
});

test("shows the run, the config change first, coverage, results, trend and waivers", async () => {
  const plan = renderMarkdown(await analyzeEverything());
  const summary = sectionOf(plan, 1);
  for (const part of ["FAIL_PRODUCT", "no-go", "Changed lines: 0 of 2", "1 passed, 1 failed", "Since the baseline"]) {
    expect(summary).toContain(part);
  }
  expect(renderMarkdown(await analyzeChange({ failOn: "P2" }))).toContain("The gate --fail-on P2 fails");
  expect(summary).toMatch(/^1\. .*own rules.*\n.*test-insight\.config\.json/m);
  expect(sectionOf(plan, 4)).toMatch(new RegExp(`did not execute it.*${TAX}`));
  expect(sectionOf(plan, 5)).toMatch(/fee.*MARK goes away.*2999-01-01/);
  expect(sectionOf(plan, 7)).toMatch(new RegExp(`adds MARK.*${TAX}`));
});

test("a run that fails with no test to blame shows the end of its log", async () => {
  const report = await analyzeEverything();
  expect(renderMarkdown(report)).not.toContain("```text");
  expect(renderMarkdown({ ...report, run: { ...report.run, failures: [] } })).toContain("```text\nMARK\n```");
});

const signs = [
  "`",
  "```",
  "|",
  "\\",
  "\n",
  "\n\n# ",
  "<img src=x>",
  "[a](b)",
  "![a](b)",
  "**",
  "_",
  "&lt;",
  " ",
  "@ann",
  "a",
  '"]',
  "\x1b[2J",
];
const hostile = fc.array(fc.constantFrom(...signs), { minLength: 1, maxLength: 6 }).map((parts) => parts.join(""));

test("repository text never changes the structure of the plan", async () => {
  for (const report of [await analyzeEverything(), await analyzeChange(), await analyzeSample({ targets: [TAX] })]) {
    const expected = structureOf(renderMarkdown(report));
    const property = fc.property(hostile, (content) => {
      const plan = renderMarkdown(withText(report, content));
      expect(structureOf(plan)).toEqual(expected);
      expect(plan).not.toMatch(/(?!\n)\p{Cc}/u);
      for (const node of plan.match(/^ {2}n\d+[[({].*/gm) ?? [])
        expect(node).toMatch(/^ {2}n\d+[[({]+"[^"<>`\\]*"[\])}]+$/);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  }
});

test("a cell shows its text letter for letter", async () => {
  const cellOf = (cell) =>
    markdown.parse(table([cell], [["head", (row) => row]]), {}).findLast((token) => token.type === "inline");
  const shown = (cell) =>
    cellOf(cell)
      .children.map((token) => token.content)
      .join("");
  const oneLine = hostile.filter((content) => !/\p{Cc}/u.test(content)).map((content) => `a${content}z`);
  const property = fc.property(oneLine, (content) => {
    expect(shown(code(content))).toBe(content);
    if (!/`|@ann@/.test(content)) expect(shown(text(content))).toBe(content);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
