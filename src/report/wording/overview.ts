import type { PriorityCounts } from "../types/risk.js";
import { count, number, percent } from "./count.js";

type Lines = { executed: number; total: number };

function byPriority(gaps: PriorityCounts, comma: string, counter: string): string {
  const present = Object.entries(gaps).filter(([, value]) => value > 0);
  if (present.length === 1) return present[0][0];
  return present.map(([priority, value]) => number(value) + counter + priority).join(comma);
}

export const total = (gaps: PriorityCounts): number => gaps.P0 + gaps.P1 + gaps.P2;

const gapsEn = (gaps: PriorityCounts, noun: string): string =>
  total(gaps) === 0 ? `no ${noun}` : `${count(total(gaps), noun)} (${byPriority(gaps, ", ", " ")})`;
const gapsZh = (gaps: PriorityCounts): string =>
  total(gaps) === 0 ? "0 个缺口" : `${number(total(gaps))} 个缺口（${byPriority(gaps, "，", " 个 ")}）`;

const en = {
  comma: ", ",
  colon: ": ",
  space: " ",
  aside: (text: string) => ` (${text})`,
  more: (items: number) => `and ${number(items)} more`,
  nextSteps: "What to do next",
  clean: "Nothing has changed, so there is nothing to test.",
  noTargets: "No function was found in the analysed files. Only JS/TS, Python and Go are read.",
  changed: (files: number, targets: number, names: string) =>
    `The change touches ${count(files, "file")} and edits ${targets === 0 ? "no source definition" : count(targets, "definition")}${names && `: ${names}`}.`,
  impacted: (targets: number) => `It may affect ${count(targets, "other function")}.`,
  impactedGaps: (gaps: number) => `That leaves out ${count(gaps, "older gap")} in code that the change only affects.`,
  reached: (reached: number, targets: number, tests: number) =>
    `Tests reach ${number(reached)} of ${count(targets, "function")}, by static analysis of ${count(tests, "test file")}.`,
  unreached: (none: number, auxiliary: number) =>
    `No test was found for ${number(none)}${auxiliary > 0 ? ` (${number(auxiliary)} in examples, benchmarks or scripts)` : ""}.`,
  undecided: (targets: number) => `For ${number(targets)} it is undecided.`,
  gaps: (gaps: PriorityCounts, waived: number) =>
    `Found ${gapsEn(gaps, waived > 0 ? "open gap" : "gap")}${waived > 0 ? `, and ${number(waived)} waived` : ""}.`,
  coverage: (lines: Lines) =>
    `Coverage: ${number(lines.executed)} of ${count(lines.total, "line")} executed (${percent(lines)}).`,
  neverRan: (targets: number) => `${count(targets, "function")} never ran.`,
  changedLines: (lines: Lines) =>
    `Changed lines: ${number(lines.executed)} of ${number(lines.total)} executed (${percent(lines)}).`,
  results: (counts: string) => `Test results: ${counts}.`,
  trend: (added: PriorityCounts, closed: PriorityCounts, unchanged: PriorityCounts) =>
    `Since the baseline: ${gapsEn(added, "new gap")}, ${gapsEn(closed, "closed gap")}, ${number(total(unchanged))} unchanged.`,
  gate: (priority: string, failing: number) =>
    failing > 0
      ? `The gate --fail-on ${priority} fails on ${count(failing, "gap")}.`
      : `The gate --fail-on ${priority} passes.`,
  outcome: (outcome: string, meaning: string) => `Run outcome ${outcome}: ${meaning}.`,
  nothingRan: "No test was run.",
  go: "Recommendation: go.",
  noGo: "Recommendation: no-go.",
  overBudget: "The analysis ran past its time budget, so no finding has high confidence.",
  reviewConfig: "Review the change to test-insight's own rules first: it decides what this plan reports.",
  fixFailures: (tests: number, areFlaky: boolean) =>
    `Fix ${count(tests, areFlaky ? "failing or flaky test" : "failing test")}.`,
  reaches: "reaches",
  fixImports: (imports: number) => `Fix ${count(imports, "import")} of a missing file.`,
  runTests: (tests: number, all: number) =>
    tests < all
      ? `Run ${number(tests)} of ${count(all, "test file")}.`
      : `Run ${tests > 2 ? `all ${number(tests)} test files` : tests > 1 ? "both test files" : "the test file"}.`,
  widened: "Some are there because part of the change cannot be traced.",
  longCommand:
    "The command is long. With the same flags, `test-insight run` runs it, and `--format tests` lists the files.",
  noCommand: "No command for them was found in the project.",
  addTests: "Add tests, riskiest first.",
  firstCase: "For example:",
  drafts: (drafts: number) => `Review ${count(drafts, "draft")}, and adopt the cases that are right.`,
  pin: "`test-insight run --pin` fills open cases with what the code does now.",
  draftCases: (asserting: number, todo: number) =>
    `${count(asserting, "asserting case")}${todo > 0 ? `, ${number(todo)} to finish` : ""}`,
  makeDraft: (name: string) => `Get a test draft for \`${name}\`.`,
  nothingToRun: "No existing test needs to run for this change.",
  confirmGuesses: (targets: number) =>
    `Check whether tests really run ${count(targets, "function")} that they may reach. A report given to \`--coverage\` settles it.`,
  perhapsBy: (test: string) => `perhaps from ${test}`,
  noProof: "That does not show that the tests pass, or that they check the right things.",
};

