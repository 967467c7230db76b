import type { SourceLanguage } from "../report/types/common.js";
import type { RunnerSetup } from "./types.js";

// What the text of a file says about it, for names that tests, helpers and product code all have.

const PYTHON_SIGNS = [
  /^[ \t]*(?:async[ \t]+)?def[ \t]+(?:test|runTest|load_tests\b)/,
  /^class[ \t]+(?:Test|\w*Test(?:s|Case)?\(|\w+\(.*Test)/,
  // Tests may also be made by a call, put into the module by a loop, or taken from another file of tests.
  /^(?:test_\w+|Test\w+|\w+Test(?:s|Case)?) *=|^scenarios\(/,
  /\b(?:globals|locals)\(\)(?:\[.*\] *=[^=]|\.update\()|^\w[\w.]*\(.*\b(?:globals|locals)\(\)/,
  /^from (?:[\w.]*\.)?test_(?!settings)\w+ import (?:\*|(?:\([^)]*|.*)\b(?:test_|Test[A-Z]))/,
];

const ANY_SIGN: Record<SourceLanguage, RegExp> = {
  javascript:
    /(?<![.\w$])(?:describe|it|test|suite|context|specify)(?:\.\w+)*\s*(?:\(\s*(?:["'`[]|async\b|function\b|\(|[\w.$]+\s*[,+)])|`)|\bDeno\.test\(|["'](?:node:test|tap|tape|ava)["']|^(?:await )?assert\b/m,
  python: new RegExp(PYTHON_SIGNS.map(({ source }) => source).join("|"), "m"),
  go: /^[ \t]*func\s+(?:\([^)]*\)\s*)?(?:Test(?!Main\b)|Example|Fuzz)|^var _ = (?:\w+\.)?Describe/m,
  java: /@\w*Test\b|extends\s+\w*Test/,
  kotlin: /@\w*Test\b|:\s*\w+Spec\(/,
};

const TOP_LEVEL_CASE =
  /^(?:await )?(?:describe|it|test|tape|suite|(?:t|tap|Deno)\.test|QUnit\.(?:module|test))(?:\.(?:serial|concurrent|only|skip|failing|describe))*(?:\(\s*["'`]|\.each\b)/m;

/** Enough for a file that its runner collects, or that is named as tests are. */
export function mayDeclareTests(text: string, language: SourceLanguage, runner: RunnerSetup | null): boolean {
  if (ANY_SIGN[language].test(text)) return true;
  const names = runner?.testNames;
  if (!names) return false;
  const definitions = text.matchAll(/^(?:async )?(def|class) (\w+)/gm);
  return [...definitions].some(([, kind, name]) => (kind === "def" ? names.functions : names.classes).test(name));
}

/**
 * Loading the file registers tests. A helper declares them inside a function, and a library's own `test.py` or
 * `testing.py` has base classes, and tests only in its docstrings.
 */
export function surelyDeclaresTests(text: string, language: SourceLanguage): boolean {
  if (language === "javascript") return TOP_LEVEL_CASE.test(text);
  if (language !== "python") return ANY_SIGN[language].test(text);
  const code = text.replace(/("""|''').*?\1/gs, "");
  if (/^(?:async )?def test/m.test(code)) return /^[ \t]+(?:assert|with pytest)\b/m.test(code);
  return /^class \w*Test|^class \w+\(.*Test/m.test(code) && /^(?: {1,4}|\t)(?:async )?def test\w*\(\s*self/m.test(code);
}
