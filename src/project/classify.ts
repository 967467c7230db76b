import type { RunnerFinder } from "../frameworks/runners/index.js";
import type { SourceLanguage } from "../report/types/common.js";
import type { Request } from "../request/types.js";
import type { FolderRole } from "./folders.js";
import { globMatcher } from "./globs.js";
import {
  CERTAIN_TEST,
  CONFIG_ANYWHERE,
  CONFIG_CODE,
  CONFIG_DATA,
  GENERATED_FILE,
  LIKELY_TEST,
  PROSE,
  SUPPORT_FILE,
} from "./names.js";
import { isWithin, nameOf, parentOf } from "./paths.js";
import type { FileKind, FileTree, ProjectFile, RunnerSetup } from "./types.js";

/** Signs that a file declares tests, for names that helpers and product code have too. */
const DECLARES_TESTS: Record<SourceLanguage, RegExp> = {
  javascript:
    /(?<![.\w$])(?:describe|it|test|suite|context|specify)(?:\.\w+)*\s*(?:\(\s*(?:["'`[]|async\b|function\b|\(|[\w.$]+\s*[,+)])|`)|\bDeno\.test\(|["'](?:node:test|tap|tape|ava)["']|^(?:await )?assert\b/m,
  python:
    /^[ \t]*(?:async[ \t]+)?def[ \t]+(?:test|runTest)|^class[ \t]+(?:Test|\w*Test(?:s|Case)?\(|\w+\(.*Test)|^test_\w+ *=|^scenarios\(/m,
  go: /^func\s+(?:\([^)]*\)\s*)?(?:Test(?!Main\b)|Example|Fuzz)|^var _ = (?:\w+\.)?Describe/m,
  java: /@\w*Test\b|extends\s+\w*Test/,
  kotlin: /@\w*Test\b|:\s*\w+Spec\(/,
};

export function kindOfData(path: string, role: FolderRole): FileKind {
  const name = nameOf(path);
  if (role.vendored) return "vendored";
  if (role.generated) return "generated";
  if (role.fixtures || name.endsWith(".snap")) return "support";
  if (PROSE.test(name) && !name.endsWith(".ts") && (!role.tests || /^readme/i.test(name))) return "docs";
  if (CONFIG_DATA.test(name) || path.startsWith(".github/")) return "config";
  if (role.tests && !name.endsWith(".ts")) return "support";
  return role.docs ? "docs" : "other";
}

/** Decides the kind and the runner of code files. */
export class CodeClassifier {
  private readonly isDeclaredTest: (path: string) => boolean;
  private readonly isDeclaredSupport: (path: string) => boolean;

  constructor(
    private readonly request: Request,
    private readonly tree: FileTree,
    private readonly runners: RunnerFinder,
  ) {
    this.isDeclaredTest = globMatcher(".", request.testPatterns.tests);
    this.isDeclaredSupport = globMatcher(".", request.testPatterns.support);
  }

  classify(file: ProjectFile, language: SourceLanguage, role: FolderRole): void {
    const { path } = file;
    if (this.isUnreviewedDraft(path)) {
      file.language = null;
    } else if (this.isDeclaredSupport(path)) {
      file.kind = "support";
    } else if (this.isDeclaredTest(path)) {
      file.kind = "test";
      const { runner, claim } = this.runners.judge(file);
      file.runner = runner ?? this.runners.fallbackFor(file, claim);
    } else {
      file.kind = this.kindByOrigin(path, role) ?? this.kindAsTestCode(file, language, role) ?? "source";
    }
    if (file.kind === "source" && this.isToolConfig(file)) file.kind = "config";
  }

  /** A draft becomes a test once its reviewer has removed the header. */
  private isUnreviewedDraft(path: string): boolean {
    if (!isWithin(this.request.draftsDir, path) && !this.request.ownPaths.includes(path)) return false;
    return /^(?:\/\/|#).*\b(?:generated|drafted|draft)\b.*\btest-insight\b/im.test(
      this.tree.readText(path)?.slice(0, 500) ?? "",
    );
  }

  private kindByOrigin(path: string, role: FolderRole): FileKind | null {
    if (role.vendored) return "vendored";
    if (role.generated || GENERATED_FILE.test(nameOf(path))) return "generated";
    if (/(?:^|\/)migrations\/\d{4}_\w+\.py$/.test(path)) return "generated";
    return this.runners.setupFiles.has(path) ? "support" : null;
  }

  private kindAsTestCode(file: ProjectFile, language: SourceLanguage, role: FolderRole): FileKind | null {
    const name = nameOf(file.path);
    const isCertain = CERTAIN_TEST.test(name);
    const isLikely = LIKELY_TEST[language].test(name);
    const otherwise =
      role.tests || isCertain || SUPPORT_FILE.test(name) || name.endsWith("_test.go") ? "support" : null;
    if (name === "conftest.py" || (language === "go" && !isLikely)) return otherwise;

    const { runner, claim } = this.runners.judge(file);
    if (claim !== "collects" && !isLikely && !(role.tests && language !== "javascript" && language !== "python")) {
      return otherwise;
    }
    if (role.fixtures && !(claim === "collects" && isLikely)) return otherwise;
    if (!isCertain && !this.declaresTests(file, language, runner)) return otherwise;
    if (claim === "rejects" && !this.runners.mayHaveOtherRunner(file)) return "support";
    file.runner = runner ?? this.runners.fallbackFor(file, claim);
    return "test";
  }

  private declaresTests(file: ProjectFile, language: SourceLanguage, runner: RunnerSetup | null): boolean {
    const text = this.tree.readText(file.path);
    if (text === null || DECLARES_TESTS[language].test(text)) return true;
    const names = runner?.testNames;
    if (!names) return false;
    const definitions = text.matchAll(/^(?:async )?(def|class) (\w+)/gm);
    return [...definitions].some(([, kind, name]) => (kind === "def" ? names.functions : names.classes).test(name));
  }

  private isToolConfig({ path, workspace }: ProjectFile): boolean {
    const name = nameOf(path);
    const dir = parentOf(path);
    if (
      this.runners.configFiles.has(path) ||
      CONFIG_ANYWHERE.test(name) ||
      /(?:^|\/)docs?\/(?:source\/)?conf\.py$/.test(path)
    )
      return true;
    return (dir === workspace.dir || dir === ".") && CONFIG_CODE.test(name);
  }
}