const zh: typeof en = {
  comma: "、",
  colon: "：",
  space: "",
  aside: (text) => `（${text}）`,
  more: (items) => `另有 ${number(items)} 项`,
  nextSteps: "下一步",
  clean: "工作区干净，没有需要测试的变更。",
  noTargets: "扫描范围内未发现函数。只分析 JS/TS、Python 和 Go。",
  changed: (files, targets, names) =>
    `本次变更涉及 ${number(files)} 个文件，改动了 ${number(targets)} 个定义${names && `：${names}`}。`,
  impacted: (targets) => `另有 ${number(targets)} 个函数可能受影响。`,
  impactedGaps: (gaps) => `不含仅受影响的代码中的 ${number(gaps)} 个原有缺口。`,
  reached: (reached, targets, tests) =>
    `静态分析 ${number(tests)} 个测试文件：${number(targets)} 个函数中有 ${number(reached)} 个被测试触达。`,
  unreached: (none, auxiliary) =>
    `${number(none)} 个未发现测试${auxiliary > 0 ? `（其中 ${number(auxiliary)} 个属于示例、基准测试或脚本）` : ""}。`,
  undecided: (targets) => `${number(targets)} 个无法确定。`,
  gaps: (gaps, waived) => `发现 ${gapsZh(gaps)}${waived > 0 ? `，另有 ${number(waived)} 个已豁免` : ""}。`,
  coverage: (lines) => `覆盖率：${number(lines.total)} 行中执行了 ${number(lines.executed)} 行（${percent(lines)}）。`,
  neverRan: (targets) => `${number(targets)} 个函数从未执行。`,
  changedLines: (lines) =>
    `变更行：${number(lines.total)} 行中执行了 ${number(lines.executed)} 行（${percent(lines)}）。`,
  results: (counts) => `测试结果：${counts}。`,
  trend: (added, closed, unchanged) =>
    `相对基线：新增 ${gapsZh(added)}，关闭 ${gapsZh(closed)}，${number(total(unchanged))} 个不变。`,
  gate: (priority, failing) =>
    failing > 0
      ? `门禁 --fail-on ${priority} 因 ${number(failing)} 个缺口未通过。`
      : `门禁 --fail-on ${priority} 通过。`,
  outcome: (outcome, meaning) => `运行结果 ${outcome}：${meaning}。`,
  nothingRan: "没有运行任何测试。",
  go: "可以放行。",
  noGo: "不建议放行。",
  overBudget: "分析超出了时间预算，因此不给出高置信度结论。",
  reviewConfig: "先审查对 test-insight 自身规则的修改：它决定了本计划报告什么。",
  fixFailures: (tests, areFlaky) => `修复 ${number(tests)} 个失败${areFlaky ? "或不稳定" : ""}的测试。`,
  reaches: "触达",
  fixImports: (imports) => `修复 ${number(imports)} 处指向缺失文件的导入。`,
  runTests: (tests, all) =>
    tests < all ? `运行 ${number(all)} 个测试文件中的 ${number(tests)} 个。` : `运行全部 ${number(tests)} 个测试文件。`,
  widened: "部分变更无法追踪，因此扩大了范围。",
  longCommand: "命令较长：带上相同的参数，可用 `test-insight run` 运行，或用 `--format tests` 列出文件。",
  noCommand: "项目中未找到运行它们的命令。",
  addTests: "按风险从高到低补充测试。",
  firstCase: "例如",
  drafts: (drafts) => `审查 ${number(drafts)} 份草稿，采纳其中正确的用例。`,
  pin: "`test-insight run --pin` 可用代码当前的行为补全待定的用例。",
  draftCases: (asserting, todo) => `${number(asserting)} 个用例有断言${todo > 0 ? `，${number(todo)} 个待补` : ""}`,
  makeDraft: (name) => `为 \`${name}\` 生成测试草稿。`,
  nothingToRun: "本次变更不需要运行任何现有测试。",
  confirmGuesses: (targets) =>
    `有 ${number(targets)} 个函数只是可能被测试触达，请确认是否真的执行。用 \`--coverage\` 提供报告即可判定。`,
  perhapsBy: (test) => `可能来自 ${test}`,
  noProof: "这不代表测试已通过，也不代表断言正确。",
};

/** The sentences of the first screen, which every format shares. */
export const overviewWording = { en, zh };
