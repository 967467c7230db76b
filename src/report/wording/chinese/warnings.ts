export const warningSentences: Record<string, string> = {
  "No test file was found. If the tests have unusual names, list them in test-insight.config.json.":
    "未发现测试文件。如果测试的命名不常见，请在 test-insight.config.json 中列出。",
  "The file does not parse, {}: {}": "文件无法解析，{1}：{2}",
  "The file cannot be read ({}), {}.": "文件无法读取（{1}），{2}。",
  "The file is larger than 2 MB and was skipped, {}.": "文件超过 2 MB，已跳过，{1}。",
  "so what it holds is undecided": "因此无法判断其中的内容",
  "The file does not parse, so its settings are left out.": "文件无法解析，因此未采用其中的设置。",
  "The folder cannot be read ({}), so its files are left out.": "目录无法读取（{1}），因此未包含其中的文件。",
  'Line {} imports "{}", {}.': "第 {1} 行导入“{2}”，{3}。",
  "but this change removes {}": "但本次变更移除了 {1}",
  "which leads to no file": "但找不到对应的文件",
  "The change to {} cannot be traced to functions, so {} should run.": "对 {1} 的改动无法追踪到函数，因此应运行{2}。",
  "the 1 test file that it can affect": "可能受影响的 1 个测试文件",
  "all {} test files that it can affect": "可能受影响的全部 {1} 个测试文件",
  "{} stopped before it had seen every file.": "{1} 在扫描完所有文件之前停止了。",
  "The analysis took longer than perf_budget_ms ({} ms), so no finding has high confidence. Raise the budget, or narrow the scope with --include-dirs.":
    "分析耗时超过 perf_budget_ms（{1} 毫秒），因此不给出高置信度结论。请提高预算，或用 --include-dirs 缩小范围。",
  "No command covers {} of the selected test files, because their runner is not one that test-insight knows. Run them with the project's own command.":
    "有 {1} 个选中的测试文件没有对应命令，因为 test-insight 不认识其测试框架。请用项目自己的命令运行它们。",
  "The waiver for {} expired on {}, so its gaps count again. Add the tests and delete it, or renew it.":
    "{1} 的豁免已于 {2} 到期，其缺口重新计入。请补上测试后删除豁免，或为其续期。",
  "The baseline {} covers only a part of the project, so old gaps elsewhere count as new. Make it with --mode all.":
    "基线 {1} 只包含项目的一部分，其他位置的旧缺口会被算作新增。请用 --mode all 生成基线。",
  "Only one of this run and the baseline {} has coverage, so their gaps differ for that reason too. Give --coverage to both or to neither.":
    "本次运行与基线 {1} 只有一方带有 coverage，缺口也会因此不同。请都提供或都不提供 --coverage。",
  "{} does not fit {} ({}), so it is not used for that file. Collect coverage again.":
    "{1} 与 {2} 不符（{3}），因此不用于该文件。请重新收集 coverage。",
  "the file was edited after it was written": "报告生成后文件又被修改",
  "it was built from another text": "它由另一份源码构建",
  "it has line {}, and the file has {} lines": "报告中有第 {1} 行，而文件只有 {2} 行",
  "it has line {}, where no statement starts": "报告中有第 {1} 行，但该行没有语句",
  "line {} has another checksum": "第 {1} 行的校验和不同",
  "it has {} at line {}": "报告中 {1} 位于第 {2} 行",
  "it has {}, which the file does not define": "报告中有 {1}，但文件未定义它",
  "it counts more lines than the file has": "报告的行数多于文件",
  "its block at line {} does not fit the code there": "第 {1} 行的代码块与源码不符",
  "An entry of {} fits both {} and {}, so it is used for neither. Collect coverage with paths from the repository's top.":
    "{1} 的一个条目同时匹配 {2} 和 {3}，因此都不采用。请用相对仓库根目录的路径收集 coverage。",
};
