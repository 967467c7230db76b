/** The reasons for the recommendation of `test-insight run`. */
export const runSentences: Record<string, string> = {
  "{} passed.": "{1}通过。",
  "{} failed.": "{1}失败。",
  "{} could not be loaded or set up.": "{1}无法加载或初始化。",
  "{} failed, and then passed on a retry.": "{1}先失败，重试后通过。",
  "No test was found to run for {}.": "没有找到可为 {1} 运行的测试。",
  "{} imports a file that this change removes.": "{1} 导入了本次变更删除的文件。",
  "The profile smoke leaves out every test that is needed. Use the profile regression.":
    "smoke 档位不含任何所需的测试。请改用 regression 档位。",
  "No test is needed, so none was run.": "不需要测试，因此没有运行。",
  "The project has no test to run.": "项目中没有可运行的测试。",
  "the whole suite was asked for": "要求运行全部测试",
  "The gate lets {} through.": "门禁放行了 {1}。",
  "The gate at {} stops {}.": "{1} 门禁拦下了 {2}。",
  "No test executed {}, such as {}.": "有 {1}未被任何测试执行，例如 {2}。",
  "No test reaches {}, such as {}.": "有 {1}没有测试触达，例如 {2}。",
  "Coverage does not tell whether all changed lines were executed.": "无法从 coverage 判断变更行是否全部执行。",
  "Every changed line was executed.": "所有变更行都已执行。",
  "None of the tests that reach {} ran.": "触达 {1} 的测试都没有运行。",
  "The run was interrupted.": "运行被中断。",
  "The run was stopped before this draft was tried.": "尚未运行这份草稿，运行就被中止了。",
  "The tests were stopped at the time limit. Raise it if they need longer.":
    "测试因超时而中止。如需更长时间，请提高时限。",
  "{} was killed before it finished.": "{1} 在结束前被终止。",
  "{} ended without a record of its tests.": "{1} 已结束，但没有留下测试记录。",
  "{} ended with exit code {}, though it records no failed test.": "{1} 的退出码为 {2}，但记录中没有失败的测试。",
  "{} ran no test, and ended with exit code {}.": "{1} 没有运行任何测试，退出码为 {2}。",
  "{} skipped every test.": "{1} 跳过了所有测试。",
  "{} found no test to run.": "{1} 没有找到可运行的测试。",
  "No runner that test-insight can drive takes {}, such as {}.":
    "有 {1}不属于 test-insight 能驱动的测试框架，例如 {2}。",
  "{} of the project changed while the tests ran. Check with git status.":
    "测试运行期间项目中有 {1}被改动。请用 git status 检查。",
  "{} was not found. Install it, or put it on PATH.": "未找到 {1}。请安装它，或将其加入 PATH。",
  "{} is not installed in {}. Run {} first.": "{2} 中未安装 {1}。请先运行 {3}。",
  "{} ran its tests only with coverage off. Its first log in the report tells why.":
    "{1} 只有关闭 coverage 后才能运行测试，原因见报告中的第一份日志。",
  "{} could not load the changed code.": "{1} 无法加载变更后的代码。",
  "{} is not installed for this Python. {}": "当前 Python 未安装 {1}。{2}",
  "Activate the project's environment, or run {}.": "请激活项目的环境，或运行 {1}。",
  "the project": "项目",
  "{} needs a package to collect coverage. Add it with {}.": "{1} 需要额外的包才能收集 coverage。请用 {2} 安装。",
  "Some Go modules are not downloaded. Run {} first.": "部分 Go 模块尚未下载。请先运行 {1}。",
  "The module needs a newer Go. Install the version that go.mod names.":
    "该模块需要更新的 Go。请安装 go.mod 指定的版本。",
  "The tests need cgo. Install a C compiler, and set CGO_ENABLED=1.":
    "测试需要 cgo。请安装 C 编译器，并设置 CGO_ENABLED=1。",
  "Playwright has no browser. Run {} first.": "Playwright 缺少浏览器。请先运行 {1}。",
};
