import type { ChangedFileSummary, ChangeKind, Need } from "../types/change.js";
import type { Confidence, EvidenceLevel, Lang, Mode, ReachKind } from "../types/common.js";
import type { CaseKind, Draft } from "../types/design.js";
import type { TargetCoverage, TestResult } from "../types/evidence.js";
import type { Category, Gap, GapType } from "../types/risk.js";
import type { Command, Outcome } from "../types/run.js";

/** What kind of statement a sentence is. */
export type Label = "fact" | "inference" | "suggestion" | "confirm";

type Names<Key extends string> = Record<Key, [en: string, zh: string]>;

/** The report's fixed values, as people read them. */
const NAMES = {
  label: {
    fact: ["Fact", "事实"],
    inference: ["Inference", "推断"],
    suggestion: ["Suggestion", "建议"],
    confirm: ["To confirm", "待确认"],
  } satisfies Names<Label>,
  mode: {
    all: ["whole repository", "全量体检"],
    change: ["change", "变更分析"],
    target: ["named targets", "指定目标"],
  } satisfies Names<Mode>,
  gap: {
    no_test_found: ["No test found", "未发现测试"],
    weak_test_association: ["Weak link to a test", "测试关联较弱"],
    changed_without_test_change: ["Changed, its tests not", "源码变更而测试未变"],
    public_api_untested: ["Public API untested", "公共 API 缺少测试"],
    error_path_untested: ["Error path untested", "异常路径缺少测试"],
    boundary_case_unknown: ["Boundary not seen in tests", "边界情况未知"],
    integration_path_untested: ["Integration path untested", "集成路径缺少测试"],
    coverage_below_threshold: ["Coverage below threshold", "覆盖率低于阈值"],
    unscannable: ["Undecided", "无法判断"],
  } satisfies Names<GapType>,
  reach: {
    direct: ["direct", "直接触达"],
    indirect: ["indirect", "间接触达"],
    possible: ["possible", "可能触达"],
    none: ["none found", "未发现"],
    unknown: ["undecided", "无法判断"],
  } satisfies Names<ReachKind>,
  grade: {
    A: ["A coverage report measured it", "有真实 coverage 数据"],
    B: ["Resolved references lead from a test to it", "从测试出发有已解析的引用链"],
    C: ["A test may reach it, or only loads its file", "测试可能触达，或仅加载了所在文件"],
    D: ["Only the name of a test matches", "仅测试名称匹配"],
    E: ["No evidence found in the analysed files", "扫描范围内未发现证据"],
  } satisfies Names<EvidenceLevel>,
  change: {
    added: ["added", "新增"],
    modified: ["modified", "修改"],
    cosmetic: ["cosmetic", "仅格式"],
    moved: ["moved", "移动"],
    deleted: ["deleted", "删除"],
    impacted: ["impacted", "受影响"],
    renamed: ["renamed", "重命名"],
    untracked: ["untracked", "未跟踪"],
  } satisfies Names<ChangeKind | ChangedFileSummary["status"]>,
  effect: {
    config: ["test-insight's rules", "test-insight 规则"],
    code: ["code", "代码"],
    test: ["test", "测试"],
    data: ["data that code reads", "代码读取的数据"],
    cosmetic: ["comments or layout", "注释或格式"],
    prose: ["prose", "文档"],
    untraceable: ["cannot be traced", "无法追踪"],
  } satisfies Names<ChangedFileSummary["effect"]>,
  category: {
    utility: ["utility", "工具函数"],
    service: ["service", "业务服务"],
    entry_point: ["entry point", "入口"],
    data_access: ["data access", "数据访问"],
    configuration: ["configuration", "配置"],
    public_api: ["public API", "公共 API"],
    concurrency: ["concurrency", "并发"],
    persistence_model: ["persistence", "持久化模型"],
  } satisfies Names<Category>,
  kind: {
    happy_path: ["normal", "正常"],
    error_path: ["error", "异常"],
    boundary: ["boundary", "边界"],
    integration: ["integration", "集成"],
    security: ["security", "安全"],
  } satisfies Names<CaseKind>,
  cost: { small: ["small", "小"], medium: ["medium", "中"], large: ["large", "大"] } satisfies Names<Gap["cost"]>,
  confidence: { high: ["high", "高"], medium: ["medium", "中"], low: ["low", "低"] } satisfies Names<Confidence>,
  need: { must: ["must", "必须"], should: ["should", "应当"], optional: ["optional", "可选"] } satisfies Names<Need>,
  coverage: {
    executed: ["executed", "已执行"],
    partial: ["partly executed", "部分执行"],
    not_executed: ["not executed", "未执行"],
    no_data: ["no data", "无数据"],
  } satisfies Names<TargetCoverage["state"]>,
  disagreement: {
    reached_but_not_executed: [
      "A test refers to it, yet the measured run did not execute it: the test may be skipped, or may take another branch.",
      "测试引用了它，但实测未执行：测试可能被跳过，或走了其他分支。",
    ],
    executed_but_not_reached: [
      "The measured run executed it, by a way that static analysis does not see.",
      "实测执行了它，但静态分析看不到这条路径。",
    ],
  } satisfies Names<NonNullable<TargetCoverage["disagreement"]>>,
  result: {
    passed: ["passed", "通过"],
    failed: ["failed", "失败"],
    skipped: ["skipped", "跳过"],
    flaky: ["flaky", "不稳定"],
  } satisfies Names<TestResult["outcome"]>,
  outcome: {
    PASS: ["the tests that ran passed", "已运行的测试全部通过"],
    FAIL_PRODUCT: ["a test failed", "有测试失败"],
    FAIL_TEST_HARNESS: ["the tests did not load, or none ran", "测试未能加载，或没有任何测试运行"],
    FLAKY: ["a test passed only when retried", "有测试重试后才通过"],
    BLOCKED: ["the runner could not be started", "无法启动测试运行器"],
    INCONCLUSIVE: ["the run gave no usable result", "运行没有给出可用的结果"],
    ABORTED_SAFETY: ["the run was stopped", "运行被中止"],
  } satisfies Names<Outcome>,
  command: {
    test: ["Tests", "测试"],
    lint: ["Lint", "静态检查"],
    typecheck: ["Type check", "类型检查"],
  } satisfies Names<Command["kind"]>,
  draft: {
    checked: ["syntax checked, not run", "已检查语法，未运行"],
    unverified: ["unverified", "未验证"],
    passing: ["ran and passed", "已运行并通过"],
    failing: ["ran and failed", "已运行但失败"],
    not_loadable: ["does not load", "无法加载"],
  } satisfies Names<Draft["syntax"] | NonNullable<Draft["status"]>>,
  factor: {
    auxiliary: ["not product code", "非产品代码"],
    changed: ["changed", "本次变更"],
    complexity: ["complexity", "复杂度"],
    configuration: ["configuration", "配置"],
    data_write: ["writes data", "数据写入"],
    dependents: ["widely used", "依赖方多"],
    entry_chain: ["behind an entry point", "位于入口链路"],
    entry_file: ["in an entry file", "位于入口文件"],
    entry_point: ["entry point", "入口"],
    external_call: ["external call", "外部调用"],
    guards: ["untested guards", "校验缺少测试"],
    impacted: ["only impacted", "仅受影响"],
    lost_last_test: ["lost its last test", "失去最后一个测试"],
    money: ["money", "金额"],
    no_test: ["no test", "无测试"],
    not_executed: ["not executed", "未执行"],
    public_api: ["public API", "公共 API"],
    security: ["security", "安全"],
    dependency_cycle: ["dependency cycle", "处于依赖环"],
    external_risk: ["another tool's finding", "外部工具的发现"],
    large_class: ["large class", "上帝对象"],
    no_assertion: ["no assertion", "测试没有断言"],
    partly_executed: ["partly executed", "部分执行"],
    team_rule: ["team rule", "团队规则"],
    unreliable_tests: ["unreliable tests", "测试不可靠"],
    untested_branch: ["untested branch", "分支缺少测试"],
    trivial: ["trivial", "逻辑简单"],
    weak_test: ["weak test link", "测试关联弱"],
  } as Names<string>,
};

export type Terms = { [Group in keyof typeof NAMES]: (key: keyof (typeof NAMES)[Group] & string) => string };

/** A value that has no name here, such as a risk factor from another tool, is shown as it is. */
export function termsIn(lang: Lang): Terms {
  const groups = Object.entries<Names<string>>(NAMES).map(([group, names]) => [
    group,
    (key: string) => (Object.hasOwn(names, key) ? names[key][lang === "en" ? 0 : 1] : key.replaceAll("_", " ")),
  ]);
  return Object.fromEntries(groups);
}
